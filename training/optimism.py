"""An optimistic policy, as in KataGo: one that favours the moves that would do much better than the value expects.

A search loses little by trying a quiet move late, since the value network has already allowed for it. It loses much by
trying late the one move that overturns that value.
"""

import numpy as np

from colosseum_survival.engine.board.node import LOG_ODDS
from training.fit import PolicyModel, ValueModel, fit, orientations
from training.layers import Floats
from training.samples import Samples

_LEAST_CHANCE, _SURE_RISE = 0.015, 0.7  # a sample's chance in a draw grows from the first, to 1 at a rise of the second
_DRAWS, _RATE = 3, 4e-4
_SOFTENING = 0.87  # of the logits. The drawn samples mostly have one good move, and so teach too sharp a policy


def rises(value: ValueModel, samples: Samples) -> Floats:
    """How far each sample's search ended above the network's value, where values run from -1 to 1."""
    batches = np.split(samples, range(value.batch_size, len(samples), value.batch_size))
    static = np.concatenate([value.outputs(batch, orientations(batch))[:, 0] for batch in batches])
    rise: Floats = np.tanh(samples["value"] / np.float32(2 * LOG_ODDS)) - np.tanh(static / 2)
    return rise


def draw(value: ValueModel, samples: Samples, rng: np.random.Generator) -> Samples:
    """Mostly those that rose. The value network must not have been fitted to them, or it would expect the rises."""
    chances = _LEAST_CHANCE + np.maximum(rises(value, samples), 0) / _SURE_RISE
    return np.concatenate([samples[rng.random(len(samples)) < chances] for _ in range(_DRAWS)])


def make_optimistic(policy: PolicyModel, value: ValueModel, samples: Samples, rng: np.random.Generator) -> None:
    """Fit the policy further, to a `draw` from the samples."""
    drawn = draw(value, samples, rng)
    if not len(drawn):
        return
    policy.rate = _RATE
    list(fit(policy, drawn, len(drawn), rng))
    for name in ("policy_matrix", "policy_bias"):
        policy.weights[name].values *= _SOFTENING
