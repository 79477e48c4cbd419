"""The eight regions around each pawn that the networks look at, as cell sets in `Node.planes`."""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.pairs import Pair, first_of, grow_both, pair, second_of, swapped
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
MY, THEIR = 0, 8
EAST, SOUTH = 16, 17  # the open edges


@kernel
def plane(node: Node, index: int) -> Int16s:
    """A cell set's rows. The row before the first can be read too, and is empty."""
    return node.planes + 16 * (index + 1)


@kernel
def _keep(node: Node, region: int, sets: Pair) -> None:
    store_cells(plane(node, MY + region), first_of(sets))
    store_cells(plane(node, THEIR + region), second_of(sets))


@kernel
def find_regions(node: Node, east_bridges: Cells, south_bridges: Cells) -> None:
    """All the long floods run in one loop, since each alone would leave the processor waiting."""
    store_cells(plane(node, EAST), node.east)
    store_cells(plane(node, SOUTH), node.south)
    east, south = pair(node.east, node.east), pair(node.south, node.south)
    room_east, room_south = east & ~pair(east_bridges, east_bridges), south & ~pair(south_bridges, south_bridges)
    pawns = pair(only(node.me), only(node.foe))
    free = ~swapped(pawns)
    reach = grow_both(east, south, grow_both(east, south, pawns) & free) & free
    _keep(node, NEAR, reach)
    for _ in range(2, (node.size + 1) >> 1):
        reach = grow_both(east, south, reach) & free
    _keep(node, REACH, reach)
    _keep(node, PAST_REACH, grow_both(east, south, reach))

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
