"""Many things at a time: eight cell sets to be counted, and the small numbers that describe them or a row of cells."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from llvmlite import ir

from colosseum_survival.engine.lowlevel.jit import Builder, instruction, kernel
from colosseum_survival.engine.lowlevel.memory import I8, I16, I64, Bytes, Int16s
from colosseum_survival.engine.lowlevel.vectors import WORDS, Cells, Vector, joined, read, shuffle, splat, write

LANES = 16
SETS = LANES // 2


class Lanes(Vector, bits=16, lanes=LANES):
    """Numbers from 0 to 65,535."""

    if TYPE_CHECKING:

        def __add__(self, other: Self | int) -> Self: ...
        def __sub__(self, other: Self | int) -> Self: ...
        def __mul__(self, other: Self | int) -> Self: ...
        def __and__(self, other: Self | int) -> Self: ...
        def __or__(self, other: Self | int) -> Self: ...
        def __lshift__(self, other: Self | int) -> Self: ...
        def __rshift__(self, other: Self | int) -> Self: ...


class Sets(Vector, bits=64, lanes=4 * SETS):
    """One pawn's eight regions or zones, stored word by word: the first words of all, then the second.

    So no count crosses a register. Nothing reads the fourth words, so they cost nothing. LLVM makes scalars of a vector
    that lacks them.
    """

    if TYPE_CHECKING:

        def __and__(self, other: Self) -> Self: ...
        def __or__(self, other: Self) -> Self: ...
        def __xor__(self, other: Self) -> Self: ...


for _name, _symbol in {"add": operator.add, "sub": operator.sub, "mul": operator.mul}.items():
    Lanes.define(_name, _symbol)
Lanes.define("shl", operator.lshift)
Lanes.define("lshr", operator.rshift)
for _kind in (Lanes, Sets):
    _kind.define("and_", operator.and_)
    _kind.define("or_", operator.or_)
Sets.define("xor", operator.xor)
_ONE_SET = ir.VectorType(I64, 4)


@instruction
def counting(builder: Builder, first: int) -> Lanes:
    return builder.add(splat(builder, first, Lanes.llvm), Lanes.llvm(list(range(LANES))))


@instruction
def bits_from_column(builder: Builder, row: Int16s, width: int, left: int) -> Lanes:
    """For each column of a row of cells, `width` of the row's bits, starting `left` columns before it.

    The lanes past the widest board all stand for the column next to it.
    """
    bits = splat(builder, read(builder, row, I16), Lanes.llvm)
    # Shifting left by a number for each lane is a multiplication, which every processor has.
    room = splat(builder, builder.sub(I64(16), width), Lanes.llvm)
    starts = builder.sub(Lanes.llvm([*range(13), 12, 12, 12]), splat(builder, left, Lanes.llvm))
    return builder.lshr(builder.shl(bits, builder.sub(room, starts)), room)


@instruction
def widen(builder: Builder, numbers: Bytes) -> Lanes:
    return builder.zext(read(builder, numbers, ir.VectorType(I8, LANES)), Lanes.llvm)


@instruction
def if_zero(builder: Builder, lanes: Lanes, number: int) -> Lanes:
    """The number in the lanes that are zero, and zero in the others."""
    zeros = Lanes.llvm(None)
    return builder.select(builder.icmp_unsigned("==", lanes, zeros), splat(builder, number, Lanes.llvm), zeros)


@instruction
def at_most(builder: Builder, lanes: Lanes, most: int) -> Lanes:
    limits = splat(builder, most, Lanes.llvm)
    return builder.select(builder.icmp_unsigned("<", lanes, limits), lanes, limits)


@kernel
def clamped(lanes: Lanes, below: int, above: int) -> Lanes:
    """Numbers that may be negative, kept from `-below` to `above`, and counted from `-below`."""
    raised = lanes + 256
    return at_most(raised - at_most(raised, 256 - below), below + above)


@instruction
def lane(builder: Builder, lanes: Lanes, index: int) -> int:
    return builder.zext(builder.extract_element(lanes, index), I64)


@instruction
def store_lanes(builder: Builder, numbers: Int16s, lanes: Lanes) -> None:
    write(builder, numbers, lanes)


@instruction
def store_first_half(builder: Builder, numbers: Int16s, lanes: Lanes) -> None:
    write(builder, numbers, shuffle(builder, lanes, lanes, range(LANES // 2)))


def bit_spreader(width: int) -> Callable[[Bytes, Lanes], None]:
    """An instruction that writes a byte, 0 or 1, for each of the low `width` bits of each lane in turn."""

    @instruction
    def spread_bits(builder: Builder, out: Bytes, lanes: Lanes) -> None:
        narrow, kind = builder.trunc(lanes, ir.VectorType(I8, LANES)), ir.VectorType(I8, LANES * width)
        repeated = shuffle(builder, narrow, narrow, (index // width for index in range(kind.count)))
        bits = builder.and_(repeated, kind([1 << index % width for index in range(kind.count)]))
        write(builder, out, builder.zext(builder.icmp_unsigned("!=", bits, kind(None)), kind))

    return spread_bits


def _transposed(builder: Builder, sets: list[Any]) -> list[Any]:
    """Eight sets as three vectors of words, in steps that processors have. One large shuffle would go scalar."""
    a, b, c, d = (joined(builder, sets[index], sets[index + 4]) for index in range(4))
    evens, odds = (
        [shuffle(builder, x, y, (i // 2 * 2 + i % 2 * 8 + odd for i in range(8))) for x, y in ((a, b), (c, d))]
        for odd in (0, 1)
    )
    low, high = ([start + i for i in (0, 1, 8, 9, 4, 5, 12, 13)] for start in (0, 2))
    return [shuffle(builder, x, y, lanes) for (x, y), lanes in ((evens, low), (odds, low), (evens, high))]


@instruction
def load_sets(builder: Builder, rows: Int16s) -> Sets:
    """From `Cells` that lie side by side."""
    words = _transposed(builder, [read(builder, rows, _ONE_SET, index) for index in range(SETS)])
    return joined(builder, *words, words[0].type(None))


@instruction
def all_being(builder: Builder, cells: Cells) -> Sets:
    words = builder.bitcast(cells, _ONE_SET)
    return shuffle(builder, words, words, (word for word in range(4) for _ in range(SETS)))


@instruction
def sizes(builder: Builder, sets: Sets) -> Lanes:
    """In the first half of the lanes."""
    kind = ir.FunctionType(Sets.llvm, [Sets.llvm])
    counts = builder.call(builder.module.declare_intrinsic(f"llvm.ctpop.v{4 * SETS}i64", fnty=kind), [sets])
    a, b, c = (shuffle(builder, counts, counts, range(word * SETS, (word + 1) * SETS)) for word in range(WORDS))
    totals = builder.trunc(builder.add(builder.add(a, b), c), ir.VectorType(I16, SETS))
    return joined(builder, totals, totals.type(None))


def _by(bits: int) -> ir.Constant:
    return Sets.llvm([bits] * 4 * SETS)


@instruction
def all_east_of(builder: Builder, sets: Sets) -> Sets:
    return builder.shl(sets, _by(1))


@instruction
def all_west_of(builder: Builder, sets: Sets) -> Sets:
    """The first column falls into the last of the row above, which is on no board."""
    return builder.lshr(sets, _by(1))


@instruction
def all_north_of(builder: Builder, sets: Sets) -> Sets:
    below = shuffle(builder, sets, Sets.llvm(None), [*range(SETS, WORDS * SETS), *range(4 * SETS, 6 * SETS)])
    return builder.or_(builder.lshr(sets, _by(16)), builder.shl(below, _by(48)))


@instruction
def all_south_of(builder: Builder, sets: Sets) -> Sets:
    above = shuffle(builder, Sets.llvm(None), sets, range(3 * SETS, 7 * SETS))
    return builder.or_(builder.shl(sets, _by(16)), builder.lshr(above, _by(48)))
