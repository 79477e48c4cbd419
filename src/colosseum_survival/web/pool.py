"""Runs searches on threads, so that none holds up the server, and stops those that nobody waits for."""

import asyncio
import contextlib
import json
import logging
import os
import queue
import sys
import threading
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from colosseum_survival.cores import MOST_THREADS, cores
from colosseum_survival.errors import InputError
from colosseum_survival.rules import MIN_SIZE, Position, RulesError

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine

WORKERS = 3
_MOST_TABLE_MB = 96  # of each
_POLL_INTERVAL = 1.0  # seconds

Answer: TypeAlias = dict[str, Any]
STOPPED: Answer = {"error": "the server stopped this search, to make room for a newer one or to shut down"}


class Worker:
    """Runs one search at a time. Its engine keeps its table, so a position that comes again is quick."""

    @cached_property
    def engine(self) -> "Engine":
        """It has a thread for each core. At a job's priority, those take only the cores that are free."""
        from colosseum_survival.engine import Engine, table_mb_for

        threads = min(len(cores()), MOST_THREADS)
        return Engine(threads=threads, table_mb=min(table_mb_for(threads), _MOST_TABLE_MB))


@dataclass(frozen=True)
class JobContext:
    """What a job works with. It must return soon after `stop` is set."""

    worker: Worker
    stop: threading.Event
    report: Callable[[Answer], None]


Job: TypeAlias = Callable[[JobContext], Answer]


class SearchPool:
    """Each open page has one job at a time, and its next stops its last. At most `WORKERS` run at once."""

    def __init__(self) -> None:
        self._workers: queue.LifoQueue[Worker] = queue.LifoQueue()
        self._stops: dict[str, threading.Event] = {}  # by page, oldest first; only the event loop touches it
        self._is_ready = threading.Event()

    def start(self) -> None:
        """Load the engine, or compile it, while the user is still looking at the page. Jobs wait for that."""

        def load() -> None:
            workers = [Worker() for _ in range(WORKERS)]
            try:
                workers[-1].engine.search(Position.random(MIN_SIZE), depth=1)
            finally:
                for worker in workers:
                    self._workers.put(worker)
                self._is_ready.set()

        threading.Thread(target=load, daemon=True).start()  # a daemon, so that Ctrl-C never waits for a compile

    def stop_all(self) -> None:
        for stop in self._stops.values():
            stop.set()

    async def answers(self, page: str, job: Job) -> AsyncIterator[str]:
        """The job's reports and then its answer, as JSON Lines. Closing the iterator stops the job."""
        loop, inbox = asyncio.get_running_loop(), asyncio.Queue[Answer | None]()

        def send(answer: Answer | None) -> None:
            with contextlib.suppress(RuntimeError):  # the server has shut down
                loop.call_soon_threadsafe(inbox.put_nowait, answer)

        stop = self._admit(page)
        threading.Thread(target=self._work, args=(job, stop, send), daemon=True).start()
        try:
            while (answer := await inbox.get()) is not None:
                yield json.dumps(answer, allow_nan=False) + "\n"
        finally:
            stop.set()
            if self._stops.get(page) is stop:
                del self._stops[page]

    def _admit(self, page: str) -> threading.Event:
        if page in self._stops or len(self._stops) >= WORKERS:
            self._stops.pop(page if page in self._stops else next(iter(self._stops))).set()
        self._stops[page] = threading.Event()
        return self._stops[page]

    def _work(self, job: Job, stop: threading.Event, send: Callable[[Answer | None], None]) -> None:
        """Ends by sending None, whatever happens."""
        if sys.platform == "linux":  # where a priority is a thread's, and not the whole server's
            os.nice(5)  # on a small machine, the browser goes first
        worker, answer = self._wait_for_worker(stop, send), STOPPED
        try:
            if worker:
                answer = job(JobContext(worker, stop, send))
        except (InputError, RulesError) as error:
            answer = {"error": str(error)}
        except Exception:
            logging.getLogger(__name__).exception("a search failed")
            answer = {"error": "the search failed: the server's terminal says why"}
        if worker:
            self._workers.put(worker)
        send(STOPPED if stop.is_set() else answer)
        send(None)

    def _wait_for_worker(self, stop: threading.Event, report: Callable[[Answer], None]) -> Worker | None:
        """None if the job is stopped first."""
        while not stop.is_set():
            with contextlib.suppress(queue.Empty):
                return self._workers.get(timeout=_POLL_INTERVAL)
            report({"compiling": not self._is_ready.is_set()})
        return None
