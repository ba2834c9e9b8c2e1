"""Scores a database's backlog in parallel."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, nullcontext

from .backlog import Backlog
from .dispatch import Dispatcher
from .pool import thread_pool, usable_cpus
from .worker import Limits


def score(
    database: str | os.PathLike[str],
    executor: Executor | None = None,
    *,
    jobs: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Scores the puzzles that tiling_score_stored would, in threads or on an executor. Returns how many it scored.

    `jobs` is how many workers to keep busy: by default, one per CPU that we may run on. An executor's workers
    need this package, but not the database, which only the calling thread touches. The limits are per puzzle, as in
    tiling_setting. `progress(saved, total)` is called at the start and after each commit.

    Whatever stops the run, committed batches are kept, and batches that have not started are cancelled.
    """
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs is {jobs}, but must be at least 1")
    jobs = jobs or usable_cpus()
    pool = thread_pool(jobs) if executor is None else nullcontext(executor)
    with closing(Backlog(database)) as backlog, pool as workers:
        usual, suspects = backlog.start(Limits(memory_limit, time_limit))
        saved, total = 0, len(usual) + len(suspects)

        def count(more: int) -> None:
            nonlocal saved
            saved += more
            if progress:
                progress(saved, total)

        count(0)
        dispatcher = Dispatcher(backlog, workers, count)
        # Twice the jobs, so that workers have something to do while we write.
        dispatcher.run(usual, most_batches=2 * jobs, most_puzzles=2000)
        # Alone, so that a puzzle that kills its worker takes no other with it.
        dispatcher.run(suspects, most_batches=1, most_puzzles=1)
    return saved
