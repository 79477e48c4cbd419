"""Trees as an indented outline, with or without bullets or box-drawing lines."""

import re

from colosseum_survival.games.trees.draft import Draft, check_size, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import ROLES, role_of
from colosseum_survival.games.trees.reading.brackets import read_brackets
from colosseum_survival.games.trees.reading.edge_lists import ARROW, ROLE_TAG
from colosseum_survival.rules.errors import quoted

# A dash is a bullet only with a space after it: `-3` is a value.
MARGIN = re.compile(r"(?:[\s│├└─┬┣┗━┃╰|]|[+`\\]?--+(?!>)|[-+*•◦▪‣·](?=\s)|(?:\d{1,3}|[a-z])[.)](?= +\S))*+")
_SEPARATORS = re.compile(r"""[\s,;()\[\]{}"]+""")


def indent_of(line: str) -> int:
    """Where a line's bullet or text starts. Box-drawing lines count as indentation."""
    margin = MARGIN.match(line)
    assert margin
    return margin.end() if re.search(r"[│├└┣┗┃╰|]|--", margin[0]) else len(line) - len(line.lstrip())


def without_margin(line: str) -> str:
    return MARGIN.sub("", line, count=1)


def read_outline(lines: list[str]) -> Draft:
    """Several lines at the left margin are the children of a root that was left out."""
    top: list[Draft] = []
    path: list[tuple[int, list[Draft]]] = []  # for each open level, its indentation and the nodes on it
    for count, line in enumerate(lines):
        if not (text := without_margin(line).strip()):
            continue
        indent = indent_of(line)
        if not path:
            path.append((indent, top))
        elif indent > path[-1][0]:
            path.append((indent, _children_of(path[-1][1][-1], text)))
        while len(path) > 1 and indent < path[-1][0]:
            path.pop()
        if indent != path[-1][0]:
            raise TreeError(f"the indentation of {quoted(text)} matches no level above it")
        check_size(count, len(path) - 1)
        path[-1][1].append(_item(text))
    if not top:
        raise TreeError("the input holds no tree")
    return top[0] if len(top) == 1 else Draft(top)


def _children_of(parent: Draft, child: str) -> list[Draft]:
    if parent.children or (parent.value is not None and not parent.name):
        raise TreeError(f"{quoted(child)} is indented under a leaf, which can't have children")
    if parent.value is not None:  # the number was part of a name, such as `Node 1`
        parent.name, parent.value = f"{parent.name} {parent.value}", None
    children: list[Draft] = []
    parent.children = children
    return children


def _item(text: str) -> Draft:
    """A name, a value, or a name and then values: `a = 5` and `a (5)` are leaves, and `B: 3 12 8` has three."""
    tag = ROLE_TAG.search(text)
    label, *rest = re.split("[:=]", ARROW.sub(":", ROLE_TAG.sub(" ", text)), maxsplit=1)
    if text.count("[") > 1 + bool(tag):
        return named(label.strip(' "') if rest else "", read_brackets(rest[0] if rest else label).children)
    words = [word for word in _SEPARATORS.split(rest[0] if rest else label) if word]
    check_size(nodes=len(words))
    values: list[float] = []
    while words and (value := read_number(words[-1])) is not None:
        values.append(value)
        words.pop()
    if rest and words:
        raise TreeError(f"{quoted(words[-1])}, in {quoted(text)}, is not a number")
    name = label.strip(' "') if rest else " ".join(words)
    if len(values) == 1 and "[" not in ROLE_TAG.sub("", text):
        draft = Draft(value=values[0], name=name, role=role_of(name))
    else:
        draft = named(name, [Draft(value=value) for value in reversed(values)])
    draft.role = ROLES[tag[1].lower()] if tag else draft.role
    return draft
