"""Hands a database's backlog to an executor in batches, and saves what comes back."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing

from .backlog import Backlog
from .worker import Batch, Limits, Row, apply_limits, score_batch

PUZZLES_PER_BATCH = 2000


def score(
    database: str | os.PathLike[str],
    executor: Executor,
    *,
    jobs: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Scores the puzzles that are new, edited, or were refused under a lower limit. Returns how many it scored.

    `jobs` is how many of the executor's workers to keep busy: by default, as many as this machine has CPUs. Workers
    need this package, but not the database, which only the calling thread touches. The limits are per puzzle, as in
    tiling_setting. `progress(saved, total)` is called at the start and after each commit.

    Whatever stops the run, committed batches are kept, and batches that have not started are cancelled.
    """
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs is {jobs}, but must be at least 1")
    most_running = 2 * (jobs or os.cpu_count() or 1)  # so that workers have something to do while we write
    with closing(sqlite3.connect(":memory:")) as connection:
        limits = apply_limits(connection, Limits(memory_limit, time_limit))

    with closing(Backlog(database)) as backlog:
        queue = backlog.start(limits)
        waiting = [queue] if queue else []
        running: dict[Future[list[Row]], tuple[range, list[Row]]] = {}
        saved, size = 0, 1
        try:
            if progress:
                progress(saved, len(queue))
            while waiting or running:
                while waiting and len(running) < most_running:
                    places = waiting.pop()
                    puzzles = backlog.take(places[:size])
                    running[executor.submit(score_batch, Batch(puzzles, limits))] = places[: len(puzzles)], puzzles
                    if len(puzzles) < len(places):
                        waiting.append(places[len(puzzles) :])
                # Good batches first: one that failed ends the run.
                for future in sorted(wait(running, return_when=FIRST_COMPLETED).done, key=has_failed):
                    places, puzzles = running.pop(future)
                    scores = future.result()
                    backlog.save(places, puzzles, scores)
                    saved += len(scores)
                    if len(scores) < len(places):
                        waiting.append(places[len(scores) :])
                        size = len(scores)
                    else:
                        size = min(max(size, 2 * len(scores)), PUZZLES_PER_BATCH)
                    if progress:
                        progress(saved, len(queue))
        except BrokenExecutor:
            running.clear()  # It is failing them itself, and before Python 3.12 hangs if it meets a cancelled one.
            raise
        finally:
            for future in running:
                future.cancel()
    return saved


def has_failed(future: Future[list[Row]]) -> bool:
    return future.cancelled() or future.exception() is not None
