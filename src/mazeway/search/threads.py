"""Share numbered jobs, which release the GIL, between the calling thread and helpers."""

import os
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from mazeway.grid import Progress
from mazeway.quantities import as_count
from mazeway.wording import option

Result = TypeVar("Result")
CheckIn = Callable[[], None]

SECONDS_ALONE = 0.001  # less work than this is over before a helper could start
SECONDS_BETWEEN_REPORTS = 0.1
MOST_THREADS_A_CORE = 4


class StoppedError(Exception):
    """Ends one thread's job when another thread has failed."""


def core_count() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(threads: Any) -> int:
    """A `threads` argument, checked. By default there is one for each core."""
    return core_count() if threads is None else as_count(threads, option("threads"), 1)


def share_out(
    jobs: int,
    new_worker: Callable[[CheckIn], Callable[[int], Result]],
    threads: int,
    progress: Progress | None,
) -> list[Result]:
    """The results of jobs 0 to `jobs - 1`. Each thread makes one worker, and feeds it numbers.

    A worker must call `check_in` now and then during a long job: that is how it is stopped.
    Only the calling thread sees Ctrl-C and calls `progress`.
    """
    numbers = iter(range(jobs))
    results: dict[int, Result] = {}
    failures: list[BaseException] = []
    helpers: list[threading.Thread] = []
    # Waited for in place of `Thread.join`, which on Ctrl-C takes a running thread for finished.
    finished = threading.Semaphore(0)
    threads = min(threads, jobs, MOST_THREADS_A_CORE * core_count())
    began = time.perf_counter()

    def work(check_in: CheckIn) -> None:
        worker = new_worker(check_in)
        for number in numbers:
            results[number] = worker(number)
            check_in()

    def stop_if_failed() -> None:
        if failures:
            raise StoppedError

    def assist() -> None:
        try:
            work(stop_if_failed)
        except BaseException as failure:
            failures.append(failure)
        finished.release()

    def oversee() -> None:
        stop_if_failed()
        while len(helpers) + 1 < threads and time.perf_counter() - began > SECONDS_ALONE:
            helpers.append(threading.Thread(target=assist, name="mazeway"))
            try:
                helpers[-1].start()
            except RuntimeError as error:  # the system has no room for its stack
                raise MemoryError(f"cannot start another thread: {error}") from error
        if progress is not None:
            progress(len(results) / jobs if jobs else 1.0)

    try:
        work(oversee)
        for _ in helpers:
            while not finished.acquire(timeout=SECONDS_BETWEEN_REPORTS):
                oversee()
        oversee()
    except BaseException as failure:
        failures.append(failure)
        raise failures[0] from None
    finally:
        for helper in filter(threading.Thread.is_alive, helpers):
            helper.join()
    return [results[number] for number in range(jobs)]
