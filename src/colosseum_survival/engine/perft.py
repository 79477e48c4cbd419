"""Counting move sequences, which checks the kernels' rules against any other program's."""

from colosseum_survival.engine.board import list_moves, play, prepare_root, reach
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.state import MAX_PLY, NO_LIMIT, Node, Worker, place, stopped
from colosseum_survival.engine.supervisor import supervise
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Position


@entry
def _count(worker: Worker, node: Node, depth: int) -> int:
    if node.ply == 0:
        prepare_root(node)
    node.reach = reach(node, node.me, node.foe)
    list_moves(node)
    if depth == 1 or stopped(worker):
        return node.move_count
    total = 0
    for index in range(node.move_count):
        if not play(node, node.moves[index]):
            total += _count(worker, node + 1, depth - 1)
    return total


def perft(position: Position, depth: int) -> int:
    """How many sequences of exactly `depth` moves can be played. A finished game has no moves."""
    if not 0 <= depth < MAX_PLY:
        raise InputError(f"the depth must be from 0 to {MAX_PLY - 1}, not {depth}")
    if depth == 0 or position.is_over():
        return int(depth == 0)
    worker = Worker.new()
    place(worker.stack[0], position)
    worker.node_limit[0] = NO_LIMIT

    def halt() -> None:
        worker.node_limit[0] = 0

    return supervise([lambda: _count(worker, worker.stack[0], depth)], halt)[0]
