"""Trees whose nodes refer to each other by name: dictionaries of children and values, records, and sets of edges."""

from collections.abc import Sequence

from colosseum_survival.games.trees.draft import Draft
from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.games.trees.reading.edge_lists import Entry, link, node_name
from colosseum_survival.games.trees.reading.records import Record, is_record
from colosseum_survival.games.trees.reading.scanner import Item
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

_FEWEST_EDGES = 4
_TWO_DICTIONARIES = "tree = {0: [1, 2]} and values = {1: 3, 2: 5}"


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
    links: list[Item] = []
    values: list[dict[str, str]] = []
    roles: dict[str, Role | None] = {}
    for part in (part for part in parts if part.items):
        table = _table(part)
        if table and all(word.lower() in ("none", "null") or read_number(word) is not None for word in table.values()):
            values.append({node: word for node, word in table.items() if read_number(word) is not None})
        elif table and all(role_of(word) or is_chance(word) for word in table.values()):
            roles |= {node: _role(node, word) for node, word in table.items()}
        elif part.is_dictionary or _pairs(part):
            links.append(part)
        elif not all(member.is_name for member in part.items):  # which would be the set of nodes
            return None
    if not links:
        return None
    if len(links) > 1 or len(values) > 1:
        raise TreeError(f"there is more than one dictionary of children or of values: write {_TWO_DICTIONARIES}")
    if draft := _linked(links[0], values[0] if values else {}, roles):
        draft.unused = [*draft.unused, *(str(part) for part in parts if not part.bracket)]
    return draft


def is_edges(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether these pairs, of which there are too many for it to be chance, join up as a tree's edges do."""
    parents, children = {parent for parent, _ in pairs}, {child for _, child in pairs}
    return len(children) == len(pairs) >= _FEWEST_EDGES and len(parents - children) == 1 < len(parents) < len(pairs)


def _linked(links: Item, values: dict[str, str], roles: dict[str, Role | None]) -> Draft | None:
    branches = [(str(member.key), member.branches()) for member in links.items] if links.is_dictionary else []
    branches += [(parent, [("", child)]) for parent, child in _pairs(links)]
    if any(listed is None for _, listed in branches):
        return None
    values = {str(m.key): m.atom for m in links.items if m.key and read_number(m.atom) is not None} | values
    parents = {parent for parent, listed in branches if listed}
    nodes = parents | values.keys()
    children = {child for _, listed in branches for _, child in listed or ()}
    if (stray := min(children - nodes, default=None)) and any(read_number(node) is not None for node in nodes):
        raise TreeError(
            f"can't tell the numbered nodes from the values: {quoted(stray)} has no entry of its own. "
            f"Give every node one, as in {_TWO_DICTIONARIES}, or start the names with a letter"
        )
    entries = [Entry(node_name(node), [word]) for node, word in values.items() if node not in parents]
    for parent, listed in branches:
        if listed:
            words = [node_name(child) if child in nodes else child for _, child in listed]
            entries.append(Entry(node_name(parent), words, True, roles.get(parent), [move for move, _ in listed]))
    draft = link(entries)
    draft.unused = [f"{node}: {word}" for node, word in values.items() if node in parents]
    return draft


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
    children = {
        node: [child for _, child in (record.children and record.children.branches()) or ()]
        for node, record in records.items()
    }
    for node, record in records.items():
        if record.parent and record.parent in records and node not in children[record.parent]:
            children[record.parent].append(node)
    if not any(child in records for listed in children.values() for child in listed):
        return None
    if len(records) < len(members):
        raise TreeError("two of the nodes have the same name")
    entries = []
    for node, record in records.items():
        words = [node_name(child) if child in records else child for child in children[node]]
        leaf = [record.value.atom] if record.value else []
        unused = record.unused + leaf * bool(words)
        entries.append(Entry(node_name(node), words or leaf, bool(words), record.role, (), record.name or None, unused))
    return link(entries)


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


def _role(node: str, word: str) -> Role | None:
    if is_chance(word):
        raise ChanceError(f"{quoted(node)} is a chance node")
    return role_of(word)
