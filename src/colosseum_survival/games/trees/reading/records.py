"""A node with named fields: `{"name": "B", "children": [...]}` or `Node("B", children=[...])`."""

import re
from dataclasses import replace

from colosseum_survival.games.trees.errors import ChanceError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import OPPONENT, ROLES, role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.games.trees.reading.scanner import Item
from colosseum_survival.search import Role

_CHILDREN = ("children", "tree", "nodes", "branches", "kids", "subtrees")
_VALUE = ("value", "val", "score", "utility", "payoff")
_NAME = ("name", "label", "id")
_ROLE = ("root", "type", "kind", "node_type", "nodetype", "player", "role", "turn", "first", "to_move", "root_player")
_CLASS = re.compile(r"(?i)[\w.]*(?:node|tree|leaf|terminal)")
_FLAG = re.compile(r"(?:is_?)?(max|min)(?:imi[sz](?:er|ing))?_?(?:player|node|turn)?")
_PLAIN = {*_CHILDREN, *_VALUE, *_NAME}
_TELLING = {*_CHILDREN, *_VALUE, "parent"}


def is_record(item: Item) -> bool:
    if item.is_dictionary:
        return any(str(member.key).lower() in _TELLING for member in item.items)
    return item.bracket == "(" and bool(_CLASS.fullmatch(item.word)) and _positional(item) is not None


class Record:
    def __init__(self, item: Item) -> None:
        self._fields = {m.key.lower(): m for m in item.items if m.key is not None and m.is_given}
        self._fields |= _positional(item) or {}
        self._class = item.word
        self.children, self.value = self._first(_CHILDREN), self._first(_VALUE)
        if not self.children and ("left" in self._fields or "right" in self._fields):
            sides = [replace(self._fields[side], key=None) for side in ("left", "right") if side in self._fields]
            self.children = Item(item.at, bracket="[", items=sides)

    @property
    def name(self) -> str:
        return self._word(_NAME)

    @property
    def id(self) -> str:
        return self._word(("id", *_NAME))

    @property
    def parent(self) -> str:
        return self._word(("parent",))

    @property
    def role(self) -> Role | None:
        if not self._class and self._fields.keys() <= _PLAIN:
            return None
        words = [member.word for key, member in self._fields.items() if key in _ROLE]
        words.append(re.sub("(?<=[a-z])(?=[A-Z])", " ", self._class))  # MinNode
        if any(map(is_chance, words)) or any(key in ("p", "chance") or key[:4] == "prob" for key in self._fields):
            raise ChanceError("a node is left to chance")
        for key, member in self._fields.items():
            if (flag := _FLAG.fullmatch(key)) and (truth := member.word.lower()) in ("true", "false"):
                return ROLES[flag[1]] if truth == "true" else OPPONENT[ROLES[flag[1]]]
        return next(filter(None, map(role_of, words)), None)

    def _first(self, keys: tuple[str, ...]) -> Item | None:
        for key in keys:
            if key in self._fields:
                return self._fields[key]
        return None

    def _word(self, keys: tuple[str, ...]) -> str:
        return found.word if (found := self._first(keys)) else ""


def _positional(item: Item) -> dict[str, Item] | None:
    """A constructor's arguments, told apart by their kinds. None if they are children, as in `Node(3, 5)`."""
    fields: dict[str, Item] = {}
    for member in item.items:
        if member.key is None and member.is_given:
            is_list = member.bracket == "[" and not member.word
            kind = "children" if is_list else "value" if read_number(member.atom) is not None else "name"
            kind = "role" if kind == "name" and member.word.lower() in ("max", "min") else kind
            if kind in fields or (kind == "name" and not member.is_name):
                return None
            fields[kind] = member
    return fields
