"""Playing games on the workers of a Dask cluster. This is the client's side; `cluster_task` is the workers'."""

import contextlib
import logging
import os
import pickle
import re
import secrets
import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from typing import Any

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.events import cluster_task
from colosseum_survival.arena.events.luggage import Luggage
from colosseum_survival.arena.events.schedule import Fixture, Setup
from colosseum_survival.arena.events.workers import game_in, next_attempt, pack
from colosseum_survival.arena.records import Game
from colosseum_survival.errors import InputError

_CONNECT_SECONDS = 10
_LOOK_SECONDS = 2.0
_MACHINES_FAULT = re.compile(r"(?m)^(?:Import|ModuleNotFound|FileNotFound|Permission|OS)Error\b")
_log = logging.getLogger(__name__)


@contextlib.contextmanager
def connect(address: str) -> Iterator[Any]:
    if os.name != "posix":
        raise InputError("`cluster` runs on Linux and macOS only: on Windows, use WSL")
    try:
        import dask
        from distributed import Client
    except ImportError:
        raise InputError('`cluster` needs Dask: in a clone, pip install ".[cluster]"') from None
    if not address.strip():
        raise InputError("`cluster` needs a scheduler's address, as in tcp://127.0.0.1:8786")
    try:
        client = Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"can't reach a Dask scheduler at {address}: {error}") from None
    dask_log = logging.getLogger("distributed.client")
    dask_log.addFilter(_is_no_traceback)
    try:
        with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 PB"}):  # agents are meant to travel
            yield client
    finally:
        with contextlib.suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)
        dask_log.removeFilter(_is_no_traceback)


def _is_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one when it loses its scheduler, which we say in a line."""
    return not record.exc_info


def play_on_cluster(
    client: Any, setup: Setup, entrants: Mapping[str, Entrant], fixtures: Iterable[Fixture]
) -> Generator[Game, None, None]:
    """The games as they end. Dask itself plays a lost worker's games again; here they get further attempts."""
    run = _Run(client, setup, entrants)
    waiting = iter(fixtures)
    try:
        while True:
            while run.has_room() and (fixture := next(waiting, None)):
                run.submit(fixture)
            if not run.pending:
                return
            yield from run.collect()
    except (CancelledError, OSError):
        raise InputError("lost the Dask scheduler. With `out`, the run can be resumed once it is back") from None


class _Run:
    def __init__(self, client: Any, setup: Setup, entrants: Mapping[str, Entrant]) -> None:
        self._client, self._name = client, secrets.token_hex(8)
        self._setup, self._entrants = setup, entrants
        packed = pack((luggage := Luggage()).pack(entrants))
        # Tasks rather than scattered data, which would be gone for good with the worker that held it.
        self._shared = client.submit(bytes, pickle.dumps((setup, luggage)), pure=False)
        self._packed = {name: client.submit(bytes, data, pure=False) for name, data in packed.items()}
        self._own_faults: set[tuple[str, str]] = set()
        self.pending: dict[Any, tuple[Fixture, int]] = {}
        self._threads, self._next_look = -1, 0.0

    def has_room(self) -> bool:
        """Only enough games to keep the workers busy are handed over, so the scheduler's memory stays flat too."""
        if time.monotonic() > self._next_look:
            self._require_scheduler()
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            if before and not self._threads:
                _log.warning("The cluster has no workers: waiting for one.")
            self._next_look = time.monotonic() + _LOOK_SECONDS
        return len(self.pending) <= 2 * self._threads

    def submit(self, fixture: Fixture, attempt: int = 1) -> None:
        self._require_scheduler()
        both = self._packed[fixture.a], self._packed[fixture.b]
        key = f"game-{secrets.token_hex(8)}"
        future = self._client.submit(cluster_task.play_game, self._name, self._shared, list(fixture), *both, key=key)
        self.pending[future] = fixture, attempt

    def collect(self) -> Iterator[Game]:
        """The games that end within a short wait."""
        from distributed import wait

        with contextlib.suppress(TimeoutError), self._client.as_current():
            wait(list(self.pending), timeout=_LOOK_SECONDS, return_when="FIRST_COMPLETED")
        for future in [future for future in self.pending if future.done()]:
            fixture, attempt = self.pending.pop(future)
            if game := game_in(self._answer(future)):
                self._require_own_faults(game, fixture)
                yield game
            else:
                self.submit(fixture, next_attempt(fixture, attempt))

    def _require_own_faults(self, game: Game, fixture: Fixture) -> None:
        """A fault that may be the worker's, such as a missing library, counts only if the agent has it here too."""
        for (name, cause), detail in _doubtful_faults(game).items():
            if (name, cause) not in self._own_faults:
                self._own_faults |= _doubtful_faults(self._setup.play(fixture, self._entrants)).keys()
            if (name, cause) not in self._own_faults:
                raise InputError(f"{name} fails on a worker but not here, so its game is not counted:\n{detail}")

    def _answer(self, future: Any) -> bytes:
        from distributed import KilledWorker

        try:
            answer: bytes = future.result()
        except KilledWorker:
            return b""
        except CancelledError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and future.status != "error":  # not the game failed, but fetching it
                raise
            self._require_scheduler()
            raise InputError(
                f"a worker could not play a game ({type(error).__name__}: {error}): "
                "see that every machine has this version of colosseum-survival"
            ) from None
        return answer

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise ConnectionError("the connection has closed")


def _doubtful_faults(game: Game) -> dict[tuple[str, str], str]:
    """Their details, by the agent and the cause."""
    causes = ((fault, _MACHINES_FAULT.search(fault.detail)) for fault in game.faults)
    return {
        (game.name(fault.player), found[0] if found else fault.kind): fault.detail.strip()
        for fault, found in causes
        if found or fault.kind == "load"
    }
