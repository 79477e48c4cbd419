"""Best-first search by PUCT, with the value network in place of playouts, and with proofs.

NumPy is fast only on many positions at once. So hundreds of visits go down the tree together, a ply at a time, and the
positions that they end at are evaluated as one batch. No move is ever pruned, so with enough time every trap is seen.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.networks.constants import CONSTANTS, GAP_STEPS, USUAL_ERROR
from colosseum_survival.portable.batch import MOVES, images_of, walls_of
from colosseum_survival.portable.budget import Budget
from colosseum_survival.portable.endings import find_endings
from colosseum_survival.portable.puct import (
    PLY,
    WIN,
    back_up,
    choice,
    discounted,
    leaf_weight,
    share_visits,
    squashed,
)
from colosseum_survival.portable.tree import NODES, Tree, key_of, spans

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array
    from colosseum_survival.portable.batch import Batch
    from colosseum_survival.portable.evaluator import Evaluator

LEAST_VISITS, MOST_VISITS, VISIT_SHARE = 300, 1600, 1 / 8  # in a batch; the share is of the root's weight
MOST_LEAVES = 3000  # in a batch, but for the first move of each node that it expands
LEAST_TRIES = 2  # of a node's moves, when it is expanded
MOST_MOVES = 340  # that a position can have
IMAGE_BONUS, HISTORY_LIMIT = 6.0, 2.0  # in logits
HISTORY_BONUS, HISTORY_MALUS = 0.012, 0.004


class Search:
    """The player for one board size. It keeps its tree from move to move.

    After `run`, `value` is what the position is worth, and `proven` says whether that is certain. `leaves` counts the
    positions evaluated, and `batches` the batches that they came in. `depth` is the most plies that a visit went down.
    """

    def __init__(self, size: int, evaluator: Evaluator) -> None:
        self.size, self._evaluator, self._budget = size, evaluator, Budget()
        self._tree = Tree(size, evaluator.note_length(size))
        self._history, self._places = np.zeros((2, MOVES), np.float32), np.zeros(NODES, np.int64)
        self._root = self._side = self.leaves = self.batches = self.depth = 0
        self.value, self.proven = 0.0, False

    def run(self, board: Batch, deadline: float, batches: float = np.inf, leaves: float = np.inf) -> int:
        """The best move found by `deadline`, on the clock of `time.perf_counter`, or in so many batches or leaves."""
        tree, self.leaves, self.batches, self.depth = self._tree, 0, 0, 0
        self._budget.start(deadline)
        root = self._take_root(board)
        while not tree.proven[root] and self.batches < batches and self.leaves < leaves and self._budget.allows_more():
            self._make_room()
            visits = max(LEAST_VISITS, VISIT_SHARE * float(tree.weight[root]))
            left = leaves - self.leaves
            self._visit(min(visits, MOST_VISITS, left), min(MOST_LEAVES, max(left, MOST_MOVES)))
        self.value, self.proven = float(tree.value[root]), bool(tree.proven[root])
        return choice(tree, root)

    def _take_root(self, board: Batch) -> int:
        """Find the position in the tree, or start a new one. All the root's moves are tried, whatever the budget.

        A tree with contempt in it serves only the side that it was grown for. A win at hand has no notes to expand by.
        """
        tree, key, side = self._tree, key_of(board), len(walls_of(board.east, board.south)) & 1
        root, is_other_side, self._side = tree.find(key), side != self._side, side
        if is_other_side:
            self._history = self._history[::-1].copy()
        if root[0] in (0, self._root) or tree.value[root[0]] >= WIN - PLY or (is_other_side and tree.contempt.any()):
            tree.clear()
            self._history[:] = 0
            root = self._evaluate(key, board, np.zeros(1, int))
        self._root = int(root[0])
        self._make_room()
        self._grow([root], root, tree.moves[root] + MOST_MOVES, np.zeros(1, int), MOST_LEAVES)
        return self._root

    def _make_room(self) -> None:
        self._tree.make_room(self._root, MOST_LEAVES + MOST_VISITS, MOST_VISITS * MOST_MOVES)

    def _visit(self, count: float, most_leaves: float) -> None:
        """Send visits down from the root, until each comes to a move that has not been tried."""
        tree, levels, tries = self._tree, [], []
        nodes, visits = np.array([self._root]), np.array([float(int(count))])
        while len(nodes):
            levels.append(nodes)
            tries.append(np.maximum(visits, LEAST_TRIES))
            inner = np.flatnonzero(tree.tried[nodes])
            if not len(inner):
                break
            children, visits, tries[-1][inner] = share_visits(tree, nodes[inner], visits[inner], len(levels) == 1)
            self._places[children] = np.arange(len(children))  # so that a child of two nodes goes on once
            visits = np.bincount(self._places[children], visits, len(children))
            nodes, visits = children[visits > 0].astype(np.int64), visits[visits > 0]
        plies = np.arange(len(levels)).repeat([len(level) for level in levels])
        self._grow(levels, np.concatenate(levels), np.concatenate(tries).astype(int), plies, most_leaves)

    def _grow(self, levels: list[Array], nodes: Array, tries: Array, plies: Array, most_leaves: float) -> None:
        """Try so many more moves at each node, and back up what they show, from the deepest level to the root."""
        tree, bare = self._tree, np.flatnonzero(self._tree.moves[nodes] == 0)
        for first in range(0, len(bare), 256):
            self._expand(nodes[bare[first : first + 256]], plies[bare[first : first + 256]] & 1)
        tried = tree.tried[nodes]
        tries = np.minimum(tries, tree.moves[nodes] - tried)
        tries = np.where(tries.cumsum() <= most_leaves, tries, tried == 0)
        edges, owners, _ = spans(tree.first[nodes] + tried, tries)
        tree.tried[nodes] = tried + tries
        children = self._follow(nodes[owners], tree.move[edges].astype(int), plies[owners] + 1)
        tree.child[edges], tree.added[children] = children, leaf_weight(tree.error[children])
        results = [back_up(tree, level) for level in reversed(levels)][::-1]
        tree.added[children] = tree.added[nodes] = 0
        self.batches, self.depth = self.batches + 1, max(self.depth, len(levels))
        for side, history in enumerate(self._history[: len(levels)]):
            edges, is_best = map(np.concatenate, zip(*results[side::2]))
            moves = tree.move.take(edges)
            bonus = HISTORY_BONUS * np.bincount(moves[is_best], minlength=MOVES)
            malus = HISTORY_MALUS * np.bincount(moves[~is_best], minlength=MOVES)
            history += (HISTORY_LIMIT * (bonus - malus) - history * (bonus + malus)) / (1 + bonus + malus)

    def _expand(self, nodes: Array, sides: Array) -> None:
        """List these nodes' moves in the order of the policy, helped by what has been best elsewhere in the tree."""
        tree = self._tree
        owners, moves, logits = self._evaluator.policy(tree.batch(nodes), tree.notes.take(nodes, 0).T.copy())
        logits += self._history.take(MOVES * sides[owners] + moves)
        logits[moves == tree.killer[tree.parent[nodes]][owners]] += CONSTANTS.killer_bonus
        logits[moves == tree.image[nodes][owners]] += IMAGE_BONUS  # since the policy can't see symmetry
        counts = np.bincount(owners)
        tops = np.maximum.reduceat(logits, counts.cumsum() - counts)
        gaps = np.minimum(GAP_STEPS * (tops.take(owners) - logits) + 0.5, 255).astype(np.uint16)
        order = (gaps + 256 * owners.astype(np.uint16)).argsort(kind="stable")
        tree.add_edges(nodes, counts, moves.take(order), gaps.take(order))

    def _follow(self, nodes: Array, moves: Array, plies: Array) -> Array:
        """The node after each move, from the tree or new."""
        tree, keys = self._tree, self._tree.keys_after(nodes, moves)
        children = tree.find(keys)
        new = np.flatnonzero(children == 0)
        if len(new):
            parents = nodes[new]
            children[new] = leaves = self._evaluate(keys[new], tree.batch(parents).play(moves[new]), plies[new])
            tree.parent[leaves] = parents
            tree.image[leaves] = images_of(moves[new], self.size) * (tree.contempt[parents] != 0)
            weights = tree.weight[parents] * ~(tree.proven[leaves] | tree.proven[parents])
            tree.value[leaves] = discounted(tree.value[leaves], tree.value[parents], weights)
        return children

    def _evaluate(self, keys: Array, batch: Batch, plies: Array) -> Array:
        """New nodes, valued by the rules if the game is over or the mover has a win at hand, or else by the network.

        From a symmetric position either side can copy its way to a tie, so the side at the root steers clear of one.
        """
        tree, (is_over, margins) = self._tree, find_endings(batch)
        proven = is_over | (margins > 0)
        nodes, unknown = tree.add_nodes(keys, batch), np.flatnonzero(~proven | (plies == 0))
        static, error = np.zeros(len(nodes), np.float32), np.full(len(nodes), USUAL_ERROR, np.float32)
        if len(unknown):
            log_odds, change, notes = self._evaluator.value(batch.take(unknown))
            static[unknown] = values = squashed(np.where(margins[unknown] == 0, np.maximum(log_odds, 0), log_odds))
            error[unknown], tree.notes[nodes[unknown]] = (1 - values * values) * np.minimum(change / 2, 1), notes.T
        contempt = batch.are_symmetric() * np.where(plies & 1, 1, -1) * CONSTANTS.symmetry_contempt
        tree.static[nodes], tree.error[nodes], tree.weight[nodes] = static, error, leaf_weight(error)
        tree.value[nodes] = np.where(proven, np.sign(margins) * (WIN - PLY * ~is_over), static + contempt)
        tree.proven[nodes], tree.contempt[nodes] = proven, contempt
        self.leaves += len(nodes)
        return nodes
