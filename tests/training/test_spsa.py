import json
import math
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.networks.constants import DEFAULTS, with_defaults
from colosseum_survival.training.tune.spsa import Plan, tune

START = {name: DEFAULTS[name] for name in ("exploration", "temperature")}


def test_it_finds_the_best_constants_of_a_noisy_game(tmp_path):
    best = {"exploration": 3 * START["exploration"], "temperature": START["temperature"] / 2}

    def loss(values):
        return sum(math.log(values[name] / best[name]) ** 2 for name in best)

    def play_pair(plus, minus, rng):
        return 1 if rng.gauss(loss(minus) - loss(plus), 1) > 0 else -1

    *_, (played, found) = tune(Plan(START, 1000), tmp_path / "run.json", play_pair)
    assert (played, found) == (1000, pytest.approx(best, rel=0.15))


def test_a_run_that_is_stopped_resumes_to_the_same_constants(tmp_path):
    plan = Plan(START, 6, nodes=60)
    whole = list(tune(plan, tmp_path / "whole.json"))
    assert whole[-1][1] != START
    assert list(islice(tune(plan, tmp_path / "parts.json"), 4)) == whole[:4]
    assert list(tune(plan, tmp_path / "parts.json")) == whole[3:]
    with pytest.raises(InputError, match="another `nodes`"):
        next(tune(replace(plan, nodes=61), tmp_path / "parts.json"))


def test_a_file_of_something_else_is_left_alone(tmp_path):
    (path := tmp_path / "notes.json").write_text("[1]")
    with pytest.raises(InputError, match="not the file of a tuning run"):
        next(tune(Plan(START, 1, nodes=10), path))
    assert path.read_text() == "[1]"


def test_a_pair_between_equal_constants_is_level():
    assert {Plan(START, 1, nodes=50).play_pair(START, START, Random(seed)) for seed in range(4)} == {0}


def test_a_tuning_run_of_a_release_goes_on_and_its_constants_play(colosseum, tmp_path, stored):
    run, out = shutil.copy(stored / "tuning-run.json", tmp_path), tmp_path / "tuned.json"
    assert "another --nodes" in colosseum("tune", run, "--out", out, "--pairs", 4).err
    assert colosseum("tune", run, "--out", out, "--pairs", 4, "--nodes", 60).status == 0
    assert json.loads(Path(run).read_text())["pairs"] == 4
    released = json.loads((stored / "constants.json").read_text())
    assert with_defaults(stored / "constants.json").items() >= released.items()
    assert with_defaults(out)["temperature"] == pytest.approx(released["temperature"], rel=0.02)
