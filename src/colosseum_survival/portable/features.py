"""Working out the features."""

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
    ZONES,
)
from colosseum_survival.portable.bitboards import by_side, count, east_of, members, north_of, south_of, west_of
from colosseum_survival.portable.regions import find_regions

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.boards import Boards

# The policy sees these regions in the nine cells around a cell,
SEEN_AROUND = [(region, THEIR) for region in (TERRITORY, CORE, CLAIM, ZONE_PAST_REACH, ZONE_PAST_NEAR)]
# and whether the cell is in each of these.
SEEN_INSIDE = [(REACH, THEIR), (PAST_REACH, THEIR), (PAST_TERRITORY, THEIR), (PAST_TERRITORY, MY), (TERRITORY, MY)]
SEEN_INSIDE += [(NEAR, THEIR), (ROOM, THEIR), (ROOM, MY), (FAR, THEIR), (ZONE_PAST_PAWN, THEIR), (ZONE_PAST_FAR, MY)]
SEEN_INSIDE += [(region, MY) for region in (ZONE_PAST_MIDDLE, ZONE_PAST_REACH, ZONE_PAST_NEAR, ZONE_PAST_PAWN, CORE)]
SEEN = tuple(np.array([*SEEN_AROUND, *SEEN_INSIDE, (REACH, MY)]).T)
PLANES = 2 + len(SEEN[0])  # with the open edges in front

# Each bit of how a cell's corners are joined says whether two labels are equal. The fifth label is the border's.
JOINS = np.array([(0, 4), (0, 1), (1, 4), (2, 4), (2, 3), (3, 4), (0, 3), (1, 2), (0, 2), (1, 3)]).T
BITS = (1 << np.arange(16, dtype=np.uint16))[:, None]


def patches(planes: Array, boards: Array, cells: Array) -> Array:
    """For each plane, the three rows of three bits around each of these cells."""
    padded = np.zeros((len(planes), planes.shape[1] + 2, planes.shape[2]), np.uint16)
    padded[:, 1:-1] = east_of(planes)
    rows = ((cells >> 4) + np.arange(3)[:, None]) * planes.shape[2] + boards
    return padded.reshape(len(planes), -1).take(rows, 1) >> (cells & 15).astype(np.uint16) & 7


def nine_bits(rows: Array) -> Array:
    return rows[..., 0, :] + 8 * rows[..., 1, :] + 64 * rows[..., 2, :]


def describe_places(east: Array, south: Array, corners: Array, boards: Array, cells: Array) -> list[Array]:
    """The features of `PLACE`, from the patches of the open edges."""
    east = east & 3
    walls = south[0] + 8 * south[1] + 64 * east[0] + 256 * east[1] + 1024 * east[2]
    labels = np.zeros((5, len(cells)), np.uint8)
    labels[:4] = corners.take(boards * corners.shape[1] + cells + np.array([[0], [1], [16], [17]]))
    joins = np.add.reduce((labels[JOINS[0]] == labels[JOINS[1]]) * BITS[:10], 0, np.uint16)
    return [walls, joins & (walls | 0b0011101101), 192 * (corners.shape[1] // 16 - 5) + cells]


def offsets(cells: Array, origins: Array) -> Array:
    return cells + 7 * (cells >> 4) - (origins + 7 * (origins >> 4)) + OFFSETS // 2


def clamped(numbers: Array, below: int, above: int) -> Array:
    """Kept from `-below` to `above`, and counted from `-below`."""
    return np.minimum(np.maximum(numbers, -below), above) + below


class Description:
    """The `features` of some positions, with a row for each feature, and what else the search needs of them.

    `planes` are the sets that `describe_cells` takes. `margins` are the mover's lead, where the game `is_over`, and
    elsewhere its lead after the best move that would end the game, or less than 0 if each such move loses.
    """

    def __init__(self, boards: Boards) -> None:
        bridges = boards.bridges()
        regions = find_regions(boards, bridges)
        self.is_over = ~(regions[PAST_TERRITORY, MY] & regions[TERRITORY, THEIR]).any(0)
        live = regions[TERRITORY, MY] | regions[TERRITORY, THEIR]
        east, south = boards.east & live, boards.south & live
        self.planes = np.concatenate([[east, south], regions[SEEN]])

        area, east_edges, south_edges = count(np.array([live, east, south]))
        cells, share = count(regions), (8191 + area) // area
        across, down = (regions ^ west_of(regions)) & east, (regions ^ north_of(regions)) & south
        frontier = count(across) + count(down)  # the open edges that leave a region
        rim = across | east_of(across) | down | south_of(down)
        guarded = count(rim[ZONES:] & regions[ZONES:] & regions[REACH])
        shares, few = cells * share >> 8, np.minimum(frontier, 5)
        by_region = [
            shares[ZONES:] * 6 + few[ZONES:],
            (np.sign(2 * cells[ZONES:] - area) + 1) * 64 + np.minimum(frontier[ZONES:], 7) * 8 + np.minimum(guarded, 7),
            shares[:ZONES],
            *describe_insides(east, south, regions[:ZONES], cells[:ZONES]),
            np.minimum(frontier[:ZONES], 11) * 12 + describe_gaps(east, south, bridges, across[:ZONES], down[:ZONES]),
            sum(np.minimum(count(rim[:ZONES] & regions[REACH, pawn]), 7) * by for pawn, by in ((MY, 8), (THEIR, 1))),
        ]
        leads = cells[:ZONES, MY] - cells[:ZONES, THEIR]
        lead = (area + leads[TERRITORY]) * share >> 8
        coarse_lead = 36 * clamped((lead >> 1) - 16, 8, 8) + 6 * few[TERRITORY, MY] + few[TERRITORY, THEIR]
        whole = [np.minimum(lead, 64), coarse_lead, area, east_edges + south_edges - area + 1]
        self.features = np.concatenate(
            [
                np.array(by_region).swapaxes(1, 2).reshape(-1, len(area)),
                clamped(leads, 32, 32),
                whole + describe_pawns(boards, self.planes),
            ],
            dtype=np.int16,
        )

        # No wall wins or ties while more than half of the area is in the foe's room.
        may_end = (2 * cells[ROOM, THEIR] <= area) & ~self.is_over
        margins = boards.best_margins(by_side(*bridges) & (regions[REACH, MY] * may_end), area)
        self.margins = np.where(self.is_over, leads[TERRITORY], margins)


def describe_insides(east: Array, south: Array, regions: Array, cells: Array) -> list[Array]:
    """The walls that fit inside each region without splitting it, and its cells with three or four open sides."""
    west, north = east_of(east), south_of(south)
    junctions = east & west & (south | north) | south & north & (east | west)
    edges = count(regions & west_of(regions) & east) + count(regions & north_of(regions) & south)
    return [clamped(edges - cells, 3, 60), np.minimum(count(regions & junctions), 63)]


def describe_gaps(east: Array, south: Array, bridges: tuple[Array, Array], across: Array, down: Array) -> Array:
    """How many of each frontier's edges have a wall at both ends, and how many are bridges."""
    bare = east & north_of(east) & south & west_of(south)  # the cells whose lower right corner no wall touches
    gaps = count(across & ~(bare | south_of(bare))) + count(down & ~(bare | east_of(bare)))
    return np.minimum(gaps, 3) * 3 + np.minimum(count(across & bridges[0]) + count(down & bridges[1]), 2)


def describe_pawns(boards: Boards, planes: Array) -> list[Array]:
    """Where the foe is from me, its territory around me, and then its place and mine."""
    me, foe = boards.pawns
    owners, cells = np.arange(2 * len(me)) % len(me), boards.pawns.ravel()
    east, south, territory = patches(planes[:3], owners, cells)
    places = np.array(describe_places(east, south, boards.corners, owners, cells))
    return [offsets(foe, me), nine_bits(territory)[: len(me)], *places[:, len(me) :], *places[:, : len(me)]]


def describe_cells(planes: Array, corners: Array, pawns: Array) -> tuple[Array, Array, Array]:
    """Each cell in the movers' reach: its board, its number, and its features."""
    boards, cells = np.divmod(members(planes[-1].T), 16 * planes.shape[1])
    rows = patches(planes[: 2 + len(SEEN_AROUND)], boards, cells)
    around, sets = nine_bits(rows[2:]), planes[2 + len(SEEN_AROUND) : -1].reshape(len(SEEN_INSIDE), -1)
    bits = sets.take((cells >> 4) * planes.shape[2] + boards, 1) >> (cells & 15).astype(np.uint16) & 1
    inside = np.add.reduce(bits * BITS, 0, np.uint16)
    features = describe_places(rows[0], rows[1], corners, boards, cells)
    features += [offsets(cells, pawns[THEIR][boards]), offsets(cells, pawns[MY][boards])]
    return boards, cells, np.array([*features, *around[:3], inside & 255, *around[3:], inside >> 8])
