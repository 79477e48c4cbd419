"""Guessing which notation a text is in, and which of its words are only about the tree. `check` has the last word."""

import re
from collections.abc import Iterator

from colosseum_survival.games.trees.draft import MAX_NAME, Draft, check_size
from colosseum_survival.games.trees.errors import LineError, TooLargeError, TreeError
from colosseum_survival.games.trees.reading.berkeley import BERKELEY, read_berkeley
from colosseum_survival.games.trees.reading.brackets import read_brackets
from colosseum_survival.games.trees.reading.check import QUESTION, could_be_tree
from colosseum_survival.games.trees.reading.dictionaries import read_linked, read_parts
from colosseum_survival.games.trees.reading.edge_lists import names_children, read_edge_list
from colosseum_survival.games.trees.reading.forest import FOREST, read_bare_forest, read_forest
from colosseum_survival.games.trees.reading.graphviz import GRAPH, read_graphviz
from colosseum_survival.games.trees.reading.outline import BARE_NAME, Line, line_of, read_outline
from colosseum_survival.games.trees.reading.rows import read_row
from colosseum_survival.games.trees.reading.scanner import QUOTED, open_brackets, scan
from colosseum_survival.games.trees.reading.separators import RUN
from colosseum_survival.games.trees.reading.tidy import Sheet, Span
from colosseum_survival.rules.errors import quoted

_OPENING = re.compile(r"[\[({]")
_OPENER = re.compile(r"(?:(?<![\w.])[^\W\d][\w.]*+|(?i:\b(?:max|min|[a-z]) (?=\()))?[\[({]")
_BRACKET = re.compile(rf"{QUOTED}|[\[\](){{}}]")
_DICTIONARY = re.compile(r"(?is)(?:dict\(|\{|\[(?=\s*\()).*?[:=(]")
_MOST_DICTIONARIES = 10
_CHANGE = re.compile(r"\b(\w++)(?:(?:\[[^\]\n]{0,80}\])+ *(?:[-+]?=(?!=)|\.append)|\.update\().*")
_CODE = re.compile(r"[={}\\]|\w\(|^(?:class|import|from|return|if|elif|else|for|while)\b")
_LEAD = re.compile(rf"(?:[^;\n]{{0,200}}?(?:[:=]|(?i:\b(?:are|to|leaves|values)))|{QUESTION})(?=[ \t]*+{RUN.pattern})")
_REMARK = re.compile(r"(?:\([^\W\d][^()\n]*+\)\.?|(?<=\d)\. [A-Z][a-zA-Z]+ .*+)$")
_OF_A_ROW = re.compile(
    rf"^{QUESTION}$|(?i:\b(?:lea[fv]|value|score|utilit|payoff|terminal)[^:]*|\b(?:tree|exercise|question)[\d. ]*):$"
)
_HEAD = re.compile(r"(?i)(?<!\w)(\w++) *+(?:\((?:max|min)\) *+)?(?:[:=→]|-+>)")
_GROUPS = re.compile(  # (3, 12, 8) (2, 4), though mere pairs may be edges
    r"(?=.*\((?:[^ ,()]++[ ,]++){2}\S)(?:\([-+\d.]++(?:,? ?[-+\d.]++)++\)[\s,]*+){2,}"
)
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
        return _read_unmarked(sheet, is_wrapped)
    except TooLargeError:
        raise
    except TreeError:
        if kind := next((kind for kind, sign in _NOT_READ.items() if re.search(sign, text)), None):
            raise TreeError(f"this is {kind}, which is not read: write the tree like [[3, 12], [2, 4]]") from None
        raise


def _read_unmarked(sheet: Sheet, is_wrapped: bool) -> tuple[Draft, bool]:
    brackets = list(_outermost(sheet.text))
    if draft := _read_program(sheet, brackets) or _read_bracket(sheet, brackets):
        return draft, False
    lines = _without_titles(sheet)
    if draft := _read_row(sheet, is_wrapped):
        return draft, True
    return _read_lines(sheet, lines), False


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
    is_in_a_line = re.search(r"[:>→] *$", text[:start][-80:]) and any(map(_HEAD.search, (p[0] for p in rest[1:])))
    if (is_in_a_line or not is_nested) and any(could_be_tree(piece[0]) for piece in rest):
        return None
    if open_brackets(text[start:]) < 0 and (stray := re.compile(r"\s*[\])}]").match(text, end)):
        scan(text, start, stray.end())  # for its error
    sheet.set_aside(piece.span() for piece in rest)
    variable = "".join(re.findall(r"(\w+) *[:=] *$", text[:start][-80:]))
    return read_bare_forest(sheet.text) or read_brackets(sheet.text, variable)


def _without_titles(sheet: Sheet) -> list[Line]:
    """Sets aside the lines at the top and the bottom that are only words, but for the root of an outline."""
    pieces = sheet.outside()
    check_size(nodes=max(len(pieces), *map(sheet.text.count, ";=>")) // 2)  # an edge and a value for each node, at most
    lines, names = list(map(line_of, pieces)), _heads(sheet)
    first, end, margin = 0, len(lines), min(line.indent for line in lines)
    while end > 1 and lines[end - 1].indent == margin and not could_be_tree(pieces[end - 1][0], names):
        end -= 1
    while first < end - 1 and not could_be_tree(pieces[first][0], names):
        if lines[first + 1].indent > lines[first].indent and _is_a_root(*lines[first:end]):
            break
        first += 1
    sheet.set_aside(piece.span() for piece in pieces[:first] + pieces[end:])
    return [line for line in lines[first:end] if line.text]


def _heads(sheet: Sheet) -> set[str]:
    return {name.lower() for name in _HEAD.findall(sheet.text)} if re.search("[:=→>]", sheet.text) else set()


def _is_a_root(line: Line, child: Line, *rest: Line) -> bool:
    """A line over indented lines is a title if it is a phrase with one child, or if they are no outline."""
    is_question = re.fullmatch(QUESTION, line.piece[0])
    if BARE_NAME.fullmatch(line.text) and not is_question:
        return True
    is_phrase = " " in line.text or line.text.endswith(":") or is_question
    has_several = any(other.indent <= child.indent for other in rest)
    return not (names_children(child.piece[0]) or RUN.fullmatch(child.piece[0])) and (has_several or not is_phrase)


def _read_row(sheet: Sheet, is_wrapped: bool) -> Draft | None:
    """Mostly numbers, with perhaps a label before them and a remark after."""
    text, label = sheet.text, ""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if (lead := _LEAD.match(text, start)) and not could_be_tree(lead[0]):
        start, label = lead.end(), lead[0]
    if remark := _REMARK.search(text, start, end):
        end = remark.start()
    if _GROUPS.fullmatch(row := text[start:end]):
        row = re.sub(r"\)[\s,]*\(", " | ", row).strip("(),")
    words = re.findall(r"""[^\s,;|"']+""", row[:1000])
    is_numbers = 2 * sum(bool(re.match(r"(?i)[-+]?(?:[.\d∞]|inf)", word)) for word in words) > len(words)
    if not is_numbers or re.search(r"(?im)[:=>→(\[{]|^ *+(?:[-*•]|\d+[.)]) |^[^\w\n]*+(?!inf)[^\W\d]", row):
        return None
    sheet.set_aside(piece.span() for piece in sheet.outside((start, end)))
    draft = read_row(row, is_wrapped=is_wrapped)
    draft.id = label if label.endswith(":") and not _OF_A_ROW.search(label) else ""  # `B: 3 5 2 9` may be one node
    return draft


def _read_lines(sheet: Sheet, lines: list[Line]) -> Draft:
    if not lines:
        raise TreeError("the input holds no tree")
    numbering = re.findall(r"(?m)^[^\w\n]*+(\d+[.)]) ", sheet.text)
    first, is_indented = lines[0].text, len({line.indent for line in lines}) > 1
    if stray := next((line for line in lines if _BRACKET.search(line.text) and open_brackets(line.text)), None):
        raise TreeError(f"unbalanced bracket in {quoted(stray.text, 60)}")
    if names_children(first) or (not is_indented and re.search("[:=→]|->", first)):
        names = _heads(sheet)
        headings = {line for line in lines[1:] if not (RUN.search(line.text) or could_be_tree(line.piece[0], names))}
        sheet.set_aside(line.piece.span() for line in headings)
        draft = read_edge_list(line.text for line in lines if line not in headings)
    elif is_indented:
        draft = read_outline(lines)
    else:
        raise LineError(first)
    draft.unused = [*draft.unused, *numbering]
    return draft
