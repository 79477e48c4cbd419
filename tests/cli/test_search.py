import io
import sys

import pytest

from colosseum_survival import Position
from tests.helpers import cases


@pytest.mark.parametrize("case", cases("tictactoe.json"), ids=lambda case: case["board"])
def test_tictactoe_is_searched_to_the_end_with_values_for_the_side_to_move(colosseum, case):
    answer = colosseum("search", "tictactoe", case["board"], "--json").json
    assert answer["move"] in case["best"]
    assert (answer["value"], answer["proven"]) == ({"win": 1, "tie": 0, "loss": -1}[case["result"]], case["result"])


def test_the_algorithms_side_by_side(colosseum):
    position = Position.random(5, 1)
    rows = colosseum("search", "colosseum", position, "--compare", "--json").json["algorithms"]
    assert len({row["value"] for row in rows}) == 1
    assert rows[0]["nodes"] > rows[1]["nodes"] > rows[2]["nodes"]
    assert position.play(rows[0]["move"]).turn == "b"
    assert "alphabeta" in colosseum("search", "Tic-Tac-Toe", "X-- / -O- / --X", "--compare").out


def test_a_chess_move_is_in_san(colosseum):
    pytest.importorskip("pyspiel")
    assert colosseum("search", "chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--json").json["move"] == "Ra8#"


def test_a_finished_game_has_no_move(colosseum):
    assert colosseum("search", "tictactoe", "xxxoo....", "--json").json["move"] is None
    assert "X wins" in colosseum("search", "tictactoe", "xxxoo....").out


def test_a_person_can_play_take_back_and_lose(colosseum, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("undo\n9\n8\nundo\nhint\n0\n1\n3\n"))
    out = colosseum("search", "tictactoe", "--play").out
    assert "'9' is not a legal move" in out
    assert "The search would play" in out
    assert out.endswith("O wins.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tictactoe", "xx"], "nine of"),
        (["tictactoe", "xxx......"], "turns alternate"),
        (["tictactoe", "xxxoo.o.."], "three in a row"),
        (["tictactoe", "--depth", -1], "depth must be"),
        (["tictactoe", "--time", "nan"], "above 0"),
        (["colosseum", "nonsense"], "4 fields"),
        (["go"], "choose from"),
    ],
)
def test_bad_input(colosseum, arguments, cause):
    run = colosseum("search", *arguments)
    assert run.status == 2
    assert cause in run.err
