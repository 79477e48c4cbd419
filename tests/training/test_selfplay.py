"""Self-play as a step of its own: on one core, on several and on a cluster."""

import subprocess
import sys

import psutil
import pytest

from colosseum_survival.arena.events import luggage
from colosseum_survival.training import load_positions
from colosseum_survival.training.data import workers

SMALL = "--positions", 250, "--nodes", 100


@pytest.fixture(autouse=True)
def small_files(monkeypatch):
    monkeypatch.setattr(workers, "CHUNK", 100)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("positions-*")}


def test_the_games_are_the_same_on_any_cores_and_only_missing_ones_are_played(colosseum, tmp_path):
    assert colosseum("selfplay", tmp_path, *SMALL, "--jobs", 1).status == 0
    assert len(load_positions(tmp_path)) == 250
    whole, kept = files_in(tmp_path), (tmp_path / "positions-0-1.npz").stat().st_mtime_ns
    for index in (0, 2):
        (tmp_path / f"positions-0-{index}.npz").unlink()
    assert colosseum("selfplay", tmp_path, *SMALL, "--jobs", 2).status == 0
    assert (files_in(tmp_path), (tmp_path / "positions-0-1.npz").stat().st_mtime_ns) == (whole, kept)


def test_a_cluster_plays_the_same_games_and_a_worker_of_another_version_none(colosseum, tmp_path, stored, monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = *SMALL, "--weights", stored / "weights-format-4.npz"
    colosseum("selfplay", tmp_path / "here", *options, "--jobs", 1)
    where = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **where) as cluster:
        assert colosseum("selfplay", tmp_path / "there", *options, "--cluster", cluster.scheduler_address).status == 0
        older = luggage.installation() | {"NumPy": "1.0"}
        monkeypatch.setattr(luggage, "installation", lambda: older)
        refused = colosseum("selfplay", tmp_path / "older", *options, "--cluster", cluster.scheduler_address)
    assert files_in(tmp_path / "there") == files_in(tmp_path / "here") != {}
    assert (refused.status, files_in(tmp_path / "older")) == (2, {})
    assert "has NumPy 1.0" in refused.err


@pytest.mark.parametrize(
    ("option", "value", "words"), [("--nodes", 200, "with --nodes 100"), ("--positions", 300, "with --positions 250")]
)
def test_a_folder_of_other_options_is_refused(colosseum, tmp_path, option, value, words):
    colosseum("selfplay", tmp_path, *SMALL, "--jobs", 1)
    run = colosseum("selfplay", tmp_path, *SMALL, option, value)
    assert (run.status, words in run.err) == (2, True)


def test_someone_elses_run_json_is_kept(colosseum, tmp_path):
    (tmp_path / "run.json").write_text('{"pairs": 3}')
    assert "is not the file of a training run" in colosseum("selfplay", tmp_path, *SMALL).err
    assert [path.read_text() for path in tmp_path.iterdir()] == ['{"pairs": 3}']


def test_a_killed_run_leaves_no_process(tmp_path):
    script = (
        "from colosseum_survival.cli import main; from colosseum_survival.training.data import workers\n"
        "workers.CHUNK, write = 100, workers.write_positions\n"
        "workers.write_positions = lambda *both: (write(*both), print(flush=True))\n"
        f"main(['selfplay', {str(tmp_path)!r}, '--positions', '100000', '--jobs', '2'])"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        run.stdout.readline()
        children = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    assert len(children) >= 2
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, timeout=20)[1])


def test_only_fitting_needs_pytorch(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "from colosseum_survival.cli import main\n"
        "import colosseum_survival.training.data.workers, colosseum_survival.training.tune.spsa\n"
        "from colosseum_survival.training import load_positions\n"
        "main(['train', 'work'])"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])
    assert 'pip install ".[train]"' in run.stderr
