import io
from dataclasses import replace

import pytest

from colosseum_survival.arena import Fault, append_games
from tests.studies.review.games import record, trap


@pytest.fixture
def games(tmp_path):
    append_games(path := tmp_path / "games.jsonl", [record(*trap(2)), record(*trap(1, from_won=True))])
    return path


def test_one_game(colosseum, games):
    start, moves = trap(1, from_won=True)
    answer = colosseum("review", games, "--game", 2, "--json").json
    losing = answer["losing_move"]
    assert (losing["ply"], losing["move"], losing["position"], losing["trap"]) == (0, str(moves[0]), str(start), 1)
    assert (answer["mistakes"], answer["loser"], len(answer["prospects"])) == ([losing], start.turn, 3)
    assert (losing["why"]["kind"], losing["why"]["line"]) == ("missed_win", [losing["reply"]])
    text = colosseum("review", games, "--game", 2).out
    assert all(part in text for part in (losing["why"]["text"], "* is the better move", "cells to"))
    assert f"{start.turn.upper()} was provably lost after move 1: {moves[0]} takes" in text
    assert all(part in text for part in ("Worst moves", "Prospects", str(start), f"{losing['better']} is better"))


def test_a_mistake_can_be_tried_again(colosseum, games, monkeypatch):
    losing = colosseum("review", games, "--game", 2, "--json").json["losing_move"]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{losing['move']}\nline\ny\n{losing['better']}\n"))
    text = colosseum("review", games, "--game", 2, "--retry").out
    refuted, solved = text.split("Good. ")
    assert all(part in refuted for part in ("Find a better one", "No. ", f"plays {losing['reply']}", "! is the threat"))
    assert losing["better"] not in refuted
    assert losing["better"] in solved


def test_a_match(colosseum, games):
    answer = colosseum("review", games, "--agent", "student", "--json").json
    assert (answer["losses"], answer["from_won"]["losses"], answer["causes"]["trap_2"]["share"]) == (2, 1, 0.5)
    text = colosseum("review", games, "--agent", "student").out
    assert text.startswith("student lost 2 of 2 games.")
    assert all(part in text for part in ("two moves deep", str(trap(2)[0]), "--agent rival"))
    assert colosseum("review", games, "--agent", "rival").out.startswith("rival lost 0 of 2 games.")


@pytest.mark.parametrize(
    ("which", "words"), [(("--game", 1), "provably lost"), (("--agent", "student"), "How student")]
)
def test_plots(colosseum, games, tmp_path, which, words):
    plot = tmp_path / "new" / "plot.svg"
    assert colosseum("review", games, *which, "--plot", plot).status == 0
    assert words in plot.read_text(encoding="utf-8")


def test_a_file_of_one_game_as_windows_saves_it(colosseum, tmp_path):
    start, moves = trap(1)
    game = record(start, moves, names=("[red]\x1b[2J", "rival"), faults=(Fault(0, start.turn, "late"),))
    (path := tmp_path / "one.jsonl").write_text("My game\n" + game.to_line(), "utf-16", newline="\r\n")
    text = colosseum("review", path).out
    assert "[red]\\x1b[2J" in text
    assert "a random walk, after a fault: late" in text


def test_a_forfeit_before_any_move(colosseum, tmp_path):
    start, _ = trap(1)
    append_games(path := tmp_path / "one.jsonl", [record(start, [], faults=(Fault(0, start.turn, "hang"),))])
    run = colosseum("review", path, "--plot", tmp_path / "plot.svg")
    assert (run.status, "won by forfeit" in run.out) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--game", 0], "numbered from 1 to 2"),
        (["--game", 3], "numbered from 1 to 2"),
        (["--agent", "nobody"], "choose from"),
        (["--agent", "student", "--game", 1], "give one of them"),
        (["--retry"], "name it with --game"),
        (["--retry", "--json"], "give one of them"),
        (["--plot", "plot.gif"], "end the name in .svg"),
    ],
)
def test_bad_options(colosseum, games, arguments, cause):
    run = colosseum("review", games, *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [(None, "holds no games"), ({"moves": ["9,9,u"]}, "line 1: the move at ply 0"), ({"winner": None}, '"winner"')],
)
def test_bad_files(colosseum, tmp_path, change, cause):
    (path := tmp_path / "games.jsonl").write_text(replace(record(*trap(1)), **change).to_line() if change else "")
    run = colosseum("review", path)
    assert run.status == 2
    assert cause in run.err
