"""Finding the regions, and what they show of the end of the game.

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
from colosseum_survival.portable.batch import with_walls
from colosseum_survival.portable.bitboards import (
    EVERYWHERE,
    Steps,
    by_side,
    count,
    members,
    north_of,
    only,
    west_of,
    zones_of,
)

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
    seeds = np.array([pawns, reach, pawns, regions[CORE], regions[CORE], regions[TERRITORY] | far])
    regions[ZONE_PAST_FAR:] = Steps(east, south, ~kept_out).flood(seeds)
    return regions


class Survey:
    """The `regions` of a batch, with their numbers of `cells`. Its `batch` has forgotten where neither pawn can go.

    `margins` are the mover's lead, where the game `is_over`, and elsewhere its lead after the best move that would end
    the game, or less than 0 if each such move loses.
    """

    def __init__(self, batch: Batch) -> None:
        self.bridges = batch.bridges()
        self.regions = regions = find_regions(batch, self.bridges)
        live = regions[TERRITORY, MY] | regions[TERRITORY, THEIR]
        self.batch, self.cells, self.area = batch.within(live), count(regions), count(live)
        self.is_over = ~(regions[PAST_TERRITORY, MY] & regions[TERRITORY, THEIR]).any(0)

        leads = self.cells[TERRITORY, MY] - self.cells[TERRITORY, THEIR]
        self.margins = np.where(self.is_over, leads, self._best_endings())

    def _best_endings(self) -> Array:
        """The doors are the bridges beside the mover's reach. The best to shut is one that leads into the foe's room.

        None will do if over half of the area is in that room, or in the smaller one that all the bridges leave.
        """
        best, reach = np.full(len(self.area), -1), self.regions[REACH, MY]
        doors = np.array([self.bridges[0] & (reach | west_of(reach)), self.bridges[1] & (reach | north_of(reach))])
        boards = np.flatnonzero((2 * self.cells[ROOM, THEIR] <= self.area) & ~self.is_over & doors.any((0, 1)))
        if not len(boards):
            return best
        edges, doors = np.array([self.batch.east, self.batch.south]).take(boards, 2), doors.take(boards, 2)
        room = zones_of(*edges ^ doors, self.regions[ROOM, THEIR].take(boards, 1))
        outside = reach.take(boards, 1) & ~room * (2 * count(room) <= self.area[boards])
        walls = by_side(doors[0] & (room | west_of(room)), doors[1] & (room | north_of(room))) & outside
        owners, places = np.divmod(members(walls.transpose(2, 0, 1)), 64 * self.batch.size)
        if len(owners):
            sides, cells = np.divmod(places, 16 * self.batch.size)
            zones = zones_of(*with_walls(*edges.take(owners, 2), 4 * cells + sides), room.take(owners, 1))
            np.maximum.at(best, boards[owners], self.area[boards[owners]] - 2 * count(zones))
        return best
