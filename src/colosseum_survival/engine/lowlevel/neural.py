"""The integer arithmetic of small networks."""

import operator
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from llvmlite import ir

from colosseum_survival.engine.lowlevel.jit import Builder, instruction
from colosseum_survival.engine.lowlevel.memory import I16, I32, I64, Int16s, Int32s, element
from colosseum_survival.engine.lowlevel.vectors import Vector, fold, joined, larger, read, repeat, shuffle, splat, write
from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT, POOL_BITS, WEIGHT_BITS, WIDTH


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


class Units(Vector, bits=32, lanes=WIDTH):
    """The value network's second layer."""


class Four(Vector, bits=32, lanes=4):
    """A number for each side of a cell."""

    if TYPE_CHECKING:

        def __add__(self, other: Self) -> Self: ...
        def __mul__(self, other: Self) -> Self: ...
        def __rshift__(self, other: Self) -> Self: ...


Layer.define("add", operator.add)
Trunk.define("add", operator.add)
Trunk.define("shl", operator.lshift)
Four.define("add", operator.add)
Four.define("mul", operator.mul)
Four.define("ashr", operator.rshift)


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


def _product(builder: Builder, inputs: Int16s, weights: Int16s, width: int) -> Any:
    """Of a trunk's width of inputs with a matrix of this width, in the order of `in_pairs`."""
    pairs = ir.VectorType(I32, WIDTH // 2)

    def add_pair(index: Any, totals: list[Any]) -> list[Any]:
        pair = splat(builder, builder.load(element(builder, inputs, index, I32, 4), align=1), pairs)
        factors, rows = builder.bitcast(pair, Layer.llvm), element(builder, weights, index, I16, 4 * width)
        parts = (read(builder, rows, Layer.llvm, part) for part in range(len(totals)))
        return [builder.add(a, _multiply_add(builder, factors, b)) for a, b in zip(totals, parts, strict=True)]

    return joined(builder, *repeat(builder, WIDTH, [pairs(None)] * (width // pairs.count), add_pair))


@instruction
def trunk_product(builder: Builder, inputs: Int16s, weights: Int16s) -> Trunk:
    """With a square matrix, and rounded."""
    whole = _product(builder, inputs, weights, 2 * WIDTH)
    whole = builder.add(whole, whole.type([1 << WEIGHT_BITS - 1] * 2 * WIDTH))
    return builder.trunc(builder.ashr(whole, whole.type([WEIGHT_BITS] * 2 * WIDTH)), Trunk.llvm)


@instruction
def second_layer(builder: Builder, negated: Int16s, weights: Int16s, bias: Int32s) -> Units:
    """From a trunk's negated activations, with ReLU."""
    sums = builder.sub(read(builder, bias, Units.llvm), _product(builder, negated, weights, WIDTH))
    return larger(builder, builder.ashr(sums, Units.llvm([WEIGHT_BITS] * WIDTH)), Units.llvm(None))


@instruction
def dot_product(builder: Builder, units: Units, weights: Int32s) -> int:
    total = fold(builder, builder.mul(units, read(builder, weights, Units.llvm)), 1, builder.add)
    return builder.sext(builder.extract_element(total, I32(0)), I64)


@instruction
def store_layer(builder: Builder, numbers: Int16s, layer: Layer) -> None:
    write(builder, numbers, layer)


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


def chooser(places: Sequence[int]) -> Callable[[int, Four, Four], Four]:
    """An instruction that takes lane i of its first vector if bit `places[i]` is set, and else of its second."""

    @instruction
    def where(builder: Builder, bits: int, chosen: Four, other: Four) -> Four:
        masked = builder.and_(splat(builder, bits, Four.llvm), Four.llvm([1 << place for place in places]))
        return builder.select(builder.icmp_unsigned("!=", masked, Four.llvm(None)), chosen, other)

    return where
