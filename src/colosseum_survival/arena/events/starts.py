"""Files of starts: one position a line, each of which is played as a pair of games."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from colosseum_survival.arena.limits import COURSE_SIZES, read_sizes
from colosseum_survival.arena.record_file import FilePath
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError, Position, RulesError
from colosseum_survival.text import decode

Starts: TypeAlias = FilePath | Iterable[Position | str]
Sizes: TypeAlias = str | int | Iterable[int]
MAX_BYTES = 20 * 2**20
_PART_OF_A_POSITION = re.compile(r"[.rdx…]{2}\s*+/|\d\s*+,\s*+\d++\s*+:", re.IGNORECASE)
_IN_A_TABLE = re.compile(
    r"""(?<![^,;\t"'| ])([.rdx…/]{12,160}+:\d{1,2})[,;\t"| ]{1,5}(\d{1,2}:\d{1,2})[,;\t"| ]{1,5}(\d{1,2}:[ab])"""
    r"""(?= ?(?:[,;\t"'|]|$))""",
    re.IGNORECASE,
)
"""A position among other cells. A spreadsheet splits one at its commas, and saves it with its own quotes and marks."""
_MOVE = re.compile(r"\d,\d\d?,[urdl]\b", re.IGNORECASE)


def sizes_and_starts(sizes: Sizes | None, starts: Starts | None) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The sizes that an event plays, and its starts as text, or none if they are to be random.

    Beside `starts`, `sizes` keeps only the starts of those sizes.
    """
    if starts is None:
        return read_sizes(COURSE_SIZES if sizes is None else sizes), ()
    wanted = None if sizes is None else read_sizes(sizes)
    if isinstance(starts, str | os.PathLike):
        source, positions = str(starts), [_start(line, f"{starts}, line {n}") for n, line in _lines_of(starts)]
    else:
        source, positions = "`starts`", [_start(start, f"start {n} of `starts`") for n, start in enumerate(starts, 1)]
    if not (kept := [position for position in positions if wanted is None or position.size in wanted]):
        raise InputError(f"{source} holds no position{' of those `sizes`' * bool(positions)}")
    return tuple(sorted({position.size for position in kept})), tuple(map(str, kept))


def _lines_of(path: FilePath) -> Iterator[tuple[int, str]]:
    """With their numbers, but without comments, blank lines, or a title above the first position."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB for a file of starts")
    has_begun = False
    for number, line in enumerate(decode(data).splitlines(), 1):
        text = line.partition("#")[0].strip().strip('`,;\t"\x1a')
        if text and (has_begun := has_begun or bool(_PART_OF_A_POSITION.search(text))):
            yield from ((number, cell) for cell in _positions_in(text))


def _positions_in(line: str) -> list[str]:
    """If anything else on it may belong to a start, the line is left whole, to be refused."""
    cells, rest = [",".join(parts) for parts in _IN_A_TABLE.findall(line)], _IN_A_TABLE.sub("", line)
    return cells if cells and not (_PART_OF_A_POSITION.search(rest) or _MOVE.search(rest)) else [line]


def _start(given: Position | str, where: str) -> Position:
    try:
        position = given if isinstance(given, Position) else Position.parse(str(given))
        if position.is_over():
            raise GameOverError
    except RulesError as error:
        raise InputError(f"{where}: {error}") from None
    return position
