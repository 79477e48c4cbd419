"""The engine on standard input and output, in the Universal Game Interface. docs/engine-testing.md has the commands.

`benchmarks/revisions.py` copies this file into revisions that have no UGI, so it uses only what 0.1.0 already had.
"""

from __future__ import annotations

import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError, Position
from colosseum_survival.rules.errors import quoted
from colosseum_survival.text import one_line

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Result

START = Position.parse("......../......../......../......../......../......../......../........:1,2:6,5:a")
"""`position startpos`. The game has no one start, so matches should give their own."""

_EMPTY = "<empty>"
_MAX_NUMBER = 10**18
_CLOCKS = ("p1time", "p2time", "p1inc", "p2inc")
_BRIEF = 50_000  # so few nodes are over in a blink, and watching for `stop` would cost the engine a thread a move
_OVERHEAD = 0.01  # seconds of a clock that are left for the pipes and the referee


class Option(NamedTuple):
    """One of `Engine`'s keyword arguments, as `setoption` knows it."""

    keyword: str
    default: bool | int | str
    values: range | tuple[str, ...] = ()

    def describe(self) -> str:
        if isinstance(self.default, bool):
            return f"type check default {str(self.default).lower()}"
        if isinstance(self.values, range):
            return f"type spin default {self.default} min {self.values[0]} max {self.values[-1]}"
        if self.values:
            return f"type combo default {self.default} " + " ".join(f"var {value}" for value in self.values)
        return f"type string default {self.default}"

    def read(self, name: str, text: str) -> bool | int | str | None:
        if isinstance(self.default, bool):
            return _one_of(name, text, ("true", "false")) == "true"
        if isinstance(self.values, range):
            return _number(name, text, self.values[0], self.values[-1])
        if self.values:
            return _one_of(name, text, self.values)
        return None if text in ("", _EMPTY) else text


OPTIONS = {
    "hash": Option("table_mb", 32, range(1, 65_537)),
    "threads": Option("threads", 1, range(1, 257)),
    "evaluation": Option("evaluation", "learned", ("learned", "territory")),
    "reductions": Option("reductions", True),
    "weights": Option("weights", _EMPTY),
    "constants": Option("constants", _EMPTY),
}


@dataclass
class Search:
    """What a `go` asks for. Its clock starts when the line is read."""

    position: Position
    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None
    infinite: bool = False
    stop: Event = field(default_factory=Event)
    start: float = field(default_factory=time.perf_counter)

    @classmethod
    def parse(cls, position: Position, text: str) -> Search:
        given: dict[str, int] = {}
        words = iter(text.split())
        for word in words:
            name = _one_of("a limit of go", word, ("movetime", "depth", "nodes", "infinite", *_CLOCKS, "movestogo"))
            least = -_MAX_NUMBER if name in _CLOCKS else 0 if name == "movetime" else 1  # a clock may have run out
            given[name] = 1 if name == "infinite" else _number(name, next(words, ""), least)
        player = "p1" if position.turn == "a" else "p2"
        times = [_less_overhead(given["movetime"] / 1000)] if "movetime" in given else []
        if f"{player}time" in given:
            left, increment = given[f"{player}time"] / 1000, given.get(f"{player}inc", 0) / 1000
            times.append(_share_of_clock(left, increment, given.get("movestogo") or _moves_to_come(position)))
        elif given.keys() & {*_CLOCKS, "movestogo"}:
            raise InputError(f"go has no {player}time, and it is {player}'s turn")
        infinite = "infinite" in given or not given
        return cls(position, min(times, default=None), given.get("depth"), given.get("nodes"), infinite)

    def run(self, engine: Engine, on_progress: Callable[[Result], None]) -> Result:
        seconds = None if self.seconds is None else max(self.start + self.seconds - time.perf_counter(), 1e-4)
        nodes = self.nodes or _MAX_NUMBER  # with no limit at all, the engine would take a second
        stop = self.stop if nodes > _BRIEF else None
        result = engine.search(
            self.position, seconds, depth=self.depth, nodes=nodes, stop=stop, on_progress=on_progress
        )
        if self.infinite:
            self.stop.wait()
        return result


def _less_overhead(seconds: float) -> float:
    return seconds - min(_OVERHEAD, seconds / 10)


def _share_of_clock(left: float, increment: float, moves: int) -> float:
    """The seconds for one move, when `left` must last for so many. Some of the increment is saved, for stalls."""
    return max(0.0, min(left / moves + 0.75 * increment, left / 2) - _OVERHEAD)


def _moves_to_come(position: Position) -> int:
    """Roughly the mover's, judged by the cells that are still in play."""
    return 8 + position.board.zone(position.mover).bit_count() // 6


class Session:
    """Reads commands on the caller's thread. Searches run in turn on another, so `stop` and `isready` are heard."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, Lock()
        self._position = START
        self._refusal: str | None = None  # after a `position` that was refused, the `result` that it leaves
        self._settings: dict[str, Any] = {}
        self._waiting: list[dict[str, Any]] = []  # settings that came before there was an engine to try them on
        self._engine: Engine | None = None
        self._worker = ThreadPoolExecutor(1, "ugi")
        self._searches: list[Search] = []
        self._last_job: Future[None] | None = None
        self._commands: dict[str, Callable[[str], None]] = {
            "ugi": self._identify,
            "isready": self._get_ready,
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": self._set_position,
            "query": self._query,
            "go": self._go,
            "stop": self._stop,
        }

    def run(self, lines: Iterable[str]) -> None:
        """Until `quit`, which stops any search, or the end of the input, which stops only an infinite one."""
        try:
            for line in filter(None, (line.strip("\ufeff").strip() for line in lines)):
                command, *rest = line.split(maxsplit=1)
                if command.lower() == "quit":
                    return
                self._obey(command, "".join(rest))
            for search in list(self._searches):
                if search.infinite:
                    search.stop.set()
            self._wait()
        finally:
            self._stop("")
            self._worker.shutdown()

    def _obey(self, command: str, rest: str) -> None:
        with self._telling_errors():
            self._commands[_one_of("a command", command, (*self._commands, "quit"))](rest)

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, MemoryError) as error:
            self._say(f"info string error: {one_line(str(error))}")

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _wait(self) -> None:
        if self._last_job:
            self._last_job.result()

    def _identify(self, _: str) -> None:
        self._say("id name Colosseum Survival")
        self._say("id author the colosseum-survival project")
        for name, option in OPTIONS.items():
            self._say(f"option name {name} {option.describe()}")
        self._say("ugiok")

    def _get_ready(self, _: str) -> None:
        if not self._searches:
            self._ready_engine()
            self._wait()
        self._say("readyok")

    def _ready_engine(self) -> Engine:
        while self._waiting:
            with self._telling_errors():
                self._change(self._waiting.pop(0))
        self._engine = self._engine or _new_engine(self._settings)
        return self._engine

    def _set_option(self, text: str) -> None:
        if not (found := re.fullmatch(r"name\s+(.+?)(?:\s+value\b\s*(.*))?", text, re.IGNORECASE)):
            raise InputError("write setoption name NAME value VALUE")
        name = _one_of("an option", found[1], tuple(OPTIONS))
        setting = {OPTIONS[name].keyword: OPTIONS[name].read(name, found[2] or "")}
        if self._engine:
            self._change(setting)
        else:
            self._waiting.append(setting)

    def _change(self, setting: dict[str, Any]) -> None:
        self._engine = _new_engine(self._settings | setting)
        self._settings |= setting

    def _new_game(self, _: str) -> None:
        if self._engine:
            self._last_job = self._worker.submit(self._engine.clear)

    def _set_position(self, text: str) -> None:
        """A referee that knows no rules must learn that the game can't go on. An illegal move loses it."""
        self._refusal = "none"
        if not (found := re.fullmatch(r"(?:startpos|fen\s+(.+?))(?:\s+moves\b(.*))?", text, re.IGNORECASE)):
            raise InputError("write position startpos or position fen POSITION, and then any moves after moves")
        self._position = Position.parse(found[1]) if found[1] else START
        for number, move in enumerate((found[2] or "").split(), 1):
            try:
                self._position = self._position.play(move)
            except ValueError as error:
                self._refusal = _result_of(self._position) or ("p2win" if self._position.turn == "a" else "p1win")
                raise InputError(f"move {number}, {quoted(move)}: {error}") from None
        self._refusal = None

    def _query(self, text: str) -> None:
        result = self._refusal or _result_of(self._position)
        answers = {
            "gameover": str(result is not None).lower(),
            "p1turn": str(self._position.turn == "a").lower(),
            "result": result or "none",
        }
        self._say(f"response {answers[_one_of('a query', text, tuple(answers))]}")

    def _go(self, text: str) -> None:
        if self._refusal or self._position.is_over():  # a referee waits for `bestmove`, whatever else it is told
            self._say(f"info string error: {'the last position was refused' if self._refusal else GameOverError()}")
            self._say("bestmove none")
            return
        engine, search = self._ready_engine(), Search.parse(self._position, text)
        self._searches.append(search)
        self._last_job = self._worker.submit(self._think, engine, search)

    def _think(self, engine: Engine, search: Search) -> None:
        told = None

        def tell(result: Result) -> None:
            nonlocal told
            if told != (told := (result.depth, result.nodes, result.move)):
                self._say(_info(result))

        try:
            tell(result := search.run(engine, tell))
        except Exception:  # an exit tells the referee at once that no move will come
            traceback.print_exc()
            os._exit(1)
        self._searches.remove(search)
        self._say(f"bestmove {result.move}")

    def _stop(self, _: str) -> None:
        for search in list(self._searches):
            search.stop.set()


def _result_of(position: Position) -> str | None:
    outcome = position.outcome()
    return outcome and {"a": "p1win", "b": "p2win", None: "draw"}[outcome.winner]


def _new_engine(settings: dict[str, Any]) -> Engine:
    from colosseum_survival.engine import Engine

    return Engine(**settings)


def _info(result: Result) -> str:
    """A `cp` is a hundredth of a cell, and `mate` counts the winner's moves, as in UCI."""
    from colosseum_survival.engine import WON

    score = f"cp {round(100 * result.score)}"
    if result.proven in ("win", "loss"):
        moves = (WON - round(abs(result.score)) + 1) // 2
        score = f"mate {moves if result.proven == 'win' else -moves}"
    effort = f"time {result.seconds * 1000:.0f} nodes {result.nodes} nps {result.nodes / result.seconds:.0f}"
    return f"info depth {result.depth} score {score} {effort} pv {' '.join(map(str, result.line))}"


def _one_of(what: str, text: str, choices: tuple[str, ...]) -> str:
    if text.lower() not in choices:
        raise InputError(f"{what} must be one of {', '.join(choices)}, not {quoted(text)}")
    return text.lower()


def _number(what: str, text: str, least: int, most: int = _MAX_NUMBER) -> int:
    if not (re.fullmatch("-?[0-9]{1,19}", text) and least <= int(text) <= most):
        bounds = f" from {least}" * (least > -_MAX_NUMBER) + f" to {most}" * (most < _MAX_NUMBER)
        raise InputError(f"{what} must be a whole number{bounds}, not {quoted(text)}")
    return int(text)


def main() -> None:
    os.environ["COLOSSEUM_COMPILE_ALONE"] = "1"  # a referee would count a second process's memory and core
    Session(lambda line: print(line + "\n", end="", flush=True)).run(sys.stdin)
