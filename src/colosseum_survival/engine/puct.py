"""The formulas of the best-first search: what a leaf is worth, how much to explore, and how values back up.

Values run from `-ONE` to `ONE`, and beyond them lie the proofs, as in alpha-beta. Every formula scales with the `error`
that the value network expects in a value, since the differences that matter on an open board are a hundredth of those
in a fight.
"""

from math import sqrt

from colosseum_survival.engine import edges
from colosseum_survival.engine.edges import GAP_STEPS, NONE
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.nn.network import MOST, UNIT_CONFIDENCE
from colosseum_survival.engine.state import DECIDED, LOG_ODDS, Node, Worker

ONE = 28_000
_LOG2_E = 1.4427
_USUAL_ERROR = 0.3  # of a leaf whose weight is 1
_DISCOUNT_WEIGHT = 8.0  # of a parent whose new leaves get half of `leaf_discount`
_FINALISTS = 0.12  # the least weight of the move that is played, as a share of the greatest


@kernel
def squashed(worker: Worker, log_odds: int) -> int:
    """Much as `tanh` would, but rounded alike on every machine."""
    x = log_odds * worker.constants.value_scale / (2 * LOG_ODDS)
    return int(ONE * x / sqrt(1.0 + x * x))


@kernel
def log_odds_of(worker: Worker, value: int) -> int:
    """The inverse of `squashed`. A proof stays as it is."""
    if abs(value) >= DECIDED:
        return value
    x = value / sqrt(max(1.0, ONE * ONE - value * value))
    return max(-MOST, min(round(x * 2 * LOG_ODDS / worker.constants.value_scale), MOST))


@kernel
def error_of(value: int, confidence: int) -> float:
    """From 0 to 1."""
    return (1.0 - value * value * (1 / ONE**2)) * min(1.0, UNIT_CONFIDENCE / 2 / confidence)


@kernel
def leaf_weight(worker: Worker, error: float) -> float:
    return (worker.constants.leaf_error + _USUAL_ERROR) / (worker.constants.leaf_error + error)


@kernel
def discounted(worker: Worker, leaf: int, parent: int, weight: float) -> int:
    """A new leaf that looks better than all that its parent has found so far is probably flattered."""
    return leaf - int(max(0, leaf - parent) * worker.constants.leaf_discount * weight / (weight + _DISCOUNT_WEIGHT))


@kernel
def prior_decay(worker: Worker, weight: float) -> float:
    """See `edges.total_prior`. The more that is known of a node, the less its policy counts."""
    constants = worker.constants
    return _LOG2_E / GAP_STEPS / max(0.2, constants.temperature + constants.temperature_growth * log2(weight + 1.0))


@kernel
def exploration(worker: Worker, node: Node, value: int, weight: float) -> float:
    """PUCT's factor. It is higher where the network is unsure, or has been found wrong."""
    constants, change = worker.constants, value - node.static
    factor = (constants.exploration + constants.exploration_per_error * node.error) * ONE
    factor += change * constants.exploration_per_rise if change > 0 else -change * constants.exploration_per_fall
    factor *= 1.0 + constants.exploration_growth * log2(weight + 1.0)
    return factor if node.ply else factor * constants.root_exploration


@kernel
def first_play_value(worker: Worker, node: Node, value: int) -> float:
    constants = worker.constants
    return value - (constants.first_play_penalty + constants.first_play_penalty_per_error * node.error) * ONE


@kernel
def _scale(worker: Worker, node: Node) -> float:
    return (worker.constants.least_error + node.error) * ONE


@kernel
def backup(worker: Worker, node: Node) -> tuple[int, int]:
    """The value and the best edge of a node that has no proven win.

    The value is a mean of the children's and the static one, in which those well below the best count little. So it
    follows a refutation at once, as minimax does, yet averages the network's noise away.
    """
    constants, scale = worker.constants, _scale(worker, node)
    best, anchor = edges.safest(node, constants.backup_caution * scale, 0.0)
    if best == NONE:
        best = edges.highest(node)
        value = edges.value_of(node.edges[best])
        return value if node.complete and value <= -DECIDED else node.static, best
    sharpness = constants.sharpness / scale
    total, mass = edges.weighted_sums(node, anchor, sharpness)
    below = max(0.0, anchor - node.static) * sharpness
    own = constants.static_weight * leaf_weight(worker, node.error) / (1.0 + below * below)
    return int((total + own * node.static) / (mass + own)), best


@kernel
def choice(worker: Worker, node: Node) -> int:
    """The edge to play."""
    heaviest = 0.0
    for index in range(node.edge_count):
        if edges.value_of(node.edges[index]) > -DECIDED:
            heaviest = max(heaviest, edges.weight_of(node.edges[index]))
    best = edges.safest(node, worker.constants.final_caution * _scale(worker, node), _FINALISTS * heaviest)[0]
    return edges.highest(node) if best == NONE else best
