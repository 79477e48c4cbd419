"""Numbers that stand side by side, and the groups that the separators between them make: `3 5 | 2 9`."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any

DIGITS = r"(?<![\w./⁄])(?>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:[/⁄]\d+)?)(?!\w)"
_VALUE = rf"(?=[-+.\diI∞])[-+]?(?:{DIGITS}(?<!\.)|\b(?i:inf(?:inity)?)\b|∞)(?! *+(?:[:=→]|-[->]))"
GAP = re.compile(r"((?:[\s,;|]|/++(?= ))++)")
RUN = re.compile(rf"{_VALUE}(?:{GAP.pattern}{_VALUE})++")
_TIGHT_COMMA, _SPACE, _COMMA, _WIDE, _MARK, _LINE = 0, 1, 2, 3, 100, 200
_TAB, _WIDEST = 8, 20


def grouping(run: str, *, is_wrapped: bool = False) -> list[Any] | None:
    """The numbers' words in nested lists, or None if an odd separator may as well be a slip as the end of a group.

    In a run that `is_wrapped`, line ends and wide spaces are only its layout.
    """
    parts = GAP.split(run)
    return _split(parts[::2], parts[1::2], is_wrapped, "\n" in run)


def _split(words: list[str], gaps: list[str], is_wrapped: bool, in_table: bool) -> list[Any] | None:
    if len(set(map(_rank, set(gaps)))) < 2:
        return words
    ranks = list(map(_rank, gaps))
    top = max(ranks)
    if is_wrapped and (_WIDE <= top < _MARK or top >= _LINE):
        return words
    cuts = [0, *(after for after, rank in enumerate(ranks, start=1) if rank == top), len(words)]
    sizes = {end - start for start, end in pairwise(cuts)}
    if top < _MARK and _is_aligned(words, gaps):
        return words if in_table or 1 in sizes else None
    below = max(rank for rank in ranks if rank < top)
    is_faint = (  # then only groups of one size are believed
        (_WIDE <= top < _MARK and (below >= _WIDE or top == _WIDE))  # one space more, or spaces of three widths
        or (top >= _LINE and all(gaps[cut - 1].count(",") == 1 for cut in cuts[1:-1]))  # a list that wraps
        or (top > _LINE and below == _LINE)  # an empty line among others
    )
    if (top < _MARK and 1 in sizes) or (is_faint and len(sizes) > 1):
        return None
    groups = [_split(words[start:end], gaps[start : end - 1], is_wrapped, in_table) for start, end in pairwise(cuts)]
    return [group[0] if len(group) == 1 else group for group in groups if group] if all(groups) else None


@lru_cache(maxsize=256)
def _rank(gap: str) -> int:
    """The more a separator parts, the higher."""
    mark, width = "".join(gap.split()), min(_WIDEST, len(gap.replace("\t", " " * _TAB)))
    if "\n" in gap:
        return _LINE + (gap.count("\n") > 1)
    if mark.strip(","):
        return _MARK + "/;|".index(mark.strip(",")[0]) + 3 * (len(mark) > 1)
    if (extra := width - len(mark) - 2) >= 0:
        return _WIDE + extra
    return _SPACE if not mark else _TIGHT_COMMA if gap == "," else _COMMA


def _is_aligned(words: list[str], gaps: list[str]) -> bool:
    """The gaps differ only so as to keep numbers of unequal length in columns."""
    widths = ({len(gap + word) for gap, word in zip(gaps, side, strict=True)} for side in (words[1:], words[:-1]))
    return len({gap.strip() for gap in gaps}) == 1 and any(len(each) == 1 for each in widths)
