"""The moves of a node of the best-first search, with what is known of each: `TreeNode.edges`.

An edge is one word. From the low bits up it holds the move (10), its policy gap (6), its value for the player who makes
it (16), and its weight (32, as a float). The weight counts visits, and is 0 until the first. Eight edges are worked on
at once, so the list is padded with lost ones.
"""

from colosseum_survival.engine.board.node import DECIDED, INFINITE, LOG_ODDS, MOVE_BITS, MOVES, WIN
from colosseum_survival.engine.board.rules import final_value
from colosseum_survival.engine.lowlevel.floats import (
    EIGHT,
    INDEX_BITS,
    Floats,
    bits_of,
    float_in,
    halvings,
    high_floats,
    if_above,
    low_fields,
    roots,
    spread,
    sum_of,
    top_of,
)
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.mcts.state import TreeNode
from colosseum_survival.networks.constants import GAP_STEPS

NONE = -1  # in place of an edge's index
_PADDING = (-INFINITE & 0xFFFF) << 16
_FINE = 16.0  # scores are compared in sixteenths of a value's unit
_LOWEST, _MOST_BONUS = -2e6, 9e4


@kernel
def new_edge(move: int, gap: int) -> int:
    """The gap is stored less 32, as a signed field."""
    return move | (min(63, (GAP_STEPS * gap + LOG_ODDS // 2) // LOG_ODDS) ^ 32) << MOVE_BITS


@kernel
def updated(edge: int, value: int, weight: float) -> int:
    return edge & 0xFFFF | (value & 0xFFFF) << 16 | bits_of(weight) << 32


@kernel
def move_of(edge: int) -> int:
    return edge & MOVES - 1


@kernel
def value_of(edge: int) -> int:
    return edge << 32 >> 48


@kernel
def weight_of(edge: int) -> float:
    return float_in(edge >> 32)


@kernel
def ending_value(node: TreeNode) -> int:
    """`final_value` as an edge holds it, with the distance counted from this node."""
    value = final_value(node.position, node.position + 1)
    return WIN - 1 if value > 0 else 1 - WIN if value < 0 else 0


@kernel
def set_count(node: TreeNode, count: int) -> None:
    node.edge_count = count
    for index in range(EIGHT):
        node.edges[count + index] = _PADDING


@kernel
def _eight(node: TreeNode, first: int) -> tuple[Floats, Floats]:
    """Values and weights."""
    return low_fields(node.edges + first, 16, 16), high_floats(node.edges + first)


@kernel
def _priors(node: TreeNode, first: int, decay: float) -> Floats:
    return halvings((low_fields(node.edges + first, MOVE_BITS, 6) + 32.0) * decay)


@kernel
def _split(top: int) -> tuple[int, float]:
    """The index and the score in what `top_of` gave."""
    score = top >> INDEX_BITS
    return ~top & (1 << INDEX_BITS) - 1 if score > _LOWEST else NONE, score / _FINE


@kernel
def total_weight(node: TreeNode) -> float:
    total = spread(0.0)
    for first in range(0, node.edge_count, EIGHT):
        total = total + high_floats(node.edges + first)
    return sum_of(total)


@kernel
def total_prior(node: TreeNode, decay: float) -> float:
    """Of the moves that are not known to lose. A prior halves `decay` times for each step of its gap."""
    total = spread(1e-12)
    for first in range(0, node.edge_count, EIGHT):
        total = total + if_above(_eight(node, first)[0], -DECIDED, _priors(node, first, decay), 0.0)
    return sum_of(total)


@kernel
def last_prior(node: TreeNode, decay: float) -> float:
    return float_in((127 << 23) - int((node.edges[node.edge_count - 1] >> MOVE_BITS & 63 ^ 32) * decay * (1 << 23)))


@kernel
def most_urgent(
    node: TreeNode, decay: float, exploration: float, forced: float, first_play: float, virtual: float
) -> tuple[int, float]:
    """PUCT: the edge whose value plus `exploration * prior / (virtual + weight)` is highest, with that score.

    Before those comes any whose weight is short of `forced * prior` by 1.
    An edge with no visit is taken to have the value `first_play`. If all lose, it is `NONE`, with the lowest of scores.
    """
    top = int(_LOWEST) << INDEX_BITS
    for first in range(0, node.edge_count, EIGHT):
        values, weights = _eight(node, first)
        priors = _priors(node, first, decay)
        bonus = priors * exploration / (weights + virtual)
        bonus = if_above(spread(_MOST_BONUS) - bonus, 0.0, bonus, _MOST_BONUS)
        bonus = if_above(weights - priors * forced, -1.0, bonus, _MOST_BONUS)
        scores = (if_above(weights, 0.0, values, first_play) + bonus) * _FINE
        top = max(top, top_of(if_above(values, -DECIDED, scores, _LOWEST), first))
    return _split(top)


@kernel
def safest(node: TreeNode, error: float, least_weight: float) -> tuple[int, float]:
    """The edge with the highest lower confidence bound, `value - error / sqrt(weight)`, with that bound.

    `NONE` if all that have more than `least_weight` lose.
    """
    top = int(_LOWEST) << INDEX_BITS
    for first in range(0, node.edge_count, EIGHT):
        values, weights = _eight(node, first)
        bounds = values - spread(error) / roots(weights + 1e-6)
        bounds = if_above(weights, least_weight, if_above(bounds, -1e5, bounds, -1e5) * _FINE, _LOWEST)
        top = max(top, top_of(if_above(values, -DECIDED, bounds, _LOWEST), first))
    return _split(top)


@kernel
def weighted_sums(node: TreeNode, anchor: float, sharpness: float) -> tuple[float, float]:
    """Of the values, and of their weights. A value `1 / sharpness` below the anchor counts half, and a loss 0."""
    total, mass = spread(0.0), spread(0.0)
    for first in range(0, node.edge_count, EIGHT):
        values, weights = _eight(node, first)
        below = (spread(anchor) - values) * sharpness
        weights = if_above(values, -DECIDED, weights / (if_above(below, 0.0, below * below, 0.0) + 1.0), 0.0)
        total, mass = total + weights * values, mass + weights
    return sum_of(total), sum_of(mass)


@kernel
def highest(node: TreeNode) -> int:
    """The edge with the highest value, which is 0 for one with no visit."""
    best = 0
    for index in range(1, node.edge_count):
        if value_of(node.edges[index]) > value_of(node.edges[best]):
            best = index
    return best
