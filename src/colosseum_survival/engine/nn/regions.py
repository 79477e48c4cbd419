"""The sixteen regions around each pawn that the networks look at, as cell sets in `Node.planes`."""

from typing import TypeAlias

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.pairs import Pair, first_of, grow_both, pair, second_of, swapped, sweep_both
from colosseum_survival.engine.lowlevel.vectors import Cells, nonempty, only, store_cells
from colosseum_survival.engine.state import Node

NEAR = 0  # within two steps
REACH = 1
PAST_REACH = 2  # and one step more
CORE = 3  # its territory even if the other pawn stood everywhere in its reach at once
TERRITORY = 4  # no nearer to the other pawn
PAST_TERRITORY = 5  # and one step more
CLAIM = 6  # its territory if it stood everywhere in its own reach at once
ROOM = 7  # what no single wall can cut it off from
# A zone is all that a pawn can get to, however far, while it keeps out of a region around the other pawn. So the
# edges that leave a zone are the walls that would shut the pawn in, with none counted that only lead to a dead end.
ZONES = 16
FAR = 16  # the reach of two turns
FAR_ALONE = 17  # less the other's reach
ZONE_PAST_FAR = 18
ZONE_PAST_FAR_ALONE = 19
ZONE_PAST_MIDDLE = 20  # out of the other's reach and two steps more
ZONE_PAST_REACH = 21
ZONE_PAST_NEAR = 22
ZONE_PAST_PAWN = 23
MY, THEIR = 0, 8
EAST, SOUTH = 32, 33  # the open edges
Three: TypeAlias = tuple[Pair, Pair, Pair]


@kernel
def plane(node: Node, index: int) -> Int16s:
    """A cell set's rows. The row before the first can be read too, and is empty."""
    return node.planes + 16 * (index + 1)


@kernel
def _keep(node: Node, region: int, sets: Pair) -> None:
    store_cells(plane(node, MY + region), first_of(sets))
    store_cells(plane(node, THEIR + region), second_of(sets))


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
def _find_zones(node: Node, east: Pair, south: Pair, pawns: Pair, near: Pair, reach: Pair) -> None:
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
def find_regions(node: Node, east_bridges: Cells, south_bridges: Cells) -> None:
    """All the long floods run in one loop, since each alone would leave the processor waiting."""
    store_cells(plane(node, EAST), node.east)
    store_cells(plane(node, SOUTH), node.south)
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
