import json
import os
import shutil
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

from colosseum_survival import Move, Position
from colosseum_survival.arena import Limits, entrant, play_game
from colosseum_survival.arena.referee import judged_move
from colosseum_survival.rules import Board, GameOverError
from tests.arena.helpers import PATIENT, SAMPLES, START, is_gone, play, start_command, wait_until, write_agent

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
LIMITS = {"late": Limits.of(time=0.2, grace=60, on_fault="forfeit"), "hang": Limits.of(time=0.2, grace=0.2)}
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")


@pytest.mark.parametrize(("name", "kind"), EXPECTED.items())
def test_each_sample_gets_its_verdict(name, kind):
    game = play(SAMPLES / name, limits=LIMITS.get(kind, PATIENT))
    assert ({fault.kind for fault in game.faults} or {"none"}) == {kind}
    assert all(fault.player == "a" and fault.detail for fault in game.faults)
    if kind in ("late", "hang", "memory", "load"):
        assert (game.winner, game.cells, game.moves) == ("b", None, [])
    else:
        assert game.positions()[-1].outcome() == (game.winner, game.cells)


def test_a_crash_is_recorded_with_the_agents_own_traceback_and_can_forfeit():
    game = play("random", SAMPLES / "bad_raises.py", Limits.of(time=60, on_fault="forfeit"))
    (fault,) = game.faults
    assert (fault.ply, fault.player, game.winner, game.cells, len(game.moves)) == (1, "b", "a", None, 1)
    assert 'File "agents/bad_raises.py", line 14' in fault.detail
    assert fault.detail.endswith("IndexError: list index out of range")
    assert "colosseum_survival" not in fault.detail


def test_whatever_an_agent_returns_or_raises_the_game_goes_on(tmp_path):
    top = """
        import enum
        class Way(enum.IntEnum):
            UP, RIGHT, DOWN, LEFT = range(4)
        class Trap:
            def __iter__(self): raise SystemExit
            def __reduce__(self): return os._exit, (0,)
        def fail(error): raise error
        def scribble():
            for descriptor in range(1, 20):
                try: os.write(descriptor, b'{"id": 0, "move": [9, 9, 9]}\\n\\xff' + b"[" * 300_000)
                except OSError: pass
    """
    answers = {
        "(np.array(my_pos), Way(sides[0]))": None,
        "scribble() or (my_pos, sides[0])": None,
        "(my_pos, True)": "illegal",
        "(my_pos, float(sides[0]))": "illegal",
        "(my_pos, -1)": "illegal",
        "((-1, 0), 0)": "illegal",
        "((10**30, float('nan')), 0)": "illegal",
        "(adv_pos, 0)": "illegal",
        "(*my_pos, sides[0])": "illegal",
        "'x' * 10**7": "illegal",
        "Trap()": "crash",
        "fail(KeyboardInterrupt('x' * 10**6))": "crash",
        "sys.exit()": "crash",
        "[0] * 10**15": "memory",
        "os.kill(os.getpid(), 9)": "crash",
        "(my_pos, sides[0])": None,
    }
    table = "[" + ", ".join(f"lambda: {answer}" for answer in answers) + "]"
    agent = write_agent(tmp_path / "odd.py", f"return {table}[adv_pos[0] * 6 + adv_pos[1]]()", top)
    seat = entrant(agent).seat(1, PATIENT)
    try:
        replies = [judged_move(seat, Position(Board.empty(6), (4, 4), divmod(n, 6)), 60) for n in range(len(answers))]
    finally:
        seat.close()
    assert dict(zip(answers, (reply.fault for reply in replies), strict=True)) == answers
    assert max(len(reply.detail) for reply in replies) < 4000
    assert "signal 9" in replies[-2].detail


def test_the_first_move_has_its_own_limit_and_loading_is_off_the_clock():
    class Slow:
        def __init__(self):
            time.sleep(0.02)

        def choose(self, position, seconds=None):
            time.sleep(0.02)
            return position.legal_moves()[-1]

    game = play(Slow, limits=Limits.of(time=0.01, first_time=60))
    late = [fault.ply for fault in game.faults if fault.player == "a"]
    assert late == list(range(2, len(game.moves), 2)) != []
    assert len(game.times) == len(game.moves)
    assert min(game.times[::2]) >= 0.02


def test_loading_has_a_limit(tmp_path):
    (fault,) = play(write_agent(tmp_path / "slow.py", top="time.sleep(99)"), limits=Limits.of(load_time=0.2)).faults
    assert (fault.kind, fault.detail) == ("load", "it had not loaded after 0.2 s")


@linux
@pytest.mark.parametrize(
    "step",
    [
        "b'x' * 150_000_000",
        "import subprocess; subprocess.run([sys.executable, '-c', 'import time; x = b\"x\" * 10**8; time.sleep(60)'])",
    ],
    ids=["a spike", "in a child"],
)
def test_memory_is_counted_wherever_it_is_held(tmp_path, step):
    game = play(write_agent(tmp_path / "greedy.py", step), limits=Limits.of(time=60, memory=110))
    assert [fault.kind for fault in game.faults] == ["memory"]
    assert game.memory[0] >= 110  # it is rounded


def test_a_callback_sees_each_move_and_a_person_is_never_on_the_clock():
    limits_told, turns = [], []

    def person(position, seconds):
        limits_told.append(seconds)
        return str(position.legal_moves()[0])

    untimed = entrant(person, "me", timed=False)
    game = play(untimed, untimed, Limits.of(time=1e-9), on_move=turns.append)
    assert not game.faults
    assert set(limits_told) == {None}
    assert [turn.position for turn in turns] == game.positions()[1:]
    assert [turn.move for turn in turns] == game.played()


def test_a_built_in_agent_is_not_told_of_the_long_first_move():
    told = []
    play(lambda position, seconds: told.append(seconds) or position.legal_moves()[0], limits=Limits())
    assert set(told) == {2.0}


@pytest.mark.parametrize(
    ("agent", "kind"),
    [
        (lambda position: None, "illegal"),
        (lambda position: Move(9, 9, 0), "illegal"),
        (lambda position: (0.5, "1", 2), "illegal"),
        (lambda position: 1 / 0, "crash"),
        (lambda: 1 / 0, "load"),
        (lambda position: sys.exit(), "crash"),
        (lambda: sys.exit(), "load"),
    ],
)
def test_a_python_agents_faults_are_recorded_too(agent, kind):
    assert {fault.kind for fault in play(agent).faults} == {kind}


def test_a_path_among_the_options_keeps_its_spaces_and_capitals(tmp_path):
    from colosseum_survival.networks.weights import SHIPPED

    weights = shutil.copy(SHIPPED, tmp_path / "My Weights.npz")
    assert play(f"Engine: nodes=50, weights={weights}").faults == ()


def test_a_finished_game_cannot_be_started():
    with pytest.raises(GameOverError):
        play_game("random", "random", play("random").positions()[-1])


def test_the_seed_fixes_all_of_an_agents_randomness(tmp_path):
    step = """
        own = random.Random().random(), np.random.default_rng().random()
        raise ValueError(random.random(), np.random.rand(), hash("text"), *own)
    """
    agent, strict = write_agent(tmp_path / "lucky.py", step), Limits.of(time=60, on_fault="forfeit")
    same, again, other = (
        play(agent, limits=strict, seed=seed).faults[0].detail.splitlines()[-1].split(",") for seed in (1, 1, 2)
    )
    assert same == again
    assert all(one != another for one, another in zip(same, other, strict=True))


def test_an_agent_gets_our_environment_one_thread_and_a_process_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("STRENGTH", "9")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    top = f"""
        import psutil
        assert os.getpid() != {os.getpid()} and os.environ["STRENGTH"] == "9"
        np.ones((300, 300)) @ np.ones((300, 300))
        assert psutil.Process().num_threads() == 2  # its own, and the timer that writes its stack if it hangs
    """
    assert not play(write_agent(tmp_path / "agent.py", top=top)).faults


def test_output_is_hidden_unless_asked_for_and_stays_text(tmp_path, capfd):
    agent = write_agent(tmp_path / "chatty.py", "print('thinking \\x1b[2J'); os.write(2, b'hm\\n')")
    play(agent)
    assert capfd.readouterr() == ("", "")
    play(entrant(agent, show_output=True))
    out, err = capfd.readouterr()
    assert (out, err.splitlines()[:2]) == ("", ["[chatty] thinking \\x1b[2J", "[chatty] hm"])


def busy_family(folder, step=""):
    """An agent with a spinning thread and a spinning orphan in a session of its own. It notes where they all are."""
    top = f"""
        import subprocess, threading
        def spin():
            while True: pass
        threading.Thread(target=spin).start()
        script = "import os\\nos.fork() and os._exit(0)\\nos.setsid()\\nprint(os.getpid(), flush=True)\\nwhile 1: pass"
        orphan = int(subprocess.Popen([sys.executable, "-S", "-c", script], stdout=subprocess.PIPE).stdout.readline())
        def note():
            with open("{folder}/note.part", "w") as file:
                print(os.getpid(), orphan, os.getcwd(), file=file)
            os.rename(file.name, "{folder}/note")
    """
    return write_agent(folder / "busy.py", f"note()\n{step}", top)


def read_note(folder):
    *pids, copy = (folder / "note").read_text().split()
    return list(map(int, pids)), Path(copy)


@linux
def test_an_agent_has_no_processor_on_its_opponents_time_and_leaves_nothing(tmp_path):
    def opponent(position):
        for pid in read_note(tmp_path)[0]:
            wait_until(lambda pid=pid: psutil.Process(pid).status() == psutil.STATUS_STOPPED, 50)
        return position.legal_moves()[-1]

    game = play(busy_family(tmp_path), opponent)
    assert not game.faults
    assert len(game.moves) > 2
    pids, copy = read_note(tmp_path)
    assert all(map(is_gone, pids))
    assert not copy.exists()


@linux
@pytest.mark.parametrize(("jobs", "number"), [(1, signal.SIGKILL), (2, signal.SIGKILL), (2, signal.SIGINT)])
def test_nothing_is_left_when_the_referee_is_killed(tmp_path, jobs, number):
    agent = busy_family(tmp_path, "time.sleep(99)")
    with start_command("match", agent, "random", "--time", 99, "--jobs", jobs) as run:
        wait_until((tmp_path / "note").exists)
        tree = [process.pid for process in psutil.Process(run.pid).children(recursive=True)]
        pids, copy = read_note(tmp_path)
        run.send_signal(number)
        err = run.communicate()[1]
    assert set(pids) < set(tree)
    wait_until(lambda: all(map(is_gone, tree)) and not copy.exists(), 80)
    assert "Traceback" not in err
    if number == signal.SIGINT:
        assert run.returncode == 130


def test_the_start_may_have_b_to_move():
    start = START.play(START.legal_moves()[0])
    game = play_game(lambda position: None, "random", start, limits=PATIENT, seed=1)
    assert game.faults[0][:3] == (1, "a", "illegal")
