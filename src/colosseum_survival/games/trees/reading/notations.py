"""Telling which notation a text is in, and handing it to the reader of that notation."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from colosseum_survival.games.trees.draft import Draft, check_size
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.reading.brackets import read_brackets
from colosseum_survival.games.trees.reading.dictionaries import is_edges, read_linked, read_parts
from colosseum_survival.games.trees.reading.edge_lists import ARROW, ROLE_TAG, read_edge_list
from colosseum_survival.games.trees.reading.forest import FOREST, is_bare_forest, read_forest
from colosseum_survival.games.trees.reading.graphviz import GRAPH, read_graphviz
from colosseum_survival.games.trees.reading.outline import indent_of, read_outline, without_margin
from colosseum_survival.games.trees.reading.scanner import QUOTED, open_brackets, scan
from colosseum_survival.games.trees.reading.tidy import cleaned, without_titles
from colosseum_survival.rules.errors import quoted

# `tree =`, `Leaves:`, `int values[8] =`
_ASSIGNMENT = re.compile(
    r"\s*[^\W\d](?:[\w .*<>\[\]]{0,60}(?:: ?\w+[\w\[\]| ]{0,60}\])? *=(?!>)|[\w ]{0,60}(?i:\((?:max|min)\))?:)"
)
_BRACKET_FIRST = re.compile(r"\s*(?:[\w.]+ ?)?[\[({]")
_DICTIONARY = re.compile(r"(?i)\b(\w++)(?: ?: ?[\w\[\]|, ]{1,60})? *[=:]\s*((?:dict\(|\{)|\[(?=\s*\())")
_MOST_DICTIONARIES = 10
_CODE = re.compile(r"\s.*[=(]|def |class ")
_START = re.compile(r"""(?im)\b(?:initial|root|start)\w* *= *['"]?[\w-]+['"]? *$""")
_CHANGE = re.compile(r"(?m)\b(\w++)(?:(?:\[[^\]\n]{0,80}\])+ *(?:[-+]?=(?!=)|\.append)|\.update\().*")


class Reading(NamedTuple):
    draft: Draft
    around: list[str]
    """The titles and comments above and below the tree."""
    within: list[str]
    """The comments among its lines."""
    is_bare_row: bool = False
    """It is a row of leaves with no brackets, whose shape is unknown."""


def read_any(text: str) -> Reading:
    lines, comments = cleaned(text)
    if marked := _read_marked("\n".join(lines)):
        return Reading(marked[0], marked[1] + _outer(comments, lines), list(comments.values()))
    lines, prose = without_titles(lines)
    if not any(lines):
        raise TreeError("the input is empty: give a tree, such as [[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    draft, is_bare_row = _read(lines)
    if prose and not draft.children:
        raise TreeError("found no tree in this text: write it like [[3, 12], [2, 4]], or as `A: B C` and `B = 3`")
    if assignment := _ASSIGNMENT.match("\n".join(lines)):
        prose.append(assignment[0])
    return Reading(draft, prose + _outer(comments, lines), list(comments.values()), is_bare_row)


def _outer(comments: dict[int, str], lines: list[str]) -> list[str]:
    """The comments that are not beside a lower node."""
    filled = [number for number, line in enumerate(lines) if line] if comments else [0]
    is_roots_line = len(filled) == 1 or sum(map(lines[filled[0]].count, "[({")) < 2
    return [text for number, text in comments.items() if not filled[0] + is_roots_line <= number <= filled[-1]]


def _read_marked(text: str) -> tuple[Draft, list[str]] | None:
    """The notations that mark where they start and end, so that a whole document or program may stand around them."""
    if forest := FOREST.search(text):
        if forest[1] is None:
            raise TreeError(r"the forest has no \end{forest}")
        return read_forest(forest[1]), _lines_around(forest)
    if "\\" in text and re.search(r"\\begin\s*\{tikzpicture\}|\\Tree\b", text):
        raise TreeError(r"of LaTeX's trees only forest is read, as in \begin{forest} [A [3] [5]] \end{forest}")
    if "{" in text and re.search("->|--", text) and (graph := GRAPH.search(text)):
        draft, captions = read_graphviz(_blank(text[: graph.start()]) + graph[0])
        return draft, _lines_around(graph) + captions
    return _read_program(text) if "=" in text or "\n" in text else None


def _lines_around(found: re.Match[str]) -> list[str]:
    return f"{found.string[: found.start()]}\n{found.string[found.end() :]}".splitlines()


def _read_program(text: str) -> tuple[Draft, list[str]] | None:
    """Dictionaries that are given names, among whatever else a program holds."""
    spans = list(islice(_dictionaries(text), _MOST_DICTIONARIES + 1))
    if not 1 <= len(spans) <= _MOST_DICTIONARIES:
        return None
    kept, rest, end = "", "", 0
    for _, start, stop in spans:
        kept, rest, end = kept + _blank(text[end:start]) + text[start:stop], f"{rest}{text[end:start]}\n", stop
    rest += text[end:]
    if re.search(r"(?m)^ *[\[{]", rest):  # a part with no name
        return None
    for change in _CHANGE.finditer(rest):
        if change[1] in (name for name, _, _ in spans):
            raise TreeError(f"{quoted(change[0])} changes the tree, and no code is run: put it in the dictionary")
    parts = scan("\n".join([kept, *_START.findall(rest)]))
    draft = read_parts(parts) if len(spans) > 1 or (parts[0].items and read_linked(parts[0])) else None
    prose = [line for line in rest.splitlines() if not _CODE.match(line)]  # and no functions' code
    return (draft, prose) if draft else None


def _dictionaries(text: str) -> Iterator[tuple[str, int, int]]:
    """The name, the start and the end of each that stands outside all brackets, and holds keys or pairs."""
    end, brackets = 0, re.compile(rf"{QUOTED}|[\[\](){{}}]")
    while (found := _DICTIONARY.search(text, end)) and not open_brackets(text[end : found.start()]):
        depth, end = 0, len(text)
        for token in brackets.finditer(text, found.start(2)):
            if not (depth := depth + (token[0] in "[({") - (token[0] in "])}")):
                end = token.end()
                break
        if re.search("[:=(]", text[found.end() : end]):
            yield found[1], found.start(2), end


def _blank(text: str) -> str:
    """As many lines and columns as the text has, so that a message's place stays true."""
    return re.sub(r"\S", " ", text)


def _read(lines: list[str]) -> tuple[Draft, bool]:
    """Tell a notation that has no marks by its looks. The flag is `Reading.is_bare_row`."""
    filled = [line for line in lines if line]
    text = _without_wrapping("\n".join(lines))
    if is_bare_forest(text):
        return read_forest(text, is_bare=True), False
    if _is_bracketed(text, filled):
        return read_brackets(text), False
    check_size(nodes=max(len(filled), *map(text.count, ";=>")) // 2)  # an edge and a value for each node, at most
    is_indented = len(set(map(indent_of, filled))) > 1
    if not is_indented or _is_padded_row(text):
        words = re.findall(r"""[^\s,;|"']+""", text)
        if sum(word[0] in "+-.0123456789∞" for word in words[:100]) * 2 > len(words[:100]) and not _has_edges(text):
            if re.search(r"(?:^|[,;]) *+[,;] *+[^\s,;]", text, re.MULTILINE):
                raise TreeError("a value is missing from the row of leaves: one of its cells is empty")
            _refuse_numbered_nodes(filled)
            return _row(words), True
    first = ROLE_TAG.sub("", without_margin(filled[0]))
    is_entry = re.search("[:=]", first) and filled[0].lstrip()[0] not in "-*•"
    if _names_children(first) or (not is_indented and (is_entry or re.match(r"\d+ ?(?::|->|→)", first))):
        return read_edge_list([without_margin(line) for line in filled]), False
    if not is_indented and filled[0].strip() == first.strip():
        return _row(re.findall(r"[^\s,;]+", text)), True
    return read_outline(filled), False


def _without_wrapping(text: str) -> str:
    """Blank out an assignment before the tree, or quotes around it, and keep the columns."""
    if assignment := _ASSIGNMENT.match(text):
        text = _blank(assignment[0]) + text[assignment.end() :]
    bare = text.strip()
    if len(bare) > 2 and bare[0] in "\"'`$" and bare[-1] == bare[0] and bare.count(bare[0]) == 2:
        return text.replace(bare[0], " ")
    return text


def _is_bracketed(text: str, filled: list[str]) -> bool:
    """Edge lists (`A: [B, C]`) and outlines (`A (max)`) have brackets too, but there they close on their line."""
    first, _, rest = text.strip().partition("\n")
    if not _BRACKET_FIRST.match(first):
        return not rest and not re.search("[=>→]", text) and bool(re.search(r"[\])}]", text))
    is_alone = not rest and not ROLE_TAG.search(first) and not re.search(r"[\])]\s*;\s*\w", first)
    return open_brackets(first) > 0 or is_alone or filled[0].lstrip()[0] in "[({"


def _is_padded_row(text: str) -> bool:
    """Numbers alone, however they are indented. An outline has at least a name for its root."""
    return not re.search(r"[^\W\deE]|^ *[-*•]\s", re.sub("(?i)inf(?:inity)?", "", text), re.MULTILINE)


def _has_edges(text: str) -> bool:
    return bool(re.search(r"[:=>→]|^ *[-*•]\s", text, re.MULTILINE))


def _names_children(line: str) -> bool:
    """`A -> B` or `A: B C`, where an outline would have only values after the name."""
    _, *rest = re.split("[:=]", ARROW.sub(":", line), maxsplit=1)
    return bool(rest) and any(read_number(word) is None for word in re.findall(r"[^\s,;()\[\]]+", rest[0]))


def _refuse_numbered_nodes(filled: list[str]) -> None:
    """Numbers alone are a row of leaves, unless they are laid out as an outline or as a list of edges."""
    rows = [re.findall(r"[^\s,;]+", line) for line in filled[:1000]]
    indents = [indent_of(line) for line in filled[:1000]]
    is_outline = len(set(indents)) > 2 and indents[0] < min(indents[1:]) and len(set(map(len, filled))) > 1
    if is_outline or (all(len(row) == 2 for row in rows) and is_edges([(row[0], row[1]) for row in rows])):
        raise TreeError("can't tell the numbered nodes from the values: start the inner nodes' names with a letter")


def _row(words: list[str]) -> Draft:
    check_size(nodes=len(words))
    leaves = [Draft(value=read_number(word)) for word in words]
    for word, leaf in zip(words, leaves, strict=True):
        if leaf.value is None:
            raise TreeError(f"{quoted(word)} is not a number. Write a tree like [[3, 12], [2, 4]]")
    if not leaves:
        raise TreeError("the input holds no tree")
    return Draft(leaves) if len(leaves) > 1 else leaves[0]
