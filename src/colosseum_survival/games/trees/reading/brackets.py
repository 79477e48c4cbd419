"""Trees in nested brackets: lists, tuples, Lisp, `max(min(...))`, JSON and Python's dictionaries."""

import re

from colosseum_survival.games.trees.draft import MAX_DEPTH, MAX_NODES, Draft, check_size, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import ROLES
from colosseum_survival.games.trees.reading.dictionaries import read_linked
from colosseum_survival.games.trees.reading.records import Record, is_record
from colosseum_survival.games.trees.reading.scanner import Item, place, scan
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role
from colosseum_survival.text import counted

_ITEM = r"(?i)(?:\w+_)?(?:tree|exercise|question|problem|example|test|case)"
_PLURAL, _ONE_OF = re.compile(rf"{_ITEM}s"), re.compile(rf"{_ITEM}[ _-]?(?:\d+|[a-z])")
_SEARCH = re.compile(r"(?i)mini_?max|negamax|alpha_?beta")


def read_brackets(text: str, variable: str = "") -> Draft:
    if "," in text:  # `max (1, 2)` is a call, though Lisp's `(max (1 2))` is not
        text = re.sub(r"(?i)\b(max|min)( +)(?=[(\[{])", r"\2\1", text)
    text = re.sub(r"^(\s*+)(\w++) \(", r"\1 \2(", text)  # and so is the root's `A (`
    (top, *more), reader = scan(text), _Reader(text)
    if more:
        raise TreeError(f"more follows the end of the tree, at {place(text, more[0].at)}: put it all in one bracket")
    _refuse_several(top, draft := reader.node(top), variable)
    draft.unused = [*draft.unused, *reader.unused]
    return draft


def _refuse_several(top: Item, draft: Draft, variable: str) -> None:
    """A plain list of records that have children, or a dictionary of `tree1` and `tree2`, has no root of its own."""
    is_list = top.bracket == "[" and not top.word and not draft.name and all(map(is_record, top.items))
    is_named = _PLURAL.fullmatch(draft.name or variable) or any(_ONE_OF.fullmatch(c.name) for c in draft.children)
    if (is_list or is_named) and draft.children and all(child.children for child in draft.children):
        raise TreeError(
            f"this is a list of {counted(len(draft.children), 'tree')}: give one alone. "
            'If they are the children of one root, write {"children": [...]}'
        )


class _Reader:
    """Gives the items their meaning."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._nodes = 0
        self.unused: list[str] = []
        # A leaf such as `(3, [])` shows that every node is a value and a list of children.
        self._has_own_values = bool(re.search(r"\(\s*+[-+.\d]++\s*+,\s*+\[\s*+\]\s*+\)", text))

    def node(self, item: Item) -> Draft:
        return self._unnamed(item) if item.key is None else self.labelled(item.key, item)

    def labelled(self, name: str, item: Item) -> Draft:
        return self._renamed(self._unnamed(item, is_children=True), name)

    def _renamed(self, inner: Draft, name: str, role: Role | None = None) -> Draft:
        draft = named(name or inner.name, inner.children, inner.value)
        draft.role, draft.id, draft.unused = role or draft.role or inner.role, inner.name, inner.unused
        return draft

    def _unnamed(self, item: Item, is_children: bool = False) -> Draft:
        self._nodes += 1
        if self._nodes > MAX_NODES + MAX_DEPTH:
            check_size(nodes=self._nodes)
        if not item.bracket:
            if (value := read_number(item.word.strip())) is None:
                raise TreeError(f"{quoted(item.word)}, at {place(self._text, item.at)}, is not a number")
            return Draft(value=value)
        if not item.items:
            raise TreeError(f"an inner node is empty, at {place(self._text, item.at)}: give it at least one child")
        if item.is_wrapper:
            return self._unnamed(Item(item.at, item.atom) if item.atom else item.items[0])
        if (item.is_dictionary or not item.word) and (linked := read_linked(item)):
            return linked
        if is_record(item):
            return self._record(item)
        if item.is_dictionary:
            children = [self.node(member) for member in item.items]
            return children[0] if len(children) == 1 and not is_children else Draft(children)
        return self._call(item) if item.word else self._sequence(item)

    def _call(self, item: Item) -> Draft:
        """`max(1, 2)`, `B(3, 5)`, and `D(3)` for a leaf."""
        if not item.word[0].isalpha():
            raise TreeError(f"a comma is missing after {quoted(item.word)}, at {place(self._text, item.at)}")
        first, *rest = item.items
        is_list = bool(first.bracket) and not first.word and first.key is None
        if is_list and not rest:
            return self.labelled(item.word, first)  # Python's max([1, 2])
        has_tree_first = is_list and any(m.items for m in first.items) and all(member.atom for member in rest)
        if _SEARCH.search(item.word) or (has_tree_first and item.word.lower() not in ROLES):
            raise TreeError(f"{quoted(item.word)} seems to be a function, and no code is run: give the tree alone")
        return self._headed(item.word, item.items)

    def _sequence(self, item: Item) -> Draft:
        """A plain list, or one that starts with its name: `(B 3 5)`, `["B", 3, 5]`, `("D", 3)`."""
        head, *rest = item.items
        if self._has_own_values and _is_number_and_list(item):
            self.unused += [head.atom] * bool(rest[0].items)
            return self._unnamed(rest[0] if rest[0].items else head)
        if not head.is_given and rest and all(member.bracket for member in rest):
            head = Item(head.at, is_label=True)  # (None, [3, 5])
        if not (rest and head.is_name and (head.is_label or head.word.lower() in ROLES)):
            return self._children(item)
        rest = self._without_own_value(rest)
        if len(rest) == 1 and rest[0].bracket == "[" and not (rest[0].items or rest)[0].is_name:
            return self.labelled(head.word, rest[0])  # ("B", [3, 5])
        return self._headed(head.word, rest)

    def _children(self, item: Item) -> Draft:
        if _is_number_and_list(item) and any(map(_is_number_and_list, item.items[1].items)):
            raise TreeError(
                f"{quoted(item.items[0].atom)}, at {place(self._text, item.items[0].at)}, may be a leaf or the "
                "node's own number: write None or a name for the second, or square brackets for the first"
            )
        return Draft([self.node(member) for member in item.items])

    def _without_own_value(self, members: list[Item]) -> list[Item]:
        """What follows the name in `("B", None, ...)`, `("D", 3, [])` or `("B", 0, [("D", 3), ("E", 5)])`."""
        value, *rest = members
        if not rest or not value.atom:
            return members
        if not value.is_given:
            return rest if rest[1:] or rest[0].bracket else members
        if len(rest) == 1 and not rest[0].is_given:
            return [value]
        children = rest[0].items if len(rest) == 1 and rest[0].bracket == "[" else rest
        if all(len(child.items) > 1 and child.items[0].is_name for child in children):
            if children is not rest:
                self.unused += [value.atom] * bool(children)
                return rest if children else [value]
            if len(rest) > 1 and all(len(child.items) == 2 and child.items[1].atom for child in rest):
                raise TreeError(
                    f"{quoted(value.atom)}, at {place(self._text, value.at)}, may be a leaf or the node's own value: "
                    "give it a name like the leaves beside it, or write None"
                )
        return members

    def _headed(self, name: str, items: list[Item]) -> Draft:
        children = [self.node(inner) for inner in items]
        only = children[0]
        if len(children) == 1 and not only.children and not only.name and name.lower() not in ROLES:
            return named(name, value=only.value)
        return named(name, children)

    def _record(self, item: Item) -> Draft:
        record = Record(item)
        role, content = record.role, record.children or record.value
        if content is None:
            raise TreeError(f"the node at {place(self._text, item.at)} has neither a value nor children")
        draft = self._renamed(self._unnamed(content, is_children=True), record.name, role)
        if record.has_bare_flag and any(child.children and child.role == role for child in draft.children):
            raise TreeError(
                f"can't tell what True and False mean in the node at {place(self._text, item.at)}, "
                "as they do not alternate: write is_max=True or is_max=False"
            )
        self.unused += record.unused
        return draft


def _is_number_and_list(item: Item) -> bool:
    return item.bracket == "(" and [member.bracket for member in item.items] == ["", "["]
