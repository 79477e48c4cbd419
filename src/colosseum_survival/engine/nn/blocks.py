"""Working out the blocks of two cells by two. Each lies around a corner, and so is shared by four cells."""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.lanes import LANES, bits_from_column, store_lanes
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.regions import EAST, EDGES, SOUTH, plane

CORNERS = (0, 1, LANES, LANES + 1)  # their numbers, less their cell's


@kernel
def describe_blocks(node: Described, row: int, out: Int16s) -> None:
    """Put the feature of the block around corner c at `out[c]`, for a row of corners. Needs `describe`."""
    east, south = plane(node, EDGES, EAST) + row, plane(node, EDGES, SOUTH) + row
    edges = bits_from_column(south + -2, 2, 1) | bits_from_column(south + -1, 2, 1) << 2
    edges = edges | bits_from_column(south, 2, 1) << 4
    edges = edges | bits_from_column(east + -1, 3, 2) << 6 | bits_from_column(east, 3, 2) << 9
    store_lanes(out + LANES * row, edges)
