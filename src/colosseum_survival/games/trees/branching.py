"""Branching factors: how they are written, and which of them fit a row of leaves."""

import re
from collections.abc import Sequence
from math import prod
from typing import TypeAlias

from colosseum_survival.games.trees.draft import check_size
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


def levels_for(leaves: int, factors: Sequence[int] | None) -> Sequence[int]:
    """The branching factor of each level above a flat row of leaves."""
    if factors is None:
        factors = [_only_factor(leaves)]
    if list(factors) == [1]:
        raise TreeError("the branching factor of a row of leaves must be 2 or more")
    levels = list(factors)
    check_size(depth=len(levels))
    while len(factors) == 1 and prod(levels) < leaves:
        levels += factors
    if prod(levels) != leaves:
        shape = ",".join(map(str, factors))
        needs = f"{prod(levels[1:]):,} or {prod(levels):,}" if len(levels) > len(factors) else f"{prod(levels):,}"
        raise TreeError(f"{leaves:,} leaves do not fill a tree with branching factor {shape}, which has {needs}")
    return levels


def _only_factor(leaves: int) -> int:
    fits = [
        root for depth in range(leaves.bit_length(), 1, -1) if (root := round(leaves ** (1 / depth))) ** depth == leaves
    ]
    if len(fits) > 1:
        choices = " or ".join(map(str, fits))
        raise TreeError(f"{leaves:,} flat leaves fit more than one branching factor ({choices}): give `branching`")
    if not fits and (divisor := next((d for d in range(2, leaves) if leaves % d == 0), None)):
        choices = f"{leaves // divisor},{divisor} for two levels or {leaves} for one"
        raise TreeError(f"{leaves:,} flat leaves fit no single branching factor: give `branching`, such as {choices}")
    return fits[0] if fits else leaves
