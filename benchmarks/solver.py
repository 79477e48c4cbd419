"""How long proofs take. Give it the cores to itself.

    python benchmarks/solver.py times [REVISION] [FILE]  each position of the file, beside that revision on one thread
    python benchmarks/solver.py growth GAMES NODES       how a proof grows by ply, back through tied 6x6 games
    python benchmarks/solver.py starts COUNT NODES       which 6x6 starts so many nodes prove
    python benchmarks/solver.py check POSITION           its proof, walked move by move under the plain `rules`

The default file has a position from each of 15 games of 303e100 against itself: the latest that took it six million
nodes. Nothing was tuned on them.
"""

import json
import math
import os
import subprocess
import sys
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import geometric_mean, linear_regression, median

from colosseum_survival import Engine, Position

PROOFS = Path(__file__).with_name("proofs.jsonl")
GAME_NODES, LEAST_NODES = 50_000, 20_000


def seconds_for(path: str, threads: int) -> list[float]:
    engine, seconds = Engine(threads=threads, table_mb=128), []
    for case in map(json.loads, Path(path).read_text().splitlines()):
        engine.clear()
        result = engine.solve(Position.parse(case["position"]))
        if result.proven != case["result"]:
            sys.exit(f"{case['position']} is a {case['result']}, not a {result.proven}")
        seconds.append(result.seconds)
    return seconds


def times(revision: str = "303e100", path: str = str(PROOFS)) -> None:
    from revisions import COPIES, freeze

    code = f"import solver; print(solver.seconds_for({path!r}, 1))"
    paths = os.pathsep.join(map(str, (COPIES / freeze(revision), Path(__file__).parent)))
    before = json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": paths}))
    print(f"{revision}: {geometric_mean(before):.2f} s")
    for threads in (1, 2):
        now = seconds_for(path, threads)
        ratios = sorted(old / new for old, new in zip(before, now, strict=True))
        spread = f"from {ratios[0]:.1f} to {ratios[-1]:.0f}, median {median(ratios):.1f}"
        print(f"on {threads}: {geometric_mean(now):.2f} s, {geometric_mean(ratios):.1f} times as fast ({spread})")


def growth(games: str, nodes: str) -> None:
    player, solver, estimates = Engine(), Engine(threads=2, table_mb=1024), []
    for seed in count():
        game = [Position.random(6, seed)]
        while not (outcome := game[-1].outcome()):
            game.append(game[-1].play(player.search(game[-1], nodes=GAME_NODES).move))
        costs = {}
        for ply in reversed(range(len(game) - 1) if outcome.winner is None else ()):
            solver.clear()
            if not (result := solver.solve(game[ply], nodes=int(nodes))).proven:
                break
            if result.nodes > LEAST_NODES:
                costs[ply] = math.log10(result.nodes)
        if len(costs) > 3:
            slope, at_start = linear_regression(list(costs), list(costs.values()))
            estimates.append(at_start)
            print(f"seed {seed}: from ply {min(costs)}, {10**-slope:.1f} times a ply, {10**at_start:.0e} at the start")
        if len(estimates) == int(games):
            print(f"the median start would take {10 ** median(estimates):.0e} nodes")
            return


def starts(seeds: str, nodes: str) -> None:
    engine, results = Engine(table_mb=16), Counter()
    for seed in range(int(seeds)):
        engine.clear()
        result = engine.solve(start := Position.random(6, seed), nodes=int(nodes))
        results[result.proven] += 1
        if result.proven:
            print(f"seed {seed}: {start} is a {result.proven}, by {result.nodes:,} nodes")
    print(dict(results))


def check(text: str) -> None:
    sys.path.append(str(Path(__file__).parents[1]))
    from tests.engine.proof_check import proof_holds

    position = Position.parse(text)
    result = Engine(table_mb=512).solve(position).proven
    if not proof_holds(position, result, table_mb=512):
        sys.exit(f"the proof of a {result} does not hold")
    print(f"the proof of a {result} holds")


if __name__ == "__main__":
    {"times": times, "growth": growth, "starts": starts, "check": check}[sys.argv[1]](*sys.argv[2:])
