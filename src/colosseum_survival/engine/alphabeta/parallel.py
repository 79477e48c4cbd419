"""How threads divide an alpha-beta search, after Weill's ABDADA.

All search the same tree. A thread defers a move that another has marked, and by the time that it comes back to it, the
result is in the table.
"""

from colosseum_survival.engine.alphabeta.state import MOST_DEFERRED, PLY, Frame
from colosseum_survival.engine.board.node import MOVE_BITS, MOVES, NO_MOVE
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import kernel


@kernel
def is_shared(worker: Worker, depth: int, tried: int) -> bool:
    """Threads all search a node's first move, which may make the others needless, and all that is near the leaves."""
    return worker.shares != 0 and tried > 0 and depth > 2 * PLY


@kernel
def defer(frame: Frame, move: int, reduction: int) -> bool:
    """Keep the move for later, if there is room."""
    if frame.deferred_count == MOST_DEFERRED:
        return False
    frame.deferred[frame.deferred_count] = reduction << MOVE_BITS | move
    frame.deferred_count += 1
    return True


@kernel
def next_deferred(frame: Frame) -> tuple[int, int]:
    """The next move that was deferred, with its reduction; or `NO_MOVE` after the last."""
    kept = frame.deferred[frame.deferred_given] if frame.deferred_given < frame.deferred_count else NO_MOVE
    frame.deferred_given += 1
    return kept & MOVES - 1, kept >> MOVE_BITS
