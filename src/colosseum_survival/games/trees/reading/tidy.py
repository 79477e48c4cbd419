"""From text as it was saved or pasted to the lines that hold the tree."""

import re
import unicodedata

from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.edge_lists import ARROW, ROLE_TAG
from colosseum_survival.games.trees.reading.outline import indent_of, without_margin
from colosseum_survival.games.trees.reading.scanner import QUOTED, open_brackets

_MOST_PROSE, _LONGEST_PROSE = 12, 1000  # lines, and characters in one
_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a", "")
)
_COMMENT = re.compile(
    rf"({QUOTED})|(?<![^\s,\[\]()])(?:#(?!DIV/0|N/A|NAME|NUM|REF|VALUE)|//|%|/\*(?=.*\*/$)).*"
)  # not a cell's error
_DECORATION = re.compile(r"\s*(?:(?:```|~~~)\w*|[-=_*]{3,}|(?:di)?graph\s+(?:TD|TB|LR))\s*", re.IGNORECASE)
_PROMPT = re.compile(r"^ *(?:>>>|\.\.\.) ")
_OPENS_A_TREE = re.compile(r"""[\[({]\s*(?:[\[({"']|$|[-+]?[\d.∞]+[\s,]+[-+\d.∞\[({]|\w+\s*[\[({]|[\w-]+\s*[,:=])""")
_STARTS_BRACKETS = re.compile(r"\s*(?:(?:tree|values) *= *)?\w*[\[({]", re.IGNORECASE)
_ENTRY = re.compile(r"([^\s:=(\[]+)\s*(?:[(\[](?:max|min)[)\]]\s*)?[:=](.*)", re.IGNORECASE)
_ROOT_NAME = re.compile(r"(?:root|start)\s*[:=]\s*\w+", re.IGNORECASE)
_WORD = re.compile(r"[\w.+∞-]+")


def cleaned(text: str) -> tuple[list[str], dict[int, str]]:
    """The lines in plain characters, and the comments that were taken out of them, by line.

    Here and below, lines are blanked and not removed, so that a message's line number is the user's.
    """
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN).replace("\r\r\n", "\n")
    lines = [line.expandtabs(4).rstrip() for line in plain.splitlines()]
    if ">>>" in plain:
        lines = [_PROMPT.sub("", line) for line in lines]
    comments = {}
    for number, line in enumerate(lines) if re.search(r"#|/[/*]|%", plain) else ():
        if comment := next((found for found in _COMMENT.finditer(line) if not found[1]), None):
            lines[number], comments[number] = line[: comment.start()].rstrip(), comment[0]
    return ["" if _DECORATION.fullmatch(line) else line for line in lines], comments


def without_titles(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines that hold the tree, and the sentences above and below it."""
    filled = [number for number, line in enumerate(lines) if line]
    prose: list[int] = []
    while len(filled) > 1 and len(prose) < _MOST_PROSE and _is_title(lines, filled):
        prose.append(filled.pop(0))
    while len(filled) > 1 and len(prose) < _MOST_PROSE and _is_remark(lines[filled[-1]], lines[filled[0]]):
        prose.append(filled.pop())
    return ["" if number in prose else line for number, line in enumerate(lines)], [lines[number] for number in prose]


def _is_title(lines: list[str], filled: list[int]) -> bool:
    """Whether the first line that is left is only words about the tree."""
    line, following = lines[filled[0]], lines[filled[1]]
    text = line.strip()
    if len(text) > _LONGEST_PROSE:
        return False
    if _ROOT_NAME.fullmatch(text) and not _is_only_entry_for(text, lines, filled):
        return True
    if _OPENS_A_TREE.search(text) and not _is_aside(text):
        return False
    if ARROW.search(text) or open_brackets(without_margin(line)):
        return False
    if (entry := _ENTRY.fullmatch(without_margin(line))) and _is_mentioned(entry, lines, filled):
        return False
    if entry and len(values := re.findall(r"[^\s,\[\]]+", entry[2])) > 1 and None not in map(read_number, values):
        return False  # a node and its leaves
    numbers = sum(read_number(word) is not None for word in _WORD.findall(text) if word.lower() != "nan")
    words = len(_WORD.findall(text)) - numbers
    if not words or numbers > words + (0 if text[0] in "+-.0123456789" else 2):
        return False
    if re.match(r"[-+*•]\s", text):
        return False
    heads_outline = indent_of(following) > indent_of(line) and filled[1] == filled[0] + 1
    if heads_outline and not _STARTS_BRACKETS.match(following):
        return _is_above_a_root(text, lines, filled)
    return not _is_bare_root(text, line, following)


def _is_aside(text: str) -> bool:
    """Brackets after a few words, as in `Exercise 3 (Russell, Norvig)`, that hold more words than numbers."""
    before, inside = re.split(r"[\[({]", text, maxsplit=1)
    numbers = [read_number(word) is not None for word in _WORD.findall(inside)]
    return (
        not open_brackets(text)
        and before.endswith(" ")
        and not re.search("[=:] *$", before)
        and 2 * sum(numbers) <= len(numbers)
    )


def _is_only_entry_for(text: str, lines: list[str], filled: list[int]) -> bool:
    """`root: A` names the root, unless further lines give `root` more children."""
    head = re.split(r"\W", text)[0]
    return any(re.match(rf"\s*{head}\s*[:=-]", lines[number]) for number in filled[1:])


def _is_mentioned(entry: re.Match[str], lines: list[str], filled: list[int]) -> bool:
    """`A: B C` is an entry, and `Exercise: pruning` is not, because other lines speak of A, B or C."""
    names = {word.lower() for word in _WORD.findall(entry[0][:1000]) if read_number(word) is None}
    others = (lines[number] for number in filled[1:] if re.search("[:=>→]", lines[number]))
    return any(not names.isdisjoint(_WORD.findall(line.lower())) for line in others if not _is_assignment(line))


def _is_assignment(line: str) -> bool:
    return bool(re.match(r"\s*(?:tree|values|leaves)\s*[:=]", line, re.IGNORECASE))


def _is_above_a_root(text: str, lines: list[str], filled: list[int]) -> bool:
    """A phrase over an outline that is indented as a whole, and has a root of its own."""
    indents = [indent_of(lines[number]) for number in filled[1:]]
    has_root = all(indent > indents[0] for indent in indents[1:])
    entry = _ENTRY.fullmatch(without_margin(lines[filled[1]]))
    is_edge_list = entry and len(set(indents)) == 1 and (len(filled) == 2 or _is_mentioned(entry, lines, filled[1:]))
    has_stray = min(indents) <= indent_of(lines[filled[0]]) and len(text.split()) > 2
    return bool(" " in ROLE_TAG.sub("", text).strip() and (has_root or is_edge_list or has_stray))


def _is_bare_root(text: str, line: str, following: str) -> bool:
    """One word, a blank line, then something indented: an outline that is double-spaced."""
    is_name = " " not in ROLE_TAG.sub("", without_margin(text)).strip()
    return (
        is_name
        and not ARROW.search(following)
        and indent_of(following) > indent_of(line)
        and not _STARTS_BRACKETS.match(following)
    )


def _is_remark(line: str, first: str) -> bool:
    """A sentence below the tree, such as `Which leaves are pruned?`."""
    text = line.strip()
    if indent_of(line) > indent_of(first) or " " not in text or len(text) > _LONGEST_PROSE:
        return False
    is_words = re.fullmatch(r"[^\W\d][^\d:=>\[\]{}]*", text) and len(text.split()) >= 3
    names_a_player = (
        role_of(text) and not re.search(r"[\d\[({]", text) and not (_ENTRY.fullmatch(text) and ":" in first)
    )
    return bool(is_words or names_a_player or re.fullmatch(r"(?i)root ?[:=] ?(?:max|min)", text))
