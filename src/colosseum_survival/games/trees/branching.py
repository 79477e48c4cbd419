"""Branching factors, as they are written."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.rules.errors import quoted

Branching: TypeAlias = int | str | Sequence[int]
"""One factor for every level, or one for each level from the root down: `3`, `[3, 2]` or `"3,2"`."""


def factors_of(branching: Branching) -> list[int]:
    if isinstance(branching, str):
        if not re.fullmatch(r"\s*[0-9]{1,9}(?:[\s,x]+[0-9]{1,9})*[\s,]*", branching):
            raise TreeError(f"`branching` must be a number, or one for each level as in 3,2, not {quoted(branching)}")
        branching = [int(factor) for factor in re.findall("[0-9]+", branching)]
    factors = [branching] if isinstance(branching, int) else list(branching)
    if not factors or min(factors) < 1:
        raise TreeError("a branching factor must be 1 or more")
    return factors
