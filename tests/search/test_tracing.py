import json
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival.games.trees import TreeGame, parse_tree, random_tree, reorder, tree_from_lists, uncuttable_tree
from colosseum_survival.search import alphabeta, trace
from tests.helpers import cases
from tests.search.strategies import nested, roots

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


@pytest.mark.parametrize("case", cases("trees.json"), ids=lambda case: case["name"])
def test_known_trees(case):
    tree = tree_from_lists(case["tree"], case["root"])
    for strict, pruned in ((False, case["pruned"]), (True, case["pruned_strict"])):
        found = trace(tree, strict=strict)
        assert (found.value, found.best, found.pruned) == (case["value"], case["best"], pruned)
        searched = alphabeta(TreeGame(tree), 0, strict=strict)
        assert (searched.value, searched.move) == (case["value"], case["best"])
        assert searched.leaves == len(tree.leaves) - len(pruned)


def test_strict_fail_hard_reads_a_leaf_that_fail_soft_skips():
    tree = tree_from_lists([[4, [[7, 9], 2]], [1, 6]])
    assert trace(tree, strict=True).pruned == [3, 5]
    assert 3 not in trace(tree, strict=True, fail_hard=True).pruned


@settings(max_examples=200)
@given(nested, roots, st.booleans(), st.booleans())
def test_a_trace_is_true_and_does_what_the_library_does(lists, root, strict, fail_hard):
    tree = tree_from_lists(lists, root)
    found, true = trace(tree, strict=strict, fail_hard=fail_hard), tree.minimax_values()
    searched = alphabeta(TreeGame(tree), 0, strict=strict, fail_hard=fail_hard)
    assert (found.value, found.best) == (true[0], searched.move)
    assert (len(found.results), len(found.cuts)) == (searched.nodes, searched.cuts)
    assert all(true[node] == true[0] for node in found.best_line)
    for step in found.steps:
        assert step.value >= true[step.node] or step.bound in ("lower", "open")
        assert step.value <= true[step.node] or step.bound in ("upper", "open")
    assert all(step.bound != "open" for step in found.results.values())
    assert len(json.loads(json.dumps(found.to_json(), allow_nan=False))["steps"]) == len(found.steps)


def test_a_bound_is_shown_as_one_and_an_exact_value_is_not():
    found = trace(tree_from_lists(AIMA))
    assert [found.results[node].label for node in found.tree.nodes[0].children] == ["3", "≤ 2", "2"]


def test_a_deep_cut_names_the_ancestor_that_caused_it():
    found = trace(tree_from_lists([[7, 9], [[[4, 12], [8, 10]], [11, 2]]]))
    cut = found.cuts[0]
    assert (cut.cause, found.tree.nodes[cut.node].depth) == (0, 3)
    assert list(found.sentences())[found.steps.index(cut)] == (
        "Cut at F, since α = 7 ≥ β = 4. F is worth at most 4, and its ancestor A set α: "
        "there MAX is already sure of 7 through B, and gains nothing by coming here. Skip leaf #3."
    )


def test_an_infinite_value_cuts_with_no_ancestor():
    found = trace(tree_from_lists([inf, 1, 2]))
    assert (found.pruned, found.cuts[0].cause) == ([1, 2], None)


def test_each_step_lights_the_line_that_does_it():
    found = trace(tree_from_lists(AIMA))
    words = {"enter": "v = ", "leaf": "leaf", "update": "(", "cut": "break", "return": "return v"}
    assert all(words[step.kind] in found.pseudocode[step.line] for step in found.steps)


@pytest.mark.parametrize(("branching", "depth"), [(2, 1), (2, 7), (3, 4), (3, 5), (5, 3), (10, 2)])
@pytest.mark.parametrize("root", ["max", "min"])
def test_the_best_order_meets_the_formula_and_the_worst_case_cuts_nothing(branching, depth, root):
    for seed in range(3):
        best = trace(reorder(random_tree(branching, depth, seed, root), "best"))
        assert branching**depth - len(best.pruned) == branching ** -(-depth // 2) + branching ** (depth // 2) - 1
        assert trace(uncuttable_tree(branching, depth, seed, root)).pruned == []


def test_reordering_keeps_names_with_their_nodes():
    tree = reorder(parse_tree("[[1, 2], [5, 4]]"), "best")
    assert (tree.to_lists(), tree.names[1]) == ([[4, 5], [1, 2]], "C")
    assert reorder(tree, "worst").to_lists() == [[2, 1], [5, 4]]
