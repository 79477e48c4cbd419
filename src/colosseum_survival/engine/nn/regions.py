"""The regions of `networks.regions`, as cell sets in `Described.planes`."""

from typing import TypeAlias

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.pairs import Pair, first_of, grow_both, pair, second_of, swapped, sweep_both
from colosseum_survival.engine.lowlevel.vectors import Cells, nonempty, only, store_cells
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.networks.regions import (
    CLAIM,
    CORE,
    FAR,
    FAR_ALONE,
    MY,
    NEAR,
    PAST_REACH,
    PAST_TERRITORY,
    REACH,
    ROOM,
    TERRITORY,
    THEIR,
    ZONE_PAST_FAR,
    ZONE_PAST_FAR_ALONE,
    ZONE_PAST_MIDDLE,
    ZONE_PAST_NEAR,
    ZONE_PAST_PAWN,
    ZONE_PAST_REACH,
)

EDGES = 2  # in place of a pawn, for the planes of the open edges
EAST, SOUTH = 0, 1
Three: TypeAlias = tuple[Pair, Pair, Pair]


@kernel
def plane(node: Described, pawn: int, region: int) -> Int16s:
    """A cell set's rows. The row before the first can be read too, and is empty."""
    return node.planes + 16 * (16 * pawn + region + 1)


@kernel
def _keep(node: Described, region: int, sets: Pair) -> None:
    store_cells(plane(node, MY, region), first_of(sets))
    store_cells(plane(node, THEIR, region), second_of(sets))


@kernel
def _swept(east: Pair, south: Pair, avoided: Three, zones: Three) -> Three:
    return (
        sweep_both(east, south, ~swapped(avoided[0]), zones[0]),
        sweep_both(east, south, ~swapped(avoided[1]), zones[1]),
        sweep_both(east, south, ~swapped(avoided[2]), zones[2]),
    )


@kernel
def _flooded(east: Pair, south: Pair, avoided: Three, zones: Three) -> Three:
    """Each pawn keeps out of the other's `avoided`."""
    while True:
        near = _swept(east, south, avoided, zones)
        zones = _swept(east, south, avoided, near)
        gains = zones[0] & ~near[0] | zones[1] & ~near[1] | zones[2] & ~near[2]
        if not nonempty(first_of(gains) | second_of(gains)):
            return zones


@kernel
def _find_zones(node: Described, east: Pair, south: Pair, pawns: Pair, near: Pair, reach: Pair) -> None:
    """The three smaller zones flood together, and then the three larger ones start from them."""
    free = ~swapped(pawns)
    far = middle = grow_both(east, south, grow_both(east, south, reach) & free) & free
    for _ in range(2, (node.size + 1) >> 1):
        far = grow_both(east, south, far) & free
    alone = far & ~swapped(reach)
    _keep(node, FAR, far)
    _keep(node, FAR_ALONE, alone)
    past_far, past_alone, past_middle = _flooded(east, south, (far, alone, middle), (pawns, reach, pawns))
    _keep(node, ZONE_PAST_FAR, past_far)
    _keep(node, ZONE_PAST_FAR_ALONE, past_alone)
    _keep(node, ZONE_PAST_MIDDLE, past_middle)
    starts = past_middle, past_middle, past_middle | past_alone | far
    past_reach, past_near, past_pawn = _flooded(east, south, (reach, near, pawns), starts)
    _keep(node, ZONE_PAST_REACH, past_reach)
    _keep(node, ZONE_PAST_NEAR, past_near)
    _keep(node, ZONE_PAST_PAWN, past_pawn)


@kernel
def find_regions(node: Described, east_bridges: Cells, south_bridges: Cells) -> None:
    """All the long floods run in one loop, since each alone would leave the processor waiting."""
    store_cells(plane(node, EDGES, EAST), node.east)
    store_cells(plane(node, EDGES, SOUTH), node.south)
    east, south = pair(node.east, node.east), pair(node.south, node.south)
    room_east, room_south = east & ~pair(east_bridges, east_bridges), south & ~pair(south_bridges, south_bridges)
    pawns = pair(only(node.me), only(node.foe))
    free = ~swapped(pawns)
    reach = near = grow_both(east, south, grow_both(east, south, pawns) & free) & free
    _keep(node, NEAR, reach)
    for _ in range(2, (node.size + 1) >> 1):
        reach = grow_both(east, south, reach) & free
    _keep(node, REACH, reach)
    _keep(node, PAST_REACH, grow_both(east, south, reach))
    _find_zones(node, east, south, pawns, near, reach)

    from_pawn = territory = core = room = pawns
    from_reach = claim = reach
    while nonempty(node.live & ~(first_of(from_pawn) | second_of(from_pawn))):
        beyond_other, beyond_others_reach = ~swapped(from_pawn), ~swapped(from_reach)
        from_pawn, from_reach = grow_both(east, south, from_pawn), grow_both(east, south, from_reach)
        territory |= from_pawn & beyond_other
        core |= from_pawn & beyond_others_reach
        claim |= from_reach & beyond_other
        room = grow_both(room_east, room_south, room)
    _keep(node, TERRITORY, territory)
    _keep(node, PAST_TERRITORY, grow_both(east, south, territory))
    _keep(node, CORE, core)
    _keep(node, CLAIM, claim)

    grown = grow_both(room_east, room_south, room)
    if nonempty(first_of(grown) & second_of(grown)):  # no shortest path leaves a room, so the two floods fill it
        grown |= swapped(grown)
    else:
        while nonempty(first_of(grown & ~room) | second_of(grown & ~room)):
            room, grown = grown, grow_both(room_east, room_south, grown)
    _keep(node, ROOM, grown)
