"""Working out the features of single cells.

A cell of a batch is known by its spot, which is its index in `corners`, with the boards laid end to end.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.features import OFFSETS
from colosseum_survival.networks.regions import (
    CLAIM,
    CORE,
    FAR,
    MY,
    NEAR,
    PAST_REACH,
    PAST_TERRITORY,
    REACH,
    ROOM,
    TERRITORY,
    THEIR,
    ZONE_PAST_FAR,
    ZONE_PAST_MIDDLE,
    ZONE_PAST_NEAR,
    ZONE_PAST_PAWN,
    ZONE_PAST_REACH,
)
from colosseum_survival.portable.bitboards import by_side, east_of, members

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.batch import Batch
    from colosseum_survival.portable.regions import Survey

# The policy sees these regions in the nine cells around a cell,
SEEN_AROUND = [(region, THEIR) for region in (TERRITORY, CORE, CLAIM, ZONE_PAST_REACH, ZONE_PAST_NEAR)]
# and whether the cell is in each of these.
SEEN_INSIDE = [(REACH, THEIR), (PAST_REACH, THEIR), (PAST_TERRITORY, THEIR), (PAST_TERRITORY, MY), (TERRITORY, MY)]
SEEN_INSIDE += [(NEAR, THEIR), (ROOM, THEIR), (ROOM, MY), (FAR, THEIR), (ZONE_PAST_PAWN, THEIR), (ZONE_PAST_FAR, MY)]
SEEN_INSIDE += [(region, MY) for region in (ZONE_PAST_MIDDLE, ZONE_PAST_REACH, ZONE_PAST_NEAR, ZONE_PAST_PAWN, CORE)]
SEEN = [*SEEN_AROUND, *SEEN_INSIDE, (REACH, MY)]

# Each bit of how a cell's corners are joined says whether two labels are equal. The fifth label is the border's.
JOINS = np.array([(0, 4), (0, 1), (1, 4), (2, 4), (2, 3), (3, 4), (0, 3), (1, 2), (0, 2), (1, 3)]).T
BITS = (1 << np.arange(16, dtype=np.uint16))[:, None]
THREE_BITS = np.uint64(0x0007_0007_0007_0007)  # of each of four rows
GROUP = 8  # of a reach's cells, which are pooled side by side


def spots_in(sets: Array) -> Array:
    return members(np.concatenate([sets, np.zeros_like(sets[:1])]).T)


def patches(planes: list[Array], spots: Array) -> Array:
    """For each of up to four planes, the nine bits around each spot. One 64-bit word holds a row of each."""
    size, boards = planes[0].shape
    lanes = np.zeros((1 + boards * (size + 1), 4), np.uint16)
    for lane, plane in zip(lanes[1:].reshape(boards, size + 1, 4).T, planes):
        lane[:size] = east_of(plane)
    words, rows, columns = lanes.view(np.uint64).ravel(), spots >> 4, (spots & 15).view(np.uint64)
    above, level, below = (words[step:].take(rows) >> columns & THREE_BITS for step in range(3))
    nine = above + (level << np.uint64(3)) + (below << np.uint64(6))
    return nine.view(np.int16).reshape(-1, 4).T[: len(planes)].copy()


def left_columns(patch: Array) -> Array:
    """The six bits of the first two."""
    return patch & 3 | patch >> 1 & 12 | patch >> 2 & 48


def describe_walls(east: Array, south: Array, corners: Array, spots: Array) -> list[Array]:
    """The walls around each spot and how its corners are joined, from the patches of the open edges."""
    walls, labels = south & 63 | left_columns(east) * 64, np.zeros((5, len(spots)), np.uint8)
    labels[:4] = [corners.ravel()[corner:].take(spots) for corner in (0, 1, 16, 17)]
    joins = np.add.reduce((labels[JOINS[0]] == labels[JOINS[1]]) * BITS[:10], 0, np.uint16)
    return [walls, joins.view(np.int16) & (walls | 0b0011101101)]


def offsets(cells: Array, origins: Array) -> Array:
    return cells + 7 * (cells >> 4) - (origins + 7 * (origins >> 4)) + OFFSETS // 2


def describe_pawns(survey: Survey) -> list[Array]:
    """Where the foe is from me, its territory around me, and then its place and mine."""
    batch = survey.batch
    me, foe = batch.pawns
    spots = (batch.pawns + batch.corners.shape[1] * np.arange(len(me))).ravel()
    east, south, territory = patches([batch.east, batch.south, survey.regions[TERRITORY, THEIR]], spots)
    places = [*describe_walls(east, south, batch.corners, spots), 192 * (batch.size - 4) + batch.pawns.ravel()]
    mine, theirs = np.array(places).reshape(3, 2, -1).swapaxes(0, 1)
    return [offsets(foe, me), territory[: len(me)], *theirs, *mine]


def describe_reaches(survey: Survey, pawn: int) -> tuple[Array, Array]:
    """The features of `REACHED`, for groups of cells in one pawn's reach, and how many groups each board has.

    The shape is (feature, `GROUP`, groups). A board's last cell is repeated to fill its last group.
    """
    batch, cells = survey.batch, survey.cells[REACH, pawn]
    groups, ends = (cells + (GROUP - 1)) // GROUP, cells.cumsum()
    firsts = GROUP * np.arange(groups.sum()) + (ends - cells - GROUP * (groups.cumsum() - groups)).repeat(groups)
    picks = np.minimum(firsts + np.arange(GROUP)[:, None], (ends - 1).repeat(groups))
    spots = spots_in(survey.regions[REACH, pawn]).take(picks.ravel())
    zones = survey.regions[ZONE_PAST_REACH : ZONE_PAST_NEAR + 1, THEIR - pawn]
    east, south, *around = patches([batch.east, batch.south, *zones], spots)
    return np.array([*describe_walls(east, south, batch.corners, spots), *around]).reshape(4, GROUP, -1), groups


def describe_cells(batch: Batch, planes: Array) -> tuple[Array, Array, Array]:
    """Each cell in the movers' reach: its board, its number, and the features of `CELL` and then of `BLOCKS`.

    The planes are the regions of `SEEN`.
    """
    spots, live = spots_in(planes[-1]), planes[SEEN.index((TERRITORY, MY))] | planes[SEEN.index((TERRITORY, THEIR))]
    boards, cells = np.divmod(spots, batch.corners.shape[1])
    north, east, south, west = patches(list(by_side(batch.east & live, batch.south & live)), spots)
    around = [*patches(list(planes[:3]), spots), *patches(list(planes[3:5]), spots)]
    rows = planes[len(SEEN_AROUND) : -1].reshape(len(SEEN_INSIDE), -1).take((cells >> 4) * planes.shape[2] + boards, 1)
    inside = np.add.reduce((rows & BITS.take(cells & 15) != 0) * BITS, 0, np.uint16)
    features = [*describe_walls(east, south, batch.corners, spots), 192 * (batch.size - 4) + cells]
    features += [offsets(cells, batch.pawns[THEIR].take(boards)), offsets(cells, batch.pawns[MY].take(boards))]
    features += [*around[:3], inside & 255, *around[3:], inside >> 8]
    level = left_columns(np.array([north, north >> 1, south, south >> 1]))
    upright = np.array([west, east, west >> 3, east >> 3]) & 63
    return boards, cells, np.concatenate([features, level + 64 * upright])
