import runpy
from math import inf
from pathlib import Path

import pytest

from colosseum_survival.games import load_game
from colosseum_survival.games.trees.grade import find_mistake
from colosseum_survival.games.trees.grading import process
from colosseum_survival.games.trees.grading.errors import CannotCallError
from colosseum_survival.games.trees.grading.real_game import grade_on_game
from colosseum_survival.games.trees.grading.verdicts import grade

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
    ],
)
def test_a_wrong_function_is_shown_a_smallest_tree(function, kind, words, leaves):
    mistake = find_mistake(function)
    assert (mistake.kind, len(mistake.right.tree.leaves)) == (kind, leaves)
    assert words in mistake.message


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda tree: 0, "it returns 0, and"),
        (lambda tree: None, "returns None"),
        (lambda tree: tree[5], "on line"),
        (lambda tree: input(), "EOFError"),
        (lambda tree, fuel: 1, "what to pass for fuel"),
        (forever, "not finished"),
        *((LEARNERS[name], "") for name in LEARNERS if name.endswith("_unfit")),
        (LEARNERS["node_typo_bug"], "NameError"),
    ],
)
def test_a_function_that_gives_no_right_value_is_not_judged(function, words):
    with pytest.raises(CannotCallError, match=f"(?s)could not call it.*{words}.*def alphabeta"):
        find_mistake(function)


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
        ("first_child_bug", "value", "but the value is", 2),
        ("depth_never_falls_bug", "depth", "reads leaves 2 levels down", 4),
        ("depth_falls_for_max_bug", "depth", "reads leaves 3 levels down", 8),
        ("depth_falls_twice_bug", "depth", "limit of 1", 4),
        ("estimate_without_colour_bug", "depth", "estimate", 40),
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
        ("os._exit(0)", "ends its whole process"),
    ],
)
def test_a_function_that_never_returns_is_reported(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr(process, "SECONDS_A_TREE", 1)
    (tmp_path / "mine.py").write_text(f"import itertools, os, time\ndef f(tree):\n    {body}\n")
    with pytest.raises(CannotCallError, match=words):
        process.grade_file(tmp_path / "mine.py", "f", process.Task())


def test_a_function_that_has_been_right_is_blamed_for_ending_its_process(tmp_path):
    source = (SAMPLES / "learners.py").read_text().replace("INF = math.inf", "INF = math.inf\nimport os")
    source += "def f(node, is_max):\n    return os._exit(0) if '0, 0' in str(node) else no_pruning(node, is_max)"
    (tmp_path / "mine.py").write_text(source)
    mistake = process.grade_file(tmp_path / "mine.py", "f", process.Task()).mistake
    assert "ends its whole process" in mistake.message
    assert "0, 0" in str(mistake.right.tree)


def test_a_file_that_never_finishes_loading_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS_TO_LOAD", 0.5)
    (tmp_path / "mine.py").write_text("while True: pass")
    with pytest.raises(ValueError, match=r"can't load mine\.py: it has not finished"):
        process.grade_file(tmp_path / "mine.py", "f", process.Task())


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("isint_ok", "no depth limit"),
        ("wiki_ok", "estimates that it makes there were not tested"),
        ("pair_ok", "it has none"),
        ("move_ok", "its value was not tested"),
        ("methods_ok", None),
    ],
)
def test_a_pass_says_what_was_not_tested(name, words):
    untested = " ".join(grade(LEARNERS[name], "max", False, 0, 8).untested)
    assert words in untested if words else not untested


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("depth_never_falls.py:alphabeta", 1, "reads leaves 2 levels down"),
        ("our_own_game_interface.py:alphabeta", 0, "a game and its state"),
        ("cs50.py:minimax", 2, "could not call it"),
        ("labelled_leaves.py:prune", 0, "(label, value)"),
        ("node_methods.py:prune", 2, "no attribute 'display'"),
        ("course/games.py:alphabeta", 0, "nested lists"),
        ("pacman.py:AlphaBetaAgent.getAction --strict", 0, "Pacman"),
        ("our_own_game_interface.py:alphabeta --game ../coins.py:Coins", 0, "Position: ("),
        ("our_own_game_interface.py:alphabeta --game ../coins.py:Coins --strict", 1, "leave out --strict"),
        ("depth_never_falls.py:alphabeta --game tictactoe", 2, "game.max_to_move"),
    ],
)
def test_files_as_students_write_them(colosseum, monkeypatch, arguments, status, words):
    monkeypatch.chdir(SAMPLES / "students")
    run = colosseum("tree", "--test", *arguments.split())
    assert (run.status, words in run.out + run.err) == (status, True), run


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (("depth-1", "depth"), "value"),
        (("alpha=max(alpha,v)", "pass"), "cuts"),
        (("game.evaluate(state)", "0"), "value"),
    ],
)
def test_a_bug_is_shown_on_a_position_of_the_teacher_s_game(change, kind):
    source = (SAMPLES / "students" / "our_own_game_interface.py").read_text().replace(*change)
    exec(source, names := {})
    game = load_game(f"{SAMPLES / 'coins.py'}:Coins")
    verdict = grade_on_game(names["alphabeta"], game, game.start(), "max", False, 0)
    assert (verdict.mistake.kind, "Position: (" in verdict.call) == (kind, True)


ORDERED = """
import math, random
def first(node):
    return first(node[0]) if isinstance(node, list) else node
def exact(node, maximizing):
    return (max if maximizing else min)(exact(c, not maximizing) for c in node) if isinstance(node, list) else node
def best_in_front(node):
    best = node.index(max(node, key=first))
    return [node[best], *node[:best], *node[best + 1 :]]
def alphabeta(node, depth, alpha, beta, maximizing):
    if not isinstance(node, list):
        return node
    if depth == 0:
        return 0
    best = -math.inf if maximizing else math.inf
    for child in MOVES:
        value = alphabeta(child, depth - 1, alpha, beta, not maximizing)
        best = max(best, value) if maximizing else min(best, value)
        alpha, beta = (max(alpha, best), beta) if maximizing else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best
"""


def graded(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    return grade(runpy.run_path(str(tmp_path / "mine.py"))["alphabeta"], "max", False, 0, 40)


@pytest.mark.parametrize(
    ("moves", "are_cuts_judged"),
    [
        ("reversed(node)", True),
        ("sorted(node, key=lambda child: 0)", True),
        ("node[::-1] if maximizing else node", False),
        ("sorted(node, key=first, reverse=maximizing)", False),
        ("sorted(node, key=lambda child: exact(child, not maximizing), reverse=maximizing)", False),
        ("sorted(node, key=lambda child: 0 if isinstance(child, list) else child)", False),
        ("sorted(node, key=lambda child: len(child) if isinstance(child, list) else 0)", False),
        ("best_in_front(node)", False),
        ("random.Random(depth).sample(node, len(node))", False),
    ],
)
def test_a_correct_function_is_never_blamed_for_the_order_of_its_moves(tmp_path, moves, are_cuts_judged):
    verdict = graded(tmp_path, ORDERED.replace("MOVES", moves))
    assert (verdict.mistake, verdict.is_value_only) == (None, not are_cuts_judged)


def test_a_search_from_the_right_is_held_to_the_cuts_of_that_order(tmp_path):
    mistake = graded(tmp_path, ORDERED.replace("MOVES", "node[::-1]").replace("break", "pass")).mistake
    assert mistake.message.endswith("reads leaf #0, which alpha-beta prunes when it searches from the right")


def test_nodes_may_be_ordered_by_estimates_of_their_own(tmp_path):
    source = ORDERED.replace("MOVES", "sorted(node.children, key=lambda child: child.value, reverse=maximizing)")
    source = source.replace("not isinstance(node, list):\n        return node", "not node.children: return node.value")
    assert graded(tmp_path, source).mistake is None


@pytest.mark.parametrize(
    ("moves", "are_cuts_judged"),
    [
        ("list(game.moves(state))[::-1]", True),
        ("sorted(game.moves(state), key=lambda move: game.evaluate(game.play(state, move)))", False),
        ("sorted(game.moves(state), key=lambda move: -game.hint(state, move))", False),
    ],
)
def test_moves_may_be_ordered_in_a_real_game(moves, are_cuts_judged):
    source = (SAMPLES / "students" / "our_own_game_interface.py").read_text()
    assert "game.moves(state)" in source
    exec(source.replace("game.moves(state)", moves), names := {})
    game = load_game("tictactoe")
    verdict = grade_on_game(names["alphabeta"], game, game.parse("xo.xo...."), "max", False, 0)
    assert (verdict.mistake, verdict.is_value_only) == (None, not are_cuts_judged)
