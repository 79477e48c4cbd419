"""Working out the features of whole positions."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.features import MOST_LEAD
from colosseum_survival.networks.regions import FAR, MY, REACH, TERRITORY, THEIR, ZONES
from colosseum_survival.portable.bitboards import count, east_of, north_of, south_of, west_of
from colosseum_survival.portable.cells import describe_pawns

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.regions import Survey


def clamped(numbers: Array, below: int, above: int) -> Array:
    """Kept from `-below` to `above`, and counted from `-below`."""
    return np.minimum(np.maximum(numbers, -below), above) + below


def by_pawn(features: list[Array]) -> Array:
    """From features of shape (region, pawn, boards), a row for each of my regions and then for each of the foe's."""
    return np.array(features).swapaxes(1, 2).reshape(-1, features[0].shape[-1])


def describe_positions(survey: Survey) -> tuple[Array, Array]:
    """The features of `POSITION` and those of `VALUE_ONLY`, with a row for each feature."""
    east, south, regions, cells, area = survey.batch.east, survey.batch.south, survey.regions, survey.cells, survey.area
    share, inner, zones = (8191 + area) // area, regions[:ZONES], regions[ZONES:]

    # The open edges that leave each region, and those within it.
    across, down = (regions ^ west_of(regions)) & east, (regions ^ north_of(regions)) & south
    east_within, south_within = inner & east & ~across[:ZONES], inner & south & ~down[:ZONES]
    frontier, rim = count(across, down), across | east_of(across) | down | south_of(down)
    west, north = east_of(east), south_of(south)
    junctions = count(regions & (east & west & (south | north) | south & north & (east | west)))

    shares, few, guarded = cells * share >> 8, np.minimum(frontier, 5), count(rim[ZONES:] & zones & regions[REACH])
    by_region = [
        shares[ZONES:] * 6 + few[ZONES:],
        (np.sign(2 * cells[ZONES:] - area) + 1) * 64 + np.minimum(frontier[ZONES:], 7) * 8 + np.minimum(guarded, 7),
        shares[:ZONES],
        clamped(count(east_within, south_within) - cells[:ZONES], 3, 60),
        np.minimum(junctions[:ZONES], 63),
        np.minimum(frontier[:ZONES], 11) * 12 + describe_gaps(survey, across[:ZONES], down[:ZONES]),
        sum(np.minimum(count(rim[:ZONES] & regions[REACH, pawn]), 7) * by for pawn, by in ((MY, 8), (THEIR, 1))),
    ]
    leads = cells[:ZONES, MY] - cells[:ZONES, THEIR]
    lead = (area + leads[TERRITORY]) * share >> 8
    coarse_lead = 36 * clamped((lead >> 1) - 16, 8, 8) + 6 * few[TERRITORY, MY] + few[TERRITORY, THEIR]
    whole = [np.minimum(lead, 64), coarse_lead, area, count(east, south) - area + 1, *describe_pawns(survey)]
    position = np.concatenate([by_pawn(by_region), clamped(leads, 32, 32), whole], dtype=np.int16)

    east_extends, south_extends = survey.batch.border_edges()
    extensions = np.minimum(count(east_within & east_extends, south_within & south_extends), 31)
    exposed = count(zones & regions[FAR, ::-1])
    by_region = [extensions, np.minimum(exposed, 8) + (np.minimum(exposed, 60) >> 2)]
    junction_leads = clamped(junctions[:, MY] - junctions[:, THEIR], MOST_LEAD, MOST_LEAD)
    return position, np.concatenate([junction_leads, by_pawn(by_region)])


def describe_gaps(survey: Survey, across: Array, down: Array) -> Array:
    """How many of each frontier's edges have a wall at both ends, and how many are bridges."""
    east, south = survey.batch.east, survey.batch.south
    bare = east & north_of(east) & south & west_of(south)  # the cells whose lower right corner no wall touches
    gaps = count(across & ~(bare | south_of(bare)), down & ~(bare | east_of(bare)))
    return np.minimum(gaps, 3) * 3 + np.minimum(count(across & survey.bridges[0], down & survey.bridges[1]), 2)
