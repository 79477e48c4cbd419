"""The one check that follows every notation. It compares the tree with the text, and knows nothing of the guess.

Every number is a leaf, or in a name, or set aside. Every separator parts what the tree parts. Nothing that could be
part of the tree is set aside.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from colosseum_survival.games.trees.draft import Draft
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.scanner import open_brackets, place
from colosseum_survival.games.trees.reading.separators import DIGITS, RUN, grouping
from colosseum_survival.games.trees.reading.tidy import Sheet
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Tree

QUESTION = r"(?i:\(?(?:(?:q|ex|hw|no|#)\.? ?\d[\d.]*[a-z]?[.):]?|\d{1,2}[a-z]?[.):]|[a-z][.)]|[ivx]{1,4}\)))(?= |$)"
_NAMES_THE_ROOT = re.compile(r"""(?i)^\W*(?:initial|root|start)\w*(?: node| state)? *[:=] *['"]?([\w-]+)\W*$""")
_HARMLESS = re.compile(
    rf"^{QUESTION}|\b(?:19|20)\d\d\b|(?i:\b(?:depth|levels|pl(?:y|ies)|height|factor|branching|points|marks|answer"
    r"|result|due|date|time|id|seed)(?: [bd])?\b\W{0,3}\d[\d/.:-]*|(?:alpha|beta|α|β) ?= ?[-+]?(?:inf\w*|∞))"
)
_OF_A_TREE = re.compile(
    r"(?i)->|=>|→|[│├└]|\d(?:[\s,;|]++|,? and )[-+]?[\d.]+(?![\w.]| [a-z]{3})"
    r"|[:=] *+[-+]?[\d.,/]++ *(?:$|[,;.]|[a-z]\d*\b)|[a-z]\d* ?\([-+]?[\d.,/]+\)"
    r"|\b(?:leaf|leaves|child\w*|subtree|node|branch|left|middle|right|worth|value)\b[^.?\d]{0,40}\d+\W*$"
)
_ONLY_LABELS = re.compile(r"(?i)(?:\W|\d|\b(?:[a-z]{1,2}\d*|max|min)\b)*+|(?:\w++(?:,| *+[\t|;] *+|  ++))++\w++\W*")
_ONE_LABEL = re.compile(r"(?i)[^\w\[\](){}/\\]*+|\W*+(?:max|min)\W*+|[^\W\d]\w*+ ?[:=]\W*+")
_A_SECOND_TREE = re.compile(r"\[\s*+\[[-+\d]")
_THOUSANDS = r"[-+]?\d{1,3}(?:,\d{3})+(?:\.\d+)?"
_COMMA_INSIDE = re.compile(rf"{_THOUSANDS}|[-+]?\d+,\d+|[^,]*")
_SPACE_INSIDE = re.compile(r"(?m)(?:^|[,;|/\t]|  ) ?[-+]?\d{1,2} \d{3} ?(?:$|[,;|/\t]|  )|\d 0\d\d\b")
_COMMA_BETWEEN = re.compile(r"[^\d\s],\S|,[^\d\s]|\d,\d{1,2},\d")
_EVEN = re.compile(r"(?!.*\d 0\d\d)[^\s,;|]++(,?\s++)[^\s,;|]++(?:\1[^\s,;|]++)++")  # which leaves nothing in doubt
_LONGEST_PROSE = 2_000


def could_be_tree(line: str, names: Collection[str] = ()) -> bool:
    """Whether this may be more than words about a tree. `names` are those of its nodes, in lower case."""
    if len(line) > _LONGEST_PROSE:
        return True
    text = re.sub(r"(?i)\binf(?:inity)?\b|∞", "9", _HARMLESS.sub("", line)).strip()
    if _OF_A_TREE.search(text) or open_brackets(re.sub(r"^\w+ \w+\)", "", text)):  # but for `Part 2)`
        return True
    if _NAMES_THE_ROOT.match(text) or _ONE_LABEL.fullmatch(text):
        return False
    listed = re.findall(r"\w+", "".join(re.split("[:=]", text.lower(), maxsplit=1)[1:]))
    nodes = [word for word in listed if word in names or re.fullmatch(r"[a-z]\d*", word)]
    lists_nodes = bool(nodes) and all(word in nodes or word.isdigit() for word in listed)
    return lists_nodes or bool(_ONLY_LABELS.fullmatch(text))


def check(sheet: Sheet, drafts: Sequence[Draft], tree: Tree, *, is_wrapped: bool) -> None:
    """Raise unless `tree`, made of these `drafts` from the root down, accounts for the whole of the sheet."""
    names = {name.lower() for draft in drafts for name in (draft.name, draft.id) if name}
    labels = "\n".join({label for draft in drafts for label in (draft.name, draft.id, draft.move)})
    unused = "\n".join(text for draft in drafts for text in draft.unused)
    _check_asides(sheet, names, drafts[0])
    _check_numbers(sheet.text, tree, labels, unused)
    _check_separators(sheet.text, tree, f"{labels}\n{unused}", is_wrapped)
    is_min_lost = not any(draft.role for draft in drafts) and "min" not in (labels + unused).lower()
    if is_min_lost and (word := re.search(r"(?i)\bmin(?:imi\w+)?\b", sheet.text)):
        raise TreeError(f"can't tell which node {quoted(word[0])}, at {place(sheet.text, word.start())}, speaks of")


def _check_asides(sheet: Sheet, names: Collection[str], root: Draft) -> None:
    for at, text, kind in sorted(sheet.asides):
        if could_be_tree(text, names) if kind == "words" else kind == "code" and _A_SECOND_TREE.search(text):
            raise TreeError(
                f"{quoted(text, 60)}, on line {sheet.line_number(at)}, may be a part of the tree, or a second tree: "
                "write one tree, all in one bracket, and start any other line with #"
            )
        start = found[1].lower() if (found := _NAMES_THE_ROOT.match(text)) and not role_of(found[1]) else None
        if start in names and start not in (root.name.lower(), root.id.lower()):
            raise TreeError(f"the text says {quoted(text)}, but that node has a parent: leave out what is above it")


def _check_numbers(text: str, tree: Tree, labels: str, unused: str) -> None:
    """Signs are left out of the count, since notations write them in many ways."""
    written = _numbers_in(text)
    written.subtract(_numbers_in(unused))
    leaves = Counter[float | None]([abs(node.value) for node in tree.nodes if not node.children])
    surplus = {number for number, count in written.items() if count > leaves.get(number, 0)}
    if lost := surplus and surplus - _numbers_in(labels).keys():
        word = [found for found in re.finditer(DIGITS, text) if _value(found[0]) in lost][-1]
        raise TreeError(
            f"the number {quoted(word[0])}, as at {place(text, word.start())}, is neither a leaf nor in a name: "
            "take it out, or write the tree like [[3, 12], [2, 4]]"
        )


def _numbers_in(text: str) -> Counter[float | None]:
    return Counter(map(_value, re.findall(DIGITS, text)))


def _value(word: str) -> float | None:
    try:
        return read_number(word)
    except TreeError:  # too long for a value
        return None


def _check_separators(text: str, tree: Tree, elsewhere: str, is_wrapped: bool) -> None:
    """`elsewhere` is the text whose numbers are no leaves."""
    groups: dict[tuple[float | None, ...], int] = {}
    parts_by_commas, others = bool(_COMMA_BETWEEN.search(text)), {run[0] for run in RUN.finditer(elsewhere)}
    for run in (run for run in RUN.finditer(text) if run[0] not in others and not _EVEN.fullmatch(run[0])):
        if _may_be_one_number(run, parts_by_commas) or _SPACE_INSIDE.search(run[0]):
            raise TreeError(
                f"in {quoted(run[0])}, at {place(text, run.start())}, can't tell where one number ends: "
                "write numbers like 3.5 and 1200, with a comma and a space between them"
            )
        for group in _groups(grouping(run[0], is_wrapped=is_wrapped) or []):
            groups[tuple(map(_value, group))] = run.start()
    kept = set(_groups([tree.to_lists()]) if groups else ())
    for values, at in groups.items():
        if values not in kept and not {*values} <= _numbers_in(elsewhere).keys():
            raise TreeError(
                f"the separators from {place(text, at)} on make a group of {quoted(' '.join(map(str, values)))}, "
                "and the tree would not keep it: put each group in brackets, as in [[3, 12], [2, 4, 6]]"
            )


def _may_be_one_number(run: re.Match[str], parts_by_commas: bool) -> bool:
    """`3,5` and `1,200` are two numbers only if they fill a bracket, or the text shows that it parts numbers so."""
    text, start = run.string, run.start()
    if not re.search(r"\d,\d", run[0]):
        return False
    pieces = re.split(r"(?:[\s;|]|,(?!\d))+", run[0])
    if not all(map(_COMMA_INSIDE.fullmatch, pieces)):
        return False
    if len(pieces) == 1:
        is_enclosed = re.search(r"(?:[\[{]|(?<!\w )\()\s*$", text[max(0, start - 6) : start])  # but not in `D (3,5)`
        return not (parts_by_commas or is_enclosed or run[0] == text.strip())
    is_plain = (parts_by_commas and not re.search(r"[^,\s][\s;|]", run[0])) or run[0].count("|") == len(pieces) - 1
    return any(re.fullmatch(_THOUSANDS, piece) for piece in pieces) or not is_plain


def _groups(nested: list[Any]) -> list[tuple[Any, ...]]:
    """The leaves under each list inside this one."""
    return [group for member in nested if isinstance(member, list) for group in (_leaves(member), *_groups(member))]


def _leaves(nested: Any) -> tuple[Any, ...]:
    return tuple(leaf for member in nested for leaf in _leaves(member)) if isinstance(nested, list) else (nested,)
