"""The seat of a course agent, which is trusted with nothing."""

import contextlib
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_keys import FaultKind
from colosseum_survival.arena.seats import clock
from colosseum_survival.arena.seats.info import read_info
from colosseum_survival.arena.seats.interpreter import Interpreter
from colosseum_survival.arena.seats.process import AgentProcess, ProcessFaultError
from colosseum_survival.arena.seats.seat import Reply
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, Position, Side

_HOST = [sys.executable, "-P", "-m", "colosseum_survival.arena.course"]
_HOST_ON_ANY_PYTHON = """\
import sys
sys.path = [path for path in sys.path if path]
package = sys.modules["colosseum_course"] = type(sys)("colosseum_course")
package.__path__ = sys.argv[1:]
from colosseum_course.__main__ import main
main()
"""
_BARE = Bundle({"a.py": b"import store\n@store.register_agent('a')\nclass Bare:\n def step(self): ...\n"}, "a.py")
_MAX_DETAIL = 4000
_FRAME = re.compile(rb'  File "(.*)", line (\d{1,9}) in (.*?)\r?')
_MAX_FRAMES = 12


class Hosting(NamedTuple):
    """How `check` and `debug` run an agent, where that differs from a game."""

    interpreter: Interpreter | None = None
    graded: bool = False
    """Whether to import the agent as the course's grading command does."""
    keyboard: Callable[[str], str] | None = None
    """Answers the prompts of Python's debugger."""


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
        hosting: Hosting | None = None,
    ) -> None:
        self._bundle, self._seed, self._limits = bundle, seed, limits
        self._sandboxed, self._on_output = sandboxed, on_output
        self._hosting = hosting or Hosting()
        self._frames: list[re.Match[bytes]] = []
        self._process: AgentProcess | None = None
        self._requests = 0
        self.memory = 0.0
        self.remarks: dict[str, Any] = {}
        """What the agent's host noticed beside the answers, for `check`."""
        self.tool: Literal["profile", "post-mortem", "step"] | None = None
        """What `debug` wants the next move run under."""

    def load(self) -> Reply:
        """Raises `InputError` if no agent could load, as when the machine has no room for another process."""
        reply = self._load()
        if reply.fault == "crash" and self._process is None:  # it ended without a word, and perhaps before its own code
            hosting = Hosting(self._hosting.interpreter)
            with contextlib.closing(CourseSeat(_BARE, 0, Limits(), sandboxed=self._sandboxed, hosting=hosting)) as bare:
                if (control := bare._load()).fault:
                    raise InputError(f"no agent's process can run here, so none is scored: {control.detail}")
            reply = self._load()  # the cause may have passed
        if reply.fault == "hang":
            return Reply(fault="load", detail=f"{self._stack()}it had not loaded after {self._limits.load_time:g} s")
        return reply._replace(fault="load") if reply.fault not in (None, "memory") else reply

    def _load(self) -> Reply:
        variables = {
            "PYTHONHASHSEED": str(self._seed % 2**32),
            "PYTHONIOENCODING": "utf-8:replace",
            "PYTHONUNBUFFERED": "1" if self._on_output else "",
            "MPLBACKEND": "Agg",
        }
        interpreter, graded = self._hosting.interpreter, self._limits.rules if self._hosting.graded else None
        python = interpreter and interpreter.path
        self._process = AgentProcess(
            [python, "-c", _HOST_ON_ANY_PYTHON, str(Path(__file__).parents[1] / "course")] if python else _HOST,
            self._bundle,
            self._limits.memory,
            sandboxed=self._sandboxed,
            on_output=self._on_output,
            variables=variables | ({"PYTHONPATH": ""} if python else {}),
            also_shown=interpreter.files if interpreter else (),
        )
        order: dict[str, Any] = {"do": "load", "file": self._bundle.main, "name": self._bundle.registered_name}
        order |= {"seed": self._seed, "shims": not python, "graded": graded, "rules": self._limits.rules}
        order["stack_after"] = 0.75 * self._limits.load_time
        return self._request(order, self._limits.load_time)

    def new_game(self) -> Reply:
        """A new instance in the same process, as the course's autoplay makes one."""
        return self._request({"do": "new game"}, self._limits.load_time) if self._process else self.load()

    def ask(self, position: Position, seconds: float) -> Reply:
        if self._process is None and (reply := self.load()).fault:
            return reply
        patience = seconds + self._limits.grace
        order = {"do": "move", "size": position.size, "open_sides": position.board.open_sides(), "tool": self.tool}
        order |= {"me": position.mover, "opponent": position.opponent, "max_step": position.max_steps}
        order["stack_after"] = patience if self.tool else seconds + self._limits.grace / 2
        reply = self._request(order, 2 * patience + 1 if self.tool else patience)  # a tool ends a hang by itself
        if reply.fault == "hang" and not reply.detail:
            why = f"no answer after {reply.seconds:.1f} s, and the limit is {seconds:g} s"
            return reply._replace(detail=self._stack() + why)
        if reply.move is None and not reply.fault:
            return reply._replace(fault="illegal", detail="its answer held no move")
        return reply

    def _request(self, order: dict[str, Any], patience: float) -> Reply:
        assert self._process
        process, started = self._process, clock.now()
        try:
            answer, spent = self._exchange(order, patience)
            while "prompt" in answer and (keyboard := self._hosting.keyboard):
                answer, spent = self._exchange({"line": keyboard(str(answer["prompt"]))}, patience)
            if "prompt" in answer:
                answer, more = self._exchange({"line": None}, patience)
                spent += more
            if "prompt" in answer:
                raise ProcessFaultError("crash", "it stopped at a breakpoint again")
        except ProcessFaultError as error:
            spent = clock.now() - started
            self.close()
            return Reply(None, spent, error.kind, self._stack() * (error.kind == "crash") + error.detail)
        self.memory = max(self.memory, process.memory)
        self.remarks = answer | {"children": process.has_children}
        info = read_info(process.info_lines)
        kinds: tuple[FaultKind, ...] = ("illegal", "crash", "memory", "hang")
        if (kind := answer.get("fault")) in kinds:
            return Reply(None, spent, kind, str(answer.get("detail"))[:_MAX_DETAIL], info)
        return Reply(_move(answer.get("move")), spent, info=info)

    def _exchange(self, order: dict[str, Any], patience: float) -> tuple[dict[str, Any], float]:
        assert self._process
        self._requests += 1
        self._frames = []
        return self._process.request(json.dumps(order | {"id": self._requests}), self._answer_in, patience)

    def _answer_in(self, line: bytes) -> dict[str, Any] | None:
        """The host may write a stack first. Whatever else the agent may have written to our pipe is passed over."""
        if len(self._frames) < 1000 and (frame := _FRAME.fullmatch(line)):
            self._frames.append(frame)
        with contextlib.suppress(ValueError, RecursionError):
            if type(answer := json.loads(line)) is dict and answer.get("id") == self._requests:
                return answer
        return None

    def _stack(self) -> str:
        """The agent's own frames, from `faulthandler`, which gives the innermost first and no source."""
        names = sorted(self._bundle.files, key=len, reverse=True)
        endings = {name: f"/{name}".encode("ascii", "backslashreplace").replace(b"\\", b"/") for name in names}
        frames = []
        for path, line, function in (frame.groups() for frame in self._frames):
            path = path.replace(b"\\", b"/")
            name = next((name for name, ending in endings.items() if path.endswith(ending)), None)
            if name and not path.endswith(b"/course/" + name.encode()):
                source = b"".join(self._bundle.files[name].splitlines()[int(line) - 1 : int(line)]).strip()
                words = (b"%s, in %s\n    %s" % (line, function[:100], source[:200])).decode(errors="replace")
                frames.append(f'  File "{name}", line {words}\n')
        return "Stack (most recent call last):\n" * bool(frames) + "".join(reversed(frames[:_MAX_FRAMES]))

    def close(self) -> None:
        if self._process:
            process, self._process = self._process, None
            self.memory = max(self.memory, process.memory)
            process.close()


def _move(numbers: Any) -> Move | None:
    if type(numbers) is list and list(map(type, numbers)) == [int] * 3 and numbers[2] in range(4):
        return Move(numbers[0], numbers[1], Side(numbers[2]))
    return None
