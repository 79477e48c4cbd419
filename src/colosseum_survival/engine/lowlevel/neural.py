"""The integer arithmetic of small networks."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, Self, TypeVar

from llvmlite import ir

from colosseum_survival.engine.lowlevel.jit import Builder, instruction
from colosseum_survival.engine.lowlevel.memory import I8, I16, I32, I64, Bytes, Int16s, Int32s, element
from colosseum_survival.engine.lowlevel.vectors import Vector, fold, larger, read, shuffle, splat, write

WIDTH = 32
ACTIVITY_BITS = 9  # the binary places of a unit's value
POOL_BITS = 6  # of a unit in a `Pool`
WEIGHT_BITS = 10  # and of a weight between layers
MOST_INPUT = 2047  # to a square


class Layer(Vector, bits=16, lanes=WIDTH):
    """A first layer's units."""

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...


class Trunk(Vector, bits=16, lanes=2 * WIDTH):
    """Two layers side by side."""

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...
        def __lshift__(self, other: int) -> Self: ...


class Pool(Vector, bits=8, lanes=WIDTH):
    """A cell's units, or the greatest of many cells'. They are bytes, since reading them is what takes the time."""


class Four(Vector, bits=32, lanes=4):
    """Four later units, or a number for each side of a cell."""

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...
        def __mul__(self, other: Self) -> Self: ...
        def __rshift__(self, other: Self) -> Self: ...


Layer.define("add", operator.add)
Trunk.define("add", operator.add)
Trunk.define("shl", operator.lshift)
Four.define("add", operator.add, operator.iadd)
Four.define("mul", operator.mul)
Four.define("ashr", operator.rshift)


Sum = TypeVar("Sum", Layer, Trunk, Pool)


def row_sum(kind: type[Sum], starts: Sequence[int], slots: Iterable[int] | None = None) -> Callable[[Any, Int16s], Sum]:
    """An instruction that adds up row `starts[i] + features[slots[i]]` of a table, for each i.

    A `Layer`'s rows have 16-bit numbers, and the others' have signed bytes. So no row is longer than a cache line.
    """
    stored = ir.VectorType(I16 if kind is Layer else I8, kind.llvm.count)
    pairs = list(zip(starts, slots or count(), strict=False))

    def add_rows(builder: Builder, table: Int16s, features: Int16s) -> Any:
        total = kind.llvm(None)
        for start, slot in pairs:
            row = builder.add(builder.zext(read(builder, features, I16, slot), I64), I64(start))
            address = element(builder, table, row, stored, stored.count * stored.element.width // 8)
            total = builder.add(total, builder.sext(builder.load(address, align=1), kind.llvm))
        return total

    add_rows.__annotations__ |= {"table": Int16s if kind is Layer else Bytes, "return": kind}
    return instruction(add_rows)


@instruction
def first_half(builder: Builder, trunk: Trunk) -> Layer:
    return shuffle(builder, trunk, trunk, range(WIDTH))


@instruction
def second_half(builder: Builder, trunk: Trunk) -> Layer:
    return shuffle(builder, trunk, trunk, range(WIDTH, 2 * WIDTH))


def _smaller(builder: Builder, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed("<", a, b), a, b)


@instruction
def empty_pool(builder: Builder) -> Pool:
    return Pool.llvm([-128] * WIDTH)


@instruction
def maximum(builder: Builder, a: Pool, b: Pool) -> Pool:
    return larger(builder, a, b)


@instruction
def store_pool(builder: Builder, numbers: Int16s, pool: Pool) -> None:
    """With the binary places of other units."""
    write(
        builder, numbers, builder.shl(builder.sext(pool, Layer.llvm), Layer.llvm([ACTIVITY_BITS - POOL_BITS] * WIDTH))
    )


@instruction
def negated_relu(builder: Builder, layer: Layer) -> Layer:
    return _smaller(builder, builder.neg(layer), Layer.llvm(None))


@instruction
def negated_square(builder: Builder, layer: Layer) -> Layer:
    """The factors are shifted so that the result is the high half of their product, which takes one instruction."""
    wide = ir.VectorType(I32, WIDTH)
    size = _smaller(builder, larger(builder, layer, builder.neg(layer)), Layer.llvm([MOST_INPUT] * WIDTH))
    a, b = (builder.mul(size, Layer.llvm([factor] * WIDTH)) for factor in (16, -(1 << 12 - ACTIVITY_BITS)))
    product = builder.mul(builder.sext(a, wide), builder.sext(b, wide))
    return builder.trunc(builder.lshr(product, wide([16] * WIDTH)), Layer.llvm)


def _multiply_add(builder: Builder, a: Any, b: Any) -> Any:
    """The sums of neighbouring products, which most processors have an instruction for."""
    wide = ir.VectorType(I32, WIDTH)
    products = builder.mul(builder.sext(a, wide), builder.sext(b, wide))
    return builder.add(*(shuffle(builder, products, products, range(start, WIDTH, 2)) for start in (0, 1)))


@instruction
def trunk_product(builder: Builder, inputs: Int16s, weights: Int16s) -> Trunk:
    """Of a trunk's width of inputs with a square matrix in the order of `in_pairs`."""
    pairs = ir.VectorType(I32, WIDTH // 2)
    totals = [pairs([1 << WEIGHT_BITS - 1] * pairs.count)] * 4  # a half, so that the shift rounds
    for index in range(WIDTH):
        pair = builder.bitcast(splat(builder, read(builder, inputs, I32, index), pairs), Layer.llvm)
        rows = (read(builder, weights, Layer.llvm, 4 * index + quarter) for quarter in range(4))
        totals = [
            builder.add(total, _multiply_add(builder, pair, row)) for total, row in zip(totals, rows, strict=True)
        ]
    low, high = (shuffle(builder, totals[first], totals[first + 1], range(WIDTH)) for first in (0, 2))
    whole = shuffle(builder, low, high, range(2 * WIDTH))
    return builder.trunc(builder.ashr(whole, whole.type([WEIGHT_BITS] * 2 * WIDTH)), Trunk.llvm)


def in_pairs(matrix: Any) -> Any:
    """A NumPy matrix, with the weights of each two rows side by side."""
    return matrix.reshape(-1, 2, matrix.shape[1]).swapaxes(1, 2)


@instruction
def four_units(builder: Builder, negated: Layer, weights: Int16s) -> Four:
    """The product of some activations with a matrix in the order of `interleave`.

    They come negated: LLVM makes a mess of the multiply-add once it knows that a factor is never negative.
    """
    pairs = ir.VectorType(I32, WIDTH // 2)
    active, total = builder.bitcast(negated, pairs), pairs(None)
    for turn in range(4):
        turned = builder.bitcast(shuffle(builder, active, active, (i ^ turn for i in range(WIDTH // 2))), Layer.llvm)
        total = builder.add(total, _multiply_add(builder, turned, read(builder, weights, Layer.llvm, turn)))
    return builder.neg(fold(builder, total, 4, builder.add))


def interleave(matrix: Any) -> Any:
    """A NumPy matrix, flat, in blocks of WIDTH by 4, so that `four_units` needs no shuffle across registers."""
    order = [
        (top + (lane ^ 2 * turn), first + lane // 2 % 4)
        for first in range(0, matrix.shape[1], 4)
        for top in range(0, matrix.shape[0], WIDTH)
        for turn in range(4)
        for lane in range(WIDTH)
    ]
    return matrix[tuple(zip(*order, strict=True))]


@instruction
def each(builder: Builder, number: int) -> Four:
    return splat(builder, number, Four.llvm)


@instruction
def counting_from(builder: Builder, number: int) -> Four:
    return builder.add(splat(builder, number, Four.llvm), Four.llvm([0, 1, 2, 3]))


@instruction
def load_four(builder: Builder, numbers: Int32s) -> Four:
    return read(builder, numbers, Four.llvm)


@instruction
def widen_four(builder: Builder, numbers: Int16s) -> Four:
    return builder.sext(read(builder, numbers, ir.VectorType(I16, 4)), Four.llvm)


@instruction
def store_four(builder: Builder, numbers: Int32s, four: Four) -> None:
    write(builder, numbers, four)


@instruction
def relu(builder: Builder, four: Four) -> Four:
    return larger(builder, four, Four.llvm(None))


def chooser(places: Sequence[int]) -> Callable[[int, Four, Four], Four]:
    """An instruction that takes lane i of its first vector if bit `places[i]` is set, and else of its second."""

    @instruction
    def where(builder: Builder, bits: int, chosen: Four, other: Four) -> Four:
        masked = builder.and_(splat(builder, bits, Four.llvm), Four.llvm([1 << place for place in places]))
        return builder.select(builder.icmp_unsigned("!=", masked, Four.llvm(None)), chosen, other)

    return where


@instruction
def total_of(builder: Builder, four: Four) -> int:
    return builder.sext(builder.extract_element(fold(builder, four, 1, builder.add), I32(0)), I64)
