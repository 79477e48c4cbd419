"""The sixteen regions around each pawn that the networks look at."""

MY, THEIR = 0, 1  # the pawns: the mover's, and the foe's

NEAR = 0  # within two steps
REACH = 1
PAST_REACH = 2  # and one step more
CORE = 3  # its territory even if the other pawn stood everywhere in its reach at once
TERRITORY = 4  # no nearer to the other pawn
PAST_TERRITORY = 5  # and one step more
CLAIM = 6  # its territory if it stood everywhere in its own reach at once
ROOM = 7  # what no single wall can cut it off from
# A zone is all that a pawn can get to, however far, while it keeps out of a region around the other pawn. So the
# edges that leave a zone are the walls that would shut the pawn in, with none counted that only lead to a dead end.
ZONES = 8  # the first of the second eight
FAR = 8  # the reach of two turns
FAR_ALONE = 9  # less the other's reach
ZONE_PAST_FAR = 10
ZONE_PAST_FAR_ALONE = 11
ZONE_PAST_MIDDLE = 12  # out of the other's reach and two steps more
ZONE_PAST_REACH = 13
ZONE_PAST_NEAR = 14
ZONE_PAST_PAWN = 15
