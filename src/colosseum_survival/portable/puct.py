"""The formulas of the search: where the visits go, and how values back up. Each works on many nodes at once.

A value is for the side to move, from -1 to 1. A proven win is `WIN` less a little for each ply, and a loss the reverse.
A node's weight counts the leaves below it, and counts a leaf more if the network is sure of it. Every formula scales
with the `error` that the network expects, since the differences that matter on an open board are a hundredth of those
in a fight.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.constants import CONSTANTS, DISCOUNT_WEIGHT, FINALISTS, GAP_STEPS, USUAL_ERROR
from colosseum_survival.portable.tree import UNTRIED, spans

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.tree import Tree

WIN, PLY, DECIDED = 2.0, 1 / 512, 1.25
TEMPERATURE = CONSTANTS.temperature + 7 * CONSTANTS.temperature_growth  # of the policy, in a node of a usual weight
PRIORS = np.exp(np.arange(256, dtype=np.float32) / (-GAP_STEPS * TEMPERATURE))  # by gap
EXPLORATION_PER_CHANGE = (CONSTANTS.exploration_per_rise + CONSTANTS.exploration_per_fall) / 2

# A search by batches has these constants of its own.
EXPLORATION_POWER = 0.54  # of a node's weight
VIRTUAL_LOSS = 0.1
WIDENING = 8  # how many more moves a node tries for each that has been refuted, while none stands
SURVIVAL = 0.7  # what each refuted move leaves of a node's chances, while none stands


def squashed(log_odds: Array) -> Array:
    return log_odds / np.sqrt((2 / CONSTANTS.value_scale) ** 2 + log_odds * log_odds)


def leaf_weight(error: Array) -> Array:
    return (CONSTANTS.leaf_error + USUAL_ERROR) / (CONSTANTS.leaf_error + error)


def discounted(leaves: Array, parents: Array, weights: Array) -> Array:
    """A new leaf that looks better than all that its parent has found so far is probably flattered."""
    return leaves + CONSTANTS.leaf_discount * np.maximum(-leaves - parents, 0) * weights / (weights + DISCOUNT_WEIGHT)


def share_visits(tree: Tree, nodes: Array, visits: Array, is_root: bool) -> tuple[Array, Array, Array]:
    """Share each node's visits among its edges. Gives the children, their visits, and how many moves each is to try.

    PUCT would send one visit at a time to the edge with the highest `value + pull / weight`. That levels the highest
    of those scores, so here the level is found at once, by Newton's method, and each edge gets what brings it there.
    """
    tried, weight, value, error = tree.tried[nodes], tree.weight[nodes], tree.value[nodes], tree.error[nodes]
    edges, owners, starts = spans(tree.first[nodes], np.minimum(tried + tried // 2 + 4, tree.moves[nodes]))
    children = tree.child.take(edges)
    is_new, is_open = children == UNTRIED, ~tree.proven.take(children)
    first_play = value - CONSTANTS.first_play_penalty - CONSTANTS.first_play_penalty_per_error * error
    values, weights = np.where(is_new, first_play[owners], -tree.value.take(children)), tree.weight.take(children)
    weights += CONSTANTS.virtual_weight
    priors = PRIORS.take(tree.gap.take(edges)) * is_open + 1e-6
    priors /= np.add.reduceat(priors, starts)[owners]
    factor = (
        CONSTANTS.exploration
        + CONSTANTS.exploration_per_error * error
        + EXPLORATION_PER_CHANGE * abs(value - tree.static[nodes])
    )
    factor *= (weight + visits) ** EXPLORATION_POWER * (CONSTANTS.root_exploration if is_root else 1)

    # Virtual loss: the visits that are on their way are taken to find a little less than the node's value.
    floors = np.where(is_open, np.minimum(values, (value - VIRTUAL_LOSS * error)[owners]), -WIN).astype(float)
    pulls = priors * factor[owners] + (values - floors) * weights * is_open
    level = np.maximum.reduceat(floors + pulls / (weights + visits[owners]), starts)
    for _ in range(2):
        room = level[owners] - floors
        targets = pulls / room
        wanted = np.maximum(targets - weights, 0)
        level += (np.add.reduceat(wanted, starts) - visits) / np.add.reduceat(targets / room * (wanted > 0), starts)
    wanted = np.maximum(pulls / (level[owners] - floors), priors * (CONSTANTS.forced_share * weight)[owners])
    wanted = np.maximum(wanted - weights, 0)

    # Round to whole visits. A child at most doubles, and a node whose moves have all been refuted tries many more.
    running = (wanted * (visits / np.add.reduceat(wanted, starts))[owners]).cumsum().round()
    shares = running.copy()
    shares[1:] -= running[:-1]
    old = np.flatnonzero((shares > 0) & is_open & ~is_new)
    fresh = np.add.reduceat(shares * is_new, starts)
    fresh += WIDENING * tried * ~np.logical_or.reduceat(is_open & ~is_new, starts)
    return children[old], np.minimum(shares[old], 1 + weights[old] // 1), fresh


def back_up(tree: Tree, nodes: Array) -> tuple[Array, Array]:
    """Value these nodes by their children. Gives the edges that have been tried, and whether each is its node's best.

    The value is a mean of the children's and the static one, in which those well below the best count little. So it
    follows a refutation at once, as minimax does, yet averages the network's noise away.
    """
    tried, static, error = tree.tried[nodes], tree.static[nodes], tree.error[nodes]
    edges, owners, starts = spans(tree.first[nodes], tried)
    children = tree.child.take(edges)
    values, weights, scale = -tree.value.take(children), tree.weight.take(children), CONSTANTS.least_error + error
    stands, scales = ~tree.proven.take(children), scale[owners]
    bounds = np.where(stands, values - CONSTANTS.backup_caution * scales / np.sqrt(weights), -9)
    anchor = np.maximum.reduceat(bounds, starts)
    below = np.maximum(anchor[owners] - values, 0) * CONSTANTS.sharpness / scales
    weights *= stands / (1 + below * below)
    own = (
        CONSTANTS.static_weight
        * leaf_weight(error)
        / (1 + np.square(np.maximum(anchor - static, 0) * CONSTANTS.sharpness / scale))
    )
    mean = (np.add.reduceat(weights * values, starts) + own * static) / (np.add.reduceat(weights, starts) + own)

    # While each move tried loses and others remain, the node is the more likely to be lost, the more have been tried.
    all_proven = ~np.logical_or.reduceat(stands, starts)
    top = np.maximum.reduceat(np.where(stands, -WIN, values), starts)
    mean = np.maximum(np.where(all_proven, (mean + 1) * SURVIVAL**tried - 1, mean + tree.contempt[nodes]), top)
    proven = (top > DECIDED) | all_proven & (tried == tree.moves[nodes])
    tree.value[nodes], tree.proven[nodes] = np.where(proven, top - PLY * np.sign(top), mean), proven
    tree.added[nodes] = added = np.add.reduceat(tree.added.take(children), starts)
    tree.weight[nodes] += added
    is_best = np.where((top > DECIDED)[owners], values > DECIDED, (bounds == anchor[owners]) & stands)
    best = np.flatnonzero(is_best)
    tree.killer[tree.parent[nodes[owners[best]]]] = tree.move[edges[best]]
    return edges, is_best


def choice(tree: Tree, node: int) -> int:
    """The move to play: the best proven one if the node is proven, or else the one with the highest lower bound.

    Of equal proofs it takes the one that took most work, which gives the opponent most room to go wrong.
    """
    edges = tree.first[node] + np.arange(tree.tried[node])
    values, weights = -tree.value[tree.child[edges]], tree.weight[tree.child[edges]]
    is_open = ~tree.proven[tree.child[edges]]
    values -= is_open * CONSTANTS.final_caution * (CONSTANTS.least_error + tree.error[node]) / np.sqrt(weights)
    values[is_open & (weights < FINALISTS * (weights * is_open).max())] = -np.inf
    return int(tree.move[edges[np.lexsort((weights, values))[-1]]])
