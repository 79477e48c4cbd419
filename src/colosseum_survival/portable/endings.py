"""What the rules alone say of a position: whether the game is over, or the mover can end it well.

Under a threat most moves lose to the reply. They are found here, and so never cost the time of a network.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.portable.batch import with_walls
from colosseum_survival.portable.bitboards import Steps, by_side, count, members, north_of, only, west_of, zones_of

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.batch import Batch


def find_endings(batch: Batch) -> tuple[Array, Array]:
    """Whether each game is over, and the mover's margin.

    That is its lead if the game is over, and else its lead after the best move that would end the game, or less than 0
    if each such move loses. The doors are the bridges beside its reach, and the best to shut leads into the foe's room.
    """
    edges, pawns = np.array([batch.east, batch.south]), only(batch.pawns, batch.size)
    reach = Steps(batch.east, batch.south, ~pawns[1]).grow(pawns[0], (batch.size + 1) // 2)
    east, south = batch.bridges()
    doors = np.array([east & (reach | west_of(reach)), south & (reach | north_of(reach))])
    east, south = np.stack([edges, edges ^ doors], 1)
    live, room = zones = zones_of(east, south, pawns)  # all that the mover can get to, and the foe's room
    (area, in_room), is_over = count(zones), ~(live & pawns[1]).any(0)

    margins, outside = np.where(is_over, area - in_room, -1), reach & ~room * (2 * in_room <= area)
    walls = by_side(doors[0] & (room | west_of(room)), doors[1] & (room | north_of(room))) & outside
    boards, places = np.divmod(members(walls.transpose(2, 0, 1)), 64 * batch.size)
    if len(boards):
        sides, cells = np.divmod(places, 16 * batch.size)
        east, south = with_walls(batch.east.take(boards, 1), batch.south.take(boards, 1), 4 * cells + sides)
        shut_in = zones_of(east, south, room.take(boards, 1))
        np.maximum.at(margins, boards, area[boards] - 2 * count(shut_in))
    return is_over, margins
