"""Fitting both networks to samples, each seen in its orientation."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.networks import features
from colosseum_survival.networks.features import BLOCKS, VALUE_ONLY
from colosseum_survival.networks.layers import ACTIVITY_BITS, POOL_BITS, TRUNK, UNITS, WEIGHT_BITS, WIDTH
from colosseum_survival.networks.symmetry import orientation
from colosseum_survival.networks.weights import ARRAYS
from training.batches import Batch, describe
from training.layers import Dense, Embedding, Floats, MaxPool, SquaredDense, Weights
from training.samples import CERTAIN, Samples

_CONFIDENCE_WEIGHT, _LEAST_CHANGE = 0.02, 0.02
_MOST_DOUBLINGS = 5  # of a sample's weight, by its confidence
_RESUMED_PACES = {"value_rows": 1, "pooled_rows": 6}  # the first are the soonest to learn games by heart
_POLICY_SHARE, _NEW_PACE = 0.3, 12  # see `_start_pooling`
_MOST_IN_A_BYTE = 127 / (1 << ACTIVITY_BITS)  # the engine reads value rows fastest if all are within this
_SCALES = {"rows": 1 << ACTIVITY_BITS, "matrix": 1 << WEIGHT_BITS, "bias": 1 << ACTIVITY_BITS + WEIGHT_BITS}


class ValueModel:
    """The value, by cross-entropy against each sample's expected points.

    Its confidence is the rate of a Laplace distribution, fitted to how far the sample's search is from that value.
    Samples are weighted by it, or else the noise of the fights would drown the small differences of open boards.
    """

    batch_size, rate, resumed_rate = 4096, 6e-3, 3e-4
    squared = "squared"  # the array that says so

    def __init__(self, rng: np.random.Generator) -> None:
        self._rows = Embedding(features.POSITION.sizes, TRUNK, 0.15, _MOST_IN_A_BYTE)
        self._rows.table.values[: features.POSITION.sizes[0]] = rng.uniform(0.05, 0.2, TRUNK)
        self._own_rows = Embedding(VALUE_ONLY.sizes, TRUNK, 0.15, _MOST_IN_A_BYTE)
        self._hidden, self._output = SquaredDense(TRUNK, UNITS, rng), Dense(UNITS, 2, rng)
        self._cells = MaxPool(features.REACHED.sizes, WIDTH, 0.1, rng)
        self._mix = Weights(rng.normal(0, 0.01, (2 * WIDTH, TRUNK)), decay=0.01)
        self.weights = {
            "value_rows": self._rows.table,
            "value_only_rows": self._own_rows.table,
            "pooled_rows": self._cells.table,
            "pooled_matrix": self._mix,
            "value_matrix": self._hidden.matrix,
            "value_bias": self._hidden.bias,
            "output_matrix": self._output.matrix,
            "output_bias": self._output.bias,
        }

    def outputs(self, samples: Samples, symmetries: NDArray[np.uint8]) -> Floats:
        """For each sample, the log-odds and the logarithm of their confidence."""
        batch = describe(samples, symmetries, with_cells=False)
        self._pooled = self._cells.pool(batch.reached, batch.ends).reshape(len(samples), -1)
        trunk = self._own_rows.forward(batch.value_only, self._rows.forward(batch.positions))
        trunk += self._pooled @ self._mix.values
        return self._output.forward(self._hidden.forward(trunk))

    def learn(self, samples: Samples, symmetries: NDArray[np.uint8]) -> float:
        """Add to the gradients, and give the mean squared error in points."""
        log_odds, confidence = self.outputs(samples, symmetries).T
        error = (1 + np.tanh(log_odds / 2)) / 2 - samples["points"] / np.float32(CERTAIN)
        change = np.abs(np.clip(samples["value"] / np.float32(LOG_ODDS) - log_odds, -2, 2)) + _LEAST_CHANGE
        surprise = np.minimum(change * np.exp2(np.minimum(confidence, 12)), 8) - 1
        weights = np.exp2(np.clip(confidence, 0, _MOST_DOUBLINGS))
        gradient = np.stack([error * weights / weights.mean(), _CONFIDENCE_WEIGHT * surprise], axis=1) / len(samples)
        gradient = self._hidden.backward(self._output.backward(gradient))
        self._rows.backward(gradient)
        self._own_rows.backward(gradient)
        self._mix.gradient += self._pooled.T @ gradient
        self._cells.backward((gradient @ self._mix.values.T).reshape(-1, WIDTH))
        return float(np.mean(error**2))


class PolicyModel:
    """A softmax over the legal moves, against the shares of the search's visits."""

    batch_size, rate, resumed_rate = 1024, 4e-3, 1e-3
    squared = "policy_squared"

    def __init__(self, rng: np.random.Generator) -> None:
        self._context = Embedding(features.POSITION.sizes[: features.CONTEXT], WIDTH, 0.06)
        self._cells, self._blocks = Embedding(features.CELL.sizes, WIDTH, 0.06), Embedding(BLOCKS.sizes, WIDTH, 0.06)
        self._cells.table.values[: features.CELL.sizes[0]] = rng.uniform(0.05, 0.2, WIDTH)
        self._output = SquaredDense(WIDTH, 4, rng)
        self._context.table.pace = 0.15  # its many features say much the same, so their steps add up
        self._output.matrix.pace = 5
        self.weights = {
            "context_rows": self._context.table,
            "cell_rows": self._cells.table,
            "block_rows": self._blocks.table,
            "policy_matrix": self._output.matrix,
            "policy_bias": self._output.bias,
        }

    def logits(self, batch: Batch) -> Floats:
        """For each cell's four sides."""
        context = self._context.forward(batch.positions).take(batch.owners, 0)
        return self._output.forward(self._blocks.forward(batch.blocks, self._cells.forward(batch.cells, context)))

    def learn(self, samples: Samples, symmetries: NDArray[np.uint8]) -> float:
        """Add to the gradients, and give the cross-entropy. A lost position has no best move to learn from."""
        hopeful = samples["shares"][:, 0] > 0
        batch = describe(samples[hopeful], symmetries[hopeful], with_cells=True)
        firsts = np.searchsorted(batch.owners, np.arange(len(batch.positions)))
        odds = np.exp(np.clip(self.logits(batch), -60, 60)) * batch.legal
        error = odds / np.add.reduceat(odds.ravel(), 4 * firsts)[batch.owners, None]
        target = batch.shares / np.add.reduceat(batch.shares.ravel(), 4 * firsts, dtype=np.float32)[batch.owners, None]
        visited = np.flatnonzero(batch.shares)
        loss = -(target.ravel()[visited] @ np.log(error.ravel()[visited] + 1e-9)) / len(firsts)
        error -= target
        gradient = self._output.backward((error / len(samples)).astype(np.float32, copy=False))
        self._cells.backward(gradient)
        self._blocks.backward(gradient)
        self._context.backward(np.add.reduceat(gradient, firsts))
        return float(loss)


def orientations(samples: Samples, jitter: Any = 0) -> NDArray[np.uint8]:
    """Pawns on one line or diagonal have two orientations. The engine takes one, and a jitter picks either."""
    offsets = np.subtract(np.divmod(samples["foe"], 16), np.divmod(samples["me"], 16))
    return np.asarray(orientation(*offsets + jitter), np.uint8)


def fit(model: ValueModel | PolicyModel, samples: Samples, visits: int, rng: np.random.Generator) -> Iterator[float]:
    """Show the model `visits` samples, with a rate that warms up and then falls to zero. Yields each step's loss.

    No sample comes twice before all have come once, since the networks soon learn a repeated one by heart.
    """
    steps = max(1, visits // model.batch_size)
    passes = math.ceil(steps * model.batch_size / len(samples))
    order = np.concatenate([rng.permutation(len(samples)) for _ in range(passes)])
    for step in range(steps):
        chosen = samples.take(order[step * model.batch_size :][: model.batch_size])
        yield model.learn(chosen, orientations(chosen, rng.uniform(-0.1, 0.1, (2, len(chosen)))))
        for weights in model.weights.values():
            weights.step(model.rate * min(1, (step + 1) / 20) * (1 - step / steps))


def quantised(model: ValueModel | PolicyModel) -> dict[str, NDArray[Any]]:
    arrays: dict[str, NDArray[Any]] = {name: np.ones(1, np.int16) for name in ("oriented", model.squared)}
    for name, weights in model.weights.items():
        arrays[name] = np.rint(weights.values * _scale(name)).astype(ARRAYS[name][1])
    return arrays


def resume(model: ValueModel | PolicyModel, arrays: dict[str, NDArray[Any]]) -> None:
    """Start from quantised weights, at a lower rate, so that what they know is not forgotten.

    A network with ReLU is no use to one with squares, which then starts afresh. Format 1 has ReLU in both networks,
    and format 4 in its policy.
    """
    if not arrays[model.squared][0]:
        return
    model.rate = model.resumed_rate
    for name, weights in model.weights.items():
        weights.values[...] = arrays[name] / _scale(name)
    if isinstance(model, ValueModel):
        for name, weights in model.weights.items():
            weights.pace = _RESUMED_PACES.get(name, 2)
        if not arrays["pooled_matrix"].any():
            _start_pooling(model, arrays["cell_rows"] / _scale("cell_rows"))


def _start_pooling(model: ValueModel, cell_rows: NDArray[Any]) -> None:
    """For weights of format 4.

    A unit's gradient goes to only one cell of a reach, so rows learn slowly from nothing. They start as the policy's.
    """
    pooled, by_feature = model.weights["pooled_rows"], np.split(cell_rows, features.CELL.starts[1:])
    rows = _POLICY_SHARE * np.concatenate([by_feature[slot] for slot in features.POOLED])
    pooled.values[...] = rows.clip(-pooled.limit, pooled.limit)
    for name, weights in model.weights.items():
        weights.pace = 1 if name == "value_rows" else _NEW_PACE


def _scale(name: str) -> int:
    return 1 << POOL_BITS if name == "pooled_rows" else _SCALES[name.rpartition("_")[2]]
