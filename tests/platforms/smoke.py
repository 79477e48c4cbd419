"""What a student would do first, and the referee's promises, with only the installed package. It runs on any platform.

python tests/platforms/smoke.py [CHECK...]
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import time
import zipfile
from pathlib import Path

import psutil

from colosseum_survival import Position
from colosseum_survival.arena import Limits, play_game, read_games, run_match

SAMPLES = Path(__file__).parents[1] / "samples" / "agents"
COLOSSEUM = str(Path(sysconfig.get_path("scripts"), "colosseum"))
PATIENT = Limits.of(time=120, load_time=300)
LIMITS = {
    "late": Limits.of(time=0.2, grace=120, load_time=300, on_fault="forfeit"),
    "hang": Limits.of(time=0.2, grace=0.5, load_time=300),
}
AGENT = """
import multiprocessing, os, subprocess, sys, time
from store import register_agent

def square(number):
    return number * number

@register_agent("student_agent")
class StudentAgent:
    def step(self, chess_board, my_pos, adv_pos, max_step):
        {step}
        return my_pos, chess_board[my_pos].tolist().index(False)
"""
SPINNER = "import time\nwhile True: open('beat', 'a').write('.'); time.sleep(0.01)"


def colosseum(*arguments, status=0):
    run = subprocess.run([COLOSSEUM, *map(str, arguments)], input="", capture_output=True, text=True, errors="replace")
    assert run.returncode == status, run.stdout + run.stderr
    return run.stdout


def agent(*lines):
    Path("mine.py").write_text(AGENT.format(step="\n        ".join(lines)))
    return "mine.py"


def faults_of(player, opponent="random", limits=PATIENT):
    return play_game(player, opponent, Position.random(6, seed=1), limits=limits, seed=1).faults


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


def with_a_child(*more):
    """An agent whose child beats in a file here. It notes both their numbers, and its folder."""
    start = f"subprocess.Popen([sys.executable, '-c', {SPINNER!r}], cwd={str(Path.cwd())!r})"
    return agent(
        f"self.child = getattr(self, 'child', None) or {start}",
        f"while not os.path.exists({str(Path('beat').absolute())!r}): time.sleep(0.01)",
        f"with open({str(Path('note').absolute())!r}, 'w') as note:",
        "    print(os.getpid(), self.child.pid, os.getcwd(), file=note)",
        *more,
    )


def is_all_gone():
    *pids, folder = Path("note").read_text().strip().split(maxsplit=2)
    return not any(psutil.pid_exists(int(pid)) for pid in pids) and not Path(folder).exists()


def check_first_command():
    assert "cells" in colosseum("play", "engine:time=0.3", "portable:time=0.3", "--size", 8)


def check_check():
    colosseum("export", "--out", "student_agent.py", "--time", 0.1)
    colosseum("check", "student_agent.py", "--time", 60, "--sizes", 6, "--moves", 2)
    assert "IndexError" in colosseum("check", SAMPLES / "bad_raises.py", "--sizes", 6, "--moves", 2, status=1)


def check_samples():
    wrong = {}
    for name, kind in json.loads((SAMPLES / "expected.json").read_text()).items():
        faults = faults_of(SAMPLES / name, limits=LIMITS.get(kind, PATIENT))
        if ({fault.kind for fault in faults} or {"none"}) != {kind}:
            wrong[name] = faults
    assert not wrong, wrong


def check_match():
    with zipfile.ZipFile("handed in.zip", "w") as archive:
        archive.write(SAMPLES / "ok_prints_a_lot.py", "project/agents/student_agent.py")
        for name in (f"{Path.cwd().as_posix()}/escaped.py", "11:59 PM?/notes.txt", "aux.txt"):
            archive.writestr(name, "")
    match = "match", "handed in.zip", SAMPLES / "bad_raises.py", "--sizes", 5, "--time", 60, "--on-fault", "forfeit"
    colosseum(*match, "--games", 2, "--jobs", 2, "--out", "games.jsonl")
    colosseum(*match, "--games", 4, "--jobs", 1, "--out", "games.jsonl", "--show-output")
    assert [game.name(game.winner) for game in read_games("games.jsonl")] == ["handed in"] * 4
    colosseum("match", "random", "random", "--games", 2, "--out", os.devnull)
    colosseum("match", SAMPLES / "bad_syntax_error.py", "random", "--out", "empty.jsonl", status=2)
    assert sorted(path.name for path in Path().iterdir()) == ["games.jsonl", "handed in.zip"]


def check_ugi():
    run_match(f'ugi:cmd="{COLOSSEUM}" ugi,nodes=100', "random", games=2, sizes=6, limits=PATIENT, out="games.jsonl")
    assert [game.faults for game in read_games("games.jsonl")] == [(), ()]


def check_spawning():
    pool = "with multiprocessing.get_context('spawn').Pool(1) as pool: assert pool.map(square, [3]) == [9]"
    faults = faults_of(agent("if not hasattr(self, 'done'):", f"    {pool}", "self.done = True"))
    assert not faults, faults


def check_memory_of_a_child():
    greedy = agent("""subprocess.run([sys.executable, "-c", "import time; x = b'x' * 10**8 * 2; time.sleep(99)"])""")
    assert [fault.kind for fault in faults_of(greedy, limits=Limits.of(time=120, memory=200))] == ["memory"]


def check_pausing():
    def opponent(position):
        time.sleep(0.2)
        beats = Path("beat").stat().st_size
        time.sleep(0.3)
        assert Path("beat").stat().st_size == beats
        return position.legal_moves()[-1]

    faults = faults_of(with_a_child(), opponent)
    assert not faults, faults
    assert is_all_gone()


def check_killing_the_referee():
    command = [COLOSSEUM, "match", with_a_child("time.sleep(999)"), "random", "--time", "999", "--jobs", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as referee:
        wait_until(lambda: Path("note").exists() and Path("note").read_text().endswith("\n"))
        assert not is_all_gone()
        referee.kill()
        wait_until(is_all_gone)


def main(names):
    checks = {name.removeprefix("check_"): check for name, check in globals().items() if name.startswith("check_")}
    failed = 0
    for name in names or checks:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.chdir(folder)
            try:
                checks[name]()
                print(f"passed: {name}", flush=True)
            except Exception as error:
                failed += 1
                print(f"FAILED: {name}, line {error.__traceback__.tb_next.tb_lineno}: {error!r:.5000}", flush=True)
            os.chdir(SAMPLES)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
