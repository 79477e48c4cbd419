"""Eight floating-point numbers at a time. Nothing is fused or reordered, so every processor rounds alike."""

import operator
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from llvmlite import ir
from numba.core import types

from colosseum_survival.engine.lowlevel.jit import Builder, declare, instruction, kernel
from colosseum_survival.engine.lowlevel.memory import I32, I64, Int64s
from colosseum_survival.engine.lowlevel.vectors import Vector, fold, larger, read, shuffle, splat

EIGHT = 8
INDEX_BITS = 9
_F32, _F64, _INTS = ir.FloatType(), ir.DoubleType(), ir.VectorType(I32, EIGHT)


class Floats(Vector, bits=32, lanes=EIGHT, floating=True):
    if TYPE_CHECKING:

        def __add__(self, other: Self | float) -> Self: ...
        def __sub__(self, other: Self | float) -> Self: ...
        def __mul__(self, other: Self | float) -> Self: ...
        def __truediv__(self, other: Self | float) -> Self: ...


def _spread(builder: Builder, number: Any) -> Any:
    if number.type == Floats.llvm:
        return number
    one = builder.insert_element(Floats.llvm(None), builder.fptrunc(number, _F32), I32(0))
    return shuffle(builder, one, one, [0] * EIGHT)


def _lower(name: str, _context: Any, builder: Builder, _signature: Any, arguments: Any) -> Any:
    return getattr(builder, name)(arguments[0], _spread(builder, arguments[1]))


for _name, _symbol in {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fdiv": operator.truediv,
}.items():
    for _right in (Floats.numba_type, types.float64):
        declare(_symbol, Floats.numba_type(Floats.numba_type, _right), partial(_lower, _name))


@instruction
def spread(builder: Builder, number: float) -> Floats:
    return _spread(builder, number)


@instruction
def if_above(builder: Builder, numbers: Floats, limit: float, chosen: Floats, other: float) -> Floats:
    """`chosen` in the lanes whose number is above the limit, and `other` in the rest."""
    return builder.select(builder.fcmp_ordered(">", numbers, _spread(builder, limit)), chosen, _spread(builder, other))


@instruction
def roots(builder: Builder, numbers: Floats) -> Floats:
    kind = ir.FunctionType(Floats.llvm, [Floats.llvm])
    return builder.call(builder.module.declare_intrinsic(f"llvm.sqrt.v{EIGHT}f32", fnty=kind), [numbers])


@instruction
def halvings(builder: Builder, counts: Floats) -> Floats:
    """2 to the minus each count, from 0 to 100, drawn with straight lines between the whole counts."""
    exponents = builder.fptosi(builder.fmul(counts, Floats.llvm([float(1 << 23)] * EIGHT)), _INTS)
    return builder.bitcast(builder.sub(_INTS([127 << 23] * EIGHT), exponents), Floats.llvm)


@instruction
def sum_of(builder: Builder, numbers: Floats) -> float:
    return builder.fpext(builder.extract_element(fold(builder, numbers, 1, builder.fadd), I32(0)), _F64)


@instruction
def top_of(builder: Builder, scores: Floats, first: int) -> int:
    """The top score, as a whole number, above `INDEX_BITS` bits that hold the complement of its index.

    The lanes' indices start at `first`. Scores must be within two million of zero.
    """
    indices = builder.add(splat(builder, first, _INTS), _INTS(list(range(EIGHT))))
    keys = builder.shl(builder.fptosi(scores, _INTS), _INTS([INDEX_BITS] * EIGHT))
    keys = builder.or_(keys, builder.xor(indices, _INTS([(1 << INDEX_BITS) - 1] * EIGHT)))
    return builder.sext(builder.extract_element(fold(builder, keys, 1, partial(larger, builder)), I32(0)), I64)


def _halves(builder: Builder, words: Any, half: int) -> Any:
    both = read(builder, words, ir.VectorType(I32, 2 * EIGHT))
    return shuffle(builder, both, both, range(half, 2 * EIGHT, 2))


@instruction
def high_floats(builder: Builder, words: Int64s) -> Floats:
    """The numbers that the top halves of eight words hold."""
    return builder.bitcast(_halves(builder, words, 1), Floats.llvm)


@instruction
def low_fields(builder: Builder, words: Int64s, start: int, width: int) -> Floats:
    """A signed field of bits from the low half of each of eight words."""
    raised = builder.shl(
        _halves(builder, words, 0), splat(builder, builder.sub(I64(32), builder.add(start, width)), _INTS)
    )
    return builder.sitofp(builder.ashr(raised, splat(builder, builder.sub(I64(32), width), _INTS)), Floats.llvm)


@instruction
def float_in(builder: Builder, bits: int) -> float:
    """The single-precision number in the low 32 bits."""
    return builder.fpext(builder.bitcast(builder.trunc(bits, I32), _F32), _F64)


@instruction
def bits_of(builder: Builder, number: float) -> int:
    return builder.zext(builder.bitcast(builder.fptrunc(number, _F32), I32), I64)


@kernel
def log2(number: float) -> float:
    """Drawn with straight lines between the powers of two."""
    return (bits_of(number) - (127 << 23)) / (1 << 23)


@kernel
def exp2(number: float) -> float:
    """The inverse of `log2`, for a number within 126 of zero."""
    return float_in(int((number + 127) * (1 << 23)))
