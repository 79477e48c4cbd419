"""From a text to its words and its matched brackets, before any of them is given a meaning."""

from __future__ import annotations

import json
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from colosseum_survival.games.trees.draft import check_size
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted

CLOSERS = {"[": "]", "(": ")", "{": "}"}
QUOTED = r""""(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,200}'"""
_TOKEN = re.compile(rf"""{QUOTED}|[^\s\[\](){{}},;:="]+[\[({{]?|\S""")
_WRAPPERS = {"np.array", "numpy.array", "array", "list", "tuple", "float", "int", "print"}
_NOTHING = ("null", "none", "nil")
_MISSING = ("n/a", "#n/a")  # a gap in a table of leaves, never the name of a node


@dataclass(slots=True)
class Item:
    """A word or a pair of brackets, as written."""

    at: int
    word: str = ""  # of a group, the name before its bracket
    bracket: str = ""
    items: list[Item] = field(default_factory=list)
    key: str | None = None  # in `key: item` or `key = item`
    is_label: bool = False  # quoted, or with no comma after it, so that it is not a mistyped number

    @property
    def is_wrapper(self) -> bool:
        """`np.array([...])`, `-float("inf")`."""
        return len(self.items) == 1 and self.word.lstrip("+-").lower() in _WRAPPERS

    @property
    def atom(self) -> str:
        """Its one word, without any wrapper. A group has none."""
        if not self.bracket:
            return self.word.strip()
        if self.is_wrapper and (inner := self.items[0].atom):
            return f"-{inner.lstrip('+')}".removeprefix("--") if self.word[0] == "-" else inner
        return ""

    @property
    def is_name(self) -> bool:
        word = self.word.strip()
        return not self.bracket and self.key is None and read_number(word) is None and word.lower() not in _MISSING

    @property
    def is_given(self) -> bool:
        """It is neither `None` nor an empty list."""
        return bool(self.items) if self.bracket else self.word.lower() not in _NOTHING

    @property
    def is_dictionary(self) -> bool:
        is_opened = self.word.lower() in ("dict", "ordereddict") if self.word else self.bracket == "{"
        return is_opened and bool(self.items) and None not in [member.key for member in self.items]

    def __str__(self) -> str:
        inside = f"{self.bracket}{', '.join(map(str, self.items))}{CLOSERS[self.bracket]}" if self.bracket else ""
        return f"{f'{self.key}: ' * (self.key is not None)}{self.word}{inside}"

    def branches(self) -> list[tuple[str, str]] | None:
        """The move and the word of each member, as in `["B", "C"]` or `dict(a1="B")`. None if one is a group."""
        listed = [] if self.atom else [(member.key or "", member.atom) for member in self.items]
        return listed if all(word for _, word in listed) else None


def open_brackets(text: str) -> int:
    """How many more brackets this text opens than it closes."""
    return sum(text.count(opener) - text.count(closer) for opener, closer in CLOSERS.items())


def scan(text: str, start: int = 0, end: int = sys.maxsize) -> list[Item]:
    """Match the brackets. A loop, not recursion, so that deep nesting is an error like any other."""
    open_groups, key, sign, count, token = [Item(0)], None, "", 0, ""
    for match in _TOKEN.finditer(text, start, end):
        previous, token, at, items = token, match[0], match.start(), open_groups[-1].items
        if token in ",;" or token in "])}":
            if key is not None or sign:
                raise TreeError(f"a value is missing before the {token} at {place(text, at)}")
            if token in "])}":
                _close(open_groups, token, text, at)
            elif not items or previous == ",":
                raise TreeError(f"a value is missing before the {token} at {place(text, at)}")
            elif text[items[-1].at] not in "\"'":
                items[-1].is_label = False
        elif token in ":=":
            if not items or previous in ",;" or items[-1].bracket or items[-1].key is not None or key is not None:
                raise TreeError(f"the {token} at {place(text, at)} has no name before it")
            key = items.pop().word
        elif token in "+-" and not sign and not previous[-1:].isdigit():
            sign = token
        else:
            count += token[0] in "+-0123456789[({" and key is None  # a node takes at most a bracket and a number
            check_size(nodes=count // 2)
            if token[-1] in CLOSERS:
                items.append(Item(at, sign + token[:-1], token[-1], key=key))
                open_groups.append(items[-1])
                check_size(depth=len(open_groups) // 2 - 2)  # and two brackets on a level
            else:
                items.append(Item(at, sign + _unquoted(token), key=key, is_label=True))
                check_size(nodes=len(items))
            key, sign = None, ""
    if len(open_groups) > 1:
        group = open_groups[-1]
        raise TreeError(f"unbalanced bracket: the {group.bracket} at {place(text, group.at)} is never closed")
    if key is not None or sign or not open_groups[0].items:
        raise TreeError("a value is missing at the end")
    return open_groups[0].items


def _close(open_groups: list[Item], bracket: str, text: str, at: int) -> None:
    group = open_groups.pop()
    if not open_groups:
        raise TreeError(f"unbalanced bracket: the {bracket} at {place(text, at)} closes nothing")
    if CLOSERS[group.bracket] != bracket:
        opened = f"the {group.bracket} at {place(text, group.at)}"
        raise TreeError(f"unbalanced bracket: {opened} is closed by the {bracket} at {place(text, at)}")
    if group.items[1:] and group.is_dictionary and len({member.key for member in group.items}) < len(group.items):
        [(key, _)] = Counter(str(member.key) for member in group.items).most_common(1)
        raise TreeError(f"the dictionary at {place(text, group.at)} has the key {quoted(key)} twice")


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "\"'" or token[-1] != token[0]:
        return token
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token[1:-1]


def place(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"line {line}, column {column}" if "\n" in text.rstrip() else f"column {column}"
