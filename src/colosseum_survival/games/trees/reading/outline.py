"""Trees as an indented outline, with or without bullets or box-drawing lines."""

import re
from typing import NamedTuple

from colosseum_survival.games.trees.draft import Draft, check_size, named
from colosseum_survival.games.trees.errors import LineError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import role_of, untagged
from colosseum_survival.games.trees.reading.edge_lists import ARROW
from colosseum_survival.rules.errors import quoted

BARE_NAME = re.compile(r"(?i)(?:(?:root|node|max|min|[a-z]\d*)\b[ ():\[\]]*+){1,3}")
# A dash is a bullet only with a space after it: `-3` is a value.
_MARGIN = re.compile(r"((?:[\s│├└─┬┣┗━┃╰|]|[+`\\]?--+(?!>))*+)([-+*•◦▪‣·]\s+|(?:\d{1,3}|[a-z])[.)] +(?=\S))?", re.ASCII)
_SEPARATORS = re.compile(r"""[\s,;()\[\]{}"]+""")
_FIELDS = ("value", "name", "id", "alpha", "beta", "depth", "player")  # of a record in YAML, and no children
_BEFORE_VALUES = re.compile(r"[:=]|(?=[(\[][-+\d.∞\[])")


class Line(NamedTuple):
    indent: float
    """Where its bullet or text starts. Box-drawing lines count as indentation, and a bullet as half a space."""
    text: str
    """What follows the bullet."""
    piece: re.Match[str]
    """All of it, on its sheet."""


def line_of(piece: re.Match[str]) -> Line:
    margin = _MARGIN.match(sheet := piece.string, sheet.rfind("\n", 0, piece.start()) + 1, piece.end())
    assert margin
    has_bullet = bool(margin[2] and not margin[2][0].isalnum())
    return Line(len(margin[1].expandtabs(4)) + has_bullet / 2, sheet[margin.end() : piece.end()], piece)


def read_outline(lines: list[Line]) -> Draft:
    top: list[Draft] = []
    path = [(lines[0].indent, top)]  # for each open level, its indentation and the nodes on it
    for indent, text, _ in lines:
        if indent > path[-1][0]:
            path.append((indent, _children_of(path[-1][1][-1], text, indent - path[-1][0])))
            check_size(depth=len(path) - 1)
        while len(path) > 1 and indent < path[-1][0]:
            path.pop()
        if indent != path[-1][0]:
            raise TreeError(f"the indentation of {quoted(text)} matches no level above it")
        path[-1][1].append(_item(text))
        if len(top) > 1:
            raise TreeError(f"{quoted(text)} has no parent, but a tree has one root: indent all else under the root")
    root = _joined(top[0])
    only = root.children[0] if len(root.children) == 1 else None
    if only and only.children and not only.role and not BARE_NAME.fullmatch(root.name):
        raise TreeError(f"{quoted(lines[0].text)} may be a title or the root: start it with #, or call it root")
    return root


def _joined(draft: Draft) -> Draft:
    """Values on the one line under a node are its children."""
    children = [_joined(child) if child.children else child for child in draft.children]
    is_one_row = len(children) == 1 and children[0].children and not (children[0].name or children[0].role)
    draft.children = children[0].children if is_one_row else children
    return draft


def _children_of(parent: Draft, child: str, step: float) -> list[Draft]:
    if parent.children or (parent.value is not None and (step < 2 or not parent.name)):
        raise TreeError(f"{quoted(child)} is indented under a leaf, or a node with values: take those off its line")
    if parent.value is not None:  # the number was its own value, or part of a name such as `Node 1`
        parent.name, parent.value = f"{parent.name} {parent.value}", None
    parent.children = children = list[Draft]()
    return children


def _item(text: str) -> Draft:
    """A name, a value, or a name and then values: `a = 5` and `a (5)` are leaves, and `B: 3 12 8` has three."""
    if (value := read_number(text)) is not None:
        return Draft(value=value)
    plain, role = untagged(ARROW.sub(":", text))
    label, *rest = _BEFORE_VALUES.split(plain, maxsplit=1)
    words = [word for word in _SEPARATORS.split(rest[0] if rest else label) if word]
    check_size(nodes=len(words))
    values: list[float] = []
    while words and (value := read_number(words[-1])) is not None:
        values.append(value)
        words.pop()
    name = label.strip(' "') if rest else " ".join(words)
    is_unparted = name and not rest and len(values) > 1 and not re.fullmatch(r"(?i)\w|max|min", name)  # Leaf 1 3
    is_no_name = name and not (re.search(r"[^\W\d]|\d *[:=]|\d%", name + plain[len(label) :][:1]) or role_of(name))
    if (rest and words) or is_unparted or is_no_name or name.lower() in _FIELDS or plain.count("[") > 1:
        raise LineError(text)
    if len(values) == 1 and "[" not in plain:
        draft = Draft(value=values[0], name=name, role=role_of(name))
    else:
        draft = named(name, [Draft(value=value) for value in reversed(values)])
    draft.role = role or draft.role
    return draft
