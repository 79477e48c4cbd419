"""Vector types and their instructions. They are plain LLVM, so they become AVX-512, AVX2, SSE2 or NEON."""

import ctypes
import operator
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any, ClassVar, Self

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from colosseum_survival.engine.lowlevel.jit import Builder, declare, instruction
from colosseum_survival.engine.lowlevel.memory import I8, I32, I64, Bytes, Int16s, Int32s, element


class VectorType(types.Type):
    def __init__(self, name: str, bits: int, lanes: int, floating: bool) -> None:
        super().__init__(name)
        self.bits, self.lanes, self.floating = bits, lanes, floating

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.FloatType() if self.floating else ir.IntType(self.bits), self.lanes)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, kind.llvm)


class Vector:
    """A value that kernels keep in vector registers. In a struct, Python sees its bytes."""

    numba_type: ClassVar[Any]
    llvm: ClassVar[Any]
    field_ctype: ClassVar[Any]

    def __init_subclass__(cls, bits: int, lanes: int, floating: bool = False) -> None:
        cls.numba_type = VectorType(cls.__name__, bits, lanes, floating)
        cls.llvm = cls.numba_type.llvm
        cls.field_ctype = ctypes.c_uint8 * (bits * lanes // 8)

    @classmethod
    def define(cls, name: str, *symbols: Any) -> None:
        """Let operators stand for an LLVM instruction, lane by lane. An `int` on the right goes to every lane."""

        def lower(_context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
            left, right = arguments
            return getattr(builder, name)(left, right if right.type == cls.llvm else splat(builder, right, cls.llvm))

        for symbol, right in product(symbols, (cls.numba_type, types.int64)):
            declare(symbol, cls.numba_type(cls.numba_type, right), lower)


def shuffle(builder: Builder, a: Any, b: Any, lanes: Iterable[int]) -> Any:
    chosen = list(lanes)
    return builder.shuffle_vector(a, b, ir.VectorType(I32, len(chosen))(chosen))


def joined(builder: Builder, *parts: Any) -> Any:
    """Vectors end to end. Their number must be a power of two."""
    if len(parts) == 1:
        return parts[0]
    first, second = joined(builder, *parts[: len(parts) // 2]), joined(builder, *parts[len(parts) // 2 :])
    return shuffle(builder, first, second, range(2 * first.type.count))


def splat(builder: Builder, value: Any, kind: Any) -> Any:
    one = builder.insert_element(kind(None), builder.trunc(value, kind.element), I32(0))
    return shuffle(builder, one, one, [0] * kind.count)


def read(builder: Builder, address: Any, kind: Any, index: int = 0) -> Any:
    return builder.load(builder.gep(builder.bitcast(address, kind.as_pointer()), [I64(index)]), align=1)


def write(builder: Builder, address: Any, value: Any) -> None:
    builder.store(value, builder.bitcast(address, value.type.as_pointer()), align=1)


def repeat(builder: Builder, times: int, starts: list[Any], step: Callable[[Any, list[Any]], list[Any]]) -> list[Any]:
    """The last values of a loop that LLVM may not unroll. `step` takes the index and the values, and gives the next.

    Unrolled, a node's code would be twice the size of the instruction cache.
    """
    before, body, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    index, *values = phis = [builder.phi(start.type) for start in (I64(0), *starts)]
    results, following = step(index, values), builder.add(index, I64(1))
    for phi, start, result in zip(phis, (I64(0), *starts), (following, *results), strict=True):
        phi.add_incoming(start, before)
        phi.add_incoming(result, body)
    module = builder.module
    loop = ir.MDValue(module, [module.add_metadata(["llvm.loop.unroll.disable"])], str(len(module.metadata)))
    loop.operands = (loop, *loop.operands)
    builder.cbranch(builder.icmp_signed("<", following, I64(times)), body, after).set_metadata("llvm.loop", loop)
    builder.position_at_end(after)
    return results


def larger(builder: Builder, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_signed(">", a, b), a, b)


def fold(builder: Builder, value: Any, lanes: int, combine: Callable[[Any, Any], Any]) -> Any:
    """Combine a vector's halves until so many lanes are left."""
    while (half := value.type.count // 2) >= lanes:
        value = combine(*(shuffle(builder, value, value, range(start, start + half)) for start in (0, half)))
    return value


class Cells(Vector, bits=16, lanes=16):
    """A set of cells: a lane a row, a bit a column. A cell's number is `16 * row + col`."""

    if TYPE_CHECKING:

        def __and__(self, other: Self) -> Self: ...
        def __or__(self, other: Self) -> Self: ...
        def __xor__(self, other: Self) -> Self: ...
        def __invert__(self) -> Self: ...


Cells.define("and_", operator.and_, operator.iand)
Cells.define("or_", operator.or_, operator.ior)
Cells.define("xor", operator.xor, operator.ixor)
declare(operator.invert, Cells.numba_type(Cells.numba_type), lambda _c, builder, _s, args: builder.not_(*args))
_WORDS, _HALF_WORDS, _WHOLE = ir.VectorType(I64, 4), ir.VectorType(I32, 8), ir.IntType(256)
WORDS = 3  # of 64 bits, that hold twelve rows


@instruction
def only(builder: Builder, cell: int) -> Cells:
    """The set of one cell."""
    shift = builder.sub(splat(builder, cell, _HALF_WORDS), _HALF_WORDS(list(range(0, 256, 32))))
    inside = builder.icmp_unsigned("<", shift, _HALF_WORDS([32] * 8))
    bits = builder.select(inside, builder.shl(_HALF_WORDS([1] * 8), shift), _HALF_WORDS(None))
    return builder.bitcast(bits, Cells.llvm)


@instruction
def east_of(builder: Builder, cells: Cells) -> Cells:
    return builder.shl(cells, Cells.llvm([1] * 16))


@instruction
def west_of(builder: Builder, cells: Cells) -> Cells:
    return builder.lshr(cells, Cells.llvm([1] * 16))


# Rows rotate rather than shift, which saves a shuffle. No board reaches the last lanes, so nothing comes round.
@instruction
def south_of(builder: Builder, cells: Cells) -> Cells:
    return shuffle(builder, cells, cells, [15, *range(15)])


@instruction
def north_of(builder: Builder, cells: Cells) -> Cells:
    return shuffle(builder, cells, cells, [*range(1, 16), 0])


@instruction
def nonempty(builder: Builder, cells: Cells) -> bool:
    return builder.icmp_unsigned("!=", builder.bitcast(cells, _WHOLE), _WHOLE(0))


@instruction
def count(builder: Builder, cells: Cells) -> int:
    words = builder.bitcast(cells, _WORDS)
    a, b, c = (builder.ctpop(builder.extract_element(words, I32(i))) for i in range(WORDS))
    return builder.add(builder.add(a, b), c)


@instruction
def word(builder: Builder, cells: Cells, index: int) -> int:
    """Cells `64 * index` and up, as the bits of an integer."""
    return builder.extract_element(builder.bitcast(cells, _WORDS), index)


@instruction
def bit_count(builder: Builder, bits: int) -> int:
    return builder.ctpop(bits)


@instruction
def lowest_bit(builder: Builder, bits: int) -> int:
    return builder.cttz(bits, ir.IntType(1)(1))


@instruction
def highest_bit(builder: Builder, bits: int) -> int:
    return builder.sub(I64(63), builder.ctlz(bits, ir.IntType(1)(1)))


@instruction
def fold_product(builder: Builder, a: int, b: int) -> int:
    """The two halves of a 128-bit product, xored: a hash of both factors."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.xor(builder.trunc(product, I64), builder.trunc(builder.lshr(product, wide(64)), I64))


@instruction
def load_cells(builder: Builder, rows: Int16s) -> Cells:
    return read(builder, rows, Cells.llvm)


@instruction
def store_cells(builder: Builder, rows: Int16s, cells: Cells) -> None:
    write(builder, rows, cells)


@instruction
def largest_below(builder: Builder, numbers: Int32s, length: int, limit: int) -> int:
    """The largest number below a limit, or else the smallest 32-bit number. It reads whole blocks of 16."""
    kind = ir.VectorType(I32, 16)
    limits, found = splat(builder, limit, kind), cgutils.alloca_once_value(builder, kind([-(2**31)] * 16))
    with cgutils.for_range_slice(builder, I64(0), length, I64(16)) as (start, _):
        block, so_far = read(builder, element(builder, numbers, start, I8, 4), kind), builder.load(found)
        below = builder.select(builder.icmp_signed("<", block, limits), block, kind([-(2**31)] * 16))
        builder.store(larger(builder, so_far, below), found)
    best = fold(builder, builder.load(found), 1, partial(larger, builder))
    return builder.sext(builder.extract_element(best, I32(0)), I64)


# A grid of labels is a byte for each of 14 rows of 16 points.
LABELS = 224
_TWO_ROWS = ir.VectorType(I8, 32)


@instruction
def relabel(builder: Builder, source: Bytes, target: Bytes, old: int, new: int) -> None:
    """Copy a grid of labels, with `new` in place of `old`."""
    old_, new_ = splat(builder, old, _TWO_ROWS), splat(builder, new, _TWO_ROWS)
    for index in range(LABELS // 32):
        labels = read(builder, source, _TWO_ROWS, index)
        changed = builder.select(builder.icmp_unsigned("==", labels, old_), new_, labels)
        write(builder, builder.gep(target, [I64(32 * index)]), changed)


def _equal_points(builder: Builder, pairs: Iterable[tuple[Any, Any]]) -> Any:
    result = _HALF_WORDS(None)
    for index, pair in enumerate(pairs):
        result = builder.insert_element(result, builder.bitcast(builder.icmp_unsigned("==", *pair), I32), I32(index))
    return builder.bitcast(result, Cells.llvm)


def _matches(builder: Builder, labels: Any, partners: Iterable[int]) -> Any:
    """The points whose label equals their partner's. Partners are lanes of their own two rows, then the next two."""
    lanes, rows = list(partners), [read(builder, labels, _TWO_ROWS, index) for index in range(LABELS // 32)]
    return _equal_points(builder, ((here, shuffle(builder, here, below, lanes)) for here, below in pairwise(rows)))


@instruction
def labelled_zero(builder: Builder, labels: Bytes) -> Cells:
    rows = (read(builder, labels, _TWO_ROWS, index) for index in range(LABELS // 32))
    return _equal_points(builder, ((here, _TWO_ROWS(None)) for here in rows))


@instruction
def same_as_east(builder: Builder, labels: Bytes) -> Cells:
    """The points of the first twelve rows that have the label of the point to their east."""
    return _matches(builder, labels, (lane // 16 * 16 + (lane + 1) % 16 for lane in range(32)))


@instruction
def same_as_south(builder: Builder, labels: Bytes) -> Cells:
    return _matches(builder, labels, range(16, 48))
