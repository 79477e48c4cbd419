"""The few pieces that both networks are made of, each with its gradient, and Adam."""

from typing import Any, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]


@njit(fastmath=True, cache=True, error_model="numpy")
def _adam(weights: Any, gradient: Any, mean: Any, square: Any, rate: Any, keep: Any) -> None:
    for i in range(len(weights)):
        # The tiny terms keep rows that see no gradient from decaying into slow subnormal numbers.
        mean[i] = np.float32(0.9) * mean[i] + np.float32(0.1) * gradient[i] + np.float32(1e-20)
        square[i] = np.float32(0.995) * square[i] + np.float32(0.005) * gradient[i] * gradient[i] + np.float32(1e-20)
        weights[i] = keep * weights[i] - rate * mean[i] / (np.sqrt(square[i]) + np.float32(3e-6))
        gradient[i] = 0


class Weights:
    def __init__(self, values: NDArray[Any], decay: float = 0) -> None:
        self.values, self._decay = values.astype(np.float32), decay
        self.gradient, self._mean, self._square = (np.zeros_like(self.values) for _ in range(3))

    def step(self, rate: float) -> None:
        flat = (array.ravel() for array in (self.values, self.gradient, self._mean, self._square))
        _adam(*flat, np.float32(rate), np.float32(1 - rate * self._decay))


@njit(fastmath=True, cache=True)
def _gather(table: Any, starts: Any, features: Any, lanes: tuple[int, ...]) -> Any:
    sums = np.zeros((len(features), len(lanes)), np.float32)
    for i in range(len(features)):
        for slot in range(len(starts)):
            row = np.uint64(starts[slot] + features[i, slot])
            for lane in range(len(lanes)):
                sums[i, lane] += table[row, lane]
    return sums


@njit(fastmath=True, cache=True)
def _scatter(table: Any, starts: Any, features: Any, gradient: Any, lanes: tuple[int, ...]) -> None:
    for i in range(len(features)):
        for slot in range(len(starts)):
            row = np.uint64(starts[slot] + features[i, slot])
            for lane in range(len(lanes)):
                table[row, lane] += gradient[i, lane]


class Embedding:
    """The sum of one row for each feature."""

    def __init__(self, sizes: list[int], width: int, decay: float, rng: np.random.Generator) -> None:
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._lanes = (0,) * width  # a tuple's length is known at compile time, so the loops unroll
        # Rows that no position uses stay zero, and so take no room on disk.
        self.table = Weights(np.zeros((sum(sizes), width)), decay)
        self.table.values[: sizes[0]] = rng.uniform(0.05, 0.2, width)

    def forward(self, features: NDArray[np.int16]) -> Floats:
        self._features = features
        return _gather(self.table.values, self._starts, features, self._lanes)

    def backward(self, gradient: Floats) -> None:
        _scatter(self.table.gradient, self._starts, self._features, gradient, self._lanes)


class Dense:
    """ReLU, then a linear map."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.matrix = Weights(rng.normal(0, inputs**-0.5, (inputs, outputs)), decay=0.01)
        self.bias = Weights(np.full(outputs, 0.05))

    def forward(self, inputs: Floats) -> Floats:
        self._active = np.maximum(inputs, 0)
        return self._active @ self.matrix.values + self.bias.values

    def backward(self, gradient: Floats) -> Floats:
        self.matrix.gradient += self._active.T @ gradient
        self.bias.gradient += gradient.sum(axis=0)
        return (gradient @ self.matrix.values.T) * (self._active > 0)
