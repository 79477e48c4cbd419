"""The rules, on many boards at once.

A move is `4 * cell + side`. Walls that touch form groups, and each corner carries its group's label, with 0 for the
border's. An open edge whose two corners have one label is a bridge: a wall there splits the board.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.portable.bitboards import members, north_of, only, turned, west_of, zones_of

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array

CELLS = 12 * 16
MOVES = 4 * CELLS
EDGE_OFFSETS = np.array([16, 0, 0, 1])  # by side, from a cell back to the one that is north or west of its wall


def edges_of(moves: Array) -> Array:
    """The cell to the north or west of each move's wall."""
    return (moves >> 2) - EDGE_OFFSETS[moves & 3]


def images_of(moves: Array, size: int) -> Array:
    """The moves that copy these, under a half turn."""
    return 4 * (17 * (size - 1) - (moves >> 2)) + (moves & 3 ^ 2)


def with_walls(east: Array, south: Array, moves: Array) -> tuple[Array, Array]:
    walls = only(edges_of(moves), len(east))
    upright = walls * (moves & 1).astype(np.uint16)
    return east & ~upright, south & ~(walls ^ upright)


def joined(corners: Array, moves: Array) -> Array:
    """The corners' labels once each move's wall is built."""
    edges, boards = edges_of(moves), np.arange(len(moves))
    one, another = corners[boards, edges + np.where(moves & 1, 1, 16), None], corners[boards, edges + 17, None]
    high = np.maximum(one, another)
    return corners - (corners == high) * (high - np.minimum(one, another))


class Batch:
    """Positions of one size, each as the side to move sees it.

    `east` and `south` are the cells from which that step is open. `pawns` has the mover's cells and then the foe's.
    `corners` has a row for each board, in which the corner at the upper left of a cell has that cell's number.
    """

    def __init__(self, east: Array, south: Array, corners: Array, pawns: Array) -> None:
        self.east, self.south, self.corners, self.pawns = east, south, corners, pawns
        self.size = len(east)

    def play(self, moves: Array) -> Batch:
        east, south = with_walls(self.east, self.south, moves)
        return Batch(east, south, joined(self.corners, moves), np.array([self.pawns[1], moves >> 2]))

    def are_symmetric(self) -> Array:
        """Whether a half turn leaves each board's walls as they are, and swaps its pawns."""
        found, last = self.pawns[0] + self.pawns[1] == 17 * (self.size - 1), self.size - 1
        if found.any():
            east, south = self.east[:, found], self.south[:last, found]
            found[found] = (east == turned(east, last)).all(0) & (south == turned(south, self.size)).all(0)
        return found

    def within(self, cells: Array) -> Batch:
        """With the edges of all other cells closed."""
        return Batch(self.east & cells, self.south & cells, self.corners, self.pawns)

    def take(self, boards: Array) -> Batch:
        east, south, pawns = (array.take(boards, 1) for array in (self.east, self.south, self.pawns))
        return Batch(east, south, self.corners.take(boards, 0), pawns)

    def bridges(self) -> tuple[Array, Array]:
        """The open edges, east and south, that are the only path between their two sides."""
        below = self.corners[:, 16:]
        upright, level = self._sets_of(below == self.corners[:, :-16]), self._sets_of(below == self.corners[:, 15:-1])
        return self.east & west_of(upright), self.south & west_of(level)

    def border_edges(self) -> tuple[Array, Array]:
        """The edges, east and south, of which just one end is joined to the border."""
        joins = self._sets_of(self.corners == 0)
        upper, lower = joins[:-1], joins[1:]
        return west_of(upper ^ lower), lower ^ west_of(lower)

    @staticmethod
    def _sets_of(corners: Array) -> Array:
        return np.packbits(corners, bitorder="little").view("<u2").reshape(len(corners), -1).T.copy()


def walls_of(east: Array, south: Array) -> Array:
    """A move for each inner wall of one board."""
    size = len(east)
    inner = np.full((size, 1), (1 << size) - 1, np.uint16)
    right, below = members(west_of(inner) & ~east), members((inner & ~south)[:-1])
    return np.concatenate([4 * right + 1, 4 * below + 2])


def one_board(east: list[int], south: list[int], me: int, foe: int) -> Batch:
    """From the rows of its open edges. Only the walls beside cells that the pawns can get to are joined up."""
    size, (across, down) = len(east), np.array([east, south], np.uint16)[:, :, None]
    labels = [corner * (0 < corner >> 4 < size and 0 < corner & 15 < size) for corner in range(16 * (size + 1))]
    live = zones_of(across, down, only(np.array([me]), size))
    walls = walls_of(across | ~(live | west_of(live)), down | ~(live | north_of(live)))
    groups = {label: [label] for label in labels}
    for one, another in zip(((walls >> 2) + np.where(walls & 1, 1, 16)).tolist(), ((walls >> 2) + 17).tolist()):
        low, high = sorted((labels[one], labels[another]))
        for corner in groups.pop(high) if low < high else ():
            labels[corner] = low
            groups[low].append(corner)
    return Batch(across, down, np.array([labels], np.uint8), np.array([[me], [foe]]))
