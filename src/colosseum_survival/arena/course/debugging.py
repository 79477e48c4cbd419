"""The agent's side of `colosseum debug`: one call of `step`, under Python's debugger or its profiler."""

from __future__ import annotations

import _thread
import cmd
import cProfile
import io
import pdb
import pstats
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

_PROFILE_ROWS = 20


class Hang(BaseException):
    """Raised in a move whose time has run out, so that there is a traceback to open or a profile to print."""


def call(step: Callable[..., Any], arguments: tuple[Any, ...], tool: str, patience: float) -> Any:
    """`tool` is "profile", "post-mortem", or "step" to stop at the first line."""
    if tool == "step":
        return pdb.Pdb(nosigint=True).runcall(step, *arguments)
    profile, timer = cProfile.Profile(), _hang_after(patience)
    try:
        return profile.runcall(step, *arguments) if tool == "profile" else step(*arguments)
    except BaseException as error:
        timer.cancel()
        if tool == "post-mortem":
            _post_mortem(error)
        raise
    finally:
        timer.cancel()
        if tool == "profile":
            _print_profile(profile)


def _hang_after(seconds: float) -> threading.Timer:
    def hang(number: int, frame: Any) -> None:
        raise Hang(f"no answer after {seconds:.1f} s")

    def interrupt() -> None:
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:
            signal.pthread_kill(main, signal.SIGINT)  # which, unlike `interrupt_main`, ends a sleep here

    def ask(prompt: str = "") -> Any:
        timer.cancel()  # at a breakpoint the clock stops
        return ask_referee(prompt)

    main, ask_referee, timer = threading.get_ident(), vars(cmd)["input"], threading.Timer(seconds, interrupt)
    vars(cmd)["input"] = ask
    signal.signal(signal.SIGINT, hang)
    timer.start()
    return timer


def _post_mortem(error: BaseException) -> None:
    """In the frame that raised, or that hung."""
    first = last = error.__traceback__ and error.__traceback__.tb_next
    while last and last.tb_next:
        if last.tb_next.tb_frame.f_code.co_filename == __file__:
            last.tb_next = None
        last = last.tb_next
    print("".join(traceback.format_exception_only(type(error), error)), end="")
    if first:
        pdb.post_mortem(first)


def _print_profile(profile: cProfile.Profile) -> None:
    text = io.StringIO()
    pstats.Stats(profile, stream=text).strip_dirs().sort_stats("tottime").print_stats(_PROFILE_ROWS)
    print(text.getvalue().strip("\n"))
