"""How threads divide the best-first search: tree parallelisation, with virtual losses.

A thread works on its own copy of each node on its path. After each visit below a heavy node, it merges the tree's copy
into its own and stores the result. Work can still be overwritten in a light node, or between a merge and its store.

While a visit runs, its budget counts for the other threads as visits to its edge that turned out badly. Two threads in
a small subtree would value the same leaves, and each would count them. So the loss is great enough to keep them apart
there, and fades in a heavy edge, below which they can part later.
"""

from math import sqrt

from colosseum_survival.engine.board.node import DECIDED
from colosseum_survival.engine.common.marks import work_on
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import kernel, subroutine
from colosseum_survival.engine.mcts import edges, tree
from colosseum_survival.engine.mcts.edges import NONE, move_of, updated, value_of, weight_of
from colosseum_survival.engine.mcts.puct import ONE, scale_of
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode

_LEAST_WEIGHT = 24.0  # of a node that threads merge
_VIRTUAL_LOSS = 14.0  # in standard errors, of an edge that had all its weight from the visits under way
_ATTEMPTS = 3


@kernel
def is_merged(worker: Worker, node: TreeNode, weight: float) -> bool:
    return worker.shares != 0 and (weight >= _LEAST_WEIGHT or node.position.ply == 0)


@subroutine
def with_virtual_losses(worker: Worker, node: TreeNode, key: int) -> TreeNode:
    """A scratch node with the same edges, made heavier and worse by the visits that other threads are making."""
    scratch, loss = node + 1, _VIRTUAL_LOSS * scale_of(worker.constants, node)
    for index in range(node.edge_count):
        edge = node.edges[index]
        count, value = work_on(worker, node.position, key, move_of(edge)), value_of(edge)
        if count and abs(value) < DECIDED:
            weight = weight_of(edge) + count
            lowered = max(-ONE, value - int(loss * count / weight / sqrt(weight))) if weight_of(edge) else -ONE
            edge = updated(edge, lowered, weight)
        scratch.edges[index] = edge
    edges.set_count(scratch, node.edge_count)
    return scratch


@subroutine
def reload(search: BestFirst, node: TreeNode, key: int, ply: int) -> bool:
    """`tree.load` for a node that ought to be there, but reads as absent while another thread is storing it."""
    for _ in range(_ATTEMPTS):  # noqa: SIM110 (Numba compiles no generator expression)
        if tree.load(search, node, key, ply):
            return True
    return False


@kernel
def _index_of(node: TreeNode, move: int, guess: int) -> int:
    if guess < node.edge_count and move_of(node.edges[guess]) == move:
        return guess
    for index in range(node.edge_count):
        if move_of(node.edges[index]) == move:
            return index
    return NONE


@kernel
def _better_known(edge: int, other: int) -> int:
    """Of two copies of an edge, the proven one, or else the heavier."""
    is_proven, other_is_proven = abs(value_of(edge)) >= DECIDED, abs(value_of(other)) >= DECIDED
    return edge if is_proven or (not other_is_proven and weight_of(edge) >= weight_of(other)) else other


@subroutine
def merge(search: BestFirst, node: TreeNode, key: int) -> bool:
    """Take in what the tree knows of a node, and say if that is a proof, which is then the node's only edge.

    Otherwise the node's edges keep their places, and those that only another thread has listed come after them.
    """
    stored, killer = node + 1, (node.position + 2).killer
    found = reload(search, stored, key, node.position.ply)
    (node.position + 2).killer = killer
    if not found:
        return False
    value = value_of(stored.edges[0])
    is_proven = value >= DECIDED or (value <= -DECIDED and stored.complete != 0 and stored.edge_count == 1)
    if is_proven:
        node.edge_count = 0
    for index in range(stored.edge_count):
        edge = stored.edges[index]
        own = _index_of(node, move_of(edge), index)
        if own == NONE:
            node.edges[node.edge_count] = edge
            node.edge_count += 1
        else:
            node.edges[own] = _better_known(node.edges[own], edge)
    node.complete |= stored.complete
    node.contempt |= stored.contempt
    edges.set_count(node, node.edge_count)
    return is_proven
