import json
from contextlib import suppress
from math import inf
from random import Random

import pytest
from hypothesis import given

from colosseum_survival.games.trees import MAX_CHARACTERS, MAX_NODES, TreeError, parse_tree, tree_from_lists
from colosseum_survival.search import trace
from tests.helpers import cases
from tests.search.strategies import nested, roots

NOTATIONS = cases("tree-notations.json")
GOOD = [case for case in NOTATIONS if "tree" in case]
SMALL = [[3, 5], [2, 9]]
SPELLINGS = [
    "[[3,5],[2,9]];",
    "[[3 5] [2 9]]",
    "[[3; 5]; [2; 9]]",
    "'[[3, 5], [2, 9]]'",
    "```python\ntree = [[3, 5],  # left\n        [2, 9]]\n```",
    ">>> tree = [[3, 5],\n...         [2, 9]]",
    "tree =\n[[3, 5],\n [2, 9]]",
    "Tree: [[3, 5], [2, 9]]",
    "tree: list[list[int]] = [[3, 5], [2, 9]]",
    "int values[2][2] = { {3, 5}, {2, 9} };",
    "np.array([[3, 5], [2, 9]])",
    "［［３，５］，［２，９］］",
    "Question 2(a) (10 points)\n==========\n\n[[3, 5], [2, 9]]\n\nWhich leaves are pruned?",
    "Exercise 5 (Russell, Norvig)\n[[3, 5], [2, 9]]",
    "1) Solve this tree\n  [[3, 5], [2, 9]]",
    "depth = 2\ntree = [[3, 5], [2, 9]]",
    "A(B(3, 5), C(2, 9))",
    "A(B(D(3), E(5)), C(F=2, G=9))",
    "(A (B 3 5) (C 2 9))",
    "(max (min 3 5) (min 2 9))",
    "Max[Min[3, 5], Min[2, 9]]",
    "max (min (3, 5), min (2, 9))",
    "max([min([3, 5]), min([2, 9])])",
    "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]",
    "('A', [('B', [3, 5]), ('C', [2, 9])])",
    '{"A": {"B": {"D": 3, "E": 5}, "C": [2, 9]}}',
    "{'A': ['B', 'C'], 'B': [3, 5], 'C': ['F', 'G'], 'F': 2, 'G': 9}",
    '{"value": null, "children": [{"children": [3, 5]}, {"children": [{"value": 2, "children": []}, 9]}]}',
    '{"tree": [[3, 5], [2, 9]], "root": "max", "pruned": []}',
    "3 5 2 9",
    "3, 5, 2, 9",
    "Leaves: 3 5 2 9",
    "value\n3\n5\n2\n9\n",
    "3\t5\n2\t9",
    " 3 5\n2 9",
    "A: B C\nB: 3 5\nC: 2, 9",
    "A: [B, C]\nB: [3, 5]\nC: [2, 9]",
    "A = [B, C]\nB = [3, 5]\nC = [2, 9]",
    "A (MAX): B C\nB (MIN): 3 5\nC (MIN): 2 9",
    "A: B C; B: 3 5; C: 2 9",
    "D = 3\nE = 5\nB: D E\nC: 2 9\nA: B C",
    "root: A\nA: b c\nB: 3 5\nC: 2 9",
    "root: left right\nleft: 3 5\nright: 2 9",
    "A → B, C\nB → D = 3, E = 5\nC → F(2), G(9)",
    "A -> B\nA -> C\nB -> D\nB -> E\nC -> 2\nC -> 9\nD: 3, E: 5",
    "graph TD\n  A --> B\n  A --> C\n  B --> 3\n  B --> 5\n  C --> 2\n  C --> 9",
    "- A: B C\n- B: 3 5\n- C: 2 9",
    "A: B C\n  B: D E\n  C: 2 9\n    D = 3\n    E = 5",
    "A\n\tB\n\t\t3\n\t\t5\n\tC\n\t\t2\n\t\t9",
    "MAX\n  MIN\n    3\n    5\n  MIN\n    2\n    9",
    "A (max)\n  B (min)\n    D (3)\n    E 5\n  C (min)\n    F: 2\n    G = 9",
    "A:\n  B: [3, 5]\n  C:\n    - 2\n    - 9",
    "A\n├── B\n│   ├── 3\n│   └── 5\n└── C\n    ├── 2\n    └── 9",
    "A\n|-- B\n|   |-- 3\n|   `-- 5\n`-- C\n    |-- 2\n    `-- 9",
    "top\n* left\n  * 3\n  * 5\n* right\n  * 2\n  * 9",
    "A\n  B\n    3 5\n  C\n    2, 9",
    "Root\n  Node 1\n    Leaf 1 (3)\n    Leaf 2 (5)\n  Node 2\n    Leaf 3: 2\n    Leaf 4: 9",
    "Node A: B C\nNode B: 3 5\nNode C: 2 9",
    "Edges:\nA -> B, C\nB -> D, E\nC -> 2, 9\nAnd their values:\nD = 3\nE = 5",
    "3 5 | 2 9",
    "The leaves are 3, 5, 2, 9.",
    "Apply alpha-beta to [[3,5],[2,9]], from left to right.",
    "(a) [[3,5],[2,9]]",
    "Root\n  Node 1\n    3\n    5\n  Node 2\n    2\n    9",
    "1. A\n   1. B\n      1. 3\n      2. 5\n   2. C\n      1. 2\n      2. 9",
]
SAVINGS = {
    "as it is": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\r", "").replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\r", "").replace("\n", "\r"),
    "padded": lambda text: "\n\n" + "".join(f"  {line}  \n" for line in text.splitlines()) + "\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: "Homework 2: game trees\n" + text,
    "one-word title": lambda text: "Example:\n\n" + text,
    "comment": lambda text: "# from the lecture (week 3\n" + text,
}


def read(case, text):
    options = dict(zip(case["args"][::2], case["args"][1::2], strict=True))
    return parse_tree(text, options.get("--root"), int(options["--branching"]) if "--branching" in options else None)


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_notation_however_it_was_saved(saving):
    for case in GOOD + [{"text": text, "args": [], "tree": SMALL} for text in SPELLINGS]:
        text = SAVINGS[saving](case["text"])
        try:
            tree = read(case, text)
        except TreeError as error:
            pytest.fail(f"{text!r}: {error}")
        assert (tree.to_json(), tree.root) == (case["tree"], case.get("root", "max")), text


@pytest.mark.parametrize(
    ("case", "cause"),
    list(
        zip(
            [case for case in NOTATIONS if "error" in case],
            ["2 or 4", "6 leaves do not fill", "never closed", "cycle", "inner node is empty", "NaN", "is empty"],
            strict=True,
        )
    ),
)
def test_known_errors(case, cause):
    with pytest.raises(TreeError, match=cause):
        read(case, case["text"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[3, 5], [2, 9]]]", "closes nothing"),
        ("[[3, 5), [2, 9]]", r"\[ at column 2 is closed by the \) at column 7"),
        ("Title\n[[3, 5],\n [2, x]]", "'x', at line 3, column 6, is not a number"),
        ("[[l2, 5], [2, 9]]", "'l2'"),
        ('[["n/a", 12, 8], [2, 4, 6]]', "'n/a', at column 3, is not a number"),
        ("[[3,, 5], [2, 9]]", "value is missing"),
        ("[3, 5], [2, 9]", "one bracket"),
        ("[3, 5]\n[2, 9]", "one bracket"),
        ("__import__('os').getcwd()", "is empty"),
        ("* left\n  * 3\n  * 5\n* right\n  * 2\n  * 9", "one root"),
        ("3 5 x 9\n1 2 0 -1", "'x' is not a number"),
        ("3,,2,9", "missing"),
        ("3,5,#DIV/0!,9", "not a number"),
        ("3 5 6 9 1 2", "3,2 for two levels"),
        ("A: B C\nB: 3 5", "'C' has neither"),
        ("A: B C\nB = 3\nC = 4\nB = 5", "two values"),
        ("A: B\nB = 1\nX: Y\nY = 2", "one root"),
        ("A: B\nB = 1\nX: Y\nY: X", "cycle"),
        ("A\n    B\n      1\n  2", "indentation"),
        ("A\n  1\n    2", "under a leaf"),
        ("A\n  B\n  3", "'B' has neither"),
        ("[1e999, 2]", "too large"),
        ("[" + "9" * 5000 + "]", "too long"),
        ("[" * 100_000, "too deep"),
        ("[" * 101 + "1" + "]" * 101, "too deep"),
        ("".join(f"N{i}: N{i + 1}\n" for i in range(2000)), "too deep"),
        ("".join(f"N{i}: N{i + 1} N{i + 1}\n" for i in range(60)) + "N60 = 1", "too large"),
        ("1 " * (MAX_NODES + 1), "too large"),
        (" " * (MAX_CHARACTERS + 1), "too long"),
        ("# only a comment", "is empty"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_tree_is_refused_with_its_cause(text, cause):
    with pytest.raises(TreeError, match=cause):
        parse_tree(text)


@pytest.mark.parametrize(
    ("text", "lists", "root"),
    [
        ("7", 7, "max"),
        ("4 9 2", [4, 9, 2], "max"),
        ("[4, 9, 2, 1]", [4, 9, 2, 1], "max"),
        (
            "[float('inf'), -float('inf'), -math.inf, Infinity, 1/2, 1e3, - 2]",
            [inf, -inf, -inf, inf, 0.5, 1000, -2],
            "max",
        ),
        ("max(min(4, 6), max(2, 7))", [[4, 6], [[2, 7]]], "max"),
        ("[max(1, 2), max(3, 4)]", [[1, 2], [3, 4]], "min"),
        ("MIN moves first\n[[1, 2], [3, 4]]", [[1, 2], [3, 4]], "min"),
        ("root: min\nA: B C\nB = 1\nC = 2", [1, 2], "min"),
        ('{"root": "min", "tree": [["inf", 2], 3]}', [[inf, 2], 3], "min"),
        ("A: B C\nB: D 1\nC: D 2\nD: 5 6", [[[5, 6], 1], [[5, 6], 2]], "max"),
        ("A\n  - -3\n  - -4\n  - 5", [-3, -4, 5], "max"),
    ],
)
def test_meanings(text, lists, root):
    tree = parse_tree(text)
    assert (tree.to_lists(), tree.root) == (lists, root)


def test_a_factor_for_each_level():
    assert parse_tree("1 2 3 4 5 6", branching=[3, 2]).to_lists() == [[1, 2], [3, 4], [5, 6]]


def test_the_root_that_is_asked_for_must_agree_with_the_tree():
    with pytest.raises(TreeError, match="MIN is at the root"):
        parse_tree("min(1, 2)", root="max")


def test_names_are_kept_and_made_safe():
    tree = parse_tree(json.dumps({"name": "top\x1b[2J", "children": [{"name": "x" * 99, "value": 1}, [2]]}))
    assert tree.names[:3] == ["top?[2J", "x" * 39 + "…", "A"]


@given(nested, roots)
def test_what_is_written_reads_back(lists, root):
    tree = tree_from_lists(lists, root)
    assert parse_tree(str(tree), root) == tree
    assert parse_tree(json.dumps(trace(tree).to_json() | {"steps": []}, indent=2)) == tree


def test_mangled_text_raises_only_our_error():
    rng, texts = Random(1), SPELLINGS + [case["text"] for case in NOTATIONS]
    pieces = [*"[](){},:;=\"'#-+.\\/|\n\t \0é²٣", "->", "inf", "max", "A", "children", "1e", "\n  ", "\ud800", "└──"]
    for _ in range(6000):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", rng.choice(pieces)]) + text[at + rng.choice([0, 1, 3, 40]) :]
        with suppress(TreeError):
            tree = parse_tree(text, branching=rng.choice([None, None, 2]))
            assert trace(tree).value == tree.minimax_values()[0]
