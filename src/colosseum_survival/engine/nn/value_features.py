"""The features of a position that only the value network sees. The policy would gain less from them than they cost."""

from colosseum_survival.engine.board import junctions
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.lanes import (
    LANES,
    Lanes,
    all_being,
    all_north_of,
    all_west_of,
    at_most,
    clamped,
    halves_being,
    halves_swapped,
    load_sets,
    sizes,
    store_first_half,
    store_lanes,
)
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.vectors import labelled_zero, load_cells, north_of, west_of
from colosseum_survival.engine.nn.features import Features
from colosseum_survival.engine.nn.regions import FAR, MY, THEIR, ZONES, plane
from colosseum_survival.engine.state import Node

_MOST_LEAD = 24

VALUE_ONLY = Features()
JUNCTION_LEADS = VALUE_ONLY.add(*[2 * _MOST_LEAD + 1] * LANES)  # of each of my regions over the foe's, and of each zone
BORDER_EDGES = VALUE_ONLY.add(*[32] * LANES)  # in each region before `ZONES`: where a wall would extend the border
EXPOSED = VALUE_ONLY.add(*[24] * LANES)  # each zone's cells that the other pawn can get to in two turns; coarse above 8


@kernel
def _store_leads(out: Int16s, counts: Lanes) -> None:
    store_first_half(out, clamped(counts - halves_swapped(counts), _MOST_LEAD, _MOST_LEAD))


@kernel
def describe_for_value(node: Node, out: Int16s) -> None:
    """Needs `describe`."""
    regions, zones = load_sets(plane(node, MY)), load_sets(plane(node, ZONES))
    forks = all_being(junctions(node))
    _store_leads(out + JUNCTION_LEADS, sizes(regions & forks))
    _store_leads(out + (JUNCTION_LEADS + LANES // 2), sizes(zones & forks))

    border = labelled_zero(node.corners)
    lower_right = west_of(north_of(border))
    east, south = node.east & (west_of(border) ^ lower_right), node.south & (north_of(border) ^ lower_right)
    across, down = regions & all_west_of(regions) & all_being(east), regions & all_north_of(regions) & all_being(south)
    store_lanes(out + BORDER_EDGES, at_most(sizes(across) + sizes(down), 31))

    exposed = sizes(zones & halves_being(load_cells(plane(node, THEIR + FAR)), load_cells(plane(node, MY + FAR))))
    store_lanes(out + EXPOSED, at_most(exposed, 8) + (at_most(exposed, 60) >> 2))
