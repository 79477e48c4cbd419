"""Trees in brackets: lists, tuples, Lisp, `max(min(...))`, JSON and Python's dictionaries."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from colosseum_survival.games.trees import edge_lists
from colosseum_survival.games.trees.draft import MAX_DEPTH, MAX_NODES, ROLES, Draft, TreeError, check_size, named
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted

CLOSERS = {"[": "]", "(": ")", "{": "}"}
QUOTED = r""""(?:[^"\\\n]|\\.){0,2000}"|'[^'\n]{0,200}'"""
_TOKEN = re.compile(rf"""{QUOTED}|[^\s\[\](){{}},;:="]+[\[({{]?|\S""")
_WRAPPERS = {"np.array", "numpy.array", "array", "list", "tuple", "float", "int"}
_CHILDREN = ("children", "tree", "nodes", "branches", "kids", "subtrees")
_VALUE = ("value", "val", "score", "utility", "payoff")
_NAME = ("name", "label", "id")
_ROLE = ("root", "type", "player", "role", "turn")
_NOTHING = ("null", "none", "nil")
_MISSING = ("n/a", "#n/a")  # a gap in a table of leaves, never the name of a node


@dataclass(slots=True)
class _Item:
    """A word or a pair of brackets, as written, before it is given a meaning."""

    at: int
    word: str = ""  # of a group, the name before its bracket
    bracket: str = ""
    items: list[_Item] = field(default_factory=list)
    key: str | None = None  # in `key: item` or `key = item`
    is_label: bool = False  # quoted, or with no comma after it, so that it is not a mistyped number


def read_brackets(text: str) -> Draft:
    if "," in text:  # `max (1, 2)` is a call, though Lisp's `(max (1 2))` is not
        text = re.sub(r"(?i)\b(max|min)( +)(?=[(\[{])", r"\2\1", text)
    top = _scan(text)
    if len(top) > 1 and not (len(top) == 2 and top[0].is_label and top[1].bracket):
        raise TreeError(f"more follows the end of the tree, at {_place(text, top[1].at)}: put it all in one bracket")
    reader = _Reader(text)
    return reader.node(top[0]) if len(top) == 1 else reader.labelled(top[0].word, top[1])


def open_brackets(text: str) -> int:
    """How many more brackets this text opens than it closes."""
    return sum(text.count(opener) - text.count(closer) for opener, closer in CLOSERS.items())


def _scan(text: str) -> list[_Item]:
    """Match the brackets. A loop, not recursion, so that deep nesting is an error like any other."""
    open_groups, key, sign, count = [_Item(0)], None, "", 0
    for match in _TOKEN.finditer(text):
        token, at, items = match[0], match.start(), open_groups[-1].items
        if token in ",;" or token in "])}":
            if key is not None or sign:
                raise TreeError(f"a value is missing before the {token} at {_place(text, at)}")
            if token in "])}":
                _close(open_groups, token, text, at)
            elif not items or text[max(0, at - 20) : at].rstrip().endswith(","):
                raise TreeError(f"a value is missing before the {token} at {_place(text, at)}")
            elif text[items[-1].at] not in "\"'":
                items[-1].is_label = False
        elif token in ":=":
            if not items or items[-1].bracket or items[-1].key is not None or key is not None:
                raise TreeError(f"the {token} at {_place(text, at)} has no name before it")
            key = items.pop().word
        elif token in "+-" and not sign:
            sign = token
        else:
            count += token[0] in "+-0123456789[({" and key is None  # a node takes at most a bracket and a number
            check_size(nodes=count // 2)
            if token[-1] in CLOSERS:
                items.append(_Item(at, sign + token[:-1], token[-1], key=key))
                open_groups.append(items[-1])
                check_size(depth=len(open_groups) // 2 - 2)  # and two brackets on a level
            else:
                items.append(_Item(at, sign + _unquoted(token), key=key, is_label=True))
                check_size(nodes=len(items))
            key, sign = None, ""
    if len(open_groups) > 1:
        group = open_groups[-1]
        raise TreeError(f"unbalanced bracket: the {group.bracket} at {_place(text, group.at)} is never closed")
    if key is not None or sign or not open_groups[0].items:
        raise TreeError("a value is missing at the end")
    return open_groups[0].items


def _close(open_groups: list[_Item], bracket: str, text: str, at: int) -> None:
    group = open_groups.pop()
    if not open_groups:
        raise TreeError(f"unbalanced bracket: the {bracket} at {_place(text, at)} closes nothing")
    if CLOSERS[group.bracket] != bracket:
        opened = f"the {group.bracket} at {_place(text, group.at)}"
        raise TreeError(f"unbalanced bracket: {opened} is closed by the {bracket} at {_place(text, at)}")


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "\"'" or token[-1] != token[0]:
        return token
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token[1:-1]


def _place(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"line {line}, column {column}" if "\n" in text.rstrip() else f"column {column}"


class _Reader:
    """Gives the items their meaning."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._nodes = 0

    def node(self, item: _Item) -> Draft:
        return self._unnamed(item) if item.key is None else self.labelled(item.key, item)

    def labelled(self, name: str, item: _Item) -> Draft:
        inner = self._unnamed(item, is_children=True)
        draft = named(name, inner.children, inner.value)
        draft.role = draft.role or inner.role
        return draft

    def _unnamed(self, item: _Item, is_children: bool = False) -> Draft:
        self._nodes += 1
        if self._nodes > MAX_NODES + MAX_DEPTH:
            check_size(nodes=self._nodes)
        if not item.bracket:
            if (value := read_number(item.word.strip())) is None:
                raise TreeError(f"{quoted(item.word)}, at {_place(self._text, item.at)}, is not a number")
            return Draft(value=value)
        if not item.items:
            raise TreeError(f"an inner node is empty, at {_place(self._text, item.at)}: give it at least one child")
        if item.word.lstrip("+-").lower() in _WRAPPERS and len(item.items) == 1:
            return self._unwrapped(item)
        if item.word:
            return self._call(item)
        if all(inner.key is not None for inner in item.items):
            return self._mapping(item, is_children)
        return self._sequence(item)

    def _unwrapped(self, item: _Item) -> Draft:
        """`np.array([...])`, `-float("inf")`."""
        draft = self._unnamed(item.items[0])
        if item.word.startswith("-") and draft.value is not None:
            draft.value = -draft.value
        return draft

    def _call(self, item: _Item) -> Draft:
        """`max(1, 2)`, `B(3, 5)`, and `D(3)` for a leaf."""
        if not item.word[0].isalpha():
            raise TreeError(f"a comma is missing after {quoted(item.word)}, at {_place(self._text, item.at)}")
        if item.word.lower() in ROLES and len(item.items) == 1 and item.items[0].bracket == "[":
            return self.labelled(item.word, item.items[0])  # Python's max([1, 2])
        return self._headed(item.word, item.items)

    def _sequence(self, item: _Item) -> Draft:
        """A plain list, or one that starts with its name: `(B 3 5)`, `["B", 3, 5]`, `("D", 3)`."""
        head, *rest = item.items
        if rest and self._is_name(head) and (head.is_label or head.word.lower() in ROLES):
            if len(rest) == 1 and rest[0].bracket == "[" and not self._is_name((rest[0].items or [rest[0]])[0]):
                return self.labelled(head.word, rest[0])  # ("B", [3, 5])
            return self._headed(head.word, rest)
        return Draft([self.node(inner) for inner in item.items])

    def _headed(self, name: str, items: list[_Item]) -> Draft:
        children = [self.node(inner) for inner in items]
        only = children[0]
        if len(children) == 1 and not only.children and not only.name and name.lower() not in ROLES:
            return named(name, value=only.value)
        return named(name, children)

    def _mapping(self, item: _Item, is_children: bool) -> Draft:
        fields = {str(inner.key).lower(): inner for inner in item.items}
        if item.bracket == "{" and fields.keys() & {*_CHILDREN, *_VALUE}:
            return self._record(item, fields)
        if any(self._is_name(word) for inner in item.items for word in inner.items[:1]) and self._is_graph(item):
            return edge_lists.link([self._entry(inner) for inner in item.items])
        children = [self.node(inner) for inner in item.items]
        return children[0] if len(children) == 1 and item.bracket == "{" and not is_children else Draft(children)

    def _record(self, item: _Item, fields: dict[str, _Item]) -> Draft:
        """`{"name": "B", "children": [...]}`, and what `tree --json` prints."""

        def first(keys: tuple[str, ...]) -> _Item | None:
            found = (fields[key] for key in keys if key in fields)
            return next((f for f in found if f.items or (not f.bracket and f.word.lower() not in _NOTHING)), None)

        name, role = first(_NAME), first(_ROLE)
        if (content := first(_CHILDREN) or first(_VALUE)) is None:
            raise TreeError(f"the node at {_place(self._text, item.at)} has neither a value nor children")
        inner = self._unnamed(content, is_children=True)
        draft = named(name.word if name else inner.name, inner.children, inner.value)
        draft.role = ROLES.get(role.word.lower() if role else "") or draft.role or inner.role
        return draft

    def _is_graph(self, item: _Item) -> bool:
        """`{"A": ["B", "C"], "B": [3, 5], "C": 4}`: the lists name other keys."""
        keys = {inner.key for inner in item.items}
        words = [word for inner in item.items for word in inner.items]
        return not any(word.bracket for word in words) and any(word.word in keys for word in words)

    @staticmethod
    def _entry(item: _Item) -> edge_lists.Entry:
        words = [inner.word for inner in item.items] if item.bracket else [item.word]
        return edge_lists.Entry(str(item.key), words, is_edge=bool(item.bracket))

    @staticmethod
    def _is_name(item: _Item) -> bool:
        word = item.word.strip()
        return not item.bracket and item.key is None and read_number(word) is None and word.lower() not in _MISSING
