"""Two small networks: one says what a position is worth, and the other which moves to try first.

Both add up a row of weights for each feature. The value network also does so for each cell in either pawn's reach, and
pools those sums by their maximum. Both see a position in its orientation.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.features import (
    BLOCKS,
    CELL,
    CONTEXT,
    FOE_OFFSET,
    HERE,
    POOLED,
    POSITION,
    REACHED,
    SIDE_BITS,
    VALUE_ONLY,
)
from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT, POOL_BITS, TRUNK, WEIGHT_BITS, WIDTH
from colosseum_survival.networks.regions import MY, THEIR
from colosseum_survival.networks.symmetry import (
    HALF_TURN,
    SYMMETRIES,
    orientation,
    turned_blocks,
    turned_features,
    turned_sides,
)
from colosseum_survival.portable.cells import GROUP, SEEN, describe_cells, describe_reaches
from colosseum_survival.portable.features import describe_positions
from colosseum_survival.portable.regions import Survey

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.batch import Batch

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


def activated(sums: Array, squared: int) -> Array:
    """Of a first layer. The earliest weights have ReLU in place of the square."""
    if not squared:
        return relu(sums) * np.float32(1 / UNIT)
    sizes = abs(sums)
    sizes[sizes > MOST_INPUT] = MOST_INPUT
    return np.square(sizes.astype(np.float32) * np.float32(1 / UNIT))


def orientations(positions: Array) -> Array:
    rows, cols = np.divmod(positions[FOE_OFFSET], 23)
    return np.asarray(orientation(rows - 11, cols - 11))


def joined_tables(tables: list[Array]) -> Array:
    """From what each symmetry makes of each feature, what it makes of the rows of a table that holds them all."""
    starts = np.cumsum([0, *(table.shape[1] for table in tables)])
    return np.hstack([table + int(start) for table, start in zip(tables, starts)])


class Embedding:
    """A table with a row for each value of each feature. `turned` says what each symmetry makes of its last rows."""

    def __init__(self, rows: Array, sizes: list[int], turned: Array) -> None:
        self._rows, self._starts, fixed = rows, np.cumsum([0, *sizes[:-1]])[:, None], len(rows) - turned.shape[1]
        self._first = int((self._starts < fixed).sum())
        self._turned = np.pad(turned.astype(np.int32) + fixed, ((0, 0), (fixed, 0))).ravel()

    def sums(self, features: Array, symmetries: Array) -> Array:
        """The rows are fetched a few features at a time, so that they stay in the processor's cache."""
        rows, sums = features + self._starts, np.zeros((features.shape[1], self._rows.shape[1]), np.int16)
        rows[self._first :] = self._turned.take(rows[self._first :] + len(self._rows) * symmetries)
        few = 1 + 100_000 // sums.size
        for first in range(0, len(rows), few):
            block = self._rows.take(rows[first : first + few], 0)
            sums += np.add.reduce(block, 0, np.int16) if few > 1 else block[0]
        return sums


class Pool:
    """A table for the cells of a reach, in a copy for each symmetry."""

    def __init__(self, rows: Array, turned: Array) -> None:
        self._rows, self._length = rows.astype(np.int8).take(turned.ravel(), 0), len(rows)
        self._starts = np.array(REACHED.starts)[:, None]

    def maxima(self, features: Array, groups: Array, symmetries: Array) -> Array:
        """For each board and unit, the most that any cell gives it. See `describe_reaches`."""
        starts = self._starts + (self._length * symmetries).repeat(groups)
        most = self._sums(features[:, 0] + starts)
        for member in range(1, GROUP):
            sums = self._sums(features[:, member] + starts)
            is_more = (sums > most).view(np.int8)
            sums -= most
            sums *= is_more
            most += sums  # which takes an old NumPy a fifth of the time of `maximum`
        return np.maximum.reduceat(most, groups.cumsum() - groups)

    def _sums(self, rows: Array) -> Array:
        return np.add.reduce(self._rows.take(rows, 0), 0, np.int8)


class Network:
    """The search's `Evaluator`. A position's notes are the regions and the features that the policy sees."""

    def __init__(self, weights: dict[str, str]) -> None:
        oriented, self._value_squared, self._policy_squared = map(int, weights["form"].split())
        symmetries = np.arange(SYMMETRIES) * oriented
        position, cell = ([table[symmetries] for table in tables] for tables in turned_features())
        self._positions = Embedding(
            unpack_rows(weights["position"], TRUNK), VALUE_ONLY.sizes + POSITION.sizes, joined_tables(position)
        )
        self._pool = Pool(unpack_rows(weights["reach"], WIDTH), joined_tables([cell[slot] for slot in POOLED]))
        self._mixer, self._hidden, self._output, self._sides = (
            unpack_layer(weights[name]) for name in ("mixer", "hidden", "output", "sides")
        )
        self._contexts = Embedding(
            unpack_rows(weights["context"], WIDTH),
            POSITION.sizes[:CONTEXT],
            joined_tables(position[: CONTEXT - FOE_OFFSET]),
        )
        self._cells = Embedding(
            unpack_rows(weights["cell"], WIDTH),
            CELL.sizes + BLOCKS.sizes,
            joined_tables([*cell, turned_blocks()[symmetries]]),
        )
        self._turned_sides = turned_sides()[symmetries]

    def note_length(self, size: int) -> int:
        return CONTEXT + len(SEEN) * size

    def value(self, batch: Batch) -> tuple[Array, Array, Array]:
        survey = Survey(batch)
        positions, value_only = describe_positions(survey)
        symmetries = orientations(positions)
        mine = self._pool.maxima(*describe_reaches(survey, MY), symmetries)
        theirs = self._pool.maxima(*describe_reaches(survey, THEIR), symmetries ^ HALF_TURN)
        pooled = through(self._mixer, np.hstack([mine, theirs]).astype(np.float32)) * (UNIT >> POOL_BITS)
        trunk = self._positions.sums(np.concatenate([value_only, positions]), symmetries) + pooled
        units = relu(through(self._hidden, activated(trunk, self._value_squared)))
        log_odds, doublings = through(self._output, units).T
        planes = (survey.regions[region] for region in SEEN)
        notes = np.concatenate([positions[:CONTEXT].view(np.uint16), *planes])
        return log_odds, np.exp2(-np.minimum(np.maximum(doublings, -4), 6)), notes

    def policy(self, batch: Batch, notes: Array) -> tuple[Array, Array, Array]:
        positions, planes = notes[:CONTEXT].view(np.int16), notes[CONTEXT:].reshape(len(SEEN), batch.size, -1)
        boards, cells, features = describe_cells(batch, planes)
        symmetries = orientations(positions)
        contexts, symmetries = self._contexts.sums(positions, symmetries), symmetries.take(boards)
        sums = contexts.take(boards, 0) + self._cells.sums(features, symmetries)
        logits = through(self._sides, activated(sums, self._policy_squared))
        legal = np.flatnonzero(np.stack([features[HERE] & 1 << bit != 0 for bit in SIDE_BITS], 1))
        owners, sides = legal >> 2, legal & 3
        turned = self._turned_sides.take(4 * symmetries.take(owners) + sides)
        return boards.take(owners), 4 * cells.take(owners) + sides, logits.take(4 * owners + turned)
