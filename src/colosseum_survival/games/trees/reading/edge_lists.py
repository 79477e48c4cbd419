"""Trees as an edge list: `A: B C`, `A -> B, C`, `D = 3`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from colosseum_survival.games.trees.draft import Draft, check_size, fit, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import ROLES
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

ARROW = re.compile(r"-{1,3}>|=>|→|⟶")
ROLE_TAG = re.compile(r"[(\[] ?(max|min) ?[)\]]", re.IGNORECASE)
_WORD = re.compile(r"""[^\s,;|\[\](){}"]+""")
_NOUN = re.compile(r"(?i)\b(?:node|leaf|state|vertex) (?=[^\W\d]\d*\b)")  # as in `Node A: B C`
_NAMED_LEAF = re.compile(
    r"(?<![\w.+-])([^\W\d]\w*+) ?(?:(?:=|:(?! ?[^\s,]{1,40}, *(?:[-+.\d∞]|inf))) ?([-+]?[\w.∞]++)"
    r"(?= *(?:[,;\])]|$|\w+ ?=))|\(([^()]{1,40})\))"
)


class Entry(NamedTuple):
    head: str
    words: list[str]
    is_edge: bool = False
    """`B -> 3` gives B a child, while `B = 3` makes B a leaf."""
    role: Role | None = None
    moves: Sequence[str] = ()
    """The labels of the edges, if they have any."""
    name: str | None = None
    """What the node is called, if that is not its head."""
    unused: Sequence[str] = ()


def node_name(word: str) -> str:
    """A name for a numbered node that can't be taken for a value."""
    return word if read_number(word) is None else f"node {word}"


def names_children(line: str) -> bool:
    """`A -> B` or `A: B C`, where an outline would have only values after the name."""
    _, *rest = re.split("[:=]", ARROW.sub(":", ROLE_TAG.sub("", line)), maxsplit=1)
    return bool(rest) and any(read_number(word) is None for word in re.findall(r"[^\s,;()\[\]]+", rest[0]))


def read_edge_list(lines: list[str]) -> Draft:
    found: list[Entry] = []
    for line in lines:
        for statement in filter(str.strip, line.split(";")):
            found += _entries_of(statement)
            check_size(nodes=len(found) // 2)
    return link(_with_numbered_nodes(found))


def _with_numbered_nodes(entries: list[Entry]) -> list[Entry]:
    """Nodes may be numbers only if every child has an entry of its own. Otherwise a number could be either."""
    heads = {entry.head for entry in entries}
    if not (numbered := next((entry.head for entry in entries if read_number(entry.head) is not None), None)):
        return entries
    if any(word not in heads for entry in entries if _leaf_value(entry) is None for word in entry.words):
        raise TreeError(
            f"{quoted(numbered)} can't be a node's name, as it is also a value: start names with a letter, "
            "or give every numbered leaf a line of its own, as in `3 = 60`"
        )
    return [
        entry._replace(
            head=node_name(entry.head),
            words=list(map(node_name, entry.words)) if _leaf_value(entry) is None else entry.words,
        )
        for entry in entries
    ]


def _entries_of(statement: str) -> Iterator[Entry]:
    tag = ROLE_TAG.search(statement)
    role = ROLES[tag[1].lower()] if tag else None
    plain = _NOUN.sub("", ROLE_TAG.sub(" ", statement)).strip()

    # Named leaves may stand anywhere, several to a line: `B -> D = 3, E = 5`.
    leaves = []

    def take_leaf(match: re.Match[str]) -> str:
        if read_number(value := (match[2] or match[3]).strip()) is None or (match.start() == 0 and _is_list(plain)):
            return match[0]
        leaves.append(Entry(match[1], [value]))
        return match[1]

    parts = ARROW.split(rest := _NAMED_LEAF.sub(take_leaf, plain))
    if sum(map(rest.count, "[({")) > 1:
        raise TreeError(f"can't read {quoted(statement.strip())}: give one node's children at a time, without nesting")
    is_edge = len(parts) > 1 or "[" in rest
    if len(parts) == 1:
        parts = re.split("[:=]", rest)
    words = [_WORD.findall(part) for part in parts]
    check_size(nodes=sum(map(len, words)) // 2)
    if len(words) == 1 and leaves and words[0] == [leaf.head for leaf in leaves]:
        words = []
    elif len(words) == 1 or (words[2:] and not ARROW.search(rest)) or any(len(head) != 1 for head in words[:-1]):
        raise TreeError(f"can't read {quoted(statement.strip())}: write it like `A: B C`, `A -> B, C` or `D = 3`")
    for [head], children in pairwise(words):
        yield Entry(head, children, is_edge, role)
        role = None
    yield from leaves


def _is_list(statement: str) -> bool:
    """`B: 3, 5` is B and its children, though it starts like the leaf `B: 3`."""
    return "," in statement.rstrip(", ") and len(re.findall("[:=]", statement)) == 1 and not ARROW.search(statement)


def link(entries: list[Entry]) -> Draft:
    """The tree that the entries describe. A node with several parents appears under each."""
    by_head = _merged(entries)
    spellings = {head.lower(): head for head in by_head}

    def resolve(word: str) -> str:
        return word if word in by_head else spellings.get(word.lower(), word)

    drafts: dict[str, Draft] = {}
    sizes: dict[str, int] = {}  # shared nodes can make a few entries a vast tree

    def build(name: str, path: list[str]) -> Draft:
        if (value := read_number(name)) is not None:
            return Draft(value=value)
        if name in path:
            raise TreeError(f"cycle: {quoted(name)} is its own descendant")
        if name not in by_head or not by_head[name].words:
            raise TreeError(f"{quoted(name)} has neither a value nor children")
        check_size(depth=len(path))
        if name not in drafts:
            entry = by_head[name]
            called = name if entry.name is None else entry.name
            if (value := _leaf_value(entry)) is not None:
                drafts[name] = named(called, value=value)
            else:
                children = [build(resolve(word), [*path, name]) for word in entry.words]
                if any(entry.moves):
                    children = [replace(c, move=fit(move)) for c, move in zip(children, entry.moves, strict=False)]
                drafts[name] = named(called, children)
                drafts[name].role = entry.role or drafts[name].role
                sizes[name] = 1 + sum(sizes.get(resolve(word), 1) for word in entry.words)
                check_size(nodes=sizes[name])
            drafts[name].id, drafts[name].unused = name, entry.unused
        return drafts[name]

    children = {resolve(word) for entry in entries for word in entry.words}
    roots = [head for head in by_head if head not in children]
    tree = build(roots[0] if roots else entries[0].head, [])
    if len(roots) > 1:
        raise TreeError(f"{quoted(roots[0])} and {quoted(roots[1])} have no parent: give them one root, as in `A: B C`")
    for head in by_head:
        build(head, [])  # whatever the root does not reach hangs from a cycle
    return tree


def _merged(entries: list[Entry]) -> dict[str, Entry]:
    """`A -> B` and `A -> C` are one entry."""
    if not entries:
        raise TreeError("the input holds no tree")
    merged: dict[str, Entry] = {}
    for entry in entries:
        if (earlier := merged.get(entry.head)) is None:
            merged[entry.head] = entry._replace(words=list(entry.words))
        elif _leaf_value(earlier) is None and _leaf_value(entry) is None:
            if len(entry.words) > 1 and not entry.is_edge:
                raise TreeError(f"the children of {quoted(entry.head)} are listed twice")
            earlier.words.extend(entry.words)
        elif _leaf_value(earlier) != _leaf_value(entry):
            raise TreeError(f"{quoted(entry.head)} is given two values, or both a value and children")
    return merged


def _leaf_value(entry: Entry) -> float | None:
    return read_number(entry.words[0]) if len(entry.words) == 1 and not entry.is_edge else None
