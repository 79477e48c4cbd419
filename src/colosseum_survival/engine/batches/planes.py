"""The kernels that spell rows out as a byte for each action, or for each plane of each cell."""

from typing import Annotated

from colosseum_survival.engine.batches.rows import Row, load
from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.board.rules import on_side, reach
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.lanes import LANES, Lanes, bit_spreader, bits_from_column
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Struct, struct
from colosseum_survival.engine.lowlevel.vectors import only, store_cells

PLANES = 7
SPARE = LANES * PLANES  # bytes that the kernels may write past the end, since they write sixteen columns of each row
_spread_sides, _spread_planes = bit_spreader(4), bit_spreader(PLANES)


@struct
class Job(Struct):
    node: Annotated[Node, 1]  # this and `sets` are scratch space
    sets: Annotated[Int16s, LANES * PLANES]
    rows: Row
    count: int
    out: Bytes


@kernel
def _members(job: Job, sets: int, row: int) -> Lanes:
    """For each cell of a row, a bit for each of the first few `sets`."""
    bits = bits_from_column(job.sets + row, 1, 0)
    for index in range(1, sets):
        bits = bits | bits_from_column(job.sets + (LANES * index + row), 1, 0) << index
    return bits


@entry
def write_legal(job: Job) -> None:
    out = job.out
    for index in range(job.count):
        row = job.rows + index
        load(row, job.node)
        cells = reach(job.node, row.me, row.foe)
        if row.my_cells:
            cells ^= cells
        for side in range(4):
            store_cells(job.sets + LANES * side, cells & on_side(row.east, row.south, side))
        for line in range(row.size):
            _spread_sides(out, _members(job, 4, line))
            out = out + 4 * row.size


@entry
def write_planes(job: Job) -> None:
    out = job.out
    for index in range(job.count):
        row = job.rows + index
        for side in range(4):
            store_cells(job.sets + LANES * side, ~on_side(row.east, row.south, side))
        store_cells(job.sets + LANES * 4, only(row.me))
        store_cells(job.sets + LANES * 5, only(row.foe))
        for line in range(row.size):
            _spread_planes(out, _members(job, PLANES - 1, line) | 1 << PLANES - 1)
            out = out + PLANES * row.size
