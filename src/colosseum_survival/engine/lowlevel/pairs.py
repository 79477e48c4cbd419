"""A cell set for each pawn, in one vector: one register with AVX-512, so that both flood for the price of one."""

import operator
from typing import TYPE_CHECKING, Self

from colosseum_survival.engine.lowlevel.jit import Builder, declare, instruction
from colosseum_survival.engine.lowlevel.vectors import Cells, Vector, shuffle

_ROWS = 16
# The even rows of both sets come first. So a step north or south never leaves its 128 bits, which is slow with AVX2.
_ORDER = [_ROWS * pawn + row for odd in (0, 1) for pawn in (0, 1) for row in range(odd, _ROWS, 2)]


class Pair(Vector, bits=16, lanes=2 * _ROWS):
    if TYPE_CHECKING:

        def __and__(self, other: Self) -> Self: ...
        def __or__(self, other: Self) -> Self: ...
        def __invert__(self) -> Self: ...


Pair.define("and_", operator.and_, operator.iand)
Pair.define("or_", operator.or_, operator.ior)
declare(operator.invert, Pair.numba_type(Pair.numba_type), lambda _c, builder, _s, args: builder.not_(*args))


@instruction
def pair(builder: Builder, first: Cells, second: Cells) -> Pair:
    return shuffle(builder, first, second, _ORDER)


@instruction
def first_of(builder: Builder, sets: Pair) -> Cells:
    return shuffle(builder, sets, sets, map(_ORDER.index, range(_ROWS)))


@instruction
def second_of(builder: Builder, sets: Pair) -> Cells:
    return shuffle(builder, sets, sets, map(_ORDER.index, range(_ROWS, 2 * _ROWS)))


@instruction
def swapped(builder: Builder, sets: Pair) -> Pair:
    return shuffle(builder, sets, sets, (_ORDER.index(row ^ _ROWS) for row in _ORDER))


def _rolled(builder: Builder, rows: Pair, by: int) -> Pair:
    return shuffle(builder, rows, rows, (_ORDER.index(row & _ROWS | (row - by) % _ROWS) for row in _ORDER))


@instruction
def sweep_both(builder: Builder, east: Pair, south: Pair, free: Pair, sets: Pair) -> Pair:
    """Each set after steps east, south, west and north in turn, onto free cells. A flood needs few of these."""
    one = Pair.llvm([1] * 2 * _ROWS)
    for step, open_edges in (
        (lambda rows: builder.shl(rows, one), builder.shl(east, one)),
        (lambda rows: _rolled(builder, rows, 1), _rolled(builder, south, 1)),
        (lambda rows: builder.lshr(rows, one), east),
        (lambda rows: _rolled(builder, rows, -1), south),
    ):
        sets = builder.or_(sets, builder.and_(step(sets), builder.and_(open_edges, free)))
    return sets


@instruction
def grow_both(builder: Builder, east: Pair, south: Pair, sets: Pair) -> Pair:
    """Each set with the cells one step from it, through its own open edges."""
    one = Pair.llvm([1] * 2 * _ROWS)
    grown = sets
    for moved, open_edges in (
        (builder.shl(sets, one), builder.shl(east, one)),
        (builder.lshr(sets, one), east),
        (_rolled(builder, sets, 1), _rolled(builder, south, 1)),
        (_rolled(builder, sets, -1), south),
    ):
        grown = builder.or_(grown, builder.and_(moved, open_edges))
    return grown
