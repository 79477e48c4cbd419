"""Counting move sequences, which checks the kernels' rules against any other program's."""

from typing import Annotated

from colosseum_survival.engine.board.node import MAX_PLY, Node, place
from colosseum_survival.engine.board.rules import list_moves, play, prepare_root, reach
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.lowlevel.memory import Int64s, Struct, load_shared, struct
from colosseum_survival.engine.supervisor import supervise
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Position


@struct
class _Count(Struct):
    stack: Annotated[Node, MAX_PLY + 1]
    halted: Annotated[Int64s, 1]  # set by another thread


@entry
def _count(job: _Count, node: Node, depth: int) -> int:
    if node.ply == 0:
        prepare_root(node)
    node.reach = reach(node, node.me, node.foe)
    list_moves(node)
    if depth == 1 or load_shared(job.halted):
        return node.move_count
    total = 0
    for index in range(node.move_count):
        if not play(node, node.moves[index], node + 1):
            total += _count(job, node + 1, depth - 1)
    return total


def perft(position: Position, depth: int) -> int:
    """How many sequences of exactly `depth` moves can be played. A finished game has no moves."""
    if not 0 <= depth < MAX_PLY:
        raise InputError(f"the depth must be from 0 to {MAX_PLY - 1}, not {depth}")
    if depth == 0 or position.is_over():
        return int(depth == 0)
    job = _Count.new()
    place(job.stack[0], position)

    def halt() -> None:
        job.halted[0] = True

    return supervise([lambda: _count(job, job.stack[0], depth)], halt)[0]
