"""Kernels can't see a clock or a Ctrl-C, so they run on other threads while the caller's thread watches."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

T = TypeVar("T")
_STOP_POLL, _SIGNAL_POLL = 0.005, 0.05  # seconds; on Windows, Ctrl-C is seen only between waits


def supervise(
    jobs: Sequence[Callable[[], T]],
    halt: Callable[[], None],
    deadline: float = math.inf,
    stop: Event | None = None,
) -> list[T]:
    """Run jobs side by side and give their results. `halt` must make them all return.

    It is called once `time.perf_counter` reaches the deadline, `stop` is set, an exception comes, or all have ended.
    """
    all_started: Future[None] = Future()

    def run(job: Callable[[], T]) -> T:
        all_started.result()  # Ctrl-C can strand a thread that is just starting, and that one must do nothing
        return job()

    with ThreadPoolExecutor(len(jobs), "engine") as threads:
        try:
            futures = [threads.submit(run, job) for job in jobs]
            all_started.set_result(None)
            while (left := deadline - time.perf_counter()) > 0 and not (stop and stop.is_set()):
                poll = min(left, _STOP_POLL if stop else _SIGNAL_POLL)
                done, running = wait(futures, poll, FIRST_EXCEPTION)
                if not running or any(job.exception() for job in done):
                    break
        finally:
            all_started.cancel()
            halt()
    return [future.result() for future in futures]
