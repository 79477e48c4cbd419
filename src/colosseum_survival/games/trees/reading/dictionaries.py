"""Trees whose nodes refer to each other by name: dictionaries of children and values, records, and sets of edges."""

from collections.abc import Sequence

from colosseum_survival.games.trees.draft import Draft
from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.games.trees.reading.links import Links
from colosseum_survival.games.trees.reading.records import Record, is_record
from colosseum_survival.games.trees.reading.scanner import Item
from colosseum_survival.rules.errors import quoted

_FEWEST_EDGES = 4


def read_linked(item: Item) -> Draft | None:
    """The tree in one dictionary or list, if its members name each other. None if they are simply nested."""
    members = item.items
    if not item.is_dictionary:
        first = members[0]
        is_plain = not first.items or (first.bracket == "[" and not first.items[0].is_name)
        return None if is_plain else _records(members) or _edges(item)
    if sum(bool(member.bracket) for member in members) < 2 and is_record(item):
        return None
    if all(map(is_record, members)):
        return _records(members)
    return _one_dictionary(item) or (read_parts(members) if _has_parts(members) else None)


def read_parts(parts: Sequence[Item]) -> Draft | None:
    """A dictionary of children or a list of edges, with the values and the players beside it."""
    tables = [(part, _table(part)) for part in parts if part.items]
    values = [table for _, table in tables if table and all(map(_is_value, table.values()))]
    roles = [table for _, table in tables if table and all(role_of(w) or is_chance(w) for w in table.values())]
    others = [part for part, table in tables if table not in values + roles and not all(m.is_name for m in part.items)]
    if not others or not all(part.is_dictionary or _pairs(part) for part in others):
        return None
    if len(others) > 1 or len(values) > 1:
        form = "tree = {0: [1, 2]} and values = {1: 3, 2: 5}"
        raise TreeError(f"there is more than one dictionary of children or of values: write {form}")
    if draft := _linked(others[0], dict(*values), {node: word for table in roles for node, word in table.items()}):
        draft.unused = [*draft.unused, *(str(part) for part in parts if not part.bracket)]
    return draft


def is_edges(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether these pairs, of which there are too many for it to be chance, join up as a tree's edges do."""
    parents, children = {parent for parent, _ in pairs}, {child for _, child in pairs}
    return len(children) == len(pairs) >= _FEWEST_EDGES and len(parents - children) == 1 < len(parents) < len(pairs)


def _linked(item: Item, values: dict[str, str], roles: dict[str, str]) -> Draft | None:
    links = Links()
    for parent, child in _pairs(item):
        links.join(parent, [("", child)])
    for member in item.items if item.is_dictionary else ():
        if (branches := member.branches()) is None:
            return None
        if branches:
            links.join(str(member.key), branches)
    for node, word in ({m.key: m.atom for m in item.items if m.key} | values).items():
        if (value := read_number(word)) is not None and node in links.edges:
            links.node(node).unused = [f"{node}: {word}"]
        elif value is not None:
            links.set_value(node, value)
    for node, word in roles.items():
        if is_chance(word):
            raise ChanceError(f"{quoted(node)} is a chance node")
        if node in links.edges:
            links.node(node).role = role_of(word)
    return links.tree()


def _one_dictionary(item: Item) -> Draft | None:
    """`{"A": ["B", "C"], "B": [3, 5], "C": 4}`. In `{"B": [3, 5], "C": [2, 9]}` no list names another key."""
    keys = {member.key for member in item.items}
    is_linked = any(
        child in keys and (read_number(child) is None or (child != member.key and move not in keys))
        for member in item.items
        for move, child in member.branches() or ()
    )  # the keys of `{0: {0: 1, 1: 2}, 1: {0: 3, 1: 0}}` are moves, and no node is its own child
    return _linked(item, {}, {}) if is_linked else None


def _has_parts(members: Sequence[Item]) -> bool:
    """Whether one member gives the values of the nodes that another one lists, as `succs` and `utils` do."""
    valued = {node for member in members for node in _table(member)}
    listed = (entry.branches() or () for member in members for entry in member.items) if valued else ()
    return any(child in valued for branches in listed for _, child in branches)


def _edges(item: Item) -> Draft | None:
    """`[("A", "B"), ("A", 4), ("B", 3), ("B", 5)]`. Pairs of numbers might as well be leaves."""
    pairs = _pairs(item)
    parents, children = {parent for parent, _ in pairs}, {child for _, child in pairs}
    if parents.isdisjoint(children):
        return None
    if all(read_number(parent) is None for parent in parents):
        return _linked(item, {}, {})
    if item.bracket != "(" and item.items[0].bracket == "(" and is_edges(pairs):
        raise TreeError(
            "these pairs may be the edges between numbered nodes, or pairs of leaves: "
            "add values = {3: 60, 4: 80} for the first, or write square brackets for the second"
        )
    return None


def _records(members: Sequence[Item]) -> Draft | None:
    """`[{"id": 0, "children": [1, 2]}, {"id": 1, "value": 3}, ...]`, or each record with its `parent`."""
    if not (any(map(_may_refer, members)) and all(map(is_record, members))):
        return None
    records = {member.key or record.id: record for member, record in zip(members, map(Record, members), strict=True)}
    links = Links()
    for node, record in records.items():
        links.join(node, (record.children and record.children.branches()) or [])
    for node, record in records.items():
        if record.parent and record.parent in records and ("", node) not in links.edges[record.parent]:
            links.join(record.parent, [("", node)])
    if not any(child in records for edges in links.edges.values() for _, child in edges):
        return None
    if len(records) < len(members):
        raise TreeError("two of the nodes have the same name")
    for node, record in records.items():
        draft, value = links.node(node), record.value.atom if record.value else ""
        draft.name, draft.role = record.name or draft.name, record.role or role_of(record.name) or draft.role
        draft.value = None if links.edges[node] else read_number(value)
        draft.unused = record.unused + [value] * (draft.value is None)
    return links.tree(may_mix_numbers=True)


def _may_refer(record: Item) -> bool:
    """A quick test, for the sake of large nested trees: it has a parent, or a list of plain words."""
    return any(str(f.key).lower() == "parent" or (f.items and not f.items[0].bracket) for f in record.items)


def _table(item: Item) -> dict[str, str]:
    """From each node to one word, whether that is a dictionary or a set of pairs. Empty if it is neither."""
    if item.is_dictionary:
        return {str(member.key): member.atom for member in item.items} if all(m.atom for m in item.items) else {}
    pairs = _pairs(item)
    return dict(pairs) if len(dict(pairs)) == len(pairs) else {}


def _pairs(item: Item) -> list[tuple[str, str]]:
    pairs = []
    for member in item.items:
        if member.word or member.key or len(member.items) != 2 or not all(m.atom and not m.key for m in member.items):
            return []
        pairs.append((member.items[0].atom, member.items[1].atom))
    return pairs


def _is_value(word: str) -> bool:
    return word.lower() in ("none", "null") or read_number(word) is not None
