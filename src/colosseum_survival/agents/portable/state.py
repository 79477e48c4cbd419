"""The rules on Python integers.

A cell is `16 * row + col`, a set of cells is an integer with those bits, and a move is `4 * cell + side`.
"""

from __future__ import annotations

ROW = 16
CELLS = 12 * ROW
MOVES = 4 * CELLS
NO_MOVE = -1
WIN = 1000
"""The value of a won game. A game that goes on is worth its lead in territory."""

WALLS = [
    wall
    for here in (1 << cell for cell in range(CELLS))
    for wall in ((0, here >> ROW), (here, 0), (0, here), (here >> 1, 0))
]
"""For each move, the bit that its wall takes from `State.right`, and from `State.down`."""


def from_other_side(move: int) -> int:
    """The move that builds the same wall from the cell beyond it."""
    return (move ^ 2) + 4 * (-ROW, 1, ROW, -1)[move & 3]


def share_out(right: int, down: int, mine: int, theirs: int, cells: int) -> tuple[int, int, int]:
    """Flood `cells` from two pawns at the same pace, on one board or on many side by side.

    Returns each pawn's share, both with the cells reached together, and where they touch: nowhere if the game is over.
    """
    a, b, free = mine, theirs, cells ^ (mine | theirs)
    while a or b:
        a = ((a & right) << 1 | a >> 1 & right | (a & down) << ROW | a >> ROW & down) & free
        b = ((b & right) << 1 | b >> 1 & right | (b & down) << ROW | b >> ROW & down) & free
        free ^= a | b
        mine |= a
        theirs |= b
    contact = (mine & theirs >> 1 | theirs & mine >> 1) & right | (mine & theirs >> ROW | theirs & mine >> ROW) & down
    return mine, theirs, contact


class State:
    """A position as the side to move sees it. `right` and `down` are the cells from which that step is open."""

    __slots__ = ("down", "foe", "me", "right", "steps")

    def __init__(self, right: int, down: int, me: int, foe: int, steps: int) -> None:
        self.right = right
        self.down = down
        self.me = me
        self.foe = foe
        self.steps = steps

    def key(self) -> int:
        """A number that no other position of this size has."""
        return ((self.right << CELLS | self.down) << 8 | self.me) << 8 | self.foe

    def play(self, move: int) -> State:
        right, down = WALLS[move]
        return State(self.right & ~right, self.down & ~down, self.foe, move >> 2, self.steps)

    def passed(self) -> State:
        """The same board with the opponent to move."""
        return State(self.right, self.down, self.foe, self.me, self.steps)

    def grow(self, cells: int) -> int:
        """These cells and all that are one step from them."""
        across, along = (cells | cells >> 1) & self.right, (cells | cells >> ROW) & self.down
        return cells | across | across << 1 | along | along << ROW

    def reach(self, start: int, blocked: int) -> int:
        """Where a pawn on `start` can walk in a turn, when the other stands on `blocked`."""
        near, free = 1 << start, (1 << CELLS) - 1 ^ 1 << blocked
        for _ in range(self.steps):
            near = self.grow(near) & free
        return near

    def open_sides(self) -> tuple[int, int, int, int]:
        """For each side, the cells that have no wall there."""
        return self.down << ROW, self.right, self.down, self.right << 1

    def is_open(self, move: int) -> bool:
        """Whether this move's wall is yet to be built."""
        return move != NO_MOVE and bool(self.open_sides()[move & 3] >> (move >> 2) & 1)

    def allows(self, move: int) -> bool:
        return self.is_open(move) and bool(self.reach(self.me, self.foe) >> (move >> 2) & 1)

    def cells_blocking(self, goal: int) -> list[int] | None:
        """Where my pawn would keep the opponent from walking to `goal`; None if that is out of its reach anyway."""
        rings = [1 << self.foe]
        while not rings[-1] >> goal & 1:
            if len(rings) > self.steps:
                return None
            rings.append(self.grow(rings[-1]))
        blocking, cell = [goal], goal
        for ring in reversed(rings[1:-1]):  # A cell that is on every walk is on this one, traced backwards.
            cell = (self.grow(1 << cell) & ring).bit_length() - 1
            if not self.reach(self.foe, cell) >> goal & 1:
                blocking.append(cell)
        return blocking

    def is_over(self) -> bool:
        near, before = 1 << self.me, 0
        while near != before:
            if near >> self.foe & 1:
                return False
            near, before = self.grow(near), near
        return True

    def value(self) -> int:
        """The cells that I reach strictly before the opponent, minus the reverse; or the result, if it is over."""
        mine, theirs, contact = share_out(self.right, self.down, 1 << self.me, 1 << self.foe, (1 << CELLS) - 1)
        lead = bin(mine).count("1") - bin(theirs).count("1")
        return lead if contact else WIN * ((lead > 0) - (lead < 0))
