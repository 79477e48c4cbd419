"""Runs that the released version began can be resumed. Each sample was written by that version."""

import shutil
from pathlib import Path

import pytest

from colosseum_survival.arena import read_games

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
