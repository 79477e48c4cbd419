"""Working out the features that `networks.features` lists."""

from colosseum_survival.engine.board.rules import beside, bridges, first, junctions, last
from colosseum_survival.engine.lowlevel.jit import entry, kernel, subroutine
from colosseum_survival.engine.lowlevel.lanes import (
    LANES,
    Lanes,
    all_being,
    all_east_of,
    all_north_of,
    all_south_of,
    all_west_of,
    at_most,
    bits_from_column,
    clamped,
    counting,
    if_zero,
    lane,
    load_sets,
    sizes,
    store_first_half,
    store_lanes,
    widen,
)
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.vectors import (
    Cells,
    count,
    east_of,
    load_cells,
    nonempty,
    north_of,
    south_of,
    west_of,
)
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.regions import EAST, EDGES, SOUTH, find_regions, plane
from colosseum_survival.networks.features import (
    AREA,
    AROUND,
    AROUND_ZONES,
    FACING,
    FOE,
    FOE_OFFSET,
    FROM_FOE,
    FROM_ME,
    FRONTIER,
    GUARDS,
    HERE,
    INSIDE,
    INSIDE_ZONES,
    JUNCTIONS,
    LEAD,
    LEADS,
    LOOPS,
    ME,
    OFFSETS,
    POOLED,
    SHARE,
    ZONE_FRONTIER,
    ZONE_SHARE,
)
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

CELLS = 12 * LANES
PAWN_FEATURES = CELLS * len(POOLED)


@kernel
def _patch(rows: Int16s, height: int, width: int) -> Lanes:
    """For each cell of a row, a block of bits whose first is above it and to its left."""
    bits = bits_from_column(rows + -1, width, 1) | bits_from_column(rows, width, 1) << width
    return bits | bits_from_column(rows + 1, width, 1) << 2 * width if height == 3 else bits


@kernel
def _walls(node: Described, row: int) -> Lanes:
    return _patch(plane(node, EDGES, EAST) + row, 3, 2) << 6 | _patch(plane(node, EDGES, SOUTH) + row, 2, 3)


@kernel
def _joins(node: Described, row: int, walls: Lanes) -> Lanes:
    """Which of a cell's sides are bridges, which diagonals have joined ends, and which corners join the border."""
    labels = node.corners + 16 * row
    a, b, c, d = widen(labels), widen(labels + 1), widen(labels + 16), widen(labels + 17)
    sides = if_zero(a - b, 2) | if_zero(c - d, 16) | if_zero(a - c, 256) | if_zero(b - d, 512)
    border = if_zero(a, 1) | if_zero(b, 4) | if_zero(c, 8) | if_zero(d, 32)
    return sides & walls | border | if_zero(a - d, 64) | if_zero(b - c, 128)


@kernel
def _offset(cell: int, origin: int) -> int:
    return cell + 7 * (cell >> 4) - (origin + 7 * (origin >> 4)) + OFFSETS // 2


@kernel
def orientation_of(position: Int16s) -> int:
    """`symmetry.orientation`, from the features that `describe` gave."""
    rows, cols = position[FOE_OFFSET] // 23 - 11, position[FOE_OFFSET] % 23 - 11
    return (rows < 0) + 2 * (cols < 0) + 4 * (abs(rows) > abs(cols))


@kernel
def _describe_pawn(node: Described, cell: int, out: Int16s) -> None:
    walls = _walls(node, cell >> 4)
    out[0], out[1] = lane(walls, cell & 15), lane(_joins(node, cell >> 4, walls), cell & 15)
    out[2] = 192 * (node.size - 4) + cell


@subroutine
def _describe_regions(
    node: Described, pawn: int, share: int, east_bridges: Cells, south_bridges: Cells
) -> tuple[Lanes, Lanes]:
    """Also gives each region's cells, and the edges of its frontier."""
    out, east, south, regions = node.features + ZONES * pawn, node.east, node.south, load_sets(plane(node, pawn, 0))
    cells = sizes(regions)
    store_first_half(out + SHARE, cells * share >> 8)
    store_first_half(out + JUNCTIONS, at_most(sizes(regions & all_being(junctions(node))), 63))
    across, down = all_west_of(regions), all_north_of(regions)
    edges = sizes(regions & across & all_being(east)) + sizes(regions & down & all_being(south))
    store_first_half(out + LOOPS, clamped(edges - cells, 3, 60))

    across, down = (regions ^ across) & all_being(east), (regions ^ down) & all_being(south)
    bare = east & north_of(east) & south & west_of(south)  # the cells whose lower right corner no wall touches
    gaps = sizes(across & all_being(~(bare | south_of(bare)))) + sizes(down & all_being(~(bare | east_of(bare))))
    doors = sizes(across & all_being(east_bridges)) + sizes(down & all_being(south_bridges))
    frontier = sizes(across) + sizes(down)
    store_first_half(out + FRONTIER, at_most(frontier, 11) * 12 + at_most(gaps, 3) * 3 + at_most(doors, 2))
    rim = across | all_east_of(across) | down | all_south_of(down)
    mine, theirs = sizes(rim & all_being(node.reach)), sizes(rim & all_being(load_cells(plane(node, THEIR, REACH))))
    store_first_half(out + GUARDS, at_most(mine, 7) * 8 + at_most(theirs, 7))
    return cells, frontier


@subroutine
def _describe_zones(node: Described, pawn: int, share: int) -> None:
    out, zones = node.features + ZONES * pawn, load_sets(plane(node, pawn, ZONES))
    cells = sizes(zones)
    across = (zones ^ all_west_of(zones)) & all_being(node.east)
    down = (zones ^ all_north_of(zones)) & all_being(node.south)
    frontier = sizes(across) + sizes(down)
    store_first_half(out + ZONE_SHARE, (cells * share >> 8) * 6 + at_most(frontier, 5))
    rim = (across | all_east_of(across) | down | all_south_of(down)) & zones
    guarded = sizes(rim & all_being(load_cells(plane(node, pawn, REACH))))
    side = clamped(cells * 2 - node.area, 1, 1)
    store_first_half(out + ZONE_FRONTIER, side * 64 + at_most(frontier, 7) * 8 + at_most(guarded, 7))


@kernel
def _describe_counts(node: Described, east_bridges: Cells, south_bridges: Cells) -> None:
    out, share = node.features, (8192 + node.area - 1) // node.area
    mine, my_frontier = _describe_regions(node, MY, share, east_bridges, south_bridges)
    theirs, their_frontier = _describe_regions(node, THEIR, share, east_bridges, south_bridges)
    _describe_zones(node, MY, share)
    _describe_zones(node, THEIR, share)
    store_first_half(out + LEADS, clamped(mine - theirs, 32, 32))
    lead = (node.area + lane(mine, TERRITORY) - lane(theirs, TERRITORY)) * share >> 8
    frontiers = 6 * min(lane(my_frontier, TERRITORY), 5) + min(lane(their_frontier, TERRITORY), 5)
    out[LEAD], out[LEAD + 1] = min(lead, 64), 36 * (max(8, min(lead >> 1, 24)) - 8) + frontiers
    door_at_hand = nonempty(node.reach & beside(east_bridges, south_bridges))
    node.quiet = not door_at_hand or 2 * lane(theirs, ROOM) > node.area


@entry
def describe(node: Described) -> None:
    """Fill `node.features`, `planes` and `quiet`. Needs `find_reach`."""
    out, node.described = node.features, 0
    east_bridges, south_bridges = bridges(node)
    find_regions(node, east_bridges, south_bridges)
    _describe_counts(node, east_bridges, south_bridges)
    _describe_pawn(node, node.foe, out + FOE)
    _describe_pawn(node, node.me, out + ME)
    out[AREA], out[AREA + 1] = node.area, count(node.east) + count(node.south) - node.area + 1
    out[FOE_OFFSET] = _offset(node.foe, node.me)
    out[FACING] = lane(_patch(plane(node, THEIR, TERRITORY) + (node.me >> 4), 3, 3), node.me & 15)


@kernel
def _inside(node: Described, pawn: int, region: int, row: int) -> Lanes:
    return bits_from_column(plane(node, pawn, region) + row, 1, 0)


@kernel
def describe_row(node: Described, row: int, out: Int16s) -> None:
    """Put feature f of the row's cell in column c at `out[LANES * f + c]`. Needs `describe`."""
    walls = _walls(node, row)
    store_lanes(out + LANES * HERE, walls)
    store_lanes(out + LANES * (HERE + 1), _joins(node, row, walls))
    store_lanes(out + LANES * (HERE + 2), counting(192 * (node.size - 4) + 16 * row))
    store_lanes(out + LANES * FROM_FOE, counting(_offset(16 * row, node.foe)))
    store_lanes(out + LANES * FROM_ME, counting(_offset(16 * row, node.me)))
    store_lanes(out + LANES * AROUND, _patch(plane(node, THEIR, TERRITORY) + row, 3, 3))
    store_lanes(out + LANES * (AROUND + 1), _patch(plane(node, THEIR, CORE) + row, 3, 3))
    store_lanes(out + LANES * (AROUND + 2), _patch(plane(node, THEIR, CLAIM) + row, 3, 3))
    inside = _inside(node, THEIR, REACH, row) | _inside(node, THEIR, PAST_REACH, row) << 1
    inside = inside | _inside(node, THEIR, PAST_TERRITORY, row) << 2 | _inside(node, MY, PAST_TERRITORY, row) << 3
    inside = inside | _inside(node, MY, TERRITORY, row) << 4 | _inside(node, THEIR, NEAR, row) << 5
    inside = inside | _inside(node, THEIR, ROOM, row) << 6 | _inside(node, MY, ROOM, row) << 7
    store_lanes(out + LANES * INSIDE, inside)
    store_lanes(out + LANES * AROUND_ZONES, _patch(plane(node, THEIR, ZONE_PAST_REACH) + row, 3, 3))
    store_lanes(out + LANES * (AROUND_ZONES + 1), _patch(plane(node, THEIR, ZONE_PAST_NEAR) + row, 3, 3))
    inside = _inside(node, THEIR, FAR, row) | _inside(node, THEIR, ZONE_PAST_PAWN, row) << 1
    inside = inside | _inside(node, MY, ZONE_PAST_FAR, row) << 2 | _inside(node, MY, ZONE_PAST_MIDDLE, row) << 3
    inside = inside | _inside(node, MY, ZONE_PAST_REACH, row) << 4 | _inside(node, MY, ZONE_PAST_NEAR, row) << 5
    inside = inside | _inside(node, MY, ZONE_PAST_PAWN, row) << 6 | _inside(node, MY, CORE, row) << 7
    store_lanes(out + LANES * INSIDE_ZONES, inside)


@kernel
def _lowered(patch: Lanes, rows: Int16s, height: int, width: int) -> Lanes:
    """What `_patch` gives, from the patch of the row above."""
    return patch >> width | bits_from_column(rows + (height - 2), width, 1) << (height - 1) * width


@kernel
def _zone_patches(node: Described, pawn: int, row: int) -> tuple[Lanes, Lanes]:
    past_reach, past_near = plane(node, pawn, ZONE_PAST_REACH), plane(node, pawn, ZONE_PAST_NEAR)
    return _patch(past_reach + row, 3, 3), _patch(past_near + row, 3, 3)


@kernel
def _lowered_zones(node: Described, pawn: int, row: int, above: tuple[Lanes, Lanes]) -> tuple[Lanes, Lanes]:
    past_reach, past_near = plane(node, pawn, ZONE_PAST_REACH), plane(node, pawn, ZONE_PAST_NEAR)
    return _lowered(above[0], past_reach + row, 3, 3), _lowered(above[1], past_near + row, 3, 3)


@kernel
def _store_reached(out: Int16s, walls: Lanes, joins: Lanes, zones: tuple[Lanes, Lanes]) -> None:
    store_lanes(out, walls)
    store_lanes(out + CELLS, joins)
    store_lanes(out + 2 * CELLS, zones[0])
    store_lanes(out + 3 * CELLS, zones[1])


@kernel
def describe_reaches(node: Described, out: Int16s) -> None:
    """Put feature f of cell c at `out[CELLS * f + c]` for my reach, and `PAWN_FEATURES` later for the foe's.

    Needs `describe`.
    """
    reaches = node.reach | load_cells(plane(node, THEIR, REACH))
    top = first(reaches) >> 4
    east, south = _patch(plane(node, EDGES, EAST) + top, 3, 2), _patch(plane(node, EDGES, SOUTH) + top, 2, 3)
    mine, theirs = _zone_patches(node, MY, top), _zone_patches(node, THEIR, top)
    for row in range(top, (last(reaches) >> 4) + 1):
        walls, below = east << 6 | south, row + 1
        joins = _joins(node, row, walls)
        _store_reached(out + LANES * row, walls, joins, theirs)
        _store_reached(out + (PAWN_FEATURES + LANES * row), walls, joins, mine)
        east = _lowered(east, plane(node, EDGES, EAST) + below, 3, 2)
        south = _lowered(south, plane(node, EDGES, SOUTH) + below, 2, 3)
        mine, theirs = _lowered_zones(node, MY, below, mine), _lowered_zones(node, THEIR, below, theirs)
