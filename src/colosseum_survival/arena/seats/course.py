"""The seat of a course agent, which is trusted with nothing."""

import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any

from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import FaultKind
from colosseum_survival.arena.seats import clock
from colosseum_survival.arena.seats.process import AgentProcess, ProcessFaultError
from colosseum_survival.arena.seats.seat import Reply
from colosseum_survival.rules import Move, Position, Side

_HOST = [sys.executable, "-P", "-m", "colosseum_survival.arena.course"]
_MAX_DETAIL = 4000


class CourseSeat:
    """An agent whose process dies in a move gets a new one, off the clock, for its next."""

    timed = True

    def __init__(
        self,
        bundle: Bundle,
        seed: int,
        limits: Limits,
        *,
        sandboxed: bool = False,
        on_output: Callable[[str], None] | None = None,
    ) -> None:
        self._bundle, self._seed, self._limits = bundle, seed, limits
        self._sandboxed, self._on_output = sandboxed, on_output
        self._process: AgentProcess | None = None
        self._requests = 0
        self.memory = 0.0
        self.remarks: dict[str, Any] = {}
        """What the agent's host noticed beside the answers, for `check`."""

    def load(self) -> Reply:
        variables = {
            "PYTHONHASHSEED": str(self._seed % 2**32),
            "PYTHONIOENCODING": "utf-8:replace",
            "PYTHONUNBUFFERED": "1" if self._on_output else "",
            "MPLBACKEND": "Agg",
        }
        self._process = AgentProcess(
            _HOST,
            self._bundle,
            self._limits.memory,
            sandboxed=self._sandboxed,
            on_output=self._on_output,
            variables=variables,
        )
        order = {"file": self._bundle.main, "name": self._bundle.registered_name, "seed": self._seed}
        reply = self._request(order, self._limits.load_time)
        if reply.fault == "hang":
            return Reply(fault="load", detail=f"it had not loaded after {self._limits.load_time:g} s")
        return reply._replace(fault="load") if reply.fault not in (None, "memory") else reply

    def ask(self, position: Position, seconds: float) -> Reply:
        if self._process is None and (reply := self.load()).fault:
            return reply
        order = {"board": position.board, "me": position.mover, "opponent": position.opponent}
        reply = self._request(order, seconds + self._limits.grace)
        if reply.fault == "hang":
            return reply._replace(detail=f"no answer after {reply.seconds:.1f} s, and the limit is {seconds:g} s")
        if reply.move is None and not reply.fault:
            return reply._replace(fault="illegal", detail="its answer held no move")
        return reply

    def _request(self, order: dict[str, Any], patience: float) -> Reply:
        assert self._process
        process, started = self._process, clock.now()
        self._requests += 1
        try:
            answer, spent = process.request(json.dumps(order | {"id": self._requests}), self._answer_in, patience)
        except ProcessFaultError as error:
            spent = clock.now() - started
            self.close()
            return Reply(None, spent, error.kind, error.detail)
        self.memory = max(self.memory, process.memory)
        self.remarks = answer | {"children": process.has_children}
        kinds: tuple[FaultKind, ...] = ("illegal", "crash", "memory")
        if (kind := answer.get("fault")) in kinds:
            return Reply(None, spent, kind, str(answer.get("detail"))[:_MAX_DETAIL])
        return Reply(_move(answer.get("move")), spent)

    def _answer_in(self, line: bytes) -> dict[str, Any] | None:
        """Whatever else the agent may have written to our pipe is passed over."""
        with contextlib.suppress(ValueError, RecursionError):
            if type(answer := json.loads(line)) is dict and answer.get("id") == self._requests:
                return answer
        return None

    def close(self) -> None:
        if self._process:
            process, self._process = self._process, None
            self.memory = max(self.memory, process.memory)
            process.close()


def _move(numbers: Any) -> Move | None:
    if type(numbers) is list and list(map(type, numbers)) == [int] * 3 and numbers[2] in range(4):
        return Move(numbers[0], numbers[1], Side(numbers[2]))
    return None
