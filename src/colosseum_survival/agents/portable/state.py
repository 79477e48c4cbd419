"""The rules on Python integers.

A cell is `row * size + col`, a set of cells is an integer with those bits, and a move is `4 * cell + side`.
"""

from __future__ import annotations

NO_MOVE = -1
WIN = 1000
"""The value of a won game. Any other position is worth its lead in territory."""
SET_BYTES = 18
"""Enough for the cells of the largest board, 12 by 12."""
CELLS_OF_BYTE = [
    [tuple(8 * place + bit for bit in range(8) if byte >> bit & 1) for byte in range(256)] for place in range(SET_BYTES)
]


def final_value(lead: int) -> int:
    return WIN if lead > 0 else -WIN if lead < 0 else 0


def count(cells: int) -> int:
    return bin(cells).count("1")


def members(cells: int) -> list[int]:
    found: list[int] = []
    if cells:
        for cells_of_byte, byte in zip(CELLS_OF_BYTE, cells.to_bytes(SET_BYTES, "little")):
            if byte:
                found += cells_of_byte[byte]
    return found


def flood(size: int, right: int, down: int, mine: int, theirs: int, free: int) -> tuple[int, int, int]:
    """Grow two sets a step at a time until they have shared out `free`, on one board or on many side by side.

    Returns both sets, each with the cells that they reach together, and where they touch: nowhere if the game is over.
    """
    my_edge, their_edge = mine, theirs
    free ^= mine | theirs
    while my_edge or their_edge:
        a, b = my_edge, their_edge
        my_edge = ((a & right) << 1 | a >> 1 & right | (a & down) << size | a >> size & down) & free
        their_edge = ((b & right) << 1 | b >> 1 & right | (b & down) << size | b >> size & down) & free
        free ^= my_edge | their_edge
        mine |= my_edge
        theirs |= their_edge
    contact = (mine & theirs >> 1 | theirs & mine >> 1) & right | (mine & theirs >> size | theirs & mine >> size) & down
    return mine, theirs, contact


class Grid:
    """What depends on the board's size alone.

    A corner has the number of the cell below and right of it. Those on the right border so share their numbers with
    those on the left, which does no harm, as the border is all one fence.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.area = size * size
        self.steps = (size + 1) // 2
        self.cells = (1 << self.area) - 1
        top_row, left_column = (1 << size) - 1, sum(1 << row * size for row in range(size + 2))
        self.border = top_row | top_row << self.area | left_column
        # For each move, its wall: as a bit of `State.right`, as a bit of `State.down`, and as its two corners.
        self.walls: list[tuple[int, int, int]] = []
        for cell in range(self.area):
            here = 1 << cell
            across, along = here | here << 1, here | here << size
            self.walls += [(0, here >> size, across), (here, 0, along << 1), (0, here, across << size)]
            self.walls += [(here >> 1, 0, along)]

    def from_other_side(self, move: int) -> int:
        """The move that builds the same wall from the cell beyond it."""
        return (move ^ 2) + 4 * (-self.size, 1, self.size, -1)[move & 3]


class State:
    """A position as the side to move sees it.

    `right` and `down` are the cells from which that step is open. A fence is the corners of walls that touch.
    """

    __slots__ = ("down", "fences", "foe", "grid", "me", "right")

    def __init__(self, grid: Grid, right: int, down: int, fences: list[int], me: int, foe: int) -> None:
        self.grid = grid
        self.right = right
        self.down = down
        self.fences = fences
        self.me = me
        self.foe = foe

    @classmethod
    def with_walls(cls, grid: Grid, walls: list[int], me: int, foe: int) -> State:
        """`walls` are the inner walls, each given as a move that builds it."""
        size = grid.size
        right = sum(1 << cell for cell in range(grid.area) if cell % size < size - 1)
        state = cls(grid, right, grid.cells >> size, [grid.border], me, foe)
        for wall in walls:
            state = state.play(wall)
        return cls(grid, state.right, state.down, state.fences, me, foe)

    def key(self) -> int:
        """A number that no other position of this size has."""
        return ((self.right << self.grid.area | self.down) << 8 | self.me) << 8 | self.foe

    def play(self, move: int) -> State:
        right, down, ends = self.grid.walls[move]
        joined, fences = ends, []
        for fence in self.fences:
            if fence & ends:
                joined |= fence
            else:
                fences.append(fence)
        fences.append(joined)
        return State(self.grid, self.right & ~right, self.down & ~down, fences, self.foe, move >> 2)

    def reach(self, start: int, free: int) -> int:
        """Where a pawn on `start` can walk in a turn, if it keeps to the cells of `free`."""
        size, right, down = self.grid.size, self.right, self.down
        near = 1 << start
        for _ in range(self.grid.steps):
            near |= ((near & right) << 1 | near >> 1 & right | (near & down) << size | near >> size & down) & free
        return near

    def destinations(self) -> int:
        return self.reach(self.me, self.grid.cells ^ 1 << self.foe)

    def cells_blocking(self, goal: int) -> list[int]:
        """The cells on which my pawn would keep the opponent from `goal`, which is otherwise in its reach."""
        cells = self.grid.cells
        return [cell for cell in self._path(self.foe, goal) if not self.reach(self.foe, cells ^ 1 << cell) >> goal & 1]

    def _path(self, start: int, goal: int) -> list[int]:
        """The cells of one shortest walk, without its start."""
        size, right, down = self.grid.size, self.right, self.down

        def neighbours(cells: int) -> int:
            return (cells & right) << 1 | cells >> 1 & right | (cells & down) << size | cells >> size & down

        rings = [1 << start]
        while not rings[-1] >> goal & 1:
            rings.append(rings[-1] | neighbours(rings[-1]))
        path = []
        for ring in reversed(rings[:-1]):
            path.append(goal)
            goal = (neighbours(1 << goal) & ring).bit_length() - 1
        return path

    def is_open(self, move: int) -> bool:
        right, down, _ = self.grid.walls[move]
        return bool(self.right & right or self.down & down)

    def allows(self, move: int) -> bool:
        return move != NO_MOVE and self.is_open(move) and bool(self.destinations() >> (move >> 2) & 1)

    def moves_to(self, cells: int) -> list[int]:
        return self._moves_along(cells, self.right, self.down)

    def closing_moves_to(self, cells: int) -> list[int]:
        """The moves whose wall joins a fence to itself. These split a zone, so no other can end the game."""
        size = self.grid.size
        right = down = 0
        for fence in self.fences:
            far_corner = fence >> size + 1
            right |= fence >> 1 & far_corner
            down |= fence >> size & far_corner
        return self._moves_along(cells, right & self.right, down & self.down)

    def _moves_along(self, cells: int, right: int, down: int) -> list[int]:
        sides = down << self.grid.size, right, down, right << 1
        return [4 * cell + side for side in range(4) for cell in members(cells & sides[side])]

    def lead(self) -> int:
        """The cells that I reach before the opponent, minus the reverse."""
        mine, theirs, _ = flood(self.grid.size, self.right, self.down, 1 << self.me, 1 << self.foe, self.grid.cells)
        return count(mine) - count(theirs)

    def value_of(self, move: int) -> int:
        """What the position after a move is worth to the side that made it."""
        lead, contact = self._lead_after(move)
        return lead if contact else final_value(lead)

    def result_of(self, move: int) -> int | None:
        """The value of a move that ends the game, and None for any other."""
        lead, contact = self._lead_after(move)
        return None if contact else final_value(lead)

    def _lead_after(self, move: int) -> tuple[int, int]:
        grid = self.grid
        right, down, _ = grid.walls[move]
        mine, theirs, contact = flood(
            grid.size, self.right & ~right, self.down & ~down, 1 << (move >> 2), 1 << self.foe, grid.cells
        )
        return count(mine) - count(theirs), contact
