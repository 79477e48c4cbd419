"""The features of a position that only the value network sees. The policy would gain less from them than they cost."""

from colosseum_survival.engine.board import junctions
from colosseum_survival.engine.lowlevel.jit import kernel, subroutine
from colosseum_survival.engine.lowlevel.lanes import (
    LANES,
    Lanes,
    all_being,
    all_north_of,
    all_west_of,
    at_most,
    clamped,
    load_sets,
    sizes,
    store_first_half,
)
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.vectors import Cells, labelled_zero, load_cells, north_of, west_of
from colosseum_survival.engine.nn.features import Features
from colosseum_survival.engine.nn.regions import FAR, MY, THEIR, ZONES, plane
from colosseum_survival.engine.state import Node

_MOST_LEAD = 24

VALUE_ONLY = Features()
JUNCTION_LEADS = VALUE_ONLY.add(*[2 * _MOST_LEAD + 1] * LANES)  # of each of my regions over the foe's, and of each zone
BORDER_EDGES = VALUE_ONLY.add(*[32] * LANES)  # in each region before `ZONES`: where a wall would extend the border
EXPOSED = VALUE_ONLY.add(*[24] * LANES)  # each zone's cells that the other pawn can get to in two turns; coarse above 8


@subroutine
def _describe_pawn(node: Node, pawn: int, east: Cells, south: Cells, out: Int16s) -> tuple[Lanes, Lanes]:
    """Also gives the junctions of its regions and of its zones. The edges are those that would extend the border."""
    regions, zones = load_sets(plane(node, pawn)), load_sets(plane(node, ZONES + pawn))
    across, down = regions & all_west_of(regions) & all_being(east), regions & all_north_of(regions) & all_being(south)
    store_first_half(out + (BORDER_EDGES + pawn), at_most(sizes(across) + sizes(down), 31))
    exposed = sizes(zones & all_being(load_cells(plane(node, THEIR - pawn + FAR))))
    store_first_half(out + (EXPOSED + pawn), at_most(exposed, 8) + (at_most(exposed, 60) >> 2))
    forks = all_being(junctions(node))
    return sizes(regions & forks), sizes(zones & forks)


@kernel
def describe_for_value(node: Node, out: Int16s) -> None:
    """Needs `describe`."""
    border = labelled_zero(node.corners)
    lower_right = west_of(north_of(border))
    east, south = node.east & (west_of(border) ^ lower_right), node.south & (north_of(border) ^ lower_right)
    my_regions, my_zones = _describe_pawn(node, MY, east, south, out)
    their_regions, their_zones = _describe_pawn(node, THEIR, east, south, out)
    store_first_half(out + JUNCTION_LEADS, clamped(my_regions - their_regions, _MOST_LEAD, _MOST_LEAD))
    store_first_half(out + (JUNCTION_LEADS + LANES // 2), clamped(my_zones - their_zones, _MOST_LEAD, _MOST_LEAD))
