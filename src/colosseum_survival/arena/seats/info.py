"""The figures of a search, from lines such as `info depth 4 nodes 1200`, which is how a UGI engine gives them."""

import contextlib
import re
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any, TextIO, TypeAlias

from colosseum_survival.arena.record_keys import MAX_FIGURE, MAX_FIGURES

Info: TypeAlias = Mapping[str, float]
LAST_LINES = 64
"""Of a move's `info` lines, so many are read."""
INFO_LINE = re.compile(r"(?im)^[ \t]*+info:?[ \t].{1,2000}")
_WORDS = re.compile(r"(?<!\S)(?:pv|string)(?!\S).*")
_NOT_THE_SEARCH = re.compile(r"\b(?:currmove\b|multipv\s++(?!1\b))")
_FIGURE = re.compile(
    r"(?<![\w/-])([^\W\d][\w/-]{0,39}+)(?:\s*+[=:]\s*+|\s++)"
    r"([-+]?(?:\d{1,3}(?:,\d{3})++|\d++(?:_\d++)*+|(?=\.\d))(?:\.\d++)?(?:e[-+]?\d++)?)(?:m?s|%|mb)?(?![\w/]|[.,]\d)"
)


def read_info(lines: Iterable[str]) -> dict[str, float]:
    """Each name with its last number. People also write `depth=4,` or `nodes: 1,200`. Other words are passed over."""
    found: dict[str, float] = {}
    for line in lines:
        if not _NOT_THE_SEARCH.search(text := _WORDS.sub("", line.lower())):
            pairs = _FIGURE.findall(text.strip().removeprefix("info").replace("score cp", "score"))
            found |= {name: float(number.replace(",", "")) for name, number in pairs}
    return sound_info(found)


def sound_info(info: object) -> dict[str, float]:
    """What a record can hold of it, in Python's own numbers."""
    sound: dict[str, float] = {}
    for name, value in info.items() if isinstance(info, Mapping) else ():
        if name and isinstance(value, Real) and len(sound) < MAX_FIGURES and _fits(value):
            sound[str(name)[:40]] = int(number) if (number := float(value)).is_integer() else number
    return sound


def _fits(number: Any) -> bool:
    return bool(-MAX_FIGURE < number < MAX_FIGURE)


class _Overheard:
    """Standard output, which also keeps the end of what is written to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.texts = stream, deque[str](maxlen=1000)

    def write(self, text: str) -> int:
        self.texts.append(text)
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def overhearing() -> Iterator[Iterable[str]]:
    """What is printed in this process meanwhile. Threads share one standard output, so only the main one listens."""
    if not sys.stdout or threading.current_thread() is not threading.main_thread():
        yield ()
        return
    with contextlib.redirect_stdout(_Overheard(sys.stdout)) as stream:
        yield stream.texts
