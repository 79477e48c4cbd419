"""Two searchers over one table take turns here, so that each order of events is certain."""

import struct

import pytest

from colosseum_survival.engine.board.node import WIN
from colosseum_survival.engine.common.marks import add_work
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.mcts import edges, parallel, tree
from colosseum_survival.engine.mcts.puct import ONE
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode
from colosseum_survival.engine.nn.weights import shipped_weights
from colosseum_survival.engine.searcher import Searcher, new_table

KEY = 0x1234_5678_9ABC_DEF1
WON, LOST = WIN - 3, 4 - WIN


@entry
def store(search: BestFirst, node: TreeNode, key: int) -> None:
    tree.store(search, node, key, edges.total_weight(node))


@entry
def merge(search: BestFirst, node: TreeNode, key: int) -> bool:
    return parallel.merge(search, node, key)


@entry
def add_virtual_visits(search: BestFirst, node: TreeNode, key: int, count: int) -> int:
    return add_work(search.worker, node.position, key, node.move, count)


@entry
def count_virtual_visits(search: BestFirst, node: TreeNode, key: int) -> None:
    parallel.with_virtual_losses(search.worker, node, key)


@pytest.fixture
def searchers():
    memory = new_table(1)
    return [Searcher(memory, shipped_weights(), True, True, True) for _ in range(2)]


@pytest.fixture
def searches(searchers):
    return [searcher.best_first for searcher in searchers]


def root_with(search, listed, complete=False):
    """Each edge is a move, its value and its weight."""
    root = search.path[0]
    root.edges[: len(listed)] = [int.from_bytes(struct.pack("<Hhf", *edge), "little") for edge in listed]
    root.edge_count, root.complete = len(listed), complete
    return root


def edges_of(node):
    return [struct.unpack("<Hhf", edge.to_bytes(8, "little")) for edge in node.edges[: node.edge_count]]


def test_a_merge_keeps_the_proven_or_else_the_heavier_copy_of_each_edge(searches):
    me, other = searches
    theirs = [(6, -20, 30), (5, 10, 2), (7, LOST, 1), (8, 50, 90), *((move, 1, 1) for move in range(20, 30))]
    store(other, root_with(other, theirs, complete=True), KEY)
    root = root_with(me, [(5, 100, 9), (6, 200, 4), (7, 300, 50), (8, LOST, 2), (9, 0, 0)])
    assert not merge(me, root, KEY)
    assert edges_of(root) == [(5, 100, 9), (6, -20, 30), (7, LOST, 1), (8, LOST, 2), (9, 0, 0), *theirs[4:]]
    assert root.complete


@pytest.mark.parametrize(
    ("theirs", "complete", "is_proof"),
    [
        ([(6, WON, 3)], True, True),
        ([(6, LOST, 3)], True, True),
        ([(6, LOST, 3)], False, False),
        ([(6, LOST, 3), (5, 0, 1)], True, False),
        ([(6, 0, 3)], True, False),
    ],
)
def test_a_merge_takes_over_a_proof_and_mistakes_nothing_else_for_one(searches, theirs, complete, is_proof):
    me, other = searches
    store(other, root_with(other, theirs, complete), KEY)
    root = root_with(me, [(5, 100, 9), (6, 200, 1)])
    assert merge(me, root, KEY) == is_proof
    assert edges_of(root) == (theirs if is_proof else [(5, 100, 9), theirs[0]])


def test_a_node_that_the_tree_has_lost_stays_as_it_is(searches):
    me, other = searches
    store(other, root_with(other, [(6, WON, 3)], True), KEY + 1)
    root = root_with(me, [(5, 100, 9)])
    assert (merge(me, root, KEY), edges_of(root), root.complete) == (False, [(5, 100, 9)], False)


def test_virtual_visits_add_up_and_last_until_they_are_taken_back(searches, searchers):
    me, other = searches
    root, theirs, deeper = root_with(me, [(5, 100, 9), (6, 200, 4)]), other.path[0], other.path[1]
    theirs.move, deeper.move, searchers[1].worker.stack[1].ply = 6, 6, 1

    def seen():
        count_virtual_visits(me, root, KEY)
        return [weight for _, _, weight in edges_of(me.path[1])]

    assert [add_virtual_visits(other, theirs, KEY, count) for count in (10, 3)] == [0, 10]
    for index in range(5000):
        add_virtual_visits(other, deeper, index << 20, 1)
    assert seen() == [9, 17]
    add_virtual_visits(other, theirs, KEY, -13)
    assert seen() == [9, 4]


def test_a_visit_under_way_keeps_others_out_of_a_light_edge_but_hardly_out_of_a_heavy_one(searches):
    me, other = searches
    root = root_with(me, [(5, 0, 0), (6, 1000, 4), (7, 1000, 40_000), (8, LOST, 4), (9, 1000, 4)])
    for other.path[0].move, count in (5, 1), (6, 2), (7, 10_000), (8, 2):
        add_virtual_visits(other, other.path[0], KEY, count)
    count_virtual_visits(me, root, KEY)
    new, light, heavy, lost, idle = (value for _, value, _ in edges_of(me.path[1]))
    assert new == -ONE < light < -ONE / 5 < 900 < heavy < idle == 1000
    assert lost == LOST
