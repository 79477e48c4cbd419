"""A network's first layer: the sum of one row of a table for each feature."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils

from colosseum_survival.engine.lowlevel.jit import Builder, instruction
from colosseum_survival.engine.lowlevel.memory import I16, I64, Bytes, Int16s, element
from colosseum_survival.engine.lowlevel.neural import Layer, Pool, Trunk
from colosseum_survival.engine.lowlevel.vectors import repeat, shuffle
from colosseum_survival.networks.layers import WIDTH

Sum = TypeVar("Sum", Layer, Trunk, Pool)
_GROUP = 4  # the rows that one turn of a loop adds
_EIGHT = Layer.llvm([8] * WIDTH)


def row_sum(
    kind: type[Sum], starts: Sequence[int], slots: Sequence[int] = (), stride: int = 1
) -> Callable[[Any, Int16s], Sum]:
    """An instruction that adds up row `starts[i] + stride * features[slots[i]]` of a table, for each i.

    Without `slots`, the features lie side by side. A `Layer`'s rows have 16-bit numbers, a `Pool`'s have signed bytes,
    and a `Trunk`'s are from `in_bytes`. So no row is longer than a cache line.
    """
    pooled, split = kind.llvm == Pool.llvm, kind.llvm == Trunk.llvm
    stored, size = (Pool.llvm, WIDTH) if pooled else (Layer.llvm, 2 * WIDTH)
    offsets = [I64(start * size) for start in starts]
    looped = 0 if slots or len(starts) <= 2 * _GROUP else len(starts) // _GROUP * _GROUP

    def add_rows(builder: Builder, table: Int16s, features: Int16s) -> Any:
        def add(sums: list[Any], slot: Any, offset: Any) -> list[Any]:
            feature = builder.zext(builder.load(element(builder, features, slot, I16, 2)), I64)
            row: Any = builder.load(
                element(builder, builder.gep(table, [offset]), feature, stored, stride * size), align=1
            )
            return [builder.add(sums[0], row), *(builder.add(highs, builder.ashr(row, _EIGHT)) for highs in sums[1:])]

        def add_group(turn: Any, sums: list[Any]) -> list[Any]:
            for index in range(_GROUP):
                slot = builder.add(builder.mul(turn, I64(_GROUP)), I64(index))
                sums = add(sums, slot, builder.load(builder.gep(listed, [I64(0), slot])))
            return sums

        sums = [stored(None)] * (2 if split else 1)
        if looped:
            listed: Any = cgutils.global_constant(builder, "offsets", ir.ArrayType(I64, len(offsets))(offsets))
            sums = repeat(builder, looped // _GROUP, sums, add_group)
        for index in range(looped, len(starts)):
            sums = add(sums, I64(slots[index] if slots else index), offsets[index])
        if not split:
            return sums[0]
        total, highs = sums
        excess = builder.add(builder.shl(highs, _EIGHT), Layer.llvm([128 * len(starts)] * WIDTH))
        return shuffle(builder, builder.sub(total, excess), highs, range(2 * WIDTH))

    add_rows.__annotations__ |= {"table": Bytes if pooled else Int16s, "return": kind}
    return instruction(add_rows)


def in_bytes(rows: Any) -> Any:
    """NumPy rows of a trunk, which must fit in signed bytes, with two units in each 16-bit number.

    The first half's are the low bytes, plus 128. Adding whole numbers and their high bytes is faster than widening.
    """
    return rows[:, :WIDTH] + 128 | rows[:, WIDTH:] << 8
