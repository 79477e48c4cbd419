import io
import sys
from importlib.util import find_spec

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
    answer = colosseum("search", "colosseum", position, "--compare", "--json").json
    rows = answer["algorithms"]
    assert [row["name"] for row in answer["without"]] == ["table", "deepening", "history", "pvs"]
    assert len({row["value"] for row in rows + answer["without"]}) == 1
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
        (["chesss"], "is none of" if find_spec("pyspiel") is None else "did you mean chess"),
        (["tictactoe", "missing.txt"], "no file 'missing.txt'"),
        (["tictactoe", "--iterations", 5], "--iterations is a limit of mcts"),
        (["tictactoe", "--algorithm", "mcts", "--depth", 2], "mcts has no --depth"),
        (["tictactoe", "--against", "engine"], "no search is called"),
        (["tictactoe", "--against", "full:dept=2"], "did you mean depth"),
        (["tictactoe", "--against", "random", "--games", 0], "--games must be"),
        (["tictactoe", "--games", 4], "only with it"),
        (["tictactoe", "--compiled"], "a game of your own"),
        (["tictactoe", "--megabytes", 0], "--megabytes must be"),
        (["nim.py"], "FILE.py:CLASS"),
    ],
)
def test_bad_input(colosseum, arguments, cause):
    run = colosseum("search", *arguments)
    assert run.status == 2
    assert cause in run.err


NIM = """
print("loading")
class Nim:
    def start(self): return (14, True)
    def max_to_move(self, state): return state[1]
    def moves(self, state):
        print("thinking")
        return [take for take in (1, 2, 3) if take <= state[0]]
    def play(self, state, take): return state[0] - take, not state[1]
    def outcome(self, state): return None if state[0] else float("-inf" if state[1] else "inf")
"""


@pytest.fixture
def own(tmp_path):
    def save(source=NIM):
        (tmp_path / "nim.py").write_text(source, encoding="utf-16")
        return f"{tmp_path / 'nim.py'}:Nim"

    return save


def test_a_game_of_ones_own_is_searched_from_its_start_or_after_some_moves(colosseum, own):
    answer = colosseum("search", own(), "--json").json
    assert (answer["move"], answer["value"], answer["proven"]) == ("2", "inf", "win")
    assert colosseum("search", own(), "3, 2", "--algorithm", "mcts", "--json").json["move"] == "1"
    assert colosseum("search", own(), "32", "--json").json["move"] == "1"
    assert len(colosseum("tree", "--game", own(), "--json").json["tree"]) == 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("def start", "def begin", "Nim has no start()"),
        ("class Nim", "class Other", "it has Other"),
        ("state[0] - take", "state[0] / 0", "ZeroDivisionError on line 9"),
        ("play(self, state, take)", "play(self, take)", "TypeError"),
        ("return state[1]", "return state[1", "SyntaxError"),
    ],
)
def test_a_fault_in_ones_own_game_is_named(colosseum, own, old, new, cause):
    run = colosseum("search", own(NIM.replace(old, new)))
    assert (run.status, cause in run.err) == (2, True), run.err


def test_the_seed_picks_among_equally_good_moves(colosseum):
    def moves():
        return [
            colosseum("search", "tictactoe", "x...o...x", "--seed", seed, "--json").json["move"] for seed in range(12)
        ]

    assert moves() == moves()
    assert set(moves()) == {1, 3, 5, 7}


def test_a_game_of_openspiel_s_by_name(colosseum):
    pytest.importorskip("pyspiel")
    for limits in ([], ["--algorithm", "mcts", "--iterations", 300]):
        assert colosseum("search", "Connect-Four", "3 0 3 0 3 1", *limits, "--json").json["move"] == "x3"


def test_a_match_swaps_sides_and_repeats_from_its_seed(colosseum):
    arguments = "search", "tictactoe", "--against", "random", "--games", 5, "--seed", 3
    answer = colosseum(*arguments, "--json").json
    assert [game["first_is_max"] for game in answer["games"]] == [True, False] * 3
    assert (answer["wins"] + answer["ties"], answer["losses"], answer["elo"]["elo"] > 0) == (6, 0, True)
    assert answer == colosseum(*arguments, "--json").json
    assert f"full against random: {answer['wins']} won" in colosseum(*arguments).out


def test_a_match_of_repeated_games_claims_no_interval(colosseum):
    answer = colosseum("search", "tictactoe", "xx.oo....", "--against", "full:depth=1", "--json").json
    assert (answer["wins"], answer["losses"], answer["elo"]) == (5, 5, None)
