"""Playing many games at once, on processes of this machine.

The workers are fresh interpreters rather than forks, so that they work alike in scripts, notebooks and threads. Only
the referee's own objects are pickled, and only towards them. Each ends, with its agents, as soon as its input closes.
"""

import contextlib
import json
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Generator, Iterable, Mapping
from typing import IO

import psutil

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.records import Game
from colosseum_survival.arena.schedule import Fixture, Setup
from colosseum_survival.errors import InputError

MAX_JOBS = 1024
ATTEMPTS = 3


def cores() -> int:
    """How many timed games this process can run at once without one slowing another."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)


def play_locally(
    setup: Setup, entrants: Mapping[str, Entrant], fixtures: Iterable[Fixture], jobs: int
) -> Generator[Game, None, None]:
    """The games as they end. One job plays in this process. Closing the generator ends the workers."""
    if jobs == 1:
        yield from (setup.play(fixture, entrants) for fixture in fixtures)
        return
    briefing, waiting = _briefing(setup, entrants), iter(fixtures)
    answers: queue.SimpleQueue[tuple[_Worker, bytes]] = queue.SimpleQueue()
    busy: dict[_Worker, tuple[Fixture, int]] = {}

    def assign(worker: "_Worker", fixture: Fixture, attempt: int = 1) -> None:
        busy[worker] = fixture, attempt
        worker.send(briefing if worker.is_new else b"", fixture)

    try:
        for _, fixture in zip(range(jobs), waiting, strict=False):
            assign(_Worker(answers), fixture)
        while busy:
            worker, line = answers.get()
            if worker not in busy:
                continue
            fixture, attempt = busy.pop(worker)
            if not line.endswith(b"\n"):
                worker.close()
                if attempt == ATTEMPTS:
                    raise InputError(f"a worker died {ATTEMPTS} times in the game of {fixture.a} against {fixture.b}")
                assign(_Worker(answers), fixture, attempt + 1)
                continue
            if following := next(waiting, None):
                assign(worker, following)
            else:
                worker.close()
            yield _game(line)
    finally:
        for worker in busy:
            worker.close()


def _briefing(setup: Setup, entrants: Mapping[str, Entrant]) -> bytes:
    import cloudpickle

    try:
        return pickle.dumps(sys.path) + bytes(cloudpickle.dumps((setup, dict(entrants))))
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"an agent can't be sent to another process ({error}): give a factory, or one job") from None


def _game(line: bytes) -> Game:
    answer = json.loads(line)
    if "error" in answer:
        raise InputError(answer["error"])
    return Game.from_json(answer)


class _Worker:
    def __init__(self, answers: "queue.SimpleQueue[tuple[_Worker, bytes]]") -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self.is_new = True
        threading.Thread(target=self._listen, args=(answers,), daemon=True).start()

    def _listen(self, answers: "queue.SimpleQueue[tuple[_Worker, bytes]]") -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                answers.put((self, line))
        answers.put((self, b""))

    def send(self, briefing: bytes, fixture: Fixture) -> None:
        assert self._process.stdin
        self.is_new = False
        with contextlib.suppress(OSError):  # its listener will report the death
            self._process.stdin.write(briefing + pickle.dumps(fixture))
            self._process.stdin.flush()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()


def serve() -> None:
    """A worker's life: read the setup and the entrants, then play each fixture that comes."""
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    fixtures: queue.SimpleQueue[Fixture] = queue.SimpleQueue()
    with contextlib.suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        sys.path[:] = pickle.load(orders)
        setup, entrants = pickle.load(orders)
        threading.Thread(target=_take_orders, args=(orders, fixtures), daemon=True).start()
        while True:
            try:
                answers.write(setup.play(fixtures.get(), entrants).to_line())
            except (InputError, OSError) as error:
                answers.write(json.dumps({"error": str(error)}) + "\n")
            answers.flush()
    os._exit(0)


def _take_orders(orders: IO[bytes], fixtures: "queue.SimpleQueue[Fixture]") -> None:
    try:
        while True:
            fixtures.put(pickle.load(orders))
    finally:
        os._exit(0)  # even in mid-game: the run is over or dead
