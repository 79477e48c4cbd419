"""Trees as a row of leaves with no brackets, perhaps in groups: `3 5 2 9`, `3 12 | 2 4 6`, or a line for each group."""

import re
from itertools import pairwise
from math import gcd
from typing import Any

from colosseum_survival.games.trees.draft import Draft, check_size
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.reading.dictionaries import is_edges
from colosseum_survival.games.trees.reading.separators import GAP, grouping
from colosseum_survival.rules.errors import quoted

_IN_BRACKETS = "write the tree like [[3, 12], [2, 4, 6]]"


def read_row(text: str, *, is_wrapped: bool) -> Draft:
    """A row that `is_wrapped` is to get its shape from a branching factor, and is read flat."""
    row = (
        re.sub(r"(?<=\d),? and (?=\S+\s*$)", ", ", re.sub("[\"']", "", text))
        .strip()
        .strip(",;|")
        .removesuffix(".")
        .strip()
    )
    if re.search(r"(?m)(?:^|[,;]) *+[,;] *+[^\s,;]", text):
        raise TreeError("a value is missing from the row of leaves: one of its cells is empty")
    words = GAP.split(row)[::2]
    check_size(nodes=len(words))
    for word in dict.fromkeys(words):
        if read_number(word) is None:
            raise TreeError(f"{quoted(word)} is not a number: {_IN_BRACKETS}")
        if word.endswith(".") or ("/" in word and _is_odd_fraction(word)):
            raise TreeError(f"{quoted(word)} may be a value, or may part the row: {_IN_BRACKETS}")
    if is_wrapped:
        return _draft(words if words[1:] else words[0])
    _refuse_other_layouts([line for line in text.splitlines() if line.strip()])
    if (groups := grouping(row)) is None:
        raise TreeError(
            f"the row's separators differ, and may or may not make groups: give `branching`, or {_IN_BRACKETS}"
        )
    return _draft(groups if words[1:] else words[0])


def _draft(group: list[Any] | str) -> Draft:
    return Draft(value=read_number(group)) if isinstance(group, str) else Draft(list(map(_draft, group)))


def _is_odd_fraction(word: str) -> bool:
    """The `5/2` of `3 5/2 9`."""
    found = re.fullmatch(r"[-+]?(\d+)/(\d+)", word)
    return bool(found and (int(found[1]) >= int(found[2]) or gcd(int(found[1]), int(found[2])) > 1))


def _refuse_other_layouts(lines: list[str]) -> None:
    """Lines of numbers alone may also be an outline, a list of edges, a numbered table, or a level each."""
    rows = [re.findall(r"[^\s,;|]+", line) for line in lines]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if len(rows) == 2 and len(rows[0]) < 3 and len(rows[1]) > 3 * len(rows[0]) - 2:
        raise TreeError(f"{quoted(lines[0].strip())} may be leaves, or the size of the tree: {_IN_BRACKETS}")
    if len(rows) < 3:
        return
    is_outline = len(set(indents)) > 2 and indents[0] < min(indents[1:]) and len(set(map(len, lines))) > 1
    is_levels = len(rows[0]) == 1 and all(len(upper) < len(lower) for upper, lower in pairwise(rows))
    firsts = [row[0] for row in rows if len(row) > 1]
    is_numbered = firsts in ([str(start + n) for n in range(len(rows))] for start in (0, 1))
    is_pairs = all(len(row) == 2 for row in rows) and is_edges([(row[0], row[1]) for row in rows])
    if is_outline or is_levels or is_numbered or is_pairs:
        raise TreeError(f"can't tell the numbered nodes from the values: {_IN_BRACKETS}")
