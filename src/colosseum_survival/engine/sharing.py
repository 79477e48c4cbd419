"""How threads divide an alpha-beta search, after Weill's ABDADA.

All search the same tree. A thread defers a move that another is busy with, and by the time that it comes back to it,
the result is in the table. Marks are only advice: a lost or a false one costs time, never a wrong value.
"""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.state import MOST_DEFERRED, MOVE_BITS, MOVES, NO_MOVE, PLY, Node, Worker

MARKS = 1 << 12


@kernel
def is_shared(worker: Worker, depth: int, tried: int) -> bool:
    """Threads all search a node's first move, which may make the others needless, and all that is near the leaves."""
    return worker.shares != 0 and tried > 0 and depth > 2 * PLY


@kernel
def _mark_of(worker: Worker, key: int, move: int) -> Int64s:
    return worker.marks + ((key >> 20 ^ 17 * move) & MARKS - 1)


@kernel
def is_marked(worker: Worker, key: int, move: int) -> bool:
    return load_shared(_mark_of(worker, key, move)) == key + move


@kernel
def defers(worker: Worker, node: Node, key: int, move: int, reduction: int) -> bool:
    """Keep the move for later if another thread is searching it."""
    if not is_marked(worker, key, move) or node.deferred_count == MOST_DEFERRED:
        return False
    node.deferred[node.deferred_count] = reduction << MOVE_BITS | move
    node.deferred_count += 1
    return True


@kernel
def next_deferred(node: Node) -> tuple[int, int]:
    """The next move that was deferred, with its reduction; or `NO_MOVE` after the last."""
    kept = node.deferred[node.deferred_given] if node.deferred_given < node.deferred_count else NO_MOVE
    node.deferred_given += 1
    return kept & MOVES - 1, kept >> MOVE_BITS


@kernel
def mark(worker: Worker, key: int, move: int, busy: bool) -> None:
    store_shared(_mark_of(worker, key, move), key + move if busy else 0)
