"""Guessing which notation a text is in, and which of its words are only about the tree. `check` has the last word."""

import re
from collections.abc import Iterator

from colosseum_survival.games.trees.draft import MAX_NAME, Draft
from colosseum_survival.games.trees.errors import TooLargeError, TreeError
from colosseum_survival.games.trees.reading.berkeley import BERKELEY, read_berkeley
from colosseum_survival.games.trees.reading.brackets import read_brackets
from colosseum_survival.games.trees.reading.check import could_be_tree
from colosseum_survival.games.trees.reading.dictionaries import read_linked, read_parts
from colosseum_survival.games.trees.reading.forest import FOREST, read_bare_forest, read_forest
from colosseum_survival.games.trees.reading.graphviz import GRAPH, read_graphviz
from colosseum_survival.games.trees.reading.lines import HEAD, read_lines
from colosseum_survival.games.trees.reading.scanner import QUOTED, open_brackets, scan
from colosseum_survival.games.trees.reading.tidy import Sheet, Span
from colosseum_survival.rules.errors import quoted

_OPENING = re.compile(r"[\[({]")
_OPENER = re.compile(r"(?:(?<![\w.])[^\W\d][\w.]*+|(?i:\b(?:max|min|[a-z]) (?=\()))?[\[({]")
_BRACKET = re.compile(rf"{QUOTED}|[\[\](){{}}]")
_DICTIONARY = re.compile(r"(?is)(?:dict\(|\{|\[(?=\s*\()).*?[:=(]")
_MOST_DICTIONARIES = 10
_CHANGE = re.compile(r"\b(\w++)(?:(?:\[[^\]\n]{0,80}\])+ *(?:[-+]?=(?!=)|\.append)|\.update\().*")
_CODE = re.compile(r"[={}\\]|\w\(|^(?:class|import|from|return|if|elif|else|for|while)\b")
_NOT_READ = {
    "a drawing": r"(?m)^ *+[/\\][ /\\|_]*+$|[┌┴┐]",
    "a table": r"(?im)^[| ]*+(?:id|node|name|child)\W++parent\b|^ *+\|[-:| ]{5,}+$",
    "Mermaid with labels or shapes": r"--> *+(?:\||\w++(?:\[|\(\())",
    "a program in Lisp": r"\((?:def|set)[a-z]+ ",
    "a program in Prolog": r"(?m)^\w++\(\w++, ?\w++\)\.",
}


def read_any(sheet: Sheet, *, is_wrapped: bool) -> tuple[Draft, bool]:
    """The tree, and whether it is a row with no brackets. All else on the sheet is set aside."""
    if not sheet.text.strip():
        raise TreeError("the input is empty: give a tree, such as [[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    if draft := _read_marked(sheet):
        return draft, False
    text = sheet.text
    try:
        brackets = list(_outermost(text))
        draft = _read_program(sheet, brackets) or _read_bracket(sheet, brackets)
        return (draft, False) if draft else read_lines(sheet, is_wrapped)
    except TooLargeError:
        raise
    except TreeError:
        if kind := next((kind for kind, sign in _NOT_READ.items() if re.search(sign, text)), None):
            raise TreeError(f"this is {kind}, which is not read: write the tree like [[3, 12], [2, 4]]") from None
        raise


def _read_marked(sheet: Sheet) -> Draft | None:
    """The notations that mark where they start and end, so that a whole document or program may stand around them."""
    text = sheet.text
    if BERKELEY.search(text):
        return read_berkeley(sheet)
    if forest := FOREST.search(text):
        if forest[1] is None:
            raise TreeError(r"the forest has no \end{forest}")
        _set_aside_program(sheet, forest.span())
        return read_forest(forest[1])
    if "\\" in text and re.search(r"\\begin\s*\{tikzpicture\}|\\Tree\b", text):
        raise TreeError(r"of LaTeX's trees only forest is read, as in \begin{forest} [A [3] [5]] \end{forest}")
    if "{" in text and re.search("->|--", text) and (graph := GRAPH.search(text)):
        _set_aside_program(sheet, graph.span())
        return read_graphviz(sheet.text)
    return None


def _set_aside_program(sheet: Sheet, *tree: Span) -> None:
    pieces = sheet.outside(*tree)
    sheet.set_aside([piece.span() for piece in pieces if _CODE.search(piece[0])], "code")
    sheet.set_aside([piece.span() for piece in pieces if not _CODE.search(piece[0])])


def _outermost(text: str) -> Iterator[Span]:
    """Each bracket that stands outside all others, with the name before it. One that never closes runs to the end."""
    end = 0
    while bracket := _OPENING.search(text, end):
        opener = _OPENER.search(text, max(end, bracket.start() - MAX_NAME)) or bracket
        depth, end = 0, len(text)
        for token in _BRACKET.finditer(text, opener.end() - 1):
            if not (depth := depth + (token[0] in "[({") - (token[0] in "])}")):
                end = token.end()
                break
        yield opener.start(), end


def _read_program(sheet: Sheet, brackets: list[Span]) -> Draft | None:
    """Dictionaries of children and of values, among whatever else a program holds."""
    spans = [span for span in brackets if _DICTIONARY.match(sheet.text, *span)]
    if not 1 <= len(spans) <= _MOST_DICTIONARIES or not sheet.outside(spans[0]):
        return None
    parts = [part for span in spans for part in scan(sheet.text, *span)]
    draft = read_parts(parts) if len(spans) > 1 else read_linked(parts[0])
    if draft:
        names = {name for start, _ in spans for name in re.findall(r"(\w+) *= *$", sheet.text[:start][-80:])}
        if change := next((found for found in _CHANGE.finditer(sheet.text) if found[1] in names), None):
            raise TreeError(f"{quoted(change[0])} changes the tree, and no code is run: put it in the dictionary")
        _set_aside_program(sheet, *spans)
    return draft


def _read_bracket(sheet: Sheet, brackets: list[Span]) -> Draft | None:
    """One bracket holds the tree, if it is nested and in no line of another notation, or if all else is words."""
    text = sheet.text
    if not brackets:
        return None
    if len(brackets) > 1:
        brackets = sorted(brackets, key=lambda span: len(re.findall(r"[\d∞]+|inf", text[slice(*span)])))
    start, end = brackets[-1]
    rest = sheet.outside((start, end))
    is_nested = sum(text.count(opener, start, end) for opener in "[({") > 1
    is_in_a_line = re.search(r"[:>→] *$", text[:start][-80:]) and any(map(HEAD.search, (p[0] for p in rest[1:])))
    if (is_in_a_line or not is_nested) and any(could_be_tree(piece[0]) for piece in rest):
        return None
    if open_brackets(text[start:]) < 0 and (stray := re.compile(r"\s*[\])}]").match(text, end)):
        scan(text, start, stray.end())  # for its error
    sheet.set_aside(piece.span() for piece in rest)
    variable = "".join(re.findall(r"(\w+) *[:=] *$", text[:start][-80:]))
    return read_bare_forest(sheet.text) or read_brackets(sheet.text, variable)
