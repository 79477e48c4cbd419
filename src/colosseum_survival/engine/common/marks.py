"""Marks, by which a thread tells the others how much work it has under way on a move.

They are only advice: a lost or a false one costs time, never a wrong value.
"""

from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared

MARKS = 1 << 12
_MARKS_PER_PLY = 256  # so that the many short visits near the leaves seldom displace the long ones near the root
_COUNT = (1 << 32) - 1  # the low bits of a mark, below those that identify its move


@kernel
def _mark_of(worker: Worker, node: Node, key: int, move: int) -> tuple[Int64s, int]:
    """Where a move's mark is, and the bits that identify it."""
    spread = move - 16 * (move >> 6)  # the moves of five rows get five rows' worth of different slots
    slot = _MARKS_PER_PLY * node.ply + ((key >> 20) + spread) % _MARKS_PER_PLY
    return worker.marks + (slot & MARKS - 1), (key & ~_COUNT) ^ move << 32


@kernel
def work_on(worker: Worker, node: Node, key: int, move: int) -> int:
    slot, identity = _mark_of(worker, node, key, move)
    mark = load_shared(slot)
    return mark & _COUNT if mark & ~_COUNT == identity else 0


@kernel
def add_work(worker: Worker, node: Node, key: int, move: int, count: int) -> int:
    """Give the count that the move had. A negative count takes work back."""
    (slot, identity), had = _mark_of(worker, node, key, move), work_on(worker, node, key, move)
    store_shared(slot, identity | max(0, had + count) & _COUNT)
    return had
