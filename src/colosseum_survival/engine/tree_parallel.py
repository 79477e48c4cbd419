"""How threads divide the best-first search: tree parallelisation, with virtual visits.

A thread works on its own copy of each node on its path. After each visit below a heavy node, it merges the tree's copy
into its own and stores the result. Work can still be overwritten in a light node, or between a merge and its store.

While a visit runs, its budget counts for the other threads as virtual visits to its edge. Those are only advice: a lost
or a false one costs time, never a proof.
"""

from colosseum_survival.engine import edges, tree
from colosseum_survival.engine.edges import NONE, move_of, updated, value_of, weight_of
from colosseum_survival.engine.lowlevel.jit import kernel, subroutine
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.sharing import MARKS
from colosseum_survival.engine.state import DECIDED, Node, Worker

_LEAST_WEIGHT = 8.0  # of a node that threads merge
_MARKS_PER_PLY = 64  # so that the many short visits near the leaves seldom displace the long ones near the root
_COUNT = (1 << 32) - 1  # the low bits of a mark, below those that identify its edge
_ATTEMPTS = 3


@kernel
def is_merged(worker: Worker, node: Node, weight: float) -> bool:
    return worker.shares != 0 and (weight >= _LEAST_WEIGHT or node.ply == 0)


@kernel
def _mark_of(worker: Worker, node: Node, key: int, move: int) -> tuple[Int64s, int]:
    """Where an edge's mark is, and the bits that identify it."""
    slot = _MARKS_PER_PLY * node.ply + ((key >> 20) + 17 * move) % _MARKS_PER_PLY
    return worker.marks + (slot & MARKS - 1), (key & ~_COUNT) ^ move << 32


@kernel
def virtual_visits(worker: Worker, node: Node, key: int, move: int) -> int:
    slot, identity = _mark_of(worker, node, key, move)
    mark = load_shared(slot)
    return mark & _COUNT if mark & ~_COUNT == identity else 0


@kernel
def add_virtual_visits(worker: Worker, node: Node, key: int, count: int) -> int:
    """Add them to `node.move`, and give the count that it had. A negative count takes them back."""
    (slot, identity), had = _mark_of(worker, node, key, node.move), virtual_visits(worker, node, key, node.move)
    store_shared(slot, identity | max(0, had + count) & _COUNT)
    return had


@subroutine
def with_virtual_visits(worker: Worker, node: Node, key: int) -> Node:
    """A scratch node with the same edges, made heavier by the visits that other threads are making."""
    scratch = node + 1
    for index in range(node.edge_count):
        edge = node.edges[index]
        count = virtual_visits(worker, node, key, move_of(edge)) if weight_of(edge) else 0
        scratch.edges[index] = updated(edge, value_of(edge), weight_of(edge) + count)
    edges.set_count(scratch, node.edge_count)
    return scratch


@subroutine
def reload(worker: Worker, node: Node, key: int) -> bool:
    """`tree.load` for a node that ought to be there, but reads as absent while another thread is storing it."""
    for _ in range(_ATTEMPTS):  # noqa: SIM110 (Numba compiles no generator expression)
        if tree.load(worker, node, key):
            return True
    return False


@kernel
def _index_of(node: Node, move: int, guess: int) -> int:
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
def merge(worker: Worker, node: Node, key: int) -> bool:
    """Take in what the tree knows of a node, and say if that is a proof, which is then the node's only edge.

    Otherwise the node's edges keep their places, and those that only another thread has listed come after them.
    """
    stored, killer = node + 1, (node + 2).killer
    found = reload(worker, stored, key)
    (node + 2).killer = killer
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
    edges.set_count(node, node.edge_count)
    return is_proven
