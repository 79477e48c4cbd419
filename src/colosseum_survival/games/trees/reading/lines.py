"""The notations with no bracket around them, and the titles above and below: rows, edge lists and outlines."""

import re

from colosseum_survival.games.trees.draft import Draft, check_size
from colosseum_survival.games.trees.errors import LineError, TreeError
from colosseum_survival.games.trees.reading.check import QUESTION, could_be_tree
from colosseum_survival.games.trees.reading.edge_lists import names_children, read_edge_list
from colosseum_survival.games.trees.reading.outline import BARE_NAME, Line, line_of, read_outline
from colosseum_survival.games.trees.reading.rows import read_row
from colosseum_survival.games.trees.reading.scanner import open_brackets
from colosseum_survival.games.trees.reading.separators import RUN
from colosseum_survival.games.trees.reading.tidy import Sheet
from colosseum_survival.rules.errors import quoted

_LEAD = re.compile(rf"(?:[^;\n]{{0,200}}?(?:[:=]|(?i:\b(?:are|to|leaves|values)))|{QUESTION})(?=[ \t]*+{RUN.pattern})")
_REMARK = re.compile(r"(?:\([^\W\d][^()\n]*+\)\.?|(?<=\d)\. [A-Z][a-zA-Z]+ .*+)$")
_OF_A_ROW = re.compile(
    rf"^{QUESTION}$|(?i:\b(?:lea[fv]|value|score|utilit|payoff|terminal)[^:]*|\b(?:tree|exercise|question)[\d. ]*):$"
)
_A_BRACKET = re.compile(r"[\[\](){}]")
HEAD = re.compile(r"(?i)(?<!\w)(\w++) *+(?:\((?:max|min)\) *+)?(?:[:=→]|-+>)")
_GROUPS = re.compile(  # (3, 12, 8) (2, 4), though mere pairs may be edges
    r"(?=.*\((?:[^ ,()]++[ ,]++){2}\S)(?:\([-+\d.]++(?:,? ?[-+\d.]++)++\)[\s,]*+){2,}"
)


def read_lines(sheet: Sheet, is_wrapped: bool) -> tuple[Draft, bool]:
    """The tree, and whether it is a row."""
    lines = _without_titles(sheet)
    row = _read_row(sheet, is_wrapped)
    return row or _read_nodes(sheet, lines), row is not None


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
    return {name.lower() for name in HEAD.findall(sheet.text)} if re.search("[:=→>]", sheet.text) else set()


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


def _read_nodes(sheet: Sheet, lines: list[Line]) -> Draft:
    if not lines:
        raise TreeError("the input holds no tree")
    numbering = re.findall(r"(?m)^[^\w\n]*+(\d+[.)]) ", sheet.text)
    first, is_indented = lines[0].text, len({line.indent for line in lines}) > 1
    if stray := next((line for line in lines if _A_BRACKET.search(line.text) and open_brackets(line.text)), None):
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
