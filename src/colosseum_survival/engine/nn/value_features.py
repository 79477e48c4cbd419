"""Working out the features of a position that only the value network sees."""

from colosseum_survival.engine.board.rules import junctions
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
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.regions import plane
from colosseum_survival.networks.features import BORDER_EDGES, EXPOSED, JUNCTION_LEADS, MOST_LEAD
from colosseum_survival.networks.regions import FAR, MY, THEIR, ZONES


@subroutine
def _describe_pawn(node: Described, pawn: int, east: Cells, south: Cells, out: Int16s) -> tuple[Lanes, Lanes]:
    """Also gives the junctions of its regions and of its zones. The edges are those that would extend the border."""
    regions, zones = load_sets(plane(node, pawn, 0)), load_sets(plane(node, pawn, ZONES))
    across, down = regions & all_west_of(regions) & all_being(east), regions & all_north_of(regions) & all_being(south)
    store_first_half(out + (BORDER_EDGES + ZONES * pawn), at_most(sizes(across) + sizes(down), 31))
    exposed = sizes(zones & all_being(load_cells(plane(node, THEIR - pawn, FAR))))
    store_first_half(out + (EXPOSED + ZONES * pawn), at_most(exposed, 8) + (at_most(exposed, 60) >> 2))
    forks = all_being(junctions(node))
    return sizes(regions & forks), sizes(zones & forks)


@kernel
def describe_for_value(node: Described, out: Int16s) -> None:
    """Needs `describe`."""
    border = labelled_zero(node.corners)
    lower_right = west_of(north_of(border))
    east, south = node.east & (west_of(border) ^ lower_right), node.south & (north_of(border) ^ lower_right)
    my_regions, my_zones = _describe_pawn(node, MY, east, south, out)
    their_regions, their_zones = _describe_pawn(node, THEIR, east, south, out)
    store_first_half(out + JUNCTION_LEADS, clamped(my_regions - their_regions, MOST_LEAD, MOST_LEAD))
    store_first_half(out + (JUNCTION_LEADS + LANES // 2), clamped(my_zones - their_zones, MOST_LEAD, MOST_LEAD))
