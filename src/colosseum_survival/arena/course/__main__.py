"""The host of one course agent for one game.

It reads lines of JSON and answers each with one: first an order to load the agent, then a position for each move.
"""

import contextlib
import ctypes
import os
import sys
import threading
import traceback
from collections.abc import Callable
from json import dumps, loads
from pathlib import Path
from typing import Any, BinaryIO

from colosseum_survival.arena.course import answers, legacy, loader, seeding, stand_ins
from colosseum_survival.arena.course.boards import as_array, as_course_cell
from colosseum_survival.rules import Board

_MAX_DETAIL = 3000
_PR_SET_PDEATHSIG, _SIGKILL = 1, 9
_OUR_FILES = (str(Path(__file__).parent), "<frozen ")


class Host:
    def load(self, order: dict[str, Any]) -> dict[str, Any]:
        legacy.restore()
        seeding.seed_everything(order["seed"])
        self._agent = loader.load(Path(order["file"]), order["name"])
        is_student_agent = "student_agent" in stand_ins.AGENT_REGISTRY
        return {"autoplay": getattr(self._agent, "autoplay", False) is True, "is_student_agent": is_student_agent}

    def move(self, order: dict[str, Any]) -> dict[str, Any]:
        board = Board(*order["board"])
        cells = as_course_cell(order["me"]), as_course_cell(order["opponent"])
        return answers.read(self._agent.step(as_array(board), *cells, board.max_steps))


def main() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)  # in case the warden itself is killed
    orders, replies = _take_the_pipes()
    host, pid = Host(), os.getpid()
    for line in orders:
        order = loads(line)
        reply = _guarded(host.load if "file" in order else host.move, order)
        if os.getpid() != pid:  # the agent forked, and its copy came back here too
            break
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()
        reply |= {"id": order["id"], "threads": threading.active_count()}
        replies.write(f"\n{dumps(reply)}\n".encode())  # the first line end closes whatever the agent wrote there
        replies.flush()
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
