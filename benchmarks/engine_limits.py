"""The engine's first compile, later starts, peak memory and overrun of the clock. For Linux, on an idle machine.

python benchmarks/engine_limits.py
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

import colosseum_survival
from colosseum_survival import Position

BEST = [sys.executable, "-m", "colosseum_survival", "best", str(Position.random(12, seed=1))]


def process(name: str, command: list[str], copy: str, runs: int = 1) -> None:
    """The memory is that of the largest process."""
    seconds, megabytes = [], 0.0
    for _ in range(runs):
        start = time.perf_counter()
        child = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": copy}, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{name} failed")
        seconds.append(time.perf_counter() - start)
        megabytes = max(megabytes, usage.ru_maxrss / 1024)
    print(f"{name:<28}{statistics.median(seconds):>7.2f} s{megabytes:>6.0f} MB", flush=True)


def overruns(seconds: float) -> None:
    """Over a whole game on each size, timed from outside the engine."""
    late = []
    for size in range(6, 13):
        engine, position = colosseum_survival.Engine(), Position.random(size, seed=size)
        while not position.is_over():
            start = time.perf_counter()
            move = engine.search(position, seconds).move
            late.append(1000 * (time.perf_counter() - start - seconds))
            position = position.play(move)
    print(f"overrun in {len(late)} searches of {seconds} s: at most {max(late):.1f} ms")


def pauses(seconds: float) -> None:
    """The machine's own delays. No search can answer in time if one of these falls on its deadline."""
    longest, start = 0.0, time.perf_counter()
    last = start
    while last < start + seconds:
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    print(f"baseline: the longest pause in {seconds} s of reading the clock: {1000 * longest:.1f} ms")


def main() -> None:
    # A child inherits its parent's peak memory, so these come before this process loads the engine.
    with tempfile.TemporaryDirectory() as copy:
        bare = shutil.ignore_patterns("__pycache__")  # which holds the compiled engine
        shutil.copytree(colosseum_survival.__path__[0], f"{copy}/colosseum_survival", ignore=bare)
        compileall.compile_dir(copy, quiet=1)  # as pip does
        process("baseline: import numba", [sys.executable, "-c", "import numba"], copy, runs=3)
        process("first start, to a move", [*BEST, "--depth", "1"], copy)
        process("later starts, to a move", [*BEST, "--depth", "1"], copy, runs=5)
        process("a search of 2 s", [*BEST, "--time", "2"], copy)
    for seconds in (0.002, 0.05):
        overruns(seconds)
    pauses(30)


if __name__ == "__main__":
    main()
