"""What the networks see of a position, and of each cell that the side to move can walk to.

A feature is a small whole number, which picks one row of weights. Changing any of them needs new weights.
"""

from itertools import accumulate

from colosseum_survival.engine.board import grow, territories
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s, four_at
from colosseum_survival.engine.lowlevel.vectors import (
    Cells,
    count,
    east_of,
    north_of,
    only,
    square_pattern,
    store_cells,
    west_of,
)
from colosseum_survival.engine.state import Node


class Features:
    """A list of features, each with the number of values that it can take."""

    def __init__(self) -> None:
        self.sizes: list[int] = []

    def add(self, *sizes: int) -> int:
        """The slot of the first of these."""
        self.sizes += sizes
        return len(self.sizes) - len(sizes)

    @property
    def starts(self) -> list[int]:
        """Each feature's first row in a table that holds them all."""
        return [0, *accumulate(self.sizes[:-1])]


_PLACE = (4096, 1024, 9 * 192)  # the walls around a cell, how its corners are joined, and where it is on which board
_OFFSETS = 23 * 23

POSITION = Features()
LEAD = POSITION.add(65, 66)  # in territory: as a share of the area, and in cells with the area's parity
AREA = POSITION.add(145)
CONTESTED = POSITION.add(33)
FRONTIER = POSITION.add(256)  # the open edges out of each territory
MARCHES = POSITION.add(33, 33)  # the share of the area within two steps of each territory
LOOPS = POSITION.add(64, 64, 65, 128)  # walls that I, the foe, I beyond the foe, or anyone can build without a split
REACH = POSITION.add(86, 86)  # all of it, and the part in the foe's territory
HEAD_START = POSITION.add(65, 16)  # the lead and the frontier if I stood everywhere in my reach at once
FOE_OFFSET = POSITION.add(_OFFSETS)
FOE = POSITION.add(*_PLACE)
ME = CONTEXT = POSITION.add(*_PLACE)  # the policy sees only what comes before

CELL = Features()
HERE = CELL.add(*_PLACE)
FROM_FOE = CELL.add(_OFFSETS)
FROM_ME = CELL.add(_OFFSETS)
THEIRS_AROUND = CELL.add(512)

# `Node.planes` holds three cell sets, each with zeros above it and to its left.
_EAST, _SOUTH, _THEIRS = 16, 48, 80


@kernel
def _patch(plane: Int16s, cell: int, rows: int, cols: int) -> int:
    """A block of bits whose first is above and to the left of the cell. One multiplication gathers its rows."""
    bits = four_at(plane + ((cell >> 4) - 1)) >> (cell & 15)
    bits &= ((1 << cols) - 1) * (0x0001000100010001 >> 16 * (4 - rows))
    return bits * (1 << 48 | 1 << 32 + cols | 1 << 16 + 2 * cols) >> 48 & (1 << rows * cols) - 1


@kernel
def _offset(cell: int, origin: int) -> int:
    return cell + 7 * (cell >> 4) - (origin + 7 * (origin >> 4)) + _OFFSETS // 2


@kernel
def _share(part: int, whole: int) -> int:
    """In 32nds."""
    return part * (((32 << 16) + whole - 1) // whole) >> 16


@kernel
def _edges_within(node: Node, cells: Cells) -> int:
    return count(node.east & cells & west_of(cells)) + count(node.south & cells & north_of(cells))


@kernel
def _frontier(node: Node, cells: Cells) -> int:
    return min(count(node.east & (cells ^ west_of(cells))) + count(node.south & (cells ^ north_of(cells))), 15)


@kernel
def _describe_place(node: Node, cell: int, out: Int16s) -> int:
    """Also gives the cell's open sides, as bits."""
    edges = _patch(node.planes + _EAST, cell, 3, 2) << 6 | _patch(node.planes + _SOUTH, cell, 2, 3)
    open_sides = edges >> 1 & 1 | edges >> 8 & 2 | edges >> 2 & 4 | edges >> 5 & 8
    out[0] = edges
    out[1] = square_pattern(node.corners + cell) & (0x3F0 | open_sides)
    out[2] = 192 * (node.size - 4) + cell
    return open_sides


@kernel
def describe(node: Node) -> None:
    """Fill `node.features`. Needs `survey`."""
    out, east, south, area = node.features, node.east, node.south, node.area
    node.described = True
    store_cells(node.planes + _EAST, east_of(east))
    store_cells(node.planes + _SOUTH, east_of(south))
    mine, theirs = territories(east, south, node.live, only(node.me), only(node.foe))
    store_cells(node.planes + _THEIRS, east_of(node.live & ~mine))
    my_cells, their_cells = count(mine), count(theirs)
    lead = my_cells - their_cells
    out[LEAD], out[LEAD + 1] = _share(area + lead, area), 2 * max(-16, min(lead, 16)) + 32 + (area & 1)
    out[AREA] = area
    out[CONTESTED] = _share(my_cells + their_cells - area, area)
    out[FRONTIER] = 16 * _frontier(node, mine) + _frontier(node, theirs)
    out[MARCHES] = min(_share(2 * (count(grow(east, south, grow(east, south, mine))) - my_cells), area), 32)
    out[MARCHES + 1] = min(_share(2 * (count(grow(east, south, grow(east, south, theirs))) - their_cells), area), 32)
    my_loops, their_loops = _edges_within(node, mine) - my_cells + 1, _edges_within(node, theirs) - their_cells + 1
    out[LOOPS], out[LOOPS + 1] = min(my_loops, 63), min(their_loops, 63)
    out[LOOPS + 2] = max(-32, min(my_loops - their_loops, 32)) + 32
    out[LOOPS + 3] = count(east) + count(south) - area + 1
    out[REACH], out[REACH + 1] = count(node.reach), count(node.reach & ~mine)
    out[FOE_OFFSET] = _offset(node.foe, node.me)
    _describe_place(node, node.foe, out + FOE)
    _describe_place(node, node.me, out + ME)
    mine, theirs = territories(east, south, node.live, node.reach, only(node.foe))
    out[HEAD_START], out[HEAD_START + 1] = _share(area + count(mine) - count(theirs), area), _frontier(node, theirs)


@kernel
def describe_cell(node: Node, cell: int, out: Int16s) -> int:
    """Fill `out` with a cell's features, and give its open sides as bits. Needs `describe`."""
    out[FROM_FOE], out[FROM_ME] = _offset(cell, node.foe), _offset(cell, node.me)
    out[THEIRS_AROUND] = _patch(node.planes + _THEIRS, cell, 3, 3)
    return _describe_place(node, cell, out + HERE)
