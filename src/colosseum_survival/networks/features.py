"""What the networks see of a position, and of each cell that a pawn can walk to.

A feature is a small whole number, which picks one row of weights. This says how many values each can take, and gives
each a slot. `engine.nn` and `portable` work them out. Changing any of them needs new weights.
"""

from __future__ import annotations

from colosseum_survival.networks.regions import ZONES


class Features:
    """A list of features, each with the number of values that it can take."""

    def __init__(self) -> None:
        self.sizes: list[int] = []

    def add(self, *sizes: int) -> int:
        """The slot of the first of these."""
        self.sizes += sizes
        return len(self.sizes) - len(sizes)

    @property
    def starts(self) -> list[int]:
        """Each feature's first row in a table that holds them all."""
        return [sum(self.sizes[:slot]) for slot in range(len(self.sizes))]


BOTH = 2 * ZONES  # eight regions of mine, and then the foe's
PLACE = (4096, 1024, 9 * 192)  # the walls around a cell, how its corners are joined, and where it is on which board
OFFSETS = 23 * 23

# A region's frontier is the open edges that leave it. These have one feature for each region from `ZONES` on.
POSITION = Features()
ZONE_SHARE = POSITION.add(*[33 * 6] * BOTH)  # of the area, with the edges of its frontier
ZONE_FRONTIER = POSITION.add(*[3 * 8 * 8] * BOTH)  # its side of half the area, those edges, and how many I can walk to
# And these have one for each region before those.
SHARE = POSITION.add(*[33] * BOTH)  # of the area, in 32nds
LOOPS = POSITION.add(*[64] * BOTH)  # the walls that fit inside without splitting it: moves to spare
JUNCTIONS = POSITION.add(*[64] * BOTH)  # its cells with three or four open sides
FRONTIER = POSITION.add(*[12 * 4 * 3] * BOTH)  # its edges, those with a wall at both ends, and its bridges
GUARDS = POSITION.add(*[8 * 8] * BOTH)  # the cells beside the frontier that I can walk to, and that the foe can
LEADS = POSITION.add(*[65] * ZONES)  # in cells, of each of my regions over the foe's
# And these are of the whole position.
LEAD = POSITION.add(65, 17 * 36)  # in territory, as a share of the area; and coarser, with both frontiers
AREA = POSITION.add(145, 128)  # its cells and its loops
FOE_OFFSET = POSITION.add(OFFSETS)  # this and all that follow have a direction
FACING = POSITION.add(512)  # the foe's territory around me
FOE = POSITION.add(*PLACE)
ME = CONTEXT = POSITION.add(*PLACE)  # the policy sees only what comes before

CELL = Features()
HERE = CELL.add(*PLACE)
FROM_FOE = CELL.add(OFFSETS)
FROM_ME = CELL.add(OFFSETS)
AROUND = CELL.add(512, 512, 512)  # the foe's territory, core and claim, in the nine cells around
INSIDE = CELL.add(256)  # which other regions hold it
AROUND_ZONES = CELL.add(512, 512)  # the foe's zones past my reach and my pawn's neighbourhood, in the nine cells around
INSIDE_ZONES = CELL.add(256)
SIDE_BITS = (1, 9, 4, 8)  # of `HERE`, that say whether the cell's top, right, bottom and left are open

# The value network sees these of each cell in either pawn's reach, with "the foe" for the other pawn.
POOLED = (HERE, HERE + 1, AROUND_ZONES, AROUND_ZONES + 1)
REACHED = Features()
REACHED.add(*(CELL.sizes[slot] for slot in POOLED))

# The policy also sees the four blocks of two cells by two that hold a cell. Each has a bit for each edge.
BLOCKS = Features()
BLOCKS.add(*[1 << 12] * 4)

# The policy would gain less from these than they cost.
MOST_LEAD = 24
VALUE_ONLY = Features()
JUNCTION_LEADS = VALUE_ONLY.add(*[2 * MOST_LEAD + 1] * BOTH)  # of each of my regions over the foe's, and of each zone
BORDER_EDGES = VALUE_ONLY.add(*[32] * BOTH)  # in each region before `ZONES`: where a wall would extend the border
EXPOSED = VALUE_ONLY.add(*[24] * BOTH)  # each zone's cells that the other pawn can get to in two turns; coarse above 8
