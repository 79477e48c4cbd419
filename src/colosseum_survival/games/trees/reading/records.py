"""A node with named fields: `{"name": "B", "children": [...]}` or `Node("B", children=[...])`."""

import re
from dataclasses import replace

from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import OPPONENT, ROLES, plain_words, role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.games.trees.reading.scanner import Item
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

_CHILDREN = ("children", "tree", "nodes", "branches", "kids", "subtrees")
_VALUE = ("value", "val", "score", "utility", "payoff")
_NAME = ("name", "label", "id")
_ROLE = ("root", "type", "kind", "node_type", "nodetype", "player", "role", "turn", "first", "to_move", "root_player")
_SIDES = ("left", "middle", "right")
_CLASS = re.compile(r"(?i)[\w.]*(?:node|tree|leaf|terminal)")
_FLAG = re.compile(r"(?:is_?)?(max|min)(?:imi[sz](?:er|ing))?_?(?:player|node|turn)?")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}
_BY_WORD = {"max": "role", "min": "role", "true": "is_max", "false": "is_max"}
_PLAIN = {*_CHILDREN, *_VALUE, *_NAME}
_TELLING = {*_CHILDREN, *_VALUE, "parent"}
_OF_A_TRACE = ("pruned", "best_line", "pseudocode", "steps", "read")  # as `--json` writes them beside the tree


def is_record(item: Item) -> bool:
    if item.is_dictionary:
        return any(str(member.key).lower() in _TELLING for member in item.items)
    return item.bracket == "(" and bool(_CLASS.fullmatch(item.word)) and _positional(item) is not None


class Record:
    def __init__(self, item: Item) -> None:
        positional = _positional(item) or {}
        self._fields = {m.key.lower(): m for m in item.items if m.key is not None and m.is_given} | positional
        self.has_bare_flag = "is_max" in positional
        self.role = self._role(item.word)
        self.id, self.parent = self._word(("id", *_NAME)), self._word(("parent",))
        self.name = name.word if (name := self._take(_NAME)) else ""
        self.children = self._take(_CHILDREN)
        if not self.children and (
            sides := [replace(self._fields.pop(s), key=None) for s in _SIDES if s in self._fields]
        ):
            self.children = Item(item.at, bracket="[", items=sides)
        self.value = None if self.children else self._take(_VALUE)
        self.unused = [str(field) for field in self._fields.values()]
        for key, field in self._fields.items():
            if field.items and key not in _OF_A_TRACE and re.search(r"[\[({ ]-?\d", str(field)):
                raise TreeError(f"the field {quoted(str(field))} may be a part of the tree: put it in `children`")

    def _role(self, kind: str) -> Role | None:
        if not kind and self._fields.keys() <= _PLAIN:
            return None
        words = {key: member.word for key, member in self._fields.items() if key in _ROLE}
        words[""] = plain_words(kind)  # MinNode
        if any(map(is_chance, words.values())) or any(k in ("p", "chance") or k[:4] == "prob" for k in self._fields):
            raise ChanceError("a node is left to chance")
        for key, member in self._fields.items():
            if (flag := _FLAG.fullmatch(key)) and (truth := _TRUTHS.get(member.word.lower())) is not None:
                words[key] = flag[1] if truth else OPPONENT[ROLES[flag[1]]]
        roles = {key: role for key, word in words.items() if (role := role_of(word))}
        self._fields = {key: field for key, field in self._fields.items() if key not in roles or field.word.isdigit()}
        return next(iter(roles.values()), None)

    def _take(self, keys: tuple[str, ...]) -> Item | None:
        for key in keys:
            if key in self._fields:
                return self._fields.pop(key)
        return None

    def _word(self, keys: tuple[str, ...]) -> str:
        return next((self._fields[key].word for key in keys if key in self._fields), "")


def _positional(item: Item) -> dict[str, Item] | None:
    """A constructor's arguments, told apart by their kinds. None if they are children, as in `Node(3, 5)`."""
    fields: dict[str, Item] = {}
    for member in item.items:
        if member.key is None and member.is_given:
            is_list = member.bracket == "[" and not member.word
            kind = "children" if is_list else "value" if read_number(member.atom) is not None else "name"
            kind = _BY_WORD.get(member.word.lower(), kind) if kind == "name" else kind
            if kind in fields or (kind not in ("children", "value") and not member.is_name):
                return None
            fields[kind] = member
    return fields
