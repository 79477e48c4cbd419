"""One game on a Dask worker.

It is played in a process of ours, since Dask's threads share one interpreter and would slow each other's clocks.
"""

import contextlib
import os
import pickle
import platform
import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from colosseum_survival.arena.events.luggage import Luggage
from colosseum_survival.arena.events.schedule import Fixture, Setup
from colosseum_survival.arena.events.workers import Worker, error_answer
from colosseum_survival.cores import cores
from colosseum_survival.errors import InputError

_IDLE_SECONDS = 10.0
_lock = threading.Lock()
_idle: dict[Worker, tuple[str, threading.Timer]] = {}


def play_game(run: str, shared: bytes, fields: list[Any], a: bytes, b: bytes) -> bytes:
    """The worker's answer, for `workers.game_in`. `shared` is the pickle of the run's setup and luggage."""
    fixture = Fixture(*fields)
    with a_core():
        try:
            worker = _take_idle(run) or _new_worker(*pickle.loads(shared))
        except InputError as error:
            return error_answer(error).encode()
        worker.send(fixture, {fixture.a: a, fixture.b: b})
        _, answer = worker.answers.get()
        if answer.endswith(b"\n"):
            _keep_idle(worker, run)
        else:
            worker.close()
    return answer


def _new_worker(setup: Setup, luggage: Luggage) -> Worker:
    folder = Path(tempfile.mkdtemp(prefix="colosseum-worker-"))
    try:
        luggage.unpack(folder, platform.node())
        return Worker(setup, queue.SimpleQueue(), folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


@contextlib.contextmanager
def a_core() -> Iterator[None]:
    """Wait for a core that no game has, whatever the threads, workers and runs on this machine."""
    folder = Path(tempfile.gettempdir(), f"colosseum-cores-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    available = cores()
    while True:
        for core in available:
            with (folder / str(core)).open("a") as slot:
                if filelock.lock_descriptor(slot.fileno(), blocking=False):
                    yield
                    return
        time.sleep(0.05)


def _take_idle(run: str) -> Worker | None:
    with _lock:
        worker = next((worker for worker, (its_run, _) in _idle.items() if its_run == run), None)
        if worker:
            _idle.pop(worker)[1].cancel()
        return worker


def _keep_idle(worker: Worker, run: str) -> None:
    """For the run's next game, which then need not load the engine again. Nothing tells us when a run is over."""

    def retire() -> None:
        with _lock:
            if _idle.pop(worker, None):
                worker.close()

    timer = threading.Timer(_IDLE_SECONDS, retire)
    timer.daemon = True
    with _lock:
        _idle[worker] = run, timer
    timer.start()
