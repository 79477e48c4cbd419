import pytest
from hypothesis import given
from hypothesis import strategies as st

from colosseum_survival.games.trees import parse_tree, tree_from_lists
from colosseum_survival.search import trace
from colosseum_survival.web.practice import judge

# Nodes: A 0; B 1, leaves 2 to 4; C 5, leaves 6 to 8; D 9, leaves 10 to 12. C is cut after its first leaf.
TEXTBOOK = trace(parse_tree("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"))
VALUES, CUTS = {0: "3", 1: "3", 5: "2", 9: "2"}, [7, 8]

subtrees = st.recursive(st.integers(0, 4), lambda tree: st.lists(tree, min_size=1, max_size=3), max_leaves=12)
traces = st.builds(
    trace,
    st.builds(tree_from_lists, st.lists(subtrees, min_size=2, max_size=3), st.sampled_from(["max", "min"])),
    strict=st.booleans(),
    fail_hard=st.booleans(),
)


def solution(traced):
    values = {step.node: step.label for step in traced.steps if step.kind == "return"}
    return values, {node for cut in traced.cuts for node in cut.skipped}


@given(traces)
def test_the_traces_own_solution_is_right_and_any_one_change_is_found(traced):
    values, cuts = solution(traced)
    assert judge(traced, values, cuts).right
    assert judge(traced, values, [leaf for leaf in traced.tree.leaves if leaf not in traced.results]).right
    for node in values:
        assert judge(traced, values | {node: "99"}, cuts).node == node
    for node in (cuts | set(traced.results)) - {0}:
        verdict = judge(traced, values, cuts ^ {node})
        assert verdict.node == node
        assert verdict.text.startswith("A cut is missing" if node in cuts else "A needless cut")


@pytest.mark.parametrize("typed", ["2", " 2.0 ", "<=2", "≤ 2", "= +2", "２"])
def test_a_bound_may_be_written_with_its_sign_or_without(typed):
    assert judge(TEXTBOOK, VALUES | {5: typed}, CUTS).right


@pytest.mark.parametrize(
    ("values", "cuts", "node", "why"),
    [
        ({}, [7], 8, "leaf #5 is never visited. Cut at C, since α = 3 ≥ β = 2"),
        ({}, [*CUTS, 12], 12, "D has α = 3 and β = 5, and a cut needs α ≥ β"),
        ({}, [*CUTS, 10], 10, "the first child of D"),
        ({1: "12", 0: "0"}, [], 1, "MIN takes the smallest of what the children that it visits return: 3, 12, 8."),
        ({5: ">= 2"}, CUTS, 5, "not its sign"),
        ({5: "two"}, CUTS, 5, "'two', which is not a value"),
        ({5: "nan"}, CUTS, 5, "not a value"),
        ({9: ""}, CUTS, 9, "All is right up to D"),
    ],
)
def test_the_first_mistake_is_named_with_its_reason(values, cuts, node, why):
    verdict = judge(TEXTBOOK, VALUES | values, cuts)
    assert (verdict.right, verdict.node) == (False, node)
    assert why in verdict.text


def test_the_minimax_value_of_a_node_that_was_cut_is_explained():
    assert "its minimax value" in judge(trace(parse_tree("[[3], [2, 1]]")), {1: "3", 3: "1"}, [5]).text


@pytest.mark.parametrize(
    ("tree", "node", "typed", "right"),
    [
        ("[[3, 12], [2, 4]]", 1, ">= 3", False),  # B has seen both children, within its window
        ("[[3, 12], [2, 4]]", 1, "<= 3", False),
        ("[[3, 12], [4, 2]]", 4, "<= 2", True),  # exact, but at or below alpha
        ("[[3, 12], [4, 2]]", 4, ">= 2", False),
        ("[[3, [[5, 6]]]]", 4, ">= 5", True),  # a MIN node at or above beta
        ("[[3, [[5, 6]]]]", 4, "<= 5", False),
        ("[[3, 12], [4, 2]]", 0, ">= 3", False),
    ],
)
def test_a_sign_on_an_exact_value_is_right_only_outside_the_window(tree, node, typed, right):
    values, cuts = solution(traced := trace(parse_tree(tree)))
    verdict = judge(traced, values | {node: typed}, cuts)
    assert (verdict.right, "not its sign" in verdict.text) == (right, not right)


@pytest.mark.parametrize(
    ("fail_hard", "typed", "why"),
    [
        (True, "2", "Fail-soft would. Fail-hard keeps the result between the α = 3 and β = +∞"),
        (True, "7", "return: 2. Fail-hard keeps the result"),
        (False, "3", "Fail-hard would, but this search is fail-soft"),
    ],
)
def test_the_reason_is_that_of_the_variant(fail_hard, typed, why):
    assert why in judge(trace(TEXTBOOK.tree, fail_hard=fail_hard), VALUES | {5: typed}, CUTS).text
