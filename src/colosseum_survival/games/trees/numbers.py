"""Leaf values as people write them."""

import re
from functools import lru_cache
from math import inf, isinf

from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.rules.errors import quoted

MAX_DIGITS = 40
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-]?[0-9]+)?")
_FRACTION = re.compile(r"([+-]?[0-9]+)[/⁄]([0-9]+)")
_SPECIAL = re.compile(r"([+-]?)(?:(?:math|np|numpy)\.)?(?:(nan)|inf|infinity|\\?infty|∞|oo)")


@lru_cache(maxsize=4096)
def read_number(word: str) -> float | None:
    """The value of a word, or None if it is not a number. Whole numbers stay exact."""
    if word.isascii() and word.removeprefix("-").isdigit() and len(word) <= MAX_DIGITS:
        return int(word)
    plain = word.lower()
    if special := _SPECIAL.fullmatch(plain):
        if special[2]:
            raise TreeError("NaN is not a usable leaf value: it is neither more nor less than any other")
        return -inf if special[1] == "-" else inf
    fraction = _FRACTION.fullmatch(plain)
    if not fraction and not _DECIMAL.fullmatch(plain):
        return None
    if len(word) > MAX_DIGITS:
        raise TreeError(f"the number {quoted(word)} is too long: the limit is {MAX_DIGITS} characters")
    if fraction:
        return int(fraction[1]) / int(fraction[2]) if int(fraction[2]) else None
    if isinf(value := int(plain) if plain.lstrip("+-").isdigit() else float(plain)):
        raise TreeError(f"the number {word} is too large: write inf for infinity")
    return value


def split_value(label: str) -> tuple[str, float | None]:
    """A leaf's name and its value, from `3`, `D = 3` or `D (3)`."""
    name, _, last = re.sub(r"[\s=:()]+", " ", label).strip().rpartition(" ")
    return name, None if re.search(r"(?:^|[\s,])[-+.\d]+,?$|[-<>≤≥]$", name) else read_number(last)
