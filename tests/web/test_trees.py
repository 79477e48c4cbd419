from itertools import pairwise

import pytest

from colosseum_survival import Position
from colosseum_survival.games.trees import parse_tree
from colosseum_survival.search import trace


@pytest.mark.parametrize(
    ("query", "root", "value"),
    [
        ({"tree": "[[1, 2], [3, 4]]"}, "max", "3"),
        ({"tree": "[[1, 2], [3, 4]]", "usual_root": "min"}, "min", "2"),
        ({"tree": "Minimax, exercise 2\n[[1, 2], [3, 4]]", "usual_root": "min"}, "min", "2"),
        ({"tree": "Minimax, exercise 2\n[[1, 2], [3, 4]]"}, "max", "3"),
        ({"tree": "max(min(1, 2), min(3, 4))", "usual_root": "min"}, "max", "3"),
        ({"tree": "max(min(1, 2), min(3, 4))", "root": "min"}, "min", "2"),
        ({"tree": "Fill in the MIN nodes\n[[1, 2], [3, 4]]", "root": "max"}, "max", "3"),
        ({"tree": "1 2 3 4 5 inf", "branching": "2, 3"}, "max", "4"),
        ({"game": "tictactoe", "state": "xx.oo.x..", "root": "max"}, "min", "-1"),
    ],
)
def test_who_is_at_the_root(ask, query, root, value):
    answer = ask("trace", **query)
    assert (answer["root"], answer["steps"][-1]["label"]) == (root, value)


def test_no_two_nodes_overlap(ask):
    nodes = ask("trace", tree="[[[1], [2]], 1234567.5, [[-inf], 3, [[4]]]]")["nodes"]
    for left, right in pairwise(sorted(nodes, key=lambda node: (node["depth"], node["x"]))):
        assert left["depth"] != right["depth"] or right["x"] - left["x"] >= (left["room"] + right["room"]) / 2


def test_a_large_game_is_cut_down_and_says_how(ask):
    answer = ask("trace", game="colosseum", state=str(start := Position.random(12, seed=1)), order="best")
    assert answer["read"].endswith("It goes to depth 3, and keeps only 3 of the moves at each node.")
    assert answer["states"][2] == str(start.play(answer["nodes"][1]["move"]).play(answer["nodes"][2]["move"]))


@pytest.mark.parametrize("root", ["max", "min"])
def test_a_generated_worst_case_cuts_nothing(ask, root):
    tree = parse_tree(ask("generate", branching=3, depth=4, uncuttable=True, root=root)["tree"], root)
    assert (len(tree.leaves), trace(tree).pruned) == (81, [])


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("trace", {"tree": "1 " * 16}, "(2 or 4): fill in Branching"),
        ("trace", {"tree": "Fill in the MIN nodes\n[1, 2]"}, "who moves first: add the line MAX moves first"),
        ("trace", {"tree": "1 2", "branching": "two"}, "Branching must be a number"),
        ("trace", {"tree": str([1] * 5000)}, "up to 5,000 nodes"),
        ("trace", {"game": "tictactoe", "state": "." * 9, "depth": 9}, "more than 5,000 nodes"),
        ("trace", {"game": "chess"}, "'tictactoe' or 'colosseum'"),
        ("generate", {"branching": 5000, "depth": 100}, "up to 5,000 nodes"),
    ],
)
def test_bad_input_names_its_cause(ask, path, body, cause):
    assert cause in ask(path, **body)["error"]


def test_a_node_keeps_its_id_in_any_order(ask):
    given, best = (ask("trace", tree="[[1, 1/3], [9, 4]]", order=order)["nodes"] for order in ("given", "best"))
    assert [node["value"] for node in best] == [None, None, "4", "9", None, "1/3", "1"]
    assert [given[node["id"]]["value"] for node in best] == [node["value"] for node in best]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"state": "x...o...x"}, "that move loses, and move 1 ties. This search could not see past depth 2"),
        ({"state": "x...o...x", "depth": 4}, "ties, and none does better. This search could not see past depth 4"),
        ({"state": "x...o...x", "width": 1}, "This search could not see the moves that were left out."),
        ({"state": "x...o...x", "depth": 6}, "MIN's best move is 1."),
        ({"state": "xx.oo....", "depth": 1}, "MAX's best move is 2."),
        ({"game": "colosseum", "state": "..../..../..../....:0,0:3,3:a", "depth": 1}, "could not see past depth 1"),
    ],
)
def test_a_move_is_called_best_only_if_the_search_can_know_it(ask, query, said):
    sentence = ask("trace", **{"game": "tictactoe"} | query)["steps"][-1]["text"]
    assert said in sentence
    assert ("best" in sentence) == ("best" in said)
