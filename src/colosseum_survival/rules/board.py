"""The walls, and the flood fills over them that moves, zones and territory all come down to."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from operator import index
from typing import NamedTuple, TypeAlias

from colosseum_survival.rules.errors import RulesError

MIN_SIZE, MAX_SIZE = 4, 12
ROW_BITS = 16

Cell: TypeAlias = tuple[int, int]
"""Row and column, from zero."""

CellSet: TypeAlias = int
"""A set of cells as an integer: bit `16 * row + col`. See `bit` and `cells_of`."""


def bit(cell: Cell) -> CellSet:
    """The set that holds this cell alone."""
    return 1 << (ROW_BITS * index(cell[0]) + index(cell[1]))  # NumPy's integers would overflow


def cells_of(cells: CellSet) -> Iterator[Cell]:
    """The cells of a set, row by row."""
    while cells:
        lowest = cells & -cells
        yield divmod(lowest.bit_length() - 1, ROW_BITS)
        cells ^= lowest


class Side(IntEnum):
    """A side of a cell, numbered as the course numbers them."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    @property
    def letter(self) -> str:
        return "urdl"[self]

    @property
    def opposite(self) -> Side:
        return Side((self + 2) % 4)

    def beyond(self, cell: Cell) -> Cell:
        """The cell on this side of `cell`."""
        rows, cols = ((-1, 0), (0, 1), (1, 0), (0, -1))[self]
        return cell[0] + rows, cell[1] + cols


class Board(NamedTuple):
    """The walls without the pawns, kept as the cells from which a step right, or down, is open."""

    size: int
    open_right: CellSet
    open_down: CellSet

    @classmethod
    def empty(cls, size: int) -> Board:
        """A board with no walls but its border. A size outside 4 to 12 raises `RulesError`."""
        if not MIN_SIZE <= (size := index(size)) <= MAX_SIZE:
            raise RulesError(f"the board's size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}")
        row = (1 << size) - 1
        return cls(
            size,
            sum(row >> 1 << ROW_BITS * r for r in range(size)),
            sum(row << ROW_BITS * r for r in range(size - 1)),
        )

    @property
    def max_steps(self) -> int:
        """How far a pawn may walk in a turn."""
        return (self.size + 1) // 2

    def holds(self, cell: Cell) -> bool:
        """Whether a cell is on the board."""
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def half_turn(self, cell: Cell) -> Cell:
        """Where a cell lands when the board is turned upside down."""
        return self.size - 1 - cell[0], self.size - 1 - cell[1]

    def open_sides(self) -> tuple[CellSet, CellSet, CellSet, CellSet]:
        """For each `Side`, the cells that have no wall there."""
        return self.open_down << ROW_BITS, self.open_right, self.open_down, self.open_right << 1

    def has_wall(self, cell: Cell, side: Side) -> bool:
        """The border counts as a wall."""
        return not self.open_sides()[side] & bit(cell)

    def with_wall(self, cell: Cell, side: Side) -> Board:
        """A new board that has this wall too."""
        size, right, down = self
        here = bit(cell)
        if side % 2:
            return Board(size, right & ~(here if side == Side.RIGHT else here >> 1), down)
        return Board(size, right, down & ~(here if side == Side.DOWN else here >> ROW_BITS))

    def grow(self, cells: CellSet) -> CellSet:
        """These cells and all that are one step from them."""
        _, right, down = self
        return cells | (cells & right) << 1 | cells >> 1 & right | (cells & down) << ROW_BITS | cells >> ROW_BITS & down

    def reach(self, start: Cell, blocked: Cell) -> CellSet:
        """Where a pawn on `start` can walk in one turn, when the other stands on `blocked`."""
        cells, free = bit(start), ~bit(blocked)
        for _ in range(self.max_steps):
            cells = self.grow(cells) & free
        return cells

    def zone(self, start: Cell) -> CellSet:
        """All the cells that some path joins to `start`."""
        cells = bit(start)
        while (grown := self.grow(cells)) != cells:
            cells = grown
        return cells

    def joins(self, one: Cell, another: Cell) -> bool:
        """Whether some path joins two cells."""
        cells, goal = bit(one), bit(another)
        while not cells & goal:
            if (grown := self.grow(cells)) == cells:
                return False
            cells = grown
        return True

    def territories(self, one: Cell, another: Cell) -> tuple[CellSet, CellSet]:
        """The cells strictly nearer to `one`, and those strictly nearer to `another`."""
        near_one = own_one = bit(one)
        near_another = own_another = bit(another)
        while True:
            seen = near_one | near_another
            near_one, near_another = self.grow(near_one), self.grow(near_another)
            if near_one | near_another == seen:
                return own_one, own_another
            own_one |= near_one & ~near_another
            own_another |= near_another & ~near_one
