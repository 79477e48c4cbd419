"""The sixteen regions around each pawn that the networks look at.

`find_regions` gives them as sets of shape (region, pawn, rows, boards), with the mover's pawn first.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.agents.portable.bitboards import EVERYWHERE, Steps, only

if TYPE_CHECKING:
    from colosseum_survival.agents.portable.arrays import Array
    from colosseum_survival.agents.portable.boards import Boards

MY, THEIR = 0, 1
NEAR = 0  # within two steps
REACH = 1
PAST_REACH = 2  # and one step more
CORE = 3  # its territory even if the other pawn stood everywhere in its reach at once
TERRITORY = 4  # no nearer to the other pawn
PAST_TERRITORY = 5  # and one step more
CLAIM = 6  # its territory if it stood everywhere in its own reach at once
ROOM = 7  # what no single wall can cut it off from
# A zone is all that a pawn can get to, however far, while it keeps out of a region around the other pawn.
FAR = ZONES = 8  # the reach of two turns
FAR_ALONE = 9  # less the other's reach
ZONE_PAST_FAR = 10
ZONE_PAST_FAR_ALONE = 11
ZONE_PAST_MIDDLE = 12  # out of the other's reach and two steps more
ZONE_PAST_REACH = 13
ZONE_PAST_NEAR = 14
ZONE_PAST_PAWN = 15


def find_territories(boards: Boards, pawns: Array, reach: Array) -> Array:
    """Floods race from both pawns and from both reaches. Gives territory, core and claim, which come of three races."""
    floods, before = np.array([pawns, reach]), b""
    steps = Steps(boards.east, boards.south, np.full_like(floods, EVERYWHERE))
    territory, core, claim = found = np.array([pawns, pawns, reach])
    while before != (before := (floods[0, MY] | floods[0, THEIR]).tobytes()):
        beyond_other, beyond_others_reach = ~floods[:, ::-1]
        from_pawn, from_reach = floods = steps.grow(floods)
        territory |= from_pawn & beyond_other
        core |= from_pawn & beyond_others_reach
        claim |= from_reach & beyond_other
    return found


def find_regions(boards: Boards, bridges: tuple[Array, Array]) -> Array:
    east, south, pawns = boards.east, boards.south, only(boards.pawns, boards.size)
    regions, steps = np.empty((16, *pawns.shape), np.uint16), (boards.size + 1) // 2
    walk = Steps(east, south, ~pawns[::-1])
    regions[NEAR] = near = walk.grow(pawns, 2)
    regions[REACH] = reach = walk.grow(near, steps - 2)
    middle = walk.grow(reach, 2)
    regions[FAR] = far = walk.grow(middle, steps - 2)
    regions[FAR_ALONE] = alone = far & ~reach[::-1]
    regions[[TERRITORY, CORE, CLAIM]] = find_territories(boards, pawns, reach)

    inner = regions[[REACH, TERRITORY]]
    regions[[PAST_REACH, PAST_TERRITORY]] = Steps(east, south, np.full_like(inner, EVERYWHERE)).grow(inner)
    regions[ROOM] = Steps(east ^ bridges[0], south ^ bridges[1], np.full_like(pawns, EVERYWHERE)).flood(pawns)
    kept_out = np.array([far, alone, middle, reach, near, pawns])[:, ::-1]
    regions[ZONE_PAST_FAR:] = Steps(east, south, ~kept_out).flood(np.array([pawns, reach, pawns, pawns, pawns, reach]))
    return regions
