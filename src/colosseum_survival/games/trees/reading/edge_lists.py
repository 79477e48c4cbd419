"""Trees as an edge list: `A: B C`, `A -> B, C`, `D = 3`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from colosseum_survival.games.trees.draft import Draft, check_size
from colosseum_survival.games.trees.errors import LineError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import untagged
from colosseum_survival.games.trees.reading.links import Links
from colosseum_survival.rules.errors import quoted

ARROW = re.compile(r"-{1,3}>|=>|→|⟶")
_WORD = re.compile(r"""[^\s,;|\[\](){}"]+""")
_NOT_A_NAME = re.compile(r"__|\w\[")  # a blank to fill in, or a node with a label, as in `D[13]`
_NOUN = re.compile(  # as in `Node A: B C` and `Leaf values: D = 3, E = 5`
    r"(?i)\b(?:node|leaf|state|vertex) (?=[^\W\d]\d*\b)"
    r"|^ *(?:[a-z]+ )?(?:leaves|values|utilities|scores|payoffs) *: *(?=\w+ ?[=:(])"
)
_NAMED_LEAF = re.compile(
    r"(?<![\w.+-])([^\W\d]\w*+) ?(?:(?:=|:(?! ?[^\s,]{1,40}, *(?:[-+.\d∞]|inf))) ?([-+]?[\w.∞]++)"
    r"(?= *(?:[,;\])]|$|\w+ ?=))|\(([^()]{1,40})\))"
)


def names_children(line: str) -> bool:
    """`A -> B` or `A: B C`, where an outline would have only values after the name."""
    _, *rest = re.split("[:=]", ARROW.sub(":", untagged(line)[0]), maxsplit=1)
    return bool(rest) and any(read_number(word) is None for word in _WORD.findall(rest[0]))


def read_edge_list(lines: Iterable[str]) -> Draft:
    links = Links()
    for line in lines:
        for statement in filter(str.strip, line.split(";")):
            _take(statement.strip(), links)
    return links.tree()


def _take(statement: str, links: Links) -> None:
    plain, role = untagged(statement)
    rest, leaves = _take_leaves(_NOUN.sub("", plain).strip(), links)
    has_arrow = bool(ARROW.search(rest))
    parts = [_WORD.findall(part) for part in (ARROW.split(rest) if has_arrow else re.split("[:=]", rest))]
    check_size(nodes=sum(map(len, parts)) // 2)
    if leaves and parts == [leaves]:
        return
    is_chain = (len(parts) == 2 or has_arrow) and all(len(heads) == 1 for heads in parts[:-1])
    if not is_chain or sum(map(rest.count, "[({")) > 1 or _NOT_A_NAME.search(rest):
        raise LineError(statement)
    is_edge = has_arrow or "[" in rest  # `B -> 3` gives B a child, while `B: 3` makes B a leaf
    for [head], children in pairwise(parts):
        if not is_edge and len(children) == 1 and (value := read_number(children[0])) is not None:
            links.set_value(head, value)
        elif not is_edge and len(children) > 1 and links.edges.get(head):
            raise TreeError(f"the children of {quoted(head)} are listed twice")
        else:
            links.join(head, [("", child) for child in children])
    if role:
        links.node(parts[0][0]).role = role


def _take_leaves(statement: str, links: Links) -> tuple[str, list[str]]:
    """Named leaves may stand anywhere, as in `B -> D = 3, E = 5`. Gives the rest, with only their names, and those."""
    leaves = []
    is_list = "," in statement.rstrip(", ") and len(re.findall("[:=>→]", statement)) == 1  # `B: 3, 5` is no leaf

    def take(found: re.Match[str]) -> str:
        if (value := read_number((found[2] or found[3]).strip())) is None or (is_list and found.start() == 0):
            return found[0]
        links.set_value(found[1], value)
        leaves.append(found[1])
        return found[1]

    return _NAMED_LEAF.sub(take, statement), leaves
