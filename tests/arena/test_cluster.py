import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from unittest.mock import MagicMock

import pytest

from colosseum_survival.arena import entrant, run_tournament
from colosseum_survival.arena.events import cluster, cluster_task
from colosseum_survival.errors import InputError
from tests.arena.helpers import PATIENT, games_in, wait_until, write_agent

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def dask(tmp_path):
    """Starts `dask ...` in a folder of its own, and ends all that it started."""
    with contextlib.ExitStack() as stack:

        def start(*arguments):
            (folder := tmp_path / "dask").mkdir(exist_ok=True)
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = subprocess.Popen(
                command, cwd=folder, env=os.environ | {"TMPDIR": str(folder)}, stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        yield start


def test_with_a_worker_killed_midway_a_cluster_plays_the_games_of_a_local_run(tmp_path, dask):
    notice = tmp_path / "scheduler.json"
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", notice)
    workers = [dask("worker", "--scheduler-file", notice, "--nthreads", 1, "--no-nanny") for _ in range(2)]
    wait_until(lambda: notice.exists() and notice.read_text().rstrip().endswith("}"))
    address = json.loads(notice.read_text())["address"]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=300)

    write_agent(tmp_path / "mine/helper.py", name="unused")
    course_agent = entrant(write_agent(tmp_path / "mine/student_agent.py", "random.shuffle(sides)", "import helper"))
    shutil.rmtree(tmp_path / "mine")  # so the files must travel
    agents = [course_agent, "random", lambda position: position.legal_moves()[-1]]

    def kill_one(progress):
        if progress.done == 3:
            workers[0].kill()

    run_tournament(agents, games=4, seed=1, limits=PATIENT, out=tmp_path / "far", cluster=address, on_progress=kill_one)
    run_tournament(agents, games=4, seed=1, limits=PATIENT, out=tmp_path / "near")
    assert workers[0].poll() is not None
    assert games_in(tmp_path / "far") == games_in(tmp_path / "near")
    assert len(games_in(tmp_path / "far")) == 12

    def kill_the_scheduler(progress):
        if progress.game:
            scheduler.kill()

    with pytest.raises(InputError, match="lost the Dask scheduler"):
        run_tournament(["random"] * 2, games=10**6, cluster=address, on_progress=kill_the_scheduler)


@pytest.mark.parametrize(("status", "words"), [("finished", "lost the Dask scheduler"), ("error", "a worker could")])
def test_a_broken_connection_is_told_from_a_workers_own_error(monkeypatch, status, words):
    future = MagicMock(status=status, **{"result.side_effect": ConnectionResetError()})
    client = MagicMock(status="running", **{"submit.return_value": future, "nthreads.return_value": {"worker": 1}})
    monkeypatch.setattr(distributed, "wait", lambda *_, **__: None)
    fixture = MagicMock(a="random", b="random")
    with pytest.raises(InputError, match=words):
        next(cluster.play_on_cluster(client, None, {"random": entrant("random")}, [fixture]))


def test_a_machine_never_runs_more_games_than_it_has_cores(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(cluster_task, "cores", lambda: [0, 1])
    running, most, both_in = [], [], threading.Barrier(2, timeout=60)

    def game():
        with cluster_task.a_core():
            running.append(1)
            both_in.wait()
            time.sleep(0.02)
            most.append(len(running))
            running.pop()

    threads = [threading.Thread(target=game) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (max(most), len(most)) == (2, 6)


def test_a_missing_extra_and_a_bad_address_are_explained(colosseum, monkeypatch):
    assert (
        "can't reach a Dask scheduler" in colosseum("match", "random", "random", "--cluster", "no-such-scheme://").err
    )
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = colosseum("match", "random", "random", "--cluster", "no-such-scheme://")
    assert run.status == 2
    assert "colosseum-survival[cluster]" in run.err
