"""Sets of cells, on many boards at once.

A set is an array of shape (..., rows, boards), in which each 16-bit number is a row, with a bit for each column.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array

# NumPy takes an array of no dimensions much faster than a number.
ONE, TWO, FOUR, EIGHT, LOW_BITS, LOW_PAIRS, LOW_NIBBLES, LOW_BYTE = (
    np.array(number, np.uint16) for number in (1, 2, 4, 8, 0x5555, 0x3333, 0x0F0F, 0xFF)
)
EVERYWHERE = np.uint16(0xFFFF)


def only(cells: Array, size: int) -> Array:
    """The sets that hold just one cell each. A cell is `16 * row + column`."""
    cells = cells.astype(np.uint16)[..., None, :]
    return (np.arange(size, dtype=np.uint16)[:, None] == cells >> 4) * (ONE << (cells & 15))


def east_of(sets: Array) -> Array:
    return sets + sets  # which an old NumPy does four times as fast as a shift


def west_of(sets: Array) -> Array:
    return sets >> ONE


def south_of(sets: Array) -> Array:
    moved = np.empty_like(sets)
    moved[..., 0, :], moved[..., 1:, :] = 0, sets[..., :-1, :]
    return moved


def north_of(sets: Array) -> Array:
    moved = np.empty_like(sets)
    moved[..., -1, :], moved[..., :-1, :] = 0, sets[..., 1:, :]
    return moved


def turned(sets: Array, width: int) -> Array:
    """After a half turn."""
    columns = np.arange(width, dtype=np.uint16)
    return (sets[..., ::-1, :, None] >> columns & ONE) @ (ONE << columns[::-1])


def by_side(east: Array, south: Array) -> Array:
    """For each side, from the top clockwise, the cells that have one of these edges there."""
    return np.array([south_of(south), east, south, east_of(east)])


def count(*parts: Array) -> Array:
    """The size of each set, or the sum of those of two. Bits are added in twos, in fours, and three rows at a time."""
    sets = parts[0] if len(parts) == 1 else np.concatenate(parts, -2)
    sums = sets >> ONE
    sums &= LOW_BITS
    np.subtract(sets, sums, out=sums)
    high = sums >> TWO
    sums &= LOW_PAIRS
    high &= LOW_PAIRS
    sums += high
    third = (sets.shape[-2] + 2) // 3
    fours, last = sums[..., :third, :] + sums[..., third : 2 * third, :], sums[..., 2 * third :, :]
    fours[..., : last.shape[-2], :] += last
    eights = np.add.reduce((fours & LOW_NIBBLES) + (fours >> FOUR & LOW_NIBBLES), -2, np.uint16)
    return ((eights & LOW_BYTE) + (eights >> EIGHT)).view(np.int16)


def members(rows: Array) -> Array:
    """The places of the bits that are set, with the rows laid end to end."""
    return np.flatnonzero(np.unpackbits(rows.astype("<u2", "C").view(np.uint8), bitorder="little").view(bool))


class Steps:
    """The steps that some sets can take: through open edges, and onto free cells.

    All the sets are worked on as one flat array. Nothing leaks between them, since the border is never open.
    """

    def __init__(self, east: Array, south: Array, free: Array) -> None:
        self._row = free.shape[-1]
        self._east, self._west = (free & east_of(east)).ravel(), (free & east).ravel()
        self._south, self._north = (free & south_of(south)).ravel()[self._row :], (free & south).ravel()[: -self._row]

    def grow(self, sets: Array, steps: int = 1) -> Array:
        """Each set with the cells that are up to so many steps from it."""
        row, grown = self._row, sets.ravel()
        for _ in range(steps):
            cells = grown
            grown = cells | (cells + cells) & self._east | cells >> ONE & self._west
            grown[row:] |= cells[:-row] & self._south
            grown[:-row] |= cells[row:] & self._north
        return grown.reshape(sets.shape)

    def flood(self, sets: Array) -> Array:
        """Each set with all the cells that it can get to. Each direction starts from what the last one found."""
        cells, moved, before = sets.flatten(), np.empty(sets.size, np.uint16), b""
        upper, lower, shifted = cells[: -self._row], cells[self._row :], moved[self._row :]
        while before != (before := cells.tobytes()):
            for _ in range(2):
                cells |= np.bitwise_and(np.add(cells, cells, moved), self._east, moved)
                lower |= np.bitwise_and(upper, self._south, shifted)
                cells |= np.bitwise_and(np.right_shift(cells, ONE, moved), self._west, moved)
                upper |= np.bitwise_and(lower, self._north, shifted)
        return cells.reshape(sets.shape)


def zones_of(east: Array, south: Array, sets: Array) -> Array:
    """Each set with all the cells that some path joins to it."""
    return Steps(east, south, np.full_like(sets, EVERYWHERE)).flood(sets)
