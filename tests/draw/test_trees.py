from itertools import pairwise
from random import Random
from xml.etree import ElementTree

from hypothesis import given

from colosseum_survival.draw.tree_layout import columns, marks
from colosseum_survival.draw.tree_svg import tree_svg
from colosseum_survival.draw.tree_text import tree_text
from colosseum_survival.games.trees import parse_tree, random_tree, tree_from_lists
from colosseum_survival.search import trace
from tests.search.strategies import nested, seeds


def places(svg):
    return {
        node.get("data-node"): node.get("transform") for node in ElementTree.fromstring(svg) if node.get("data-node")
    }


@given(nested, seeds)
def test_no_two_nodes_overlap_and_a_parent_is_over_its_children(lists, seed):
    tree, rng = tree_from_lists(lists), Random(seed)
    widths = [rng.choice([2, 4, 30]) for _ in tree.nodes]
    across = columns(tree, widths)
    for depth in range(tree.depth + 1):
        level = [index for index, node in enumerate(tree.nodes) if node.depth == depth]
        assert all(across[b] - across[a] >= (widths[a] + widths[b]) / 2 for a, b in pairwise(level))
    for x, node in zip(across, tree.nodes, strict=True):
        assert not node.children or x == (across[node.children[0]] + across[node.children[-1]]) / 2


def test_a_cut_is_drawn_from_its_step_on_and_no_node_moves():
    found = trace(parse_tree("[[3, 12], [2, [4, 6]]]"))
    before = found.steps.index(found.cuts[0])
    assert [mark.status for mark in marks(found, before)][-3:] == ["waiting"] * 3
    assert [(mark.status, mark.is_cut) for mark in marks(found, before + 1)][-3:-1] == [
        ("pruned", True),
        ("pruned", False),
    ]
    assert places(tree_svg(found, 1)) == places(tree_svg(found))
    assert len(places(tree_svg(found))) == len(found.tree.nodes)


@given(nested)
def test_the_terminal_marks_every_cut_and_keeps_to_its_width(lists):
    found = trace(tree_from_lists(lists))
    for width in (50, 500):
        text = tree_text(found, width=width).plain
        assert text.count("✗") == sum(len(cut.skipped) for cut in found.cuts)
        assert max(map(len, text.splitlines())) <= width


def test_trees_and_traces_draw_themselves_in_a_notebook_unless_too_large():
    tree = parse_tree("[[1, 2], [0, 5]]")
    assert "≤ 0" in trace(tree)._repr_svg_()
    assert "≤ 0" not in tree._repr_svg_()
    assert random_tree(5001, 1)._repr_svg_() is None
