"""Runs that the released version began can be resumed. Each sample was written by that version."""

import shutil
from pathlib import Path

import pytest

from colosseum_survival.arena import Limits, append_games, read_games, run_tournament
from colosseum_survival.arena.events.resume.built_in import RELEASED, play_of
from colosseum_survival.errors import InputError

SAMPLES = Path(__file__).parent / "samples"
AGENT = SAMPLES / "agents" / "ok_position_list.py"


@pytest.mark.parametrize(
    ("command", "pairings"),
    [(["match", "random", AGENT, "--rules", 2023], 1), (["tournament", "random", "mirror", AGENT], 3)],
)
def test_a_stored_run_resumes_and_keeps_its_games(command, pairings, colosseum, tmp_path):
    sample = SAMPLES / f"{command[0]}-format-1.jsonl"
    out = shutil.copy(sample, tmp_path)
    answer = colosseum(
        *command, "--games", 4, "--sizes", "4,5", "--time", 60, "--jobs", 1, "--out", out, "--no-sandbox", "--json"
    ).json
    assert (answer["games"], answer["seed"]) == (4 * pairings, 1)
    assert list(read_games(out))[: 2 * pairings] == list(read_games(sample))


def test_a_stored_folder_of_experiments_resumes_and_keeps_its_games(colosseum, tmp_path):
    out = shutil.copytree(SAMPLES / "experiments-format-1", tmp_path / "experiments")
    [records] = out.glob("*/*.jsonl")
    before = records.read_bytes()
    [match] = colosseum("experiments", "--quick", "--claims", 1, "--jobs", 1, "--out", out, "--json").json["matches"]
    assert records.read_bytes().startswith(before)
    assert len(list(read_games(records))) == match["games"] == 50


def second_release(out, pick):
    def mine(position):
        return position.legal_moves()[pick]

    field = [mine, "mcts:time=0.01", "engine:time=0.01", SAMPLES / "agents" / "bad_too_far.py"]
    return run_tournament(
        field, gauntlet="random", games=4, sizes="5,6", limits=Limits.of(time=60), out=out, sandbox=False
    )


def test_a_run_of_the_second_release_resumes_with_the_players_that_are_unchanged(tmp_path):
    sample = SAMPLES / "tournament-format-1-second-release.jsonl"
    stored = list(read_games(sample))
    assert (len(stored), stored[0].excluded[0].name) == (8, "bad_syntax_error")
    if play_of("engine") != RELEASED[None]["engine"]:  # it has grown stronger since, so its games must go
        stored = [game for game in stored if "engine:time=0.01" not in (game.a, game.b)]
    append_games(out := tmp_path / "games.jsonl", stored)
    with pytest.raises(InputError, match="mine may have changed"):
        second_release(out, -1)
    assert second_release(out, 0).tally.games == 16
    assert list(read_games(out))[: len(stored)] == stored
