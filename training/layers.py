"""The few pieces that both networks are made of, each with its gradient, and Adam."""

import math
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from colosseum_survival.engine.lowlevel.memory import aligned_zeros
from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT, POOL_BITS

Floats: TypeAlias = NDArray[np.float32]
_MOST = 30.0  # the largest weight, so that each fits the engine's 16 bits
_SLOTS = 4  # features at a time, so that their rows stay in the processor's cache


@njit(fastmath=True, cache=True, error_model="numpy")
def _adam(weights: Any, gradient: Any, mean: Any, square: Any, rate: Any, keep: Any, limit: Any) -> None:
    for i in range(len(weights)):
        # The tiny terms keep rows that see no gradient from decaying into slow subnormal numbers.
        mean[i] = np.float32(0.9) * mean[i] + np.float32(0.1) * gradient[i] + np.float32(1e-20)
        square[i] = np.float32(0.995) * square[i] + np.float32(0.005) * gradient[i] * gradient[i] + np.float32(1e-20)
        moved = keep * weights[i] - rate * mean[i] / (np.sqrt(square[i]) + np.float32(3e-6))
        weights[i] = max(-limit, min(moved, limit))
        gradient[i] = 0


class Weights:
    """`pace` is a factor of the rate at which they learn, and none gets further from zero than `limit`."""

    def __init__(self, values: NDArray[Any], decay: float = 0, limit: float = _MOST) -> None:
        self.values, self.gradient, self._mean, self._square = (_zeros(*values.shape) for _ in range(4))
        self.values[...], self._decay = values, decay
        self.pace, self.limit = 1.0, limit

    def step(self, rate: float) -> None:
        rate *= self.pace
        flat = (array.ravel() for array in (self.values, self.gradient, self._mean, self._square))
        _adam(*flat, np.float32(rate), np.float32(1 - rate * self._decay), np.float32(self.limit))


@intrinsic
def _add_row(_typing: Any, target: Any, row: Any, source: Any, other: Any, lanes: Any) -> Any:
    """`target[row] += source[other]` as one vector. LLVM would keep it scalar, in case the arrays overlap."""
    vector = ir.VectorType(ir.FloatType(), len(lanes))

    def lower(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        def address(kind: Any, array: Any, index: Any) -> Any:
            data = context.make_array(kind)(context, builder, array).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [index])

        to, start = address(target, *arguments[:2]), address(source, *arguments[2:4])
        builder.store(builder.fadd(builder.load(to, align=4), builder.load(start, align=4)), to, align=4)

    return types.void(target, types.int64, source, types.int64, lanes), lower


@njit(cache=True)
def _gather(table: Any, starts: Any, features: Any, sums: Any, lanes: tuple[int, ...]) -> None:
    for first in range(0, len(starts), _SLOTS):
        for i in range(len(features)):
            for slot in range(first, min(first + _SLOTS, len(starts))):
                _add_row(sums, i, table, starts[slot] + features[i, slot], lanes)


@njit(cache=True)
def _scatter(table: Any, starts: Any, features: Any, gradient: Any, lanes: tuple[int, ...]) -> None:
    for first in range(0, len(starts), _SLOTS):
        for i in range(len(features)):
            for slot in range(first, min(first + _SLOTS, len(starts))):
                _add_row(table, starts[slot] + features[i, slot], gradient, i, lanes)


@njit(fastmath=True, cache=True)
def _pool(sums: Any, ends: Any, most: Any, winners: Any) -> None:
    start = 0
    for group, end in enumerate(ends):
        most[group] = -np.inf
        for row in range(start, end):
            for unit in range(sums.shape[1]):
                winners[group, unit] = row if sums[row, unit] > most[group, unit] else winners[group, unit]
                most[group, unit] = max(most[group, unit], sums[row, unit])
        start = end


@njit(cache=True)
def _unpool(table: Any, starts: Any, features: Any, winners: Any, gradient: Any) -> None:
    for group in range(len(winners)):
        for unit in range(winners.shape[1]):
            for slot in range(len(starts)):
                table[starts[slot] + features[winners[group, unit], slot], unit] += gradient[group, unit]


def _zeros(*shape: int) -> Floats:
    return aligned_zeros(math.prod(shape), np.float32).reshape(shape)


class Embedding:
    """The sum of one row for each feature."""

    def __init__(self, sizes: list[int], width: int, decay: float, limit: float = _MOST) -> None:
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._lanes = (0,) * width  # a tuple's length is known at compile time
        # Rows that no position uses stay zero, and so take no room on disk.
        self.table = Weights(np.zeros((sum(sizes), width)), decay, limit)

    def forward(self, features: NDArray[np.int16], sums: Floats | None = None) -> Floats:
        """If there are `sums`, the rows are added to them."""
        self._features, sums = features, _zeros(len(features), len(self._lanes)) if sums is None else sums
        _gather(self.table.values, self._starts, features, sums, self._lanes)
        return sums

    def backward(self, gradient: Floats) -> None:
        gradient = np.ascontiguousarray(gradient, np.float32)
        _scatter(self.table.gradient, self._starts, self._features, gradient, self._lanes)


class MaxPool(Embedding):
    """For each group of cells and each unit, the greatest of the cells' sums. No sum can overflow the engine's byte."""

    def __init__(self, sizes: list[int], width: int, decay: float, rng: np.random.Generator) -> None:
        super().__init__(sizes, width, decay, (127 // len(sizes)) / (1 << POOL_BITS))
        self.table.values[...] = rng.normal(0, 0.01, self.table.values.shape)

    def pool(self, features: NDArray[np.int16], ends: NDArray[np.int32]) -> Floats:
        most = _zeros(len(ends), len(self._lanes))
        self._winners = np.zeros(most.shape, np.int32)
        _pool(self.forward(features), ends, most, self._winners)
        return most

    def backward(self, gradient: Floats) -> None:
        _unpool(self.table.gradient, self._starts, self._features, self._winners, gradient)


class Dense:
    """ReLU, then a linear map."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.matrix = Weights(rng.normal(0, inputs**-0.5, (inputs, outputs)), decay=0.01)
        self.bias = Weights(np.full(outputs, 0.05))

    def forward(self, inputs: Floats) -> Floats:
        self._active, self._slopes = self._activate(inputs)
        return self._active @ self.matrix.values + self.bias.values

    def backward(self, gradient: Floats) -> Floats:
        self.matrix.gradient += self._active.T @ gradient
        self.bias.gradient += np.ones(len(gradient), np.float32) @ gradient
        below: Floats = gradient @ self.matrix.values.T
        below *= self._slopes
        return below

    def _activate(self, inputs: Floats) -> tuple[Floats, NDArray[Any]]:
        return np.maximum(inputs, 0), inputs > 0


class SquaredDense(Dense):
    """The square, then a linear map. A sum of rows, squared, holds the product of every pair of features."""

    def _activate(self, inputs: Floats) -> tuple[Floats, NDArray[Any]]:
        most = np.float32(MOST_INPUT / (1 << ACTIVITY_BITS))
        clipped = np.clip(inputs, -most, most)
        return clipped * clipped, (clipped + clipped) * (clipped == inputs)
