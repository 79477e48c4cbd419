"""Two small networks: one says what a position is worth, and the other which moves to try first.

Both add up a row of weights for each feature.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.features import CELL, CONTEXT, FOE_OFFSET, POSITION
from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT, TRUNK, WEIGHT_BITS, WIDTH
from colosseum_survival.networks.symmetry import orientation, turned_features, turned_sides

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array

UNIT = 1 << ACTIVITY_BITS  # a 1, in a row of weights
ZERO, SPREAD = ord("S"), 43  # a weight is written as a character, up to `SPREAD` before or after the one for 0


def unpack_rows(text: str, width: int) -> Array:
    """Each line is a row: the character for its scale, and then one for each weight. An empty line is all zeros."""
    lines = text.encode().splitlines()
    codes = np.array(lines, f"S{1 + width}").view(np.uint8).reshape(len(lines), -1).astype(np.int16)
    return (codes[:, 1:] - ZERO) * np.maximum(codes[:, :1] - (ZERO - SPREAD - 1), 0)


def unpack_layer(text: str) -> tuple[Array, Array]:
    """A matrix, with its biases on the last line."""
    numbers = np.array([line.split() for line in text.splitlines()], np.float32) / (1 << WEIGHT_BITS)
    return numbers[:-1], numbers[-1]


def through(layer: tuple[Array, Array], inputs: Array) -> Array:
    """The product is taken in pieces, since NumPy would give a large one to several threads."""
    matrix, bias = layer
    rows = 200_000 // matrix.size
    return np.concatenate([inputs[first : first + rows] @ matrix for first in range(0, len(inputs), rows)]) + bias


def relu(units: Array) -> Array:
    return units * (units > 0)


def orientations(positions: Array) -> Array:
    rows, cols = np.divmod(positions[FOE_OFFSET], 23)
    return np.asarray(orientation(rows - 11, cols - 11))


class Embedding:
    """A table with a row for each value of each feature. `turned` has the tables of the last few features."""

    def __init__(self, text: str, width: int, sizes: list[int], turned: list[Array]) -> None:
        self._rows, self._starts = unpack_rows(text, width), np.cumsum([0, *sizes[:-1]])[:, None]
        self._first = len(sizes) - len(turned)
        moved = [table + start for table, start in zip(turned, self._starts[self._first :])]
        self._turned = np.hstack([np.zeros((8, sum(sizes[: self._first])), int), *moved]).ravel()

    def sums(self, features: Array, symmetries: Array) -> Array:
        """The rows are fetched a few features at a time, so that they stay in the processor's cache."""
        rows, sums = features + self._starts, np.zeros((features.shape[1], self._rows.shape[1]), np.int16)
        rows[self._first :] = self._turned.take(rows[self._first :] + len(self._rows) * symmetries)
        few = 1 + 100_000 // sums.size
        for first in range(0, len(rows), few):
            block = self._rows.take(rows[first : first + few], 0)
            sums += np.add.reduce(block, 0, np.int16) if few > 1 else block[0]
        return sums


class Network:
    def __init__(self, weights: dict[str, str]) -> None:
        position, cell = turned_features()
        self._positions = Embedding(weights["position"], TRUNK, POSITION.sizes, position)
        self._hidden, self._output = unpack_layer(weights["hidden"]), unpack_layer(weights["output"])
        self._contexts = Embedding(weights["context"], WIDTH, POSITION.sizes[:CONTEXT], position[:-3])
        self._cells = Embedding(weights["cell"], WIDTH, CELL.sizes, cell)
        self._sides, self._turned_sides = unpack_layer(weights["sides"]), turned_sides()

    def value(self, positions: Array) -> tuple[Array, Array]:
        """The log-odds of the mover's expected points, and how far a search is expected to change those."""
        sums = self._positions.sums(positions, orientations(positions))
        squares = np.square(np.minimum(abs(sums), MOST_INPUT) * np.float32(1 / UNIT))
        log_odds, doublings = through(self._output, relu(through(self._hidden, squares))).T
        return log_odds, np.exp2(-np.minimum(np.maximum(doublings, -4), 6))

    def policy(self, positions: Array, owners: Array, cells: Array) -> Array:
        """The logits of each cell's four sides. `owners` says which position each cell is of."""
        symmetries = orientations(positions)
        contexts, symmetries = self._contexts.sums(positions[:CONTEXT], symmetries), symmetries.take(owners)
        sums = contexts.take(owners, 0) + self._cells.sums(cells, symmetries)
        logits = through(self._sides, relu(sums) * np.float32(1 / UNIT))
        return logits.take(self._turned_sides.take(symmetries, 0) + 4 * np.arange(len(owners))[:, None])
