"""Trees as programs, drawings and homework have them. Each is read right, or refused with its cause."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from colosseum_survival.draw.tree_dot import tree_dot
from colosseum_survival.games import TicTacToe
from colosseum_survival.games.trees import TreeError, game_tree, parse_tree, read_tree, tree_from_lists
from colosseum_survival.search import trace
from tests.games.test_tree_parsing import SAVINGS
from tests.search.strategies import nested, roots

SAMPLES = Path(__file__).parents[1] / "samples" / "trees"
TREE = [[6, 8], [4, 9]]
FILES = [
    "aima-succs-utils.txt",
    "forest-bare.txt",
    "forest.tex",
    "graphviz.dot",
    "node-set-edge-set.txt",
    "none-for-inner-value.txt",
    "two-dicts.txt",
]
SPELLINGS = [(SAMPLES / name).read_text("utf-8") for name in FILES] + [
    "values = {'U': 6, 'V': 8, 'W': 4, 'X': 9}; tree = {'R': ['S', 'T'], 'S': ['U', 'V'], 'T': ['W', 'X']}",
    "{'R': ['S', 'T'], 'S': ['U', 'V'], 'T': [4, 9], 'U': [], 'V': None}\n{'R': None, 'U': 6, 'V': 8}",
    "g = {0: [1, 2], 1: [3, 4], 2: [5, 6]}\nv = {3: 6, 4: 8, 5: 4, 6: 9}\nprint(minimax(g, v, 0))",
    '{"tree": {"0": [1, 2], "1": [3, 4], "2": [5, 6]}, "values": {"3": 6, "4": 8, "5": 4, "6": 9}}',
    "{1: [2, 3], 2: [4, 5], 3: [6, 7], 4: 6, 5: 8, 6: 4, 7: 9}",
    "0 -> 1, 2\n1 -> 3, 4\n2 -> 5, 6\n3 = 6\n4 = 8\n5 = 4\n6 = 9",
    "V = {R, S, T}\nE = {(R, S), (R, T), (S, 6), (S, 8), (T, 4), (T, 9)}",
    "{0: [6, 8], 1: [4, 9]}",
    "0: 1 2\n1: 3 4\n2: 5 6\n3 = 6\n4 = 8\n5 = 4\n6 = 9",
    """class Figure(Game):
    succs = dict(A=dict(a1='B', a2='C'),
                 B=dict(b1='B1', b2='B2'), C=dict(c1='C1', c2='C2'))
    utils = dict(B1=6, B2=8, C1=4, C2=9)
    initial = 'A'

    def result(self, state, move):
        return self.succs[state][move]""",
    "const tree = {R: ['S', 'T'], S: ['U', 'V'], T: ['W', 'X']};\nconst values = {U: 6, V: 8, W: 4, X: 9};",
    "edges = [('R', 'S'), ('R', 'T'), ('S', 'U'), ('S', 'V'), ('T', 4), ('T', 9)]\nvalues = {'U': 6, 'V': 8}",
    "[('R', 'S'), ('R', 'T'), ('S', 6), ('S', 8), ('T', 4), ('T', 9)]",
    '[{"id": 0, "children": [1, 2]}, {"id": 1, "children": [6, 8]}, {"id": 2, "children": [4, 9]}]',
    '{"R": {"children": ["S", "T"]}, "S": {"children": [6, "V"]}, "T": {"children": [4, 9]}, "V": {"value": 8}}',
    '[{"id": 1, "parent": null}, {"id": 2, "parent": 1}, {"id": 3, "parent": 1, "children": [4, 9]},'
    ' {"id": 20, "parent": 2, "value": 6}, {"id": 21, "parent": 2, "value": 8}]',
    "('R', None, [('S', None, [('U', 6, []), ('V', 8, [])]), ('T', None, [('W', 4, None), ('X', 9, None)])])",
    "('R', 0, [('S', 0, [('U', 6, []), ('V', 8, [])]), ('T', 0, [('W', 4, []), ('X', 9, [])])])",
    "(None, [(None, [6, 8]), (None, [4, 9])])",
    "(None, [(None, [(6, []), (8, [])]), (None, [(4, []), (9, [])])])",
    "Node(0, [Node(0, [Node(6), Node(8)]), Node(None, [Node(4), Node(9)])])",
    "root = Node('R', children=[Node('S', children=[Leaf(6), Leaf(8)]), Node(left=Node(value=4), right=Node(9))])",
    "(R (S (6) (8)) (T (4) (9)))",
    "[MAX [MIN [6] [8]] [MIN [4] [9]]]",
    "[R, draw [S, for tree={circle, l=2cm} [6] [8, red]] [T [$4$] [9]]]",
    r"""\documentclass{article} \usepackage{forest} \begin{document}
\begin{forest} for tree={draw, edge={-Latex[round]}}% a [comment
[{} [7 [$6$] [\textbf{8}]] [, edge label={node[midway]{b}} [{W = 4}] [X\\9]]]
\node at (0, 0) [red] {note};
\end{forest} \end{document}""",
    "digraph { R -> {S T}; S -> 6; S -> 8; T -> 4; T -> 9 }",
    "graph { node [shape=triangle]; R -- S -- 6; S -- 8; R -- T -- 4; T -- 9 }",
    """strict digraph "a tree" { /* with a key */ rankdir=TB
  key [shape=plaintext]; key -> 0 [style=invis]
  subgraph leaves { node [shape=box]; 3 [label=6]; 4 [label="V = 8"]; 5 [label=<<b>4</b>>]; 6 [label="9"] }
  0:sw -> 1; 0 -> 2 [label=right]; 1 -> 3; 1 -> 4; 2 -> 5; 2 -> 6  // the edges
}""",
]


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_spelling_however_it_was_saved(saving):
    for text in map(SAVINGS[saving], SPELLINGS):
        try:
            tree = parse_tree(text)
        except TreeError as error:
            pytest.fail(f"{text!r}: {error}")
        assert (tree.to_lists(), tree.root) == (TREE, "max"), text


def test_numbered_nodes_are_not_taken_for_values():
    assert parse_tree((SAMPLES / "numbered-one-dict.txt").read_text("utf-8")).to_lists() == [[60, 80], [40, 90]]


def test_the_moves_of_aima_are_kept():
    found = trace(parse_tree((SAMPLES / "aima-succs-utils.txt").read_text("utf-8")))
    assert list(found.sentences())[-1].endswith("best move is r1.")


@pytest.mark.parametrize(
    "words",
    [
        "MIN moves first",
        "The root is a minimizer.",
        "Exercise 2: the minimising player goes first",
        "Assume that the top node is a MIN node",
        "MAX moves second",
        "It is MIN's turn",
        "Starting with MIN, then MAX",
        "First player: Min",
        "Minimax, with MIN at the root",
        "maximizingPlayer = False",
    ],
)
def test_a_title_or_a_comment_can_put_min_at_the_root(words):
    for tree in ["[[6, 8],\n [4, 9]]", "A: B C\nB: 6 8\nC: 4 9", *SPELLINGS[:3], *SPELLINGS[5:7]]:
        for text in (f"{words}\n{tree}", f"# {words}\n{tree}", f"{tree}\n// {words}"):
            assert (parse_tree(text).to_lists(), parse_tree(text).root) == (TREE, "min"), text


@pytest.mark.parametrize(
    ("text", "root"),
    [
        ("MIN: [[3,5],[2,9]]", "min"),
        ("[[3,5],[2,9]]\n# MIN moves first", "min"),
        ("[[3,5],[2,9]]  # MIN to move", "min"),
        ("[[3,5],[2,9]]\nMIN starts", "min"),
        ("A: B C\nB: 3 5\nC: 2 9\nA is a MIN node", "min"),
        ("Level 0 is MIN\n[[3,5],[2,9]]", "min"),
        ("MIN moves\n[[3,5],[2,9]]", "min"),
        ("t = {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}\ndef f(n):\n  maximizing = False", None),
        ("Root (MIN): [[3,5],[2,9]]", "min"),
        ("Minimizer: 3 5 | 2 9", "min"),
        ('{"maximizing": false, "tree": [[3,5],[2,9]]}', "min"),
        ("MIN A\n  B: 3 5\n  C: 2 9", "min"),
        ("MinNode([MaxNode([3, 5]), MaxNode([2, 9])])", "min"),
        ("t = {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}\nturns = {'A': 'MIN'}", "min"),
        (r"\begin{forest} [, min [, max [3] [5]] [, max [2] [9]]] \end{forest}", "min"),
        (r"[$\bigtriangledown$ [B [3] [5]] [C [2] [9]]]", "min"),
        ("digraph { A [shape=invtriangle]; A -> {B C}; B -> {3 5}; C -> {2 9} }", "min"),
        ('digraph { label="MIN moves first"; A -> {B C}; B -> {3 5}; C -> {2 9} }', "min"),
        ("[[3,5],  # MIN to move\n [2,9]]  # MIN", None),
        ("Min-max, from the root down\n[[3,5],[2,9]]", None),
        ("Fill in the nodes (10 min). There are no chance nodes\n[[3,5],[2,9]]", None),
        ("MAX moves first, and then it is MIN's turn\n[[3,5],[2,9]]", "max"),
        ("[min(3,5),min(2,9)]", "max"),
    ],
)
def test_who_moves_first(text, root):
    tree, why_first, _ = read_tree(text)
    assert (tree.to_lists(), tree.root, "not say" in why_first) == ([[3, 5], [2, 9]], root or "max", root is None)


@pytest.mark.parametrize(
    "text",
    [
        (SAMPLES / "chance-node.txt").read_text("utf-8"),
        "max(avg(2, 10), avg(4, 5))",
        "A(B(0.25: 2, 0.75: 10), C(1/2: 4, 1/2: 5))",
        "[[(0.5, 2), (0.5, 10)], [(0.5, 4), (0.5, 5)]]",
        "MAX\n  CHANCE\n    2\n    10\n  4",
        "A\n  B\n    50%: 2\n    50%: 10\n  4",
        "A: B 4\nB (chance): 2 10",
        "max(E(2, 10), E(4, 5))",
        "[[[0.5, 2], [0.5, 10]], [[0.25, 4], [0.75, 5]]]",
        "A: B 4\nB: 0.5 D, 0.5 E\nD = 2\nE = 10",
        "A\n  B\n    2 (p=0.5)\n    10 (p=0.5)\n  4",
        "A: B C\nB: 2 10\nC: 4 5\n# B and C are chance",
        "Expectimax\n[[2, 10], [4, 5]]",
        '{"children": [{"type": "chance", "children": [2, 10]}, 4]}',
        '{"children": [{"children": [{"prob": 0.5, "value": 2}, {"prob": 0.5, "value": 10}]}, 4]}',
        "{(R,MAX),(S,CHANCE)} {(R,S),(R,4),(S,2),(S,10)}",
        r"\begin{forest} [A [, chance [2] [10]] [4]] \end{forest}",
        r"\begin{forest} [A [B [2, edge label={node{.5}}] [10, edge label={node{.5}}]] [4]] \end{forest}",
        "digraph { A [shape=triangle]; B [shape=circle]; A -> {B 4}; B -> {2 10} }",
        'digraph { A -> {B 4}; B -> 2 [label="p=0.1"]; B -> 10 [label="p=0.9"] }',
    ],
)
def test_chance_is_refused_by_name(text):
    with pytest.raises(TreeError, match="without chance nodes"):
        parse_tree(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{0: [1, 2], 1: [30, 50], 2: [20, 90]}", "numbered nodes from the values"),
        ("[(0, 1), (0, 2), (1, 3), (1, 4)]", "edges between numbered nodes"),
        ("1\n  2\n    3\n    5\n  3\n    2\n    9", "numbered nodes from the values"),
        ("0 1\n0 2\n1 3\n1 4", "numbered nodes from the values"),
        ("(1, [(2, [3, 5]), (3, [2, 9])])", "the node's own number"),
        ("MAX nodes: B, C. MIN nodes: A\nA: B C\nB: 3 5\nC: 2 9", "who moves first"),
        ("A\n  B\n    2 (0.5)\n    10 (0.5)\n  4", "can't read"),
        (SPELLINGS[6] + "initial = 'T'", "has a parent"),
        ("digraph { 0 -> 1; 0 -> 2 }", "has no value"),
        ("[6 [6 [6] [8]] [4 [4] [9]]]", "lists or LaTeX's forest"),
        ("('R', 0, ('U', 6), ('V', 8))", "a leaf or the node's own value"),
        ("['B', None, 5]", "'None'"),
        ("[[6, 8], [None, 9]]", "'None'"),
        ("[None, [6, 8], [4, 9], 3]", "'None'"),
        (SPELLINGS[6] + "values['U'] = 1", "no code is run"),
        (SPELLINGS[6].replace(", 'X': 9", ""), "'X' has neither"),
        (SPELLINGS[6] + "other = {'U': 1}", "more than one dictionary"),
        (SPELLINGS[6] + "print(alphabeta('R', -inf, inf, False))", "who moves first"),
        (SPELLINGS[2] * 2, "more than one forest"),
        (SPELLINGS[3] * 2, "2 graphs"),
        (r"\begin{forest} [A [3 5] [2]] \end{forest}", "not one number"),
        (r"\begin{forest} [A [3]] [2]] \end{forest}", "follows the end"),
        (r"\begin{tikzpicture} \node {A} child {node {3}}; \end{tikzpicture}", "only forest"),
        ("digraph { A -> ; }", "broken at line 1"),
        ("digraph {" + "{" * 30 + "A -> 1" + "}" * 31, "too large"),
        ("digraph {" + "A -> 1;" * 20_000 + "}", "too large"),
        ("MIN moves first\nmax(1, 2)", "marked MAX"),
        ("MAX does not move first, MIN does\n[1, 2]", "who moves first"),
        ("MAX moves first\n[1, 2]\n# MIN moves first", "who moves first"),
    ],
    ids=lambda text: text[:24],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(TreeError, match=cause):
        parse_tree(text)


@settings(max_examples=6)
@given(nested.filter(lambda lists: isinstance(lists, list)), roots)
def test_our_own_graphviz_reads_back(lists, root):
    tree = tree_from_lists(lists, root)
    for drawn in (tree, trace(tree)):
        again = parse_tree(tree_dot(drawn))
        assert (again.to_lists(), again.root, again.names) == (lists, root, tree.names)


def test_the_graphviz_of_a_real_game_reads_back():
    tree = game_tree(TicTacToe(), "xo.xo....", 2, width=2)
    assert parse_tree(tree_dot(trace(tree))).to_lists() == tree.to_lists()


def test_mangled_text_raises_only_our_error():
    rng, pieces = Random(2), [*"[](){},:;=\"'%\\\n ", "->", "None", "nan", "0", "dict(", "min"]
    for _ in range(600):
        words = re.findall(r"\w+|\W", rng.choice(SPELLINGS))
        for _ in range(rng.randint(1, 3)):
            words[rng.randrange(len(words))] = rng.choice(["", rng.choice(pieces), rng.choice(words)])
        with suppress(TreeError):
            tree = parse_tree("".join(words))
            assert trace(tree).value == tree.minimax_values()[0]
