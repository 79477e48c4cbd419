"""The starters keep the rules, pass the check, and take the tutorial's changes."""

import re
from pathlib import Path

import pytest
from hypothesis import given

from colosseum_survival import Position
from colosseum_survival.agents.starters import rules, starter_source
from colosseum_survival.arena import Limits, check_agent, entrant, play_game
from tests.helpers import positions

KINDS = pytest.mark.parametrize("kind", ["alphabeta", "mcts"])


def read(position):
    board, *rest = position.to_course()
    return rules.read_position(board.tolist(), *rest)


@given(positions())
def test_the_starters_rules_are_the_rules(position):
    ours = read(position)
    if outcome := position.outcome():
        assert rules.outcome(ours) == {position.turn: 1, None: 0}.get(outcome.winner, -1)
        return
    assert rules.outcome(ours) is None
    moves = {(*cell, side): move for move in rules.legal_moves(ours) for cell, side in [rules.as_answer(move)]}
    assert (sorted(moves), len(moves)) == (sorted(position.legal_moves()), len(rules.legal_moves(ours)))
    for move in position.legal_moves()[::5]:
        after = position.play(move)
        assert rules.play(ours, moves[move]) == read(after)
        assert (rules.outcome(read(after)) is None) == (not after.is_over())


@KINDS
@pytest.mark.parametrize("year", [2022, 2023])
def test_a_starter_passes_the_check(tmp_path, kind, year):
    (path := tmp_path / "mine.py").write_text(starter_source(kind))
    start = Position.random(6, 1, year)
    result = check_agent(f"{path}:SECONDS=0.05", limits=Limits.of(year, time=60), position=start)
    assert (result.faults, result.moves) == ([], 1)
    assert len(starter_source(kind).splitlines()) <= 250


@KINDS
def test_a_starter_takes_a_win_and_reports_its_search(tmp_path, kind):
    """The clock is one that ticks when it is read, so that the load of the machine changes nothing."""
    ticking = starter_source(kind).replace("time.perf_counter()", "next(TICKS) / 200")
    (path := tmp_path / "mine.py").write_text(f"TICKS = iter(range(10**9))\n{ticking}")
    game = play_game(path, "random", Position.parse("d.../..../..../....:2,1:0,0:a"), limits=Limits.of(time=60), seed=1)
    assert (game.moves, game.winner) == (["0,1,l"], "a")
    info = play_game(path, "random", Position.random(4, 1), limits=Limits.of(time=60), seed=1).info_at(0)
    assert (info["depth"] >= 1, info["nodes"] >= 350) == (True, True)


def test_the_tutorials_changes_fit_the_starter(tmp_path):
    source, page = starter_source("alphabeta"), (Path(__file__).parents[2] / "docs/tutorial.md").read_text("utf-8")
    changes = re.findall(r"```diff\n(.*?)```", page, re.DOTALL)
    for change in changes:
        old, new = ("".join(line[1:] for line in change.splitlines(True) if line[0] != sign) for sign in "+-")
        assert source.count(old) == 1
        source = source.replace(old, new)
    (path := tmp_path / "mine.py").write_text(source)
    game = play_game(
        entrant(f"{path}:SECONDS=0.05"), "random", Position.random(5, 1), limits=Limits.of(time=60), seed=1
    )
    assert (len(changes), game.faults) == (3, ())


def test_new_never_replaces_a_file(colosseum, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert colosseum("new", "--out", "agents", "--kind", "mcts", "--json").json["kind"] == "mcts"
    Path("link.py").symlink_to("nowhere.py")
    for out in ("agents", "agents/student_agent.py", "link.py", "notes.txt"):
        assert colosseum("new", "--out", out).status == 2
    assert Path("agents/student_agent.py").read_text() == starter_source("mcts")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["agents", "link.py"]
