"""Pools whose workers stop when their parent says so, or dies."""

from __future__ import annotations

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from . import worker

T = TypeVar("T")


def usable_cpus() -> int:
    """How many CPUs this process may run on, which taskset or a batch system can make fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(ProcessPoolExecutor):
    if sys.platform != "win32":

        def submit(self, function: Callable[..., T], /, *args: object, **kwargs: object) -> Future[T]:
            """Workers start here and inherit the mask, so Ctrl-C cannot catch one before start_worker."""
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return super().submit(function, *args, **kwargs)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def start_worker(stop: ctypes.c_bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, but is the parent's to handle
    worker.this_thread.should_stop = lambda: stop.value
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """On leaving, interrupts the counts that are running instead of waiting for them."""
    context = multiprocessing.get_context("spawn")  # an open SQLite connection must not cross a fork
    stop = context.RawValue(ctypes.c_bool)  # no lock, which a killed worker could keep
    executor = Pool(jobs, context, start_worker, (stop,))
    try:
        yield executor
    except BrokenExecutor:
        if sys.version_info[:3] < (3, 11, 5):
            # These Pythons wait for ever to send a large batch to the dead workers, unless the pipe is closed.
            cast(Any, executor)._call_queue._reader.close()
        raise
    finally:
        stop.value = True
        executor.shutdown(cancel_futures=True)


@contextmanager
def thread_pool(jobs: int) -> Iterator[Executor]:
    """The same in threads, which need no guard in the main script. Counts run without the GIL."""
    stop = threading.Event()
    executor = ThreadPoolExecutor(jobs, initializer=lambda: setattr(worker.this_thread, "should_stop", stop.is_set))
    try:
        yield executor
    finally:
        stop.set()
        executor.shutdown(cancel_futures=True)
