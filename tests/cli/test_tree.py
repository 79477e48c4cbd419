import io
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.helpers import cases

SAMPLES = Path(__file__).parents[1] / "samples" / "trees"
AIMA = "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"
MINIMAX = """
def minimax(node, maximizing=True):
    if isinstance(node, int):
        return node
    return (max if maximizing else min)(minimax(child, not maximizing) for child in node)
"""


def feed(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_every_notation_from_a_file_and_from_standard_input(colosseum, tmp_path, monkeypatch, encoding):
    for case in cases("tree-notations.json"):
        data = case["text"].encode(encoding)
        (tmp_path / "tree.txt").write_bytes(data)
        feed(monkeypatch, data)
        run = colosseum("tree", "-" if encoding == "utf-16" else tmp_path / "tree.txt", *case["args"], "--json")
        if "error" in case:
            assert (run.status, run.out, run.err[:6]) == (2, "", "error:")
        else:
            assert (run.json["tree"], run.json["root"]) == (case["tree"], case.get("root", "max"))


def test_json(colosseum):
    answer = colosseum("tree", "[[4, 7], [4, 9], [8, 4, 6]]", "--json").json
    assert (answer["value"], answer["best"], answer["pruned"]) == (4, 0, [3, 6])
    assert {"kind", "alpha", "beta", "label", "line", "text"} <= answer["steps"][0].keys()
    assert colosseum("tree", "[[4, 7], [4, 9], [8, 4, 6]]", "--strict", "--json").json["pruned"] == []


def test_the_terminal_shows_the_steps_the_drawing_and_the_result(colosseum):
    out = colosseum("tree", AIMA).out
    assert "its ancestor A set α" in out
    assert "MIN       [3]*        [≤ 2]           [2]" in out
    assert "Leaves read: 7 of 9. Pruned: #4, #5" in out


def test_a_wide_tree_is_an_outline_and_a_large_one_a_summary(colosseum):
    assert "─ ✗ M" in colosseum("tree", "--seed", 1, "--depth", 4, "--order", "best").out
    assert len(colosseum("tree", "--seed", 1, "--depth", 6).out.splitlines()) == 6


def test_a_terminal_without_unicode_gets_ascii(colosseum, monkeypatch):
    monkeypatch.setattr(sys, "stdout", screen := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    assert colosseum("tree", AIMA).status == 0
    assert b"[<= 2]" in screen.buffer.getvalue()


def test_stepping_goes_forward_and_back(colosseum, monkeypatch):
    feed(monkeypatch, b"\n\nb\nq\n")
    out = colosseum("tree", AIMA, "--step").out
    assert [line.split()[1] for line in out.splitlines() if line.startswith("Step")] == ["1", "2", "3", "2"]


def test_generated_trees(colosseum):
    assert colosseum("tree", "--seed", 4, "--json").json == colosseum("tree", "--seed", 4, "--json").json
    assert colosseum("tree", "--no-cuts", "--depth", 4, "--json").json["pruned"] == []
    assert len(colosseum("tree", "--seed", 1, "--order", "best", "--json").json["pruned"]) == 27 - 11


def test_a_real_game(colosseum):
    assert "MIN's best move is 1." in colosseum("tree", "--game", "tictactoe", "..o.x..x.", "--depth", 6, "--all").out
    assert len(colosseum("tree", "--game", "colosseum", "--branching", 3, "--json").json["tree"]) == 3


def test_a_move_at_the_horizon_is_not_called_best(colosseum):
    out = colosseum("tree", "--game", "tictactoe", "x...o...x").out
    assert "best move" not in out.lower()
    assert "It is only an estimate" in out
    assert "that move loses, and move 1 ties. This search could not see past depth 2" in out


def test_the_answer_begins_with_what_was_read(colosseum):
    text = f"Quiz 1\nMIN starts\n{AIMA}"
    assert colosseum("tree", text).out.startswith("A tree of 9 leaves, 2 levels deep. MIN moves first, as 'MIN st")
    answer = colosseum("tree", text, "--json")
    assert answer.json["read"]["set_aside"] == ["Quiz 1", "MIN starts"]
    assert colosseum("tree", answer.out, "--json").json["steps"] == answer.json["steps"]


def test_a_worksheet_of_a_teacher_s_own_game(colosseum, tmp_path):
    arguments = "tree", "--game", f"{SAMPLES / 'coins.py'}:Coins", "--depth", 3
    sheet = colosseum(*arguments, "--worksheet", 5, "--out", tmp_path / "quiz.tex", "--json").json
    assert len({str(each["tree"]) for each in sheet["exercises"] if each["pruned"]}) == 5
    assert (tmp_path / "quiz.tex").read_text("utf-8").count("Position: (") == 5
    assert "found only" in colosseum(*arguments, "--worksheet", 100, "--out", tmp_path / "more.svg").err


def test_an_estimate_may_not_outrank_a_win(colosseum, tmp_path):
    (tmp_path / "game.py").write_text((SAMPLES / "coins.py").read_text("utf-8").replace("100", "1"))
    assert "make wins worth more" in colosseum("tree", "--game", f"{tmp_path / 'game.py'}:Coins", "3 3 3 3").err


def test_names_stay_text_in_pictures(colosseum, tmp_path):
    tree = '{"name": "<script>\\"\\\\", "children": [[1, 2], [0, 5]]}'
    colosseum("tree", tree, "--out", tmp_path / "tree.svg")
    colosseum("tree", tree, "--out", tmp_path / "tree.dot")
    texts = list(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    assert {'<script>"\\', "MAX", "MIN", "≤ 0"} <= set(texts)
    assert 'label="MAX <script>\\"\\\\\\n1' in (tmp_path / "tree.dot").read_text(encoding="utf-8")


def test_a_learner_s_function(colosseum, tmp_path):
    (tmp_path / "mine.py").write_text(MINIMAX, encoding="utf-16")
    run = colosseum("tree", "--test", f"{tmp_path / 'mine.py'}:minimax")
    assert run.status == 1
    assert "[3, [1, 2]]" in run.out
    assert "reads leaf #2, which alpha-beta prunes" in run.out
    assert "it has minimax" in colosseum("tree", "--test", f"{tmp_path / 'mine.py'}:other").err
    (tmp_path / "mine.py").write_text("def f(:")
    assert "SyntaxError" in colosseum("tree", "--test", f"{tmp_path / 'mine.py'}:f").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "give a tree"),
        (["missing.txt"], "no file 'missing.txt'"),
        ([AIMA, "--seed", 1], "--seed does not go"),
        (["--seed", 1, "--depth", 40], "too large"),
        (["--seed", 1, "--depth", 10**12], "too deep"),
        (["--seed", 1, "--branching", "two"], "--branching must be"),
        ([AIMA, "--out", "tree.png"], ".svg"),
        (["--game", "gone"], "tictactoe, colosseum"),
        (["--worksheet", 0], "--worksheet must be"),
        (["--worksheet", 2, "--depth", 6], "256 leaves"),
        (["--worksheet", 2, "--out", "sheet.pdf"], ".tex"),
        (["--test", "mine.py"], "FILE.py:FUNCTION"),
    ],
)
def test_bad_input(colosseum, arguments, cause):
    run = colosseum("tree", *arguments)
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize("suffix", [".svg", ".tex"])
def test_a_worksheet_has_its_answers_only_in_the_solved_file(colosseum, tmp_path, suffix):
    arguments = "tree", "--worksheet", 4, "--seed", 2, "--branching", 2, "--out", tmp_path / f"sheet{suffix}", "--json"
    exercises = colosseum(*arguments).json["exercises"]
    assert exercises == colosseum(*arguments).json["exercises"]
    assert len({str(each["tree"]) for each in exercises if each["pruned"]}) == 4
    bare, solved = ((tmp_path / f"{name}{suffix}").read_text("utf-8") for name in ("sheet", "sheet-solved"))
    assert re.findall(r"Value: (\d+)", solved) == [str(each["value"]) for each in exercises]
    assert (bare.count("Exercise"), re.search(r"Value: \d|α=|alpha}=", bare)) == (4, None)
    if suffix == ".svg":
        assert len(ElementTree.fromstring(solved).findall(".//*[@data-node='0']")) == 4


def test_names_stay_text_in_latex(colosseum, tmp_path):
    tree = r'{"name": "\\input{x} 50% $_#^~&", "children": [{"name": "Zoë 木", "value": "-inf"}, [0, 5]]}'
    colosseum("tree", tree, "--out", tmp_path / "tree.tex")
    text = (tmp_path / "tree.tex").read_text("ascii")
    assert r"\ensuremath{\backslash}input\{x\} 50\% \$\_\#" in text
    assert r"Zo\"{e} ?" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="it needs LaTeX")
def test_a_worksheet_compiles(colosseum, tmp_path):
    colosseum("tree", "--worksheet", 1, "--depth", 2, "--out", tmp_path / "sheet.tex")
    subprocess.run(["pdflatex", "-interaction=batchmode", "sheet-solved.tex"], cwd=tmp_path, check=True)
    assert "Overfull" not in (tmp_path / "sheet-solved.log").read_text("latin-1")
