"""Whatever a text is taken for, the answer is its tree or a refusal, and says what was read."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from colosseum_survival.games.trees import TreeError, parse, parse_tree, read_tree
from colosseum_survival.games.trees.draft import Draft
from colosseum_survival.search import trace
from tests.games import tree_writers as writers

SAMPLES = Path(__file__).parents[1] / "samples" / "trees"
BERKELEY = (SAMPLES / "two-ply.test").read_text("utf-8")
TITLES = [
    *("Homework 2", "Exercise 3.1: alpha-beta pruning", "CS 188, Fall 2023", "Question 4 (10 points)", "Example:"),
    *("Q2", "Due: 12/10/2024", "Which leaves are pruned?", "Figure 5.2", "# 3 4 5", "Problem 1, 2 and 3", "Tree"),
    *("Search from left to right, with alpha = -inf and beta = inf.", "MAX moves first, then MIN."),
]
FOR_MIN = [
    *("MIN moves first", "MIN has the move.", "Which move does MIN choose?", "You are the minimizer", "(MIN)"),
    *("The player at the top minimises.", "MAX moves last", "Below the root is MAX", "Root = Min", "It's MIN's go"),
    *("MAX does not start", "The root's children are MAX nodes, so it is MIN's", "# solve it for the min player"),
]
LEADS = ["1. ", "(a) ", "Q3: ", "2) ", "tree = ", "Tree 1: ", "Apply alpha-beta to ", "Exercise 2 "]


def written(rng):
    """A text, the lists that it stands for, its root and its notation."""
    style = rng.choice(["plain"] * 6 + [*writers.NUMBERS])
    writer = rng.choice([*writers.ANY_SHAPE, *[writers.flat_row, writers.grouped_row] * 2])
    writer = writers.graphviz if rng.random() < 0.003 else writer
    shapes = {writers.flat_row: (rng.randint(2, 3), rng.randint(2, 3)), writers.grouped_row: (2, None)}
    node, root = writers.random_node(rng, style, *shapes.get(writer, ())), "max"
    text = writer(rng, node)
    if _is_another_tree(text, style, writer):
        return written(rng)
    if "\n" not in text and rng.random() < 0.4:
        text = rng.choice(LEADS) + text
    titles = rng.sample(TITLES[:-1], rng.choice([0, 0, 1, 2]))
    if writer is not writers.berkeley and rng.random() < 0.3:
        titles, root = ([*titles, rng.choice(FOR_MIN)], "min") if rng.random() < 0.8 else ([*titles, TITLES[-1]], "max")
    for title in titles:
        text = rng.choice([f"{title}\n{text}", f"{title}\n\n{text}", f"{text}\n{title}"])
    return text, node.lists(), root, writer.__name__


def _is_another_tree(text, style, writer):
    """`[1,200,3,400]` and `1 200 3 400` are four leaves, rightly written, whatever was meant."""
    if style == "spaced thousands":
        return bool(re.search(r"\d{3} \d|\d \d{3} \d", text))
    is_in_commas = writer in (writers.brackets, writers.calls, writers.labelled_lists) and "; " not in text
    return is_in_commas and style in ("decimal comma", "thousands")


def test_a_random_tree_is_read_as_that_tree_or_refused():
    rng, read, tried = Random(1), Counter(), Counter()
    for _ in range(1500):
        text, lists, root, notation = written(rng)
        tried[notation] += 1
        try:
            tree = parse_tree(text)
        except TreeError:
            continue
        assert (tree.to_lists(), tree.root) == (lists, root), text
        read[notation] += 1
    assert all(read[notation] > tried[notation] / 5 for notation in tried)  # it can't pass by refusing


@pytest.mark.parametrize(
    ("text", "lists", "root"),
    [
        ("Node A: B C\nNode B: 3 5\nNode C: 2 9", [[3, 5], [2, 9]], "max"),
        *(("3 12 | 2 4 6 8 | 14 5 2".replace(" | ", s), [[3, 12], [2, 4, 6, 8], [14, 5, 2]], "max") for s in "|;\n"),
        ("1 2 3 4\n5 6 7 8", [[1, 2, 3, 4], [5, 6, 7, 8]], "max"),
        ("3 5 | 6 9 || 1 2 | 0 -1", [[[3, 5], [6, 9]], [[1, 2], [0, -1]]], "max"),
        ("Table 1\n 3 12  8\n 2  4  6\n14  5  2", [[3, 12, 8], [2, 4, 6], [14, 5, 2]], "max"),
        ("3,12,,\n2,4,6,8", [[3, 12], [2, 4, 6, 8]], "max"),
        ("1. 3 5 6 9 1 2 0 -1", [[[3, 5], [6, 9]], [[1, 2], [0, -1]]], "max"),
        ("A binary tree: [3, 5, 2, 9]", [[3, 5], [2, 9]], "max"),
        ("MIN has the move.\n[[3,5],[2,9]]", [[3, 5], [2, 9]], "min"),
        ("t = [[3, 5], [2, 9]]\nbest = minimax(t, depth=2, maximizing=False)", [[3, 5], [2, 9]], "min"),
        ("Ex. 5. The leaves have the values 3, 5, 2 and 9. MIN starts. Which of 4 are cut?", [[3, 5], [2, 9]], "min"),
        ("3 5 2 9 (MIN moves first)", [[3, 5], [2, 9]], "min"),
        ("Which move does MIN choose?\nMAX moves first\n[[3,5],[2,9]]", [[3, 5], [2, 9]], "max"),
        ('{"first_player": "min", "tree": [[3,5],[2,9]]}', [[3, 5], [2, 9]], "min"),
        ((SAMPLES / "node-with-side.txt").read_text("utf-8"), [[3, 5], [9, 2]], "min"),
        *((f"{call}([[3, 5], [2, 9]])", [[3, 5], [2, 9]], "max") for call in ("build", "minimax", "print")),
        ("A(B([3, 5]), C([2, 9]))", [[3, 5], [2, 9]], "max"),
        ("(3, 12, 8) (2, 4)", [[3, 12, 8], [2, 4]], "max"),
        ("A -> B, C\nB -> D, E\nLeaf values: C=4, D=3, E=5", [[3, 5], 4], "max"),
        ("Branching factor b = 2, depth d = 2\n3 5 2 9", [[3, 5], [2, 9]], "max"),
        (BERKELEY, [[6, 8], [4, 9]], "max"),
        (BERKELEY.replace('agents: "2"', 'agents: "1"').replace('"4"', '"1"')[:-4] + 'w 1\ne 2\n"""', [1, 2], "max"),
    ],
    ids=lambda text: str(text)[:24],
)
def test_what_is_read(text, lists, root):
    tree = parse_tree(text)
    assert (tree.to_lists(), tree.root) == (lists, root)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Left subtree: 3, 12, 8\nMiddle subtree: 2, 4, 6\nRight subtree: 14, 5, 2", "Left subtree"),
        ("Which move does MIN choose?\n[[3,5],[2,9]]", "who moves first"),
        ("Fill in the MIN nodes\n[[3,5],[2,9]]", "who moves first"),
        ("[[3,5; 2,5], [1,5; 9]]", "where one number ends"),
        ("A\n  B\n    D = 1,200\n    E = 5\n  C = 4", "where one number ends"),
        ('{"A": ["B", "C"], "B": [3, 5], "B": [1, 7], "C": [2, 9]}', "the key 'B' twice"),
        ("A: B C\nB: 3 5\nC: 2 9\nB: 1 7", "listed twice"),
        ((SAMPLES / "list-of-trees.json").read_text("utf-8"), "list of 2 trees"),
        ('{"tree1": [[3, 5], [2, 9]], "tree2": [[6, 8], [1, 4]]}', "list of 2 trees"),
        ("trees = [[[3, 5], [2, 9]], [[6, 8], [1, 4]]]", "list of 2 trees"),
        ("[[3, 5], [2, 9]]\n[[6, 8], [1, 4]]", "second tree"),
        ("[[3, 5], [2, 9]]\nThe third child is worth 7", "part of the tree"),
        ("[3 12 8; 2 4 6]", "make a group of '3 12 8'"),
        ("3 12  2 4 6 8  14 5 2", "may or may not make groups"),
        ("3 12 8/2 4 6/14 5 2", "'8/2' may be a value"),
        ("leaf,value\n1,3\n2,5\n3,2\n4,9", "leaf,value"),
        ("1\n2 3\n4 5 6 7", "numbered nodes"),
        ("MIN: 3 5 2 9", "give `branching`"),
        ("leaves = [3, 5, 6, 9, 1, 2, 0, -1]", "give `branching`"),
        ("A tree of depth 3\n[3, 5, 6, 9, 1, 2, 0, -1]", "has depth 1"),
        ("8\n3 5 6 9 1 2 0 -1", "size of the tree"),
        ("A:\n  value: 0\n  B: 3\n  C: 2", "can't read 'value: 0'"),
        ("[[(3, -3), (5, -5)], [(2, -2), (9, -9)]]", "a payoff for each player"),
        ("A: B C\nB: 3 5\nC: 2 9\nB and C are MAX nodes", "who moves first"),
        ("tree = [[3, 5], [2, 9]]\nprint(alphabeta(tree, False))", "who moves first"),
        ("Search from right to left\n[[3, 5], [2, 9]]", "mirrored"),
        ("Level 1 (MIN): B  C\nLeaves: 1 12 | 7 3 5 | 9 | 4 10", "Level 1"),
        ("Level 0: MAX\nLevel 1: MIN\nLevel 2: MAX\n1 12 | 7 3 5 | 9 2 | 4 10", "players of 3 levels"),
        ("t = [[3, 5], [2, 9]]\nbest = minimax(t, depth=2, turn=False)", "who moves first"),
        ("3,12,8\n\n2,4,6\n14,5,2", "may or may not make groups"),
        (",12,8\n2,4,6\n14,5,2", "cells is empty"),
        ("ab([[3, 5], [2, 9]], -inf, inf)", "seems to be a function"),
        ("print(minimax([3, 5, 2, 9], 2))", "seems to be a function"),
        ("(0, 1) (0, 2) (1, 3) (1, 4)", "in no notation"),
        ("A --> B[5]\nA --> 4\nB --> 3", "Mermaid"),
        ("  A\n / \\\n3   5", "a drawing"),
        ("id,parent,value\n1,,\n2,1,3\n3,1,5", "a table"),
        ("move(a, b). move(a, c).\nutility(b, 1).\nutility(c, 2).", "Prolog"),
        ("(define tree '((3 5) (2 9)))", "Lisp"),
        ("[10², 5]", "not a number"),
        ('{"children": [1, 2], "more": [3, 4]}', "may be a part of the tree"),
        ("Node('r', False, None, [Node('p', False, None, [Node('a', True, 3, None)])])", "do not alternate"),
        (BERKELEY.replace("AlphaBeta", "Expectimax"), "without chance"),
        (BERKELEY.replace("S 9\n", ""), "'S' has neither"),
    ],
    ids=lambda text: text[:24],
)
def test_what_is_refused(text, cause):
    with pytest.raises(TreeError, match=cause):
        parse_tree(text)


def test_a_branching_factor_overrides_line_ends_but_not_groups():
    assert parse_tree("1 2 3 4 5\n6 7 8", branching=2).depth == 3
    with pytest.raises(TreeError, match="would not keep it"):
        parse_tree("3 12 | 2 4 6 8 | 14 5 2", branching=3)


def test_two_ghosts_of_berkeley_s_both_minimise():
    text = BERKELEY.replace('agents: "2"', 'agents: "3"').replace('"P R"', '"R"')
    text = text.replace("e South S", "e South S\nP Up T\nP Down U").replace("P 6\n", "T 5\nU 7\n")
    assert trace(parse_tree(text)).value == 5


@pytest.mark.parametrize(
    ("text", "values", "cause"),
    [("[3, 5, 2]", [3, 5], "the number '2'"), ("[3, 5, 3]", [3, 5], "the number '3'"), ("3 5 | 2", [3, 5, 2], "group")],
)
def test_the_check_catches_a_notation_that_loses_something(monkeypatch, text, values, cause):
    monkeypatch.setattr(parse, "read_any", lambda *_, **__: (Draft([Draft(value=value) for value in values]), False))
    with pytest.raises(TreeError, match=cause):
        parse_tree(text)


def test_the_reading_says_what_was_read():
    assert str(read_tree('Homework 2\nMIN starts\n{"value": 4, "children": [[3, 5], 2]}  # easy')) == (
        "A tree of 3 leaves, 2 levels deep. MIN moves first, as 'MIN starts' says. "
        "Set aside: 'Homework 2', 'MIN starts', '# easy', 'value: 4'."
    )
    assert str(read_tree("[1, 2]")).endswith("1 level deep. MAX moves first, since the text does not say who does.")


@pytest.mark.parametrize("text", (SAMPLES / "from-the-manuals.txt").read_text("utf-8").splitlines())
def test_every_example_of_the_manuals_is_read(text):
    assert parse_tree(text).to_lists() == [[3, 5], [2, 9]]


@pytest.mark.parametrize("text", ["[[6, :8], [1, 2]]", "[[6; = 8], [1, 2]]"])
def test_a_stray_colon_makes_no_name_of_the_leaf_before_it(text):
    with pytest.raises(TreeError, match="has no name before it"):
        parse_tree(text)
