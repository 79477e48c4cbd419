"""How threads divide a tree, after Weill's ABDADA.

All search the same tree. A thread puts off a move that another is busy with, and by the time that it comes back to it,
the result is in the table. Marks are only advice: a lost or a false one costs time, never a wrong value.
"""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.state import MOST_PUT_OFF, MOVE_BITS, MOVES, NO_MOVE, Node, Worker

MARKS = 1 << 12


@kernel
def _mark_of(worker: Worker, key: int, move: int) -> Int64s:
    return worker.marks + ((key >> 20 ^ 17 * move) & MARKS - 1)


@kernel
def puts_off(worker: Worker, node: Node, key: int, move: int, cut: int) -> bool:
    """Keep the move for later if another thread is searching it."""
    if load_shared(_mark_of(worker, key, move)) != key + move or node.put_off_count == MOST_PUT_OFF:
        return False
    node.put_off[node.put_off_count] = cut << MOVE_BITS | move
    node.put_off_count += 1
    return True


@kernel
def take_up(node: Node) -> tuple[int, int]:
    """The next move that was put off, with its cut; or `NO_MOVE` after the last."""
    kept = node.put_off[node.taken_up] if node.taken_up < node.put_off_count else NO_MOVE
    node.taken_up += 1
    return kept & MOVES - 1, kept >> MOVE_BITS


@kernel
def mark(worker: Worker, key: int, move: int, busy: bool) -> None:
    store_shared(_mark_of(worker, key, move), key + move if busy else 0)
