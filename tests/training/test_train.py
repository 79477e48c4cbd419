"""Whole runs, at tiny sizes."""

import pytest

pytest.importorskip("torch")

import json
import shutil

from colosseum_survival.networks import weights
from colosseum_survival.networks.weights import SHIPPED, read_arrays
from colosseum_survival.training import gates
from colosseum_survival.training.pipeline import Plan, Training, window_of

TINY = "--positions", 1000, "--generations", 1, "--nodes", 100, "--games", 2, "--jobs", 1


def same(first, second):
    one, other = read_arrays(first), read_arrays(second)
    return all((one[name] == other[name]).all() for name in one)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    for player, spec in ((gates.ENGINE, "engine:nodes=100,table_mb=1"), (gates.SINGLE_FILE, "portable:nodes=50")):
        monkeypatch.setitem(gates._AT_EQUAL_NODES, player, spec)
    monkeypatch.setattr(gates, "_AT_EQUAL_TIME", "engine:nodes=100,table_mb=1")


@pytest.fixture
def results(monkeypatch):
    """Decides the matches in turn: True is a clear win, False a clear loss."""
    wins, real = [], gates.run_match

    def run_match(first, second, **options):
        players = ("engine:nodes=100,table_mb=1", "random")[:: 1 if wins.pop(0) else -1]
        return real(*map(gates.entrant, players, (first.name, second.name)), games=16, sizes=6, seed=1)

    monkeypatch.setattr(gates, "run_match", run_match)
    return wins


def test_a_run_from_nothing_leaves_weights_for_both_players_and_a_plot(colosseum, tmp_path):
    run = colosseum("train", tmp_path, *TINY, "--generations", 2)
    assert (run.status, run.out.count("held-out loss"), run.out.count("Against the")) == (0, 4, 3)
    assert "cross-entropy" in (tmp_path / "progress.svg").read_text()
    assert json.loads((tmp_path / "run.json").read_text())["generations"][1]["leads"]["engine"]["games"] == 2
    assert colosseum("export", "--weights", tmp_path / "weights.npz", "--out", tmp_path / "agent.py").status == 0


def test_a_generation_of_two_positions_is_fitted(tmp_path):
    Training(tmp_path, Plan(2, 1, 100, 2, start=SHIPPED)).run()
    assert not same(tmp_path / "weights-0.npz", SHIPPED)


@pytest.mark.parametrize(
    ("chunks", "first"), [([1, 2], 0), ([1] * 10, 4), ([60, 70, 80, 90, 100, 110], 2), ([400, 500, 600, 700], 1)]
)
def test_a_fit_sees_fewer_generations_if_they_are_large(chunks, first):
    files = [[f"positions-{number}-{index}.npz" for index in range(count)] for number, count in enumerate(chunks)]
    assert window_of(files) == files[first:]


def test_a_stopped_run_resumes_to_the_same_weights_on_other_cores(tmp_path):
    plan, whole, parts = Plan(600, 2, 100, 2), tmp_path / "whole", tmp_path / "parts"
    Training(whole, plan).run()

    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Training(parts, plan, jobs=2).run(stop)
    assert same(parts / "weights.npz", whole / "weights-0.npz")
    kept = (parts / "weights-0.npz").stat().st_mtime_ns
    Training(parts, plan).run()
    assert same(parts / "weights-1.npz", whole / "weights-1.npz")
    assert (parts / "run.json").read_text() == (whole / "run.json").read_text()
    assert (parts / "weights-0.npz").stat().st_mtime_ns == kept


@pytest.mark.parametrize(("wins", "is_kept"), [([True, True], True), ([True, False], False), ([False], False)])
def test_weights_are_kept_only_if_they_serve_both_players(tmp_path, results, wins, is_kept):
    results += wins
    Training(tmp_path, Plan(200, 1, 100, 2, start=SHIPPED)).run()
    assert same(tmp_path / "weights.npz", tmp_path / "weights-0.npz" if is_kept else SHIPPED)
    assert not same(tmp_path / "weights-0.npz", SHIPPED)
    assert not results


@pytest.mark.parametrize("finals", [[True, True, True], [True, False, True], [True, True, False]])
def test_weights_are_installed_only_if_they_win(colosseum, tmp_path, monkeypatch, results, finals):
    monkeypatch.setattr(weights, "SHIPPED", tmp_path / "shipped.npz")
    results += finals
    assert colosseum("train", tmp_path / "work", *TINY, "--install").status == 0
    assert (tmp_path / "shipped.npz").exists() == all(finals)


@pytest.mark.parametrize(("positions", "version"), [("1.npy", 1), ("2.npz", 4), ("2.npz", 6)])
def test_a_half_done_run_of_a_release_goes_on(tmp_path, stored, positions, version):
    shutil.copy(stored / f"positions-format-{positions}", tmp_path / f"positions-0-0{positions[1:]}")
    shutil.copy(stored / f"weights-format-{version}.npz", tmp_path / "weights-0.npz")
    before = contents(tmp_path)
    Training(tmp_path, Plan(300, 2, 100, 2)).run()
    assert before.items() <= contents(tmp_path).items()
    assert len(list(tmp_path.glob("positions-*"))) == 2
    assert read_arrays(tmp_path / "weights-1.npz")["policy_squared"].all()


def test_a_run_goes_on_from_selfplay_and_another_reuses_it(colosseum, tmp_path, results):
    colosseum("selfplay", tmp_path / "games", "--positions", 300, "--nodes", 100, "--jobs", 1)
    played = (tmp_path / "games" / "positions-0-0.npz").stat().st_mtime_ns
    results += [False, False]
    Training(tmp_path / "games", Plan(300, 1, 100, 2, start=SHIPPED)).run()
    assert (tmp_path / "games" / "positions-0-0.npz").stat().st_mtime_ns == played
    Training(tmp_path / "more", Plan(300, 1, 100, 2, start=SHIPPED, reuse=tmp_path / "games")).run()
    assert not same(tmp_path / "more" / "weights-0.npz", tmp_path / "games" / "weights-0.npz")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("work --start notes.txt", "is not a file of weights"),
        ("work --start mine/weights.npz --passes 0", "--passes 0 needs a --start"),
        ("work --reuse mine", "has no files of positions"),
        ("mine --reuse mine", "--reuse takes another run's folder"),
        ("notes.txt", "is a file"),
        ("a,b", "has a comma"),
        ("mine", "exists already"),
        ("mine --start mine/weights.npz --force", "which this run reads"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_is_written(colosseum, tmp_path, monkeypatch, stored, arguments, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "notes.txt").write_text("notes")
    shutil.copy(stored / "weights-format-4.npz", "mine/weights.npz")
    before, run = contents(tmp_path), colosseum("train", *arguments.split(), *TINY)
    assert (run.status, contents(tmp_path), (tmp_path / "work").exists()) == (2, before, False)
    assert words in run.err
