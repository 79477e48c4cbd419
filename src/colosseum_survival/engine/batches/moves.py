"""The kernels that start games and play moves in rows."""

from typing import Annotated

from colosseum_survival.engine.batches.rows import Row, load
from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.board.rules import find_reach, half_turn, is_legal, on_side, with_wall, zone
from colosseum_survival.engine.lowlevel.dice import Dice, below
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Bytes, Int64s, struct
from colosseum_survival.engine.lowlevel.vectors import count, nonempty, only


@struct
class Job(Dice):
    node: Annotated[Node, 1]  # scratch space
    rows: Row
    count: int
    actions: Int64s
    refused: Bytes


@kernel
def _count_zones(row: Row) -> None:
    mine = zone(row.east, row.south, only(row.me))
    if not nonempty(mine & only(row.foe)):
        row.my_cells, row.their_cells = count(mine), count(zone(row.east, row.south, only(row.foe)))


@entry
def count_zones(job: Job) -> None:
    for index in range(job.count):
        _count_zones(job.rows + index)


@entry
def play_actions(job: Job) -> None:
    """Play each row's action, or else say in `refused` that it is illegal, and leave the row as it is."""
    node = job.node
    for index in range(job.count):
        row, action = job.rows + index, job.actions[index]
        load(row, node)
        find_reach(node)
        move = action // (4 * row.size) * 64 + action % (4 * row.size)
        job.refused[index] = row.my_cells or not 0 <= action < 4 * row.size * row.size or not is_legal(node, move)
        if not job.refused[index]:
            row.east, row.south = with_wall(node, move)
            row.me, row.foe, row.turn = row.foe, move >> 2, 1 - row.turn
            _count_zones(row)


@kernel
def _any_cell(job: Job, size: int) -> int:
    return 16 * below(job, size) + below(job, size)


@entry
def draw_starts(job: Job, wall_pairs: int) -> None:
    """Make a start of each row, which must hold an empty board. They are drawn as in `rules.starts`."""
    node = job.node
    for index in range(job.count):
        row = job.rows + index
        while True:
            load(row, node)
            built = 0
            while built < wall_pairs:
                move = 4 * _any_cell(job, row.size) + below(job, 4)
                if nonempty(on_side(node.east, node.south, move & 3) & only(move >> 2)):
                    node.east, node.south = with_wall(node, move)
                    node.east, node.south = with_wall(node, half_turn(node, move))
                    built += 1
            while node.me == node.foe:
                node.me = _any_cell(job, row.size)
                node.foe = half_turn(node, 4 * node.me) >> 2
            if nonempty(zone(node.east, node.south, only(node.me)) & only(node.foe)):
                break
        row.east, row.south, row.me, row.foe = node.east, node.south, node.me, node.foe
