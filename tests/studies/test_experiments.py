import shutil
from pathlib import Path

import pytest

from colosseum_survival.agents import make_agent
from colosseum_survival.studies.experiments import plan, running
from colosseum_survival.studies.experiments.plan import Duel
from colosseum_survival.studies.experiments.pruning import SEARCHES, Probe

SAMPLE = Path(__file__).parents[1] / "samples" / "pruning-format-1.json"


@pytest.fixture
def experiments(colosseum, tmp_path, monkeypatch):
    duels = [Duel(1, "minimax", "random", "5", 20, 10), Duel(7, "mcts:time=0.3", "minimax", "4", 40, 2)]
    monkeypatch.setattr(plan, "_DUELS", duels)
    limits = [(2, None), (None, 0.01)]
    probes = [Probe(name, 4, 2, *limit) for limit in limits for name in SEARCHES]
    monkeypatch.setattr(running, "probes", lambda seed, quick: probes)
    return lambda *more: colosseum("experiments", "--quick", "--jobs", 1, "--out", tmp_path, *more)


def test_the_plan_covers_every_claim_with_real_agents():
    for duels in (plan.duels(), plan.duels(quick=True)):
        assert {duel.claim for duel in duels} | {plan.PRUNING_CLAIM} == plan.CLAIMS.keys()
        assert len({duel.name for duel in duels}) == len(duels)
        assert all(make_agent(duel.agent) and duel.games % 2 == 0 for duel in duels)


def test_it_writes_tables_and_plots_and_a_second_run_plays_nothing(experiments, tmp_path):
    first = experiments("--json").json
    assert first["matches"][0]["wins"] == 10
    assert "| minimax | random | 5 | 10-0-0 | 100.0% | 56.6 to 100.0 |" in (tmp_path / "results.md").read_text()
    assert {path.name for path in tmp_path.glob("*.svg")} == {"claim-1.svg", "claim-5.svg", "claim-7.svg"}
    assert "| same value | yes |" in (tmp_path / "results.md").read_text()
    assert experiments("--json").json == first  # the times too, so nothing was measured again


def test_a_run_that_was_cut_short_ends_as_a_whole_one_does(experiments, tmp_path):
    whole = experiments("--claims", 1).out
    [games] = tmp_path.glob("*/*.jsonl")
    games.write_bytes(games.read_bytes()[: games.stat().st_size // 2])
    assert experiments("--claims", 1).out == whole


def test_a_larger_scale_adds_to_the_games_that_are_there(experiments, tmp_path):
    experiments("--claims", 1)
    [games] = tmp_path.glob("*/*.jsonl")
    earlier = games.read_bytes()
    assert experiments("--claims", 1, "--scale", 3, "--json").json["matches"][0]["games"] == 30
    assert games.read_bytes().startswith(earlier)


def test_stored_measurements_of_format_1_still_open(experiments, tmp_path):
    (tmp_path / "quick-seed-1").mkdir()
    stored = shutil.copy(SAMPLE, tmp_path / "quick-seed-1" / "pruning.json")
    assert experiments("--claims", 5, "--json").json["searches"][0]["found"]["seconds"] == 0.25
    Path(stored).write_text("[]")
    assert "damaged" in experiments("--claims", 5).err


@pytest.mark.parametrize("claims", ["8", "x", "3-1", ""])
def test_bad_claims(experiments, claims):
    assert experiments("--claims", claims).status == 2
