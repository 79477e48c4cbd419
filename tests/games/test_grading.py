import runpy
from math import inf
from pathlib import Path

import pytest

from colosseum_survival.games.trees.grade import find_mistake, grade
from colosseum_survival.games.trees.grading import process

SAMPLES = Path(__file__).parents[1] / "samples" / "trees"
LEARNERS = runpy.run_path(str(SAMPLES / "learners.py")) | runpy.run_path(str(SAMPLES / "more_learners.py"))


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
        (learner(lambda alpha, beta: beta < inf), "value", "returns 2, but the value is 1", 2),
        (learner(infinity=0), "value", "returns 0", 1),
        (lambda tree: 1, "value", "returns 1, but the value is", 1),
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


@pytest.mark.parametrize("name", [name for name in LEARNERS if name.endswith("_ok")])
@pytest.mark.parametrize("root", ["max", "min"])
def test_a_correct_function_passes_in_the_shape_that_it_is_written_in(name, root):
    assert find_mistake(LEARNERS[name], root=root, trees=16) is None


@pytest.mark.parametrize(
    ("name", "words"),
    [("thousand_ok", "within about 1,000"), ("gfg_ok", "2 children a node and every leaf at depth 3"), ("wiki_ok", "")],
)
def test_a_pass_says_which_trees_it_holds_for(name, words):
    caveats = grade(LEARNERS[name], "max", False, 0, 60).caveats
    assert [words in caveat for caveat in caveats] == [True] * bool(words)


@pytest.mark.parametrize(
    ("name", "kind", "words", "most_leaves"),
    [
        ("negamax_bug", "value", "but the value is", 4),
        ("max_value", "cuts", "reads leaf", 4),
        ("wiki_bug", "cuts", "reads leaf", 4),
        ("no_pruning", "cuts", "reads leaf #2", 3),
        ("row_bug", "value", "but the value is", 8),
        ("move_bug", "value", "chooses move a", 4),
        ("node_typo_bug", "error", "NameError", 2),
        ("deep_typo_bug", "error", "NameError", 2),
    ],
)
def test_a_bug_is_shown_on_distinct_leaves_and_by_a_wrong_value_if_it_can_give_one(name, kind, words, most_leaves):
    mistake = find_mistake(LEARNERS[name], trees=100)
    values = [mistake.right.tree.nodes[leaf].value for leaf in mistake.right.tree.leaves]
    assert (mistake.kind, words in mistake.message) == (kind, True), mistake
    assert len(set(values)) == len(values) <= most_leaves


def test_a_strict_cut_shows_only_on_a_tie_and_is_named(colosseum):
    run = colosseum("tree", "--test", f"{SAMPLES / 'learners.py'}:wiki_strict", "--json")
    assert (run.status, run.json["kind"], "add --strict" in run.json["mistake"]) == (1, "cuts", True)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("time.sleep(1e6)", "not finished after 1 seconds, and is on line 3"),
        ("sum(itertools.count())", "not finished after 1 seconds, and is on line 3"),
        ("while True: time.sleep(1e-9)", "not finished after 1 seconds, and is on line 3"),
        ("os._exit(0)", "ends its whole process"),
    ],
)
def test_a_function_that_never_returns_is_reported(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr(process, "SECONDS_A_TREE", 1)
    (tmp_path / "mine.py").write_text(f"import itertools, os, time\ndef f(tree):\n    {body}\n")
    assert words in process.grade_file(f"{tmp_path / 'mine.py'}:f", "max", False, 0).mistake.message


def test_a_file_that_never_finishes_loading_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_TO_LOAD", 0.5)
    (tmp_path / "mine.py").write_text("while True: pass")
    with pytest.raises(ValueError, match=r"can't load mine\.py: it has not finished"):
        process.grade_file(f"{tmp_path / 'mine.py'}:f", "max", False, 0)
