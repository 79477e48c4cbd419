"""The host of one course agent for one game.

It reads lines of JSON and answers each with one: first an order to load the agent, then a position for each move.
"""

from __future__ import annotations

import cmd
import contextlib
import ctypes
import faulthandler
import os
import sys
import threading
import traceback
from collections.abc import Callable
from json import dumps, loads
from pathlib import Path
from typing import Any, BinaryIO

from . import answers, grading, legacy, loader, seeding, spawning
from .boards import as_array, as_course_cell
from .stand_ins import Course

_MAX_DETAIL = 3000
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9
_LIBRARY = Path(cmd.__file__).parent
_TOOLS = ("bdb.py", "cmd.py", "pdb.py", "cProfile.py", "importlib")
_OUR_FILES = (str(Path(__file__).parent), "<frozen ", *(str(_LIBRARY / name) for name in _TOOLS))


class Host:
    def __init__(self) -> None:
        self._orders, self._replies = _take_the_pipes()
        self._order: dict[str, Any] = {}
        self._is_graded = False

    def serve(self) -> None:
        vars(cmd)["input"] = self._ask  # where Python's debugger reads its commands
        faulthandler.enable(self._replies, all_threads=False)
        pid, work = os.getpid(), {"load": self._load, "new game": self._new_game, "move": self._move}
        for line in self._orders:
            self._order = loads(line)
            reply = _guarded(work[self._order["do"]], self._order)
            if os.getpid() != pid:  # the agent forked, and its copy came back here too
                break
            faulthandler.cancel_dump_traceback_later()
            self._reply(reply)

    def _load(self, order: dict[str, Any]) -> dict[str, Any]:
        self._write_stack_after(order["stack_after"])
        spawning.hand_down(order)
        self._class, self._is_graded = import_agent(order), bool(order["graded"])
        return self._new_game(order)

    def _new_game(self, order: dict[str, Any]) -> dict[str, Any]:
        self._agent = self._class()
        if self._is_graded:
            grading.require_autoplay(self._agent)
        return {}

    def _move(self, order: dict[str, Any]) -> dict[str, Any]:
        self._write_stack_after(order["stack_after"])
        cells = as_course_cell(order["me"]), as_course_cell(order["opponent"])
        arguments = as_array(order["size"], order["open_sides"]), *cells, order["max_step"]
        if not order["tool"]:
            return answers.read(self._agent.step(*arguments))
        from . import debugging

        try:
            return answers.read(debugging.call(self._agent.step, arguments, order["tool"], order["stack_after"]))
        except debugging.Hang as hang:
            return {"fault": "hang", "detail": _traceback(hang).replace(f"{debugging.__name__}.Hang: ", "")}

    def _write_stack_after(self, seconds: float) -> None:
        """In case of a hang. This needs no signal, and works even while the agent holds the interpreter's lock."""
        faulthandler.dump_traceback_later(min(seconds, threading.TIMEOUT_MAX / 2), file=self._replies)

    def _ask(self, prompt: str = "") -> str:
        """A line from the keyboard, which only the referee has."""
        faulthandler.cancel_dump_traceback_later()
        self._reply({"prompt": prompt})
        self._order = loads(self._orders.readline())
        if self._order["line"] is None:
            raise RuntimeError("it stopped at a breakpoint, and only `colosseum debug` has a prompt")
        return str(self._order["line"])

    def _reply(self, reply: dict[str, Any]) -> None:
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()
        reply |= {"id": self._order["id"], "threads": threading.active_count()}
        self._replies.write(f"\n{dumps(reply)}\n".encode())  # the first line end closes whatever the agent wrote there
        self._replies.flush()


def import_agent(order: dict[str, Any]) -> Any:
    """Its class. A child of the agent's has no seed, or all its children would draw the same numbers."""
    Course.year = order["rules"]
    if order["shims"]:
        legacy.restore()
    if order["seed"] is not None:
        seeding.seed_everything(order["seed"])
    loader.prepare(file := Path(order["file"]), shims=order["shims"])
    return grading.load(file) if order["graded"] else loader.load(file, order["name"])


def main() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)  # in case the warden itself is killed
    Host().serve()
    os._exit(0)


def _take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the referee's pipes for ourselves. The agent reads nothing, and all that it prints goes to stderr."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return orders, replies


def _guarded(work: Callable[[dict[str, Any]], dict[str, Any]], order: dict[str, Any]) -> dict[str, Any]:
    try:
        return work(order)
    except loader.NoAgentError as error:
        return {"fault": "crash", "detail": str(error)}
    except BaseException as error:
        return {"fault": "memory" if isinstance(error, MemoryError) else "crash", "detail": _traceback(error)}


def _traceback(error: BaseException) -> str:
    """The agent's own frames. Both ends of a long one are kept: where it began, and what was raised."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OUR_FILES)]
    text, half = "".join(report.format()).replace(f"{loader.ROOT}{os.sep}", "").strip(), _MAX_DETAIL // 2
    return text if len(text) <= _MAX_DETAIL else f"{text[:half]} [...] {text[-half:]}"


if __name__ == "__main__":
    main()
