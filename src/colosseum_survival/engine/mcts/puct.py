"""The formulas of the best-first search: what a leaf is worth, how much to explore, and how values back up.

Values run from `-ONE` to `ONE`, and beyond them lie the proofs, as in alpha-beta. Every formula scales with the `error`
that the value network expects in a value, since the differences that matter on an open board are a hundredth of those
in a fight.
"""

from math import sqrt

from colosseum_survival.engine.board.node import DECIDED, LOG_ODDS
from colosseum_survival.engine.common.worker import Constants
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.mcts import edges
from colosseum_survival.engine.mcts.edges import NONE
from colosseum_survival.engine.mcts.state import TreeNode
from colosseum_survival.engine.nn.network import MOST, UNIT_CONFIDENCE
from colosseum_survival.networks.constants import DISCOUNT_WEIGHT, FINALISTS, GAP_STEPS, USUAL_ERROR

ONE = 28_000
_LOG2_E = 1.4427


@kernel
def squashed(constants: Constants, log_odds: int) -> int:
    """Much as `tanh` would, but rounded alike on every machine."""
    x = log_odds * constants.value_scale / (2 * LOG_ODDS)
    return int(ONE * x / sqrt(1.0 + x * x))


@kernel
def log_odds_of(constants: Constants, value: int) -> int:
    """The inverse of `squashed`. A proof stays as it is."""
    if abs(value) >= DECIDED:
        return value
    x = value / sqrt(max(1.0, ONE * ONE - value * value))
    return max(-MOST, min(round(x * 2 * LOG_ODDS / constants.value_scale), MOST))


@kernel
def error_of(value: int, confidence: int) -> float:
    """From 0 to 1."""
    return (1.0 - value * value * (1 / ONE**2)) * min(1.0, UNIT_CONFIDENCE / 2 / confidence)


@kernel
def leaf_weight(constants: Constants, error: float) -> float:
    return (constants.leaf_error + USUAL_ERROR) / (constants.leaf_error + error)


@kernel
def discounted(constants: Constants, leaf: int, parent: int, weight: float) -> int:
    """A new leaf that looks better than all that its parent has found so far is probably flattered."""
    return leaf - int(max(0, leaf - parent) * constants.leaf_discount * weight / (weight + DISCOUNT_WEIGHT))


@kernel
def prior_decay(constants: Constants, weight: float) -> float:
    """See `edges.total_prior`. The more that is known of a node, the less its policy counts."""
    return _LOG2_E / GAP_STEPS / max(0.2, constants.temperature + constants.temperature_growth * log2(weight + 1.0))


@kernel
def exploration(constants: Constants, node: TreeNode, value: int, weight: float) -> float:
    """PUCT's factor. It is higher where the network is unsure, or has been found wrong."""
    change = value - node.static
    factor = (constants.exploration + constants.exploration_per_error * node.error) * ONE
    factor += change * constants.exploration_per_rise if change > 0 else -change * constants.exploration_per_fall
    factor *= 1.0 + constants.exploration_growth * log2(weight + 1.0)
    return factor if node.position.ply else factor * constants.root_exploration


@kernel
def first_play_value(constants: Constants, node: TreeNode, value: int) -> float:
    return value - (constants.first_play_penalty + constants.first_play_penalty_per_error * node.error) * ONE


@kernel
def scale_of(constants: Constants, node: TreeNode) -> float:
    """The error of one visit's value."""
    return (constants.least_error + node.error) * ONE


@kernel
def backup(constants: Constants, node: TreeNode) -> tuple[int, int]:
    """The value and the best edge of a node that has no proven win.

    The value is a mean of the children's and the static one, in which those well below the best count little. So it
    follows a refutation at once, as minimax does, yet averages the network's noise away.
    """
    scale = scale_of(constants, node)
    best, anchor = edges.safest(node, constants.backup_caution * scale, 0.0)
    if best == NONE:
        best = edges.highest(node)
        value = edges.value_of(node.edges[best])
        return value if node.complete and value <= -DECIDED else node.static, best
    sharpness = constants.sharpness / scale
    total, mass = edges.weighted_sums(node, anchor, sharpness)
    below = max(0.0, anchor - node.static) * sharpness
    own = constants.static_weight * leaf_weight(constants, node.error) / (1.0 + below * below)
    return int((total + own * node.static) / (mass + own)), best


@kernel
def choice(constants: Constants, node: TreeNode) -> int:
    """The edge to play."""
    heaviest = 0.0
    for index in range(node.edge_count):
        if edges.value_of(node.edges[index]) > -DECIDED:
            heaviest = max(heaviest, edges.weight_of(node.edges[index]))
    best = edges.safest(node, constants.final_caution * scale_of(constants, node), FINALISTS * heaviest)[0]
    return edges.highest(node) if best == NONE else best
