"""The seat of a program that speaks UGI. Like a course agent, it is trusted with nothing."""

import contextlib
import difflib
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from colosseum_survival.agents.base import thinking_time
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.seats import clock
from colosseum_survival.arena.seats.info import INFO_LINE, read_info
from colosseum_survival.arena.seats.process import AgentProcess, ProcessFaultError
from colosseum_survival.arena.seats.seat import Reply
from colosseum_survival.arena.seats.ugi_program import UgiProgram
from colosseum_survival.rules import Move, NotationError, Position
from colosseum_survival.rules.errors import quoted

_MAX_IDLE, _MAX_OPTIONS, _LAST_LINES, _MAX_SHOWN = 4, 1000, 10, 300
_QUIT_SECONDS = 0.2
_OPTION = re.compile(r"option\s+name\s+(.{1,200}?)\s+type\s+(\w+)(.*)")
_ERROR = re.compile(r"info string error\b:?\s*(.*)", re.IGNORECASE)
_SWITCHES = dict.fromkeys(("on", "true", "yes", "1"), "true") | dict.fromkeys(("off", "false", "no", "0"), "false")

_idle: ContextVar["list[Connection] | None"] = ContextVar("idle", default=None)


@contextlib.contextmanager
def reusing_engines() -> Iterator[None]:
    """Within this, an engine's process waits, paused, for its next game, since a start can cost more than a game."""
    idle: list[Connection] = []
    token = _idle.set(idle)
    try:
        yield
    finally:
        _idle.reset(token)
        for connection in idle:
            connection.quit()


class Connection:
    """A running engine. Each method raises `ProcessFaultError` if the engine fails at it."""

    def __init__(self, program: UgiProgram, limits: Limits, on_output: Callable[[str], None] | None) -> None:
        self.program, self.on_output = program, on_output
        self.last_lines: deque[str] = deque(maxlen=_LAST_LINES)
        """Of both its outputs, to show beside a fault."""
        self.process = AgentProcess(
            program.command_here(),
            program.copy or program.folder,
            limits.memory,
            sandboxed=program.is_confined,
            on_output=self._hear,
            variables={"PYTHONUNBUFFERED": "1"},
        )

    def introduce(self, patience: float) -> None:
        """Set its options. UGI has no answer to a wrong one, so each is first held to what the engine declares."""
        declared: dict[str, re.Match[str]] = {}

        def note_option(line: str) -> None:
            if len(declared) < _MAX_OPTIONS and (found := _OPTION.fullmatch(line)):
                declared[" ".join(found[1].lower().split())] = found

        self._exchange(["ugi"], ["ugiok"], patience, note_option)
        settings = [_setting(name, value, declared) for name, value in self.program.options.items()]
        self._exchange([*settings, "isready"], ["readyok"], patience, _refuse_errors if settings else None)

    def new_game(self, patience: float) -> None:
        self._exchange(["uginewgame", "isready"], ["readyok"], patience)

    def best_move(self, position: Position, go: str, patience: float) -> tuple[str, float]:
        """The `bestmove` line and its seconds. One that comes before `readyok` is left over from an earlier move."""
        awaited = ["readyok", "bestmove"]

        def note_info(line: str) -> None:
            if len(awaited) == 1 and (found := INFO_LINE.match(line)):
                self.process.info_lines.append(found[0])

        return self._exchange([f"position fen {position}", "isready", go], awaited, patience, note_info)

    def quit(self) -> None:
        try:
            with contextlib.suppress(ProcessFaultError):
                self.process.request("quit", lambda line: None, _QUIT_SECONDS)
        finally:
            self.process.close()

    def _exchange(
        self, commands: list[str], awaited: list[str], patience: float, on_line: Callable[[str], None] | None = None
    ) -> tuple[str, float]:
        """Send the commands, and read until lines have begun with each of the `awaited` words in turn."""

        def read(data: bytes) -> str | None:
            if not (line := data.decode(errors="replace").lstrip("\ufeff").strip()):
                return None
            self._hear(line)
            if on_line:
                on_line(line)
            if line.split(maxsplit=1)[0] == awaited[0]:
                del awaited[0]
            return None if awaited else line

        self.last_lines.clear()
        try:
            return self.process.request("\n".join(commands), read, patience)
        except ProcessFaultError as error:
            raise ProcessFaultError(error.kind, error.detail or f"no {awaited[0]}") from None

    def _hear(self, line: str) -> None:
        self.last_lines.append(line[:_MAX_SHOWN])
        if self.on_output:
            self.on_output(line)


def _refuse_errors(line: str) -> None:
    if found := _ERROR.fullmatch(line):
        raise ProcessFaultError("load", f"it refused an option: {found[1][:_MAX_SHOWN]}")


def _setting(name: str, value: str, declared: dict[str, re.Match[str]]) -> str:
    if name not in declared:
        close = "".join(f"did you mean {near}? " for near in difflib.get_close_matches(name, declared, n=1))
        known = ", ".join(["time", "nodes", "depth", "name", *declared])
        raise ProcessFaultError("load", f"it has no option {quoted(name)}: {close}choose from {known:.2000}")
    spelling, kind, details = declared[name].groups()
    if kind == "check":
        return f"setoption name {spelling} value {_choose(name, value, _SWITCHES)}"
    if kind == "combo" and (choices := [choice.strip() for choice in details.split(" var ")[1:]]):
        return f"setoption name {spelling} value {_choose(name, value, {c.lower(): c for c in choices})}"
    if kind == "spin" and (bounds := re.search(r"\bmin\s+(-?\d{1,30})\s+max\s+(-?\d{1,30})", details)):
        least, most = map(int, bounds.groups())
        if not (re.fullmatch("-?[0-9]{1,30}", value) and least <= int(value) <= most):
            raise ProcessFaultError(
                "load", f"{name} must be a whole number from {least} to {most}, not {quoted(value)}"
            )
    return f"setoption name {spelling} value {value}"


def _choose(name: str, value: str, choices: dict[str, str]) -> str:
    if value.lower() not in choices:
        allowed = " or ".join(dict.fromkeys(choices.values()))
        raise ProcessFaultError("load", f"{name} must be {allowed:.2000}, not {quoted(value)}")
    return choices[value.lower()]


class UgiSeat:
    """An engine whose process dies in a move gets a new one, off the clock, for its next."""

    timed = True

    def __init__(self, program: UgiProgram, limits: Limits, on_output: Callable[[str], None] | None = None) -> None:
        self._program, self._limits, self._on_output = program, limits, on_output
        self._connection: Connection | None = None
        self.memory = 0.0

    def load(self) -> Reply:
        patience = self._limits.load_time
        self._connection = waiting = self._take_idle()
        try:
            if not self._connection:
                self._connection = Connection(self._program, self._limits, self._on_output)
                self._connection.introduce(patience)
            self._connection.new_game(patience)
        except ProcessFaultError as error:
            detail = self._end(error, f"after {patience:g} s")
            if waiting:  # what went wrong belongs to its last game
                self.memory = 0.0
                return self.load()
            return Reply(fault="memory" if error.kind == "memory" else "load", detail=detail)
        return Reply()

    def ask(self, position: Position, seconds: float) -> Reply:
        if self._connection is None and (reply := self.load()).fault:
            return reply
        assert self._connection
        started = clock.now()
        try:
            line, spent = self._connection.best_move(position, self._go(seconds), seconds + self._limits.grace)
        except ProcessFaultError as error:
            spent = clock.now() - started
            detail = self._end(error, f"after {spent:.1f} s, and the limit is {seconds:g} s")
            return Reply(None, spent, error.kind, detail)
        self.memory = max(self.memory, self._connection.process.memory)
        info = read_info(self._connection.process.info_lines)
        try:
            return Reply(Move.parse(line.removeprefix("bestmove").partition(" ponder ")[0]), spent, info=info)
        except NotationError:
            return Reply(None, spent, "illegal", f"it answered {quoted(line, 200)}, and a move is written as in 3,4,u")

    def close(self) -> None:
        if not self._connection:
            return
        connection, self._connection = self._connection, None
        self.memory = max(self.memory, connection.process.memory)
        if (idle := _idle.get()) is None:
            connection.quit()
            return
        idle.append(connection)
        if len(idle) > _MAX_IDLE:
            idle.pop(0).quit()

    def _go(self, seconds: float) -> str:
        """Only the limits that were asked for, since a simple engine reads just one."""
        program = self._program
        limits = {"nodes": program.nodes, "depth": program.depth}
        if program.time or not any(limits.values()):
            limits["movetime"] = max(1, round(1000 * thinking_time(program.time, min(seconds, self._limits.time))))
        return " ".join(["go", *(f"{name} {value}" for name, value in limits.items() if value)])

    def _take_idle(self) -> Connection | None:
        idle = _idle.get() or []
        for connection in idle:
            if (connection.program, connection.on_output) == (self._program, self._on_output):
                idle.remove(connection)
                return connection
        return None

    def _end(self, error: ProcessFaultError, when: str) -> str:
        """End the process, and give the fault's detail: the engine's last lines, and then what went wrong."""
        assert self._connection
        connection, self._connection = self._connection, None
        self.memory = max(self.memory, connection.process.memory)
        connection.process.close()
        shown = connection.last_lines if error.kind in ("hang", "crash") else ()
        return "\n".join([*shown, f"{error.detail} {when}" if error.kind == "hang" else error.detail])
