"""Finding the regions.

`find_regions` gives them as sets of shape (region, pawn, rows, boards), with the mover's pawn first.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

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
)
from colosseum_survival.portable.bitboards import EVERYWHERE, Steps, only

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.boards import Boards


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
