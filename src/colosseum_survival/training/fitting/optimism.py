"""An optimistic policy, as in KataGo: one that favours the moves that would do much better than the value expects.

A search loses little by trying a quiet move late, since the value network has already allowed for it. It loses much by
trying late the one move that overturns that value.
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.training import recipe
from colosseum_survival.training.data.batches import describe
from colosseum_survival.training.data.samples import Samples, orientations
from colosseum_survival.training.fitting.steps import fit, in_batches
from colosseum_survival.training.recipe import Policy, Value


@torch.no_grad()
def rises(value: Value, samples: Samples) -> NDArray[np.float32]:
    """How far each sample's search ended above the network's value, where values run from -1 to 1."""
    batches = (describe(batch, orientations(batch), with_cells=False) for batch in in_batches(value, samples))
    static = torch.cat([value(batch)[:, 0] for batch in batches]).numpy(force=True)
    rise: NDArray[np.float32] = np.tanh(samples["value"] / np.float32(2 * LOG_ODDS)) - np.tanh(static / 2)
    return rise


def draw(value: Value, samples: Samples, rng: np.random.Generator) -> Samples:
    """Mostly those that rose. The value network must not have been fitted to them, or it would expect the rises."""
    chances = recipe.LEAST_CHANCE + np.maximum(rises(value, samples), 0) / recipe.SURE_RISE
    return np.concatenate([samples[rng.random(len(samples)) < chances] for _ in range(recipe.DRAWS)])


def make_optimistic(policy: Policy, drawn: Samples, rng: np.random.Generator) -> Iterator[int]:
    """Fit the policy further, to a `draw`. Each step yields as in `fit`."""
    rates = {name: recipe.OPTIMISTIC_RATE * layer.last_rate for name, layer in policy.layers.items()}
    yield from fit(policy, drawn, len(drawn), rates, rng)
    for name in ("policy_matrix", "policy_bias"):
        policy.weights[name].data *= recipe.SOFTENING
