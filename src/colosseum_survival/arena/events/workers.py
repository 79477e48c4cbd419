"""Playing many games at once, on processes of this machine.

The workers are fresh interpreters rather than forks, so that they work alike in scripts, notebooks and threads. Only
the referee's own objects are pickled, and only towards them. Each ends, with its agents, as soon as its input closes.
"""

from __future__ import annotations

import contextlib
import json
import os
import pickle
import queue
import shutil
import subprocess
import sys
import threading
from collections.abc import Generator, Iterable, Mapping
from pathlib import Path
from typing import IO, Any, TypeAlias

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.events.schedule import Fixture, Setup
from colosseum_survival.arena.records import Game
from colosseum_survival.arena.seats.ugi import reusing_engines
from colosseum_survival.errors import InputError

MAX_JOBS = 1024
ATTEMPTS = 3
Answers: TypeAlias = "queue.SimpleQueue[tuple[Worker, bytes]]"


def play_locally(
    setup: Setup, entrants: Mapping[str, Entrant], fixtures: Iterable[Fixture], jobs: int
) -> Generator[Game, None, None]:
    """The games as they end. One job plays in this process. Closing the generator ends the workers."""
    if jobs == 1:
        yield from (setup.play(fixture, entrants) for fixture in fixtures)
        return
    packed, waiting = pack(entrants), iter(fixtures)
    answers: Answers = queue.SimpleQueue()
    busy: dict[Worker, tuple[Fixture, int]] = {}

    def assign(worker: Worker, fixture: Fixture, attempt: int = 1) -> None:
        busy[worker] = fixture, attempt
        worker.send(fixture, packed)

    try:
        for _, fixture in zip(range(jobs), waiting, strict=False):
            assign(Worker(setup, answers), fixture)
        while busy:
            worker, line = _next_answer(answers)
            if worker not in busy:
                continue
            (fixture, attempt), game = busy[worker], game_in(line)
            if game and (following := next(waiting, None)):
                assign(worker, following)
            else:
                del busy[worker]
                worker.close()
            if game:
                yield game
            else:
                assign(Worker(setup, answers), fixture, next_attempt(fixture, attempt))
    finally:
        for worker in busy:
            worker.close()


def _next_answer(answers: Answers) -> tuple[Worker, bytes]:
    while True:
        with contextlib.suppress(queue.Empty):
            return answers.get(timeout=0.2)  # on Windows, Ctrl-C can't end a wait


def pack(entrants: Mapping[str, Entrant]) -> dict[str, bytes]:
    """Entrants as they travel, with their files. Classes and functions from a script or a notebook travel too."""
    import cloudpickle

    try:
        return {name: cloudpickle.dumps(entrant) for name, entrant in entrants.items()}
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"an agent can't be sent to another process ({error}): give a factory, or one job") from None


def game_in(answer: bytes) -> Game | None:
    """None if the worker died first."""
    if not answer.endswith(b"\n"):
        return None
    if "error" in (record := json.loads(answer)):
        raise InputError(record["error"])
    return Game.from_json(record)


def error_answer(error: Exception) -> str:
    """What a worker says in place of a game. It stops the run."""
    why = (
        str(error)
        if isinstance(error, InputError)
        else f"a worker could not play a game ({type(error).__name__}: {error})"
    )
    return json.dumps({"error": why}) + "\n"


def next_attempt(fixture: Fixture, attempt: int) -> int:
    if attempt == ATTEMPTS:
        raise InputError(f"a worker died {ATTEMPTS} times in the game of {fixture.a} against {fixture.b}")
    return attempt + 1


class Worker:
    """A process that plays one game at a time. Each line that it answers goes to `answers`, and b"" when it ends."""

    def __init__(self, setup: Setup, answers: Answers, folder: Path | None = None) -> None:
        """It works in `folder`, if one is given, finds its modules there first, and removes it at its end."""
        self.answers, self._folder = answers, folder
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(  # out of reach of Ctrl-C, in the way of each platform
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._knows: set[str] = set()
        threading.Thread(target=self._listen, daemon=True).start()
        self._write(([str(folder)] * bool(folder) + sys.path, setup))

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self.answers.put((self, line))
        self.answers.put((self, b""))

    def send(self, fixture: Fixture, packed: Mapping[str, bytes]) -> None:
        strangers = {fixture.a, fixture.b} - self._knows
        self._knows |= strangers
        self._write((fixture, {name: packed[name] for name in strangers}))

    def _write(self, order: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # the listener will report its death
            self._process.stdin.write(pickle.dumps(order))
            self._process.stdin.flush()

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def serve() -> None:
    """A worker's life: read the setup, then play each fixture that comes."""
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    orders: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_take_orders, args=(pipe, orders), daemon=True).start()
    sys.path[:], setup = orders.get()
    entrants: dict[str, Entrant] = {}
    with contextlib.suppress(BrokenPipeError), reusing_engines():
        while True:
            fixture, strangers = orders.get()
            try:
                entrants |= {name: pickle.loads(packed) for name, packed in strangers.items()}
                answers.write(setup.play(fixture, entrants).to_line())
            except Exception as error:
                answers.write(error_answer(error))
            answers.flush()
    os._exit(0)


def _take_orders(pipe: IO[bytes], orders: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:
        os._exit(0)  # even in mid-game: the run is over or dead
