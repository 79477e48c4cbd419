import os
import shutil
import sys
import threading
import time
from unittest.mock import MagicMock

import psutil
import pytest

from colosseum_survival.arena import entrant, read_games, run_match, run_tournament
from colosseum_survival.arena.events import cluster, cluster_task, luggage
from colosseum_survival.errors import InputError
from colosseum_survival.networks.weights import SHIPPED
from tests.arena.helpers import PATIENT, games_in, source, write, write_agent

distributed = pytest.importorskip("distributed")
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://", "threads_per_worker": 1}
ENGINE = """
import sys
from colosseum_survival import Position
PICK = int(open("net.txt").read())
for word, *rest in map(str.split, sys.stdin):
    print({"ugi": "ugiok", "isready": "readyok"}.get(word, ""))
    if word == "position":
        move = Position.parse(rest[1]).legal_moves()[PICK]
    if word == "go":
        print("bestmove", move)
"""


@pytest.fixture(scope="module")
def address():
    """Of a cluster whose worker is a thread. Its games are still played in another process, in a folder of its own."""
    with distributed.LocalCluster(n_workers=1, processes=False, **LOOPBACK) as near:
        yield near.scheduler_address


def test_with_a_worker_killed_midway_a_cluster_plays_the_games_of_a_local_run(tmp_path, request):
    far = distributed.LocalCluster(n_workers=2, **LOOPBACK)
    request.addfinalizer(far.close)
    address, victim = far.scheduler_address, psutil.Process(far.workers[0].pid)
    write_agent(tmp_path / "mine/helper.py", name="unused")
    course_agent = entrant(write_agent(tmp_path / "mine/student_agent.py", "random.shuffle(sides)", "import helper"))
    shutil.rmtree(tmp_path / "mine")  # so the files must travel
    agents = [course_agent, "random", lambda position: position.legal_moves()[-1]]

    def kill_one(progress):
        if progress.done == 3:
            victim.kill()

    options = {"games": 4, "seed": 1, "limits": PATIENT, "sandbox": False}
    run_tournament(agents, **options, out=tmp_path / "far", cluster=address, on_progress=kill_one)
    run_tournament(agents, **options, out=tmp_path / "near")
    assert not victim.is_running()
    assert games_in(tmp_path / "far") == games_in(tmp_path / "near")
    assert len(games_in(tmp_path / "far")) == 12

    def kill_the_scheduler(progress):
        if progress.game:
            far.close()

    with pytest.raises(InputError, match="lost the Dask scheduler"):
        run_tournament(["random"] * 2, games=10**6, cluster=address, on_progress=kill_the_scheduler)


@pytest.mark.filterwarnings("error::UserWarning")
def test_the_files_of_every_kind_of_agent_travel(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHIPPED, "mine.npz")
    write(tmp_path / "ugi/engine.py", ENGINE)
    write(tmp_path / "ugi/net.txt", "-1")
    write(tmp_path / "pick.txt", "-1")
    write(tmp_path / "far_helper.py", "def pick(position): return position.legal_moves()[int(open('pick.txt').read())]")
    write(tmp_path / "big/student_agent.py", source(top="open('book.bin')"))
    (tmp_path / "big/book.bin").write_bytes(os.urandom(15 * 2**20))
    with monkeypatch.context() as here:
        here.syspath_prepend(tmp_path)
        agents = ["engine:nodes=10, weights=mine.npz", __import__("far_helper").pick, entrant("big")]
    agents.append(f'ugi:cmd="{sys.executable}" engine.py,dir=ugi')
    options = {"gauntlet": "random", "games": 2, "sizes": 5, "seed": 1, "limits": PATIENT, "sandbox": False}
    run_tournament(agents, out="near", **options)
    run_tournament(agents, out="far", cluster=address, **options)
    assert games_in("far") == games_in("near")
    assert [game.faults for game in read_games("far")] == [()] * 8


@pytest.mark.parametrize("part", ["colosseum-survival", "Python"])
def test_a_worker_with_other_code_plays_nothing(tmp_path, monkeypatch, address, part):
    theirs = luggage.installation() | {part: "0.0"}
    monkeypatch.setattr(luggage, "installation", lambda: theirs)
    with pytest.raises(InputError, match=f"has {part} 0.0, and this machine"):
        run_match("random", "random", games=2, cluster=address, out=tmp_path / "games")
    assert not (tmp_path / "games").exists()


def test_a_fault_counts_only_if_the_agent_has_it_here_too(tmp_path, address):
    lacking = f"if {os.getpid()} != psutil.Process().parent().ppid(): import not_on_the_workers"
    options = {"games": 2, "sizes": 4, "limits": PATIENT, "cluster": address}
    with pytest.raises(InputError, match=r"(?s)fails on a worker but not here.*not_on_the_workers"):
        run_match(write_agent(tmp_path / "a.py", lacking, "import psutil"), "random", **options)
    assert run_match(write_agent(tmp_path / "a.py", "import nowhere"), "random", **options).tally.agents["a"].faults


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
    assert ".[cluster]" in run.err
