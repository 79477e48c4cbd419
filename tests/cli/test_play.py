import io
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.arena import read_games

# A cuts the board in two with 1,1,r, and wins 10 to 6.
NEARLY_OVER = ".r../..d./..r./..r.:0,0:3,3:a"
OPEN = "..../..../..../....:0,0:3,3:a"
AGENT = """
from agents.agent import Agent
from store import register_agent

@register_agent("student_agent")
class StudentAgent(Agent):
    def step(self, chess_board, my_pos, adv_pos, max_step):
        {}
"""


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


def test_a_whole_game_is_drawn_and_a_seed_repeats_it(colosseum):
    drawn = colosseum("play", "random", "random", "--size", 5, "--seed", 3)
    record = colosseum("play", "random", "random", "--size", 5, "--seed", 3, "--json").json
    assert record["start"] == str(Position.random(5, seed=3))
    assert [line.split()[-1] for line in drawn.out.splitlines() if " plays " in line] == record["moves"]
    assert drawn.out.count("┏━") >= len(record["moves"]) + 1
    assert f"{max(record['cells'])} cells to {min(record['cells'])}." in drawn.out.splitlines()[-1]
    assert "\x1b" not in drawn.out


def test_a_typo_or_an_illegal_move_is_explained_and_loses_nothing(colosseum, typing):
    typing("fly", "3 2 u", "0,0,u", "[bold]\x1b", "", "undo", "(1, 1), Right")
    run = colosseum("play", "--position", NEARLY_OVER, "human", "random")
    for explanation in (
        "'fly' is not a move",
        "too far",
        "the border",
        r"'[bold]\x1b'",
        "A move is a row",
        "no move to",
    ):
        assert explanation in run.out
    assert run.out.splitlines()[-2:] == ["A (human) wins, 10 cells to 6.", "Review the game? [Y/n] "]


def test_a_hint_names_the_winning_move(colosseum, typing):
    typing("HINT")
    hint = "The engine would play 1,1,r. 1,1,r closes the last gap, right of 1,1, and A wins, 10 cells to 6."
    assert hint in colosseum("play", "--position", NEARLY_OVER, "human", "random").out


def test_a_game_that_ends_offers_its_review_and_a_retry_of_the_persons_mistakes(colosseum, typing):
    typing("0,0,r", "", "y", "0,0,r")
    out = colosseum("play", "--position", "d.r./r..d/d.rd/r...:0,2:2,0:a", "human", "engine:nodes=100").out
    assert "A was provably lost after move 1: 0,0,r takes A from a proven tie to a proven loss." in out
    assert "Try 1 mistake again?" in out
    assert "No. 0,0,r itself closes the last gap" in out


def test_undo_takes_back_the_reply_too_and_quit_says_how_to_go_on(colosseum, typing):
    typing("0,0,r", "undo", "quit")
    run = colosseum("play", "human", "random", "--position", OPEN, "--seed", 1)
    assert "2. B (random) plays" in run.out
    assert (run.status, run.out.splitlines()[-1]) == (0, f"  colosseum play human random --position {OPEN}")


def test_the_record_holds_the_moves_that_stood(colosseum, typing, tmp_path):
    for _ in range(2):
        typing("0,0,d", "3,3,u", "0,0,r", "nonsense")
        colosseum("play", "human", "human", "--position", OPEN, "--out", tmp_path / "games.jsonl")
        typing("0,0,d", "3,3,u", "0,1,r", "undo", "0,1,d", "3,3,l")
        colosseum("play", "human", "human", "--position", OPEN, "--out", tmp_path / "games.jsonl")
    games = list(read_games(tmp_path / "games.jsonl"))
    assert [game.pair for game in games] == [0, 1, 2, 3]
    last = games[-1]
    assert (last.start, last.moves, len(last.times)) == (OPEN, ["0,0,d", "3,3,u", "0,1,d", "3,3,l"], 4)
    assert last.positions()[-1].outcome() == (last.winner, last.cells) == ("a", (15, 1))


def test_a_game_that_is_left_keeps_its_moves_and_scores_for_nobody(colosseum, typing, tmp_path, monkeypatch):
    play = "play", "human", "random", "--position", OPEN, "--seed", 1, "--out", (out := tmp_path / "games.jsonl")
    typing("0,0,r", "quit")
    left = colosseum(*play, "--json").json
    assert "no finished games" in colosseum("report", out).err
    typing("0,0,r", " Resign")
    assert "A (human) resigns, and B (random) wins." in colosseum(*play).out
    monkeypatch.setattr("builtins.input", Mock(side_effect=["0,0,r", KeyboardInterrupt]))
    assert colosseum(*play).status == 130
    games = list(read_games(out))
    assert [(game.ending, game.winner) for game in games] == [
        ("unfinished", None),
        ("resigned", "b"),
        ("unfinished", None),
    ]
    assert all(game.moves == left["moves"] and str(game.positions()[2]) == left["position"] for game in games)
    report = colosseum("report", out, "--json").json
    assert (report["games"], report["ties"], report["losses"], report["unfinished"]) == (1, 0, 1, 2)


def test_a_course_agents_faults_are_shown_and_keep_their_plies_after_an_undo(colosseum, typing, tmp_path):
    (tmp_path / "bad.py").write_text(AGENT.format("raise KeyError('oops')"))
    typing("0,0,d", "0,1,r", "undo", "0,0,r")
    run = colosseum("play", "human", tmp_path / "bad.py", "--position", OPEN, "--seed", 1, "--json")
    assert "B (bad) has a fault: crash" in run.err
    assert "KeyError: 'oops'" in run.err
    assert [(fault["ply"], fault["kind"]) for fault in run.json["faults"]] == [(1, "crash")]
    assert run.json["moves"][::2] == ["0,0,d", "0,0,r"]


def test_a_forfeit_ends_the_game(colosseum, tmp_path):
    (tmp_path / "bad.py").write_text(AGENT.format("return (9, 9), 0"))
    run = colosseum("play", tmp_path / "bad.py", "random", "--on-fault", "forfeit")
    assert "off the 6x6 board" in run.out
    assert run.out.splitlines()[-1] == "B (random) wins by forfeit."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["randon"], "did you mean random"),
        (["random", "random", "--size", 0], "from 4 to 12"),
        (["--position", OPEN, "--size", 6], "has size 4"),
        (["--position", "x.../..../..../....:0,0:3,3:a"], "the game is over"),
        (["--out", __file__], "not a file of game records"),
    ],
)
def test_bad_input_is_refused_before_the_game(colosseum, arguments, cause):
    run = colosseum("play", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_a_matchs_file_is_left_alone(colosseum, tmp_path):
    colosseum("match", "random", "random", "--games", 2, "--jobs", 1, "--out", path := tmp_path / "match.jsonl")
    before = path.read_bytes()
    assert "holds a match" in colosseum("play", "random", "random", "--out", path).err
    assert path.read_bytes() == before


def test_a_terminal_without_box_characters_and_bytes_that_are_not_text():
    command = [sys.executable, "-m", "colosseum_survival", "play", "human", "random", "--position", NEARLY_OVER]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run(command, input=b"\xff\xc3\xa9\r\n1,1,r\r\n", capture_output=True, env=environment, check=True)
    assert "+---+---+---+---+" in run.stdout.decode("ascii")
    assert run.stdout.splitlines()[-2] == b"A (human) wins, 10 cells to 6."


def test_the_agent_human_draws_its_own_board(typing, capsys):
    typing("undo", "0 1 down")
    assert str(make_agent("human").choose(Position.parse(OPEN))) == "0,1,d"
    assert "[A]" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("first", "second", "threads"),
    [
        ("human", "engine", 3),
        ("human", "Engine:level=8,time=0.01", 3),
        ("human", "engine:threads=2", 2),
        ("human", "engine:nodes=100", 1),
        ("human", "engine:level=7", 1),
        ("engine", "engine", 1),
    ],
)
def test_only_the_top_level_takes_the_free_cores_and_only_against_a_person(
    colosseum, typing, engines_made, first, second, threads
):
    typing("quit")
    assert colosseum("play", "--position", NEARLY_OVER, first, second).status == 0
    assert engines_made[-1][0] == threads


def test_a_hint_takes_the_free_cores(colosseum, typing, engines_made):
    typing("hint")
    colosseum("play", "--position", NEARLY_OVER, "human", "random")
    assert engines_made[0][0] == 3
