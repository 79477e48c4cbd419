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
from colosseum_survival.portable.bitboards import EVERYWHERE, Steps, count, only, zones_of

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.batch import Batch


def find_territories(batch: Batch, pawns: Array, reach: Array) -> Array:
    """Floods race from both pawns and from both reaches. Gives territory, core and claim, which come of three races."""
    floods, before = np.array([pawns, reach]), b""
    steps = Steps(batch.east, batch.south, np.full_like(floods, EVERYWHERE))
    territory, core, claim = found = np.array([pawns, pawns, reach])
    while before != (before := (floods[0, MY] | floods[0, THEIR]).tobytes()):
        beyond_other, beyond_others_reach = ~floods[:, ::-1]
        from_pawn, from_reach = floods = steps.grow(floods)
        territory |= from_pawn & beyond_other
        core |= from_pawn & beyond_others_reach
        claim |= from_reach & beyond_other
    return found


def find_regions(batch: Batch, bridges: tuple[Array, Array]) -> Array:
    east, south, pawns = batch.east, batch.south, only(batch.pawns, batch.size)
    regions, steps = np.empty((16, *pawns.shape), np.uint16), (batch.size + 1) // 2
    walk = Steps(east, south, ~pawns[::-1])
    regions[NEAR] = near = walk.grow(pawns, 2)
    regions[REACH] = reach = walk.grow(near, steps - 2)
    middle = walk.grow(reach, 2)
    regions[FAR] = far = walk.grow(middle, steps - 2)
    regions[FAR_ALONE] = alone = far & ~reach[::-1]
    regions[[TERRITORY, CORE, CLAIM]] = find_territories(batch, pawns, reach)

    inner = regions[[REACH, TERRITORY]]
    regions[[PAST_REACH, PAST_TERRITORY]] = Steps(east, south, np.full_like(inner, EVERYWHERE)).grow(inner)
    regions[ROOM] = zones_of(east ^ bridges[0], south ^ bridges[1], pawns)
    kept_out = np.array([far, alone, middle, reach, near, pawns])[:, ::-1]
    # A pawn gets to its core without entering the other's reach, and to its territory without passing the other.
    seeds = np.array([pawns, reach, pawns, regions[CORE], regions[CORE], regions[TERRITORY] | far])
    regions[ZONE_PAST_FAR:] = Steps(east, south, ~kept_out).flood(seeds)
    return regions


class Survey:
    """The `regions` of a batch, with their numbers of `cells`. Its `batch` has forgotten where no pawn can go."""

    def __init__(self, batch: Batch) -> None:
        self.bridges = batch.bridges()
        self.regions = regions = find_regions(batch, self.bridges)
        live = regions[TERRITORY, MY] | regions[TERRITORY, THEIR]
        self.batch, self.cells, self.area = batch.within(live), count(regions), count(live)
