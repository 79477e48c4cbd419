from math import inf

import pytest

from colosseum_survival.games.trees.grade import find_mistake


def learner(cuts=lambda alpha, beta: alpha >= beta, infinity=inf, deep=True):
    def search(node, alpha=-infinity, beta=infinity, maximizing=True):
        if type(node) is int:
            return node
        if not deep:
            alpha, beta = (-infinity, beta) if maximizing else (alpha, infinity)
        best = -infinity if maximizing else infinity
        for child in node[:]:
            value = search(child, alpha, beta, not maximizing)
            best = max(best, value) if maximizing else min(best, value)
            alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
            if cuts(alpha, beta):
                break
        return best

    return search


def fail_hard_negamax(node, depth, a, b, colour):
    print(node)
    if not isinstance(node, list):
        return colour * node
    for index in range(len(node)):
        if (score := -fail_hard_negamax(node[index], depth - 1, -b, -a, -colour)) >= b:
            return b
        a = max(a, score)
    return a


def forever(tree):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (learner(), {}),
        (learner(), {"root": "min"}),
        (fail_hard_negamax, {}),
        (learner(lambda alpha, beta: alpha > beta), {"strict": True}),
    ],
)
def test_right_functions_pass_in_any_style(function, options, capsys):
    assert find_mistake(function, trees=100, **options) is None
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("function", "kind", "words", "leaves"),
    [
        (learner(lambda alpha, beta: False), "cuts", "reads leaf #2", 3),
        (learner(lambda alpha, beta: alpha > beta), "cuts", "reads leaf #2", 3),
        (learner(deep=False), "cuts", "reads leaf #2", 3),
        (learner(lambda alpha, beta: beta < inf), "cuts", "skips leaf #1", 2),
        (learner(infinity=1000), "value", "returns -1000", 1),
        (lambda tree: 1, "value", "returns 1, but the value is 0", 1),
        (lambda tree: None, "error", "returns None", 1),
        (lambda tree: tree[5], "error", "IndexError on line", 1),
        (lambda tree: input(), "error", "EOFError", 1),
    ],
)
def test_a_wrong_function_is_shown_a_smallest_tree(function, kind, words, leaves):
    mistake = find_mistake(function)
    assert (mistake.kind, len(mistake.right.tree.leaves)) == (kind, leaves)
    assert words in mistake.message


def test_a_function_that_never_ends_is_stopped():
    assert "not finished" in find_mistake(forever, trees=1).message
