"""Every fault comes with a command that shows it again, and authors can read and set what is inside their agents."""

import io
import json
import shlex

import pytest

from colosseum_survival.arena import Limits, append_games, entrant, read_games
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, START, play, source, write, write_agent

QUICK = ("--games", 2, "--sizes", 8, "--seed", 1, "--time", 60, "--jobs", 1, "--json")
FORGETFUL = """
    self.seen = getattr(self, "seen", []) + [(random.random(), np.random.rand(), hash("x"), int(chess_board.sum()))]
    print("seen", len(self.seen))
    if len(self.seen) == 2:
        raise KeyError(self.seen)
"""


def again(colosseum, command, *more):
    return colosseum(*shlex.split(command)[1:], *more)


@pytest.fixture
def crashed(colosseum, tmp_path):
    """The agent, its records and its first fault."""
    agent, out = write_agent(tmp_path / "my agent.py", FORGETFUL), tmp_path / "my games.jsonl"
    (fault,) = colosseum("match", "random", agent, *QUICK, "--out", out, "--save-output").json["agents"][1][
        "first_faults"
    ]
    return agent, out, fault


def test_a_crash_that_needs_earlier_moves_and_random_numbers_is_reproduced(colosseum, crashed):
    agent, out, fault = crashed
    assert f"To see it again: {fault['reproduce']}" in colosseum("report", out).out
    run = again(colosseum, fault["reproduce"], "--json")
    assert (run.status, run.json["move"], run.json["detail"]) == (1, 4, fault["detail"])
    assert [move["played"] for move in run.json["moves"]] == [next(read_games(out)).moves[1], None]
    without_seeds = [json.loads(line) | {"seeds": None, "agents": None} for line in out.read_text().splitlines()]
    write(out, "\n".join(map(json.dumps, without_seeds)))
    assert "colosseum debug AGENT" in colosseum("report", out).out
    assert colosseum("debug", agent, out, "--json").json["detail"] == fault["detail"]


def test_without_records_the_command_holds_the_game(colosseum, tmp_path):
    agent = write_agent(tmp_path / "mine.py", FORGETFUL)
    (fault,) = colosseum("match", "random", agent, *QUICK).json["agents"][1]["first_faults"]
    assert again(colosseum, fault["reproduce"], "--json").json["detail"] == fault["detail"]
    run = colosseum("play", "random", agent, "--size", 8, "--seed", 3, "--json")
    command = run.err.partition("To see it again: ")[2].splitlines()[0]
    assert again(colosseum, command, "--json").json["detail"] == run.json["faults"][0]["detail"]


def test_the_debugger_opens_where_it_raised_and_output_is_read_by_move(colosseum, crashed, monkeypatch):
    agent, out, fault = crashed
    monkeypatch.setattr("sys.stdin", io.StringIO("p len(self.seen) * 111\n"))
    assert "222" in again(colosseum, fault["reproduce"], "--pdb").out.split()
    printed = colosseum("report", out, "--output", "--game", 1).out.splitlines()
    assert printed[:2] == ["[game 1, move 2, my agent] seen 1", "[game 1, move 4, my agent] seen 2"]
    write_agent(agent)
    run = again(colosseum, fault["reproduce"], "--profile")
    assert run.status == 0
    assert all(words in run.out + run.err for words in ("did not come again", "not the files", "tottime", "(step)"))


def test_a_hang_comes_with_its_stack(colosseum, tmp_path, monkeypatch):
    agent = write_agent(tmp_path / "é.py", "spin(7)", top="def spin(turns):\n    while turns: pass")
    game = play(agent, limits=Limits.of(time=0.05, grace=0.8))
    assert game.faults[0].detail.splitlines()[1:5] == [
        '  File "é.py", line 15, in step',
        "    spin(7)",
        '  File "é.py", line 6, in spin',
        "    while turns: pass",
    ]
    append_games(tmp_path / "games", [game])
    monkeypatch.setattr("sys.stdin", io.StringIO("p turns * 111\nc\n"))
    run = colosseum("debug", agent, tmp_path / "games", "--pdb", "--time", 0.05, "--grace", 0.2)
    assert "777" in run.out.split()
    assert "The hang fault at move 1 is reproduced" in run.out


def test_a_breakpoint_is_a_prompt_under_debug_and_a_crash_elsewhere(colosseum, tmp_path, monkeypatch):
    agent = write_agent(tmp_path / "mine.py", "breakpoint()\nsides = sides[::-1]")
    (fault,) = play(agent, limits=Limits.of(time=60, on_fault="forfeit")).faults
    assert (fault.kind, "colosseum debug" in fault.detail, "bdb" in fault.detail) == ("crash", True, False)
    monkeypatch.setattr("sys.stdin", io.StringIO("p max_step * 111\nc\n"))
    run = colosseum("debug", agent, "--position", START)
    assert (run.status, "333" in run.out.split()) == (0, True)
    run = colosseum("debug", agent, "--position", START)
    assert (run.status, "fault" in run.out, "Stopped in the debugger" in run.err) == (0, False, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--game", 2], "from 1 to 1"),
        (["--move", 999], "--move must"),
        ([], "which side"),
        (["--position", START], "or else"),
    ],
)
def test_bad_arguments(colosseum, tmp_path, arguments, message):
    append_games(tmp_path / "games", [play("random")])
    run = colosseum("debug", "random", tmp_path / "games", *arguments)
    assert (run.status, message in run.err) == (2, True)


def test_constants_are_set_before_anything_is_computed_from_them(tmp_path):
    top = 'É = "é"; DEPTH: int = 1\nif True:\n    A, B = 1, (\n 2)\nTWICE = 2 * DEPTH'
    agent = write_agent(tmp_path / "mine.py", top=f"{top}\nassert (TWICE, A, B, É) == (6, 1, (-1, 'a,b=:'), 'é')")
    player = entrant(f"{agent}:DEPTH=3, B = (-1,'a,b=:')")
    assert (player.name, player.why_it_cannot_load(PATIENT)) == ("mine:DEPTH=3,B=(-1, 'a,b=:')", None)
    assert entrant(agent).digest != player.digest == entrant(player.spec).digest


@pytest.mark.parametrize(
    ("constants", "message"),
    [
        ("DEPHT=3", "no constant DEPHT .*: it has DEPTH"),
        ("sides=3", "no constant sides"),
        ("DEPTH=deep", "not a Python literal"),
        ("DEPTH=1,DEPTH=2", "twice"),
        ("DEPTH=1)(", "not a list"),
        ("DEPTH=", "not a list"),
    ],
)
def test_other_constants_are_refused(tmp_path, constants, message):
    with pytest.raises(InputError, match=message):
        entrant(f"{write_agent(tmp_path / 'mine.py', top='DEPTH = 1')}:{constants}")


@pytest.mark.parametrize("top", ["", "from helpers import random_move"])
def test_an_agent_for_another_game_is_not_scored(colosseum, tmp_path, top):
    agent = write(tmp_path / "othello.py", source(top=top).replace("my_pos, adv_pos, max_step", "player, opponent"))
    run = colosseum("match", agent, "random", *QUICK)
    assert (run.status, "an agent for another game" in run.err) == (2, True)
    assert "another game" in colosseum("check", agent, "--json").json["faults"][-1]["detail"]
