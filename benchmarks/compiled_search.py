"""`search` on five games of a user's own: in Python, compiled, and beside three baselines.

    python benchmarks/compiled_search.py [--release PYTHON] [--games connect4,boxes]

The baselines are the same search in C, the thirty lines of negamax that a user might write, and with `--release` the
`search` of the package that another interpreter has. All must find the same values. Times are the processor's, summed
over each game's positions.
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from colosseum_survival.search import Game, search

HERE = Path(__file__).parent / "own_games"
GAMES = {
    "connect4": (HERE.parents[1] / "examples" / "connect4.py", "ConnectFour", 15),
    "breakthrough": (HERE / "breakthrough.py", "Breakthrough", 7),
    "kalah": (HERE / "kalah.py", "Kalah", 15),
    "reversi": (HERE / "reversi.py", "Reversi", 11),
    "boxes": (HERE / "boxes.py", "Boxes", 11),
}
"""Each with its depth. The search was tuned on the first three, and not on the last two."""
OPENINGS = (0, 2, 4)
"""The random plies before each position."""
WIN, ENTRIES = 1000, 1 << 20

Found = tuple[float, int, float]
"""A value, the nodes and the seconds."""


def load(name: str) -> tuple[Any, list[Any], int]:
    path, class_name, depth = GAMES[name]
    game, states = type(class_name, (runpy.run_path(str(path))[class_name], Game), {})(), []
    for plies in OPENINGS:
        rng, state = Random(plies), game.start()
        for _ in range(plies):
            state = game.play(state, rng.choice(game.moves(state)))
        states.append(state)
    return game, states, depth


def by_library(game: Any, state: Any, depth: int, **options: Any) -> Found:
    started = process_time()
    found = search(game, state, depth, **options)
    return found.value, found.nodes, process_time() - started


def by_thirty_lines(game: Any, root: Any, last: int) -> Found:
    max_to_move, moves, play, outcome, evaluate = game.max_to_move, game.moves, game.play, game.outcome, game.evaluate
    table, nodes = [0] * (5 * ENTRIES), 0

    def negamax(state: Any, sign: int, depth: int, alpha: int, beta: int) -> int:
        nonlocal nodes
        nodes += 1
        if (result := outcome(state)) is not None:
            return sign * result
        if depth == 0:
            return sign * evaluate(state)
        key = hash(state)
        slot, first = 5 * (key % ENTRIES), -1
        if table[slot] == key:
            first = table[slot + 4]
            if table[slot + 1] == depth and table[slot + 2] >= beta:
                return table[slot + 2]
            if table[slot + 1] == depth and table[slot + 3] <= alpha:
                return table[slot + 3]
        options = moves(state)
        for index in range(len(options)):
            if options[index] == first:
                options[0], options[index] = options[index], options[0]
        best, best_move = -WIN - 1, -1
        for move in options:
            child = play(state, move)
            if (1 if max_to_move(child) else -1) == sign:
                value = negamax(child, sign, depth - 1, max(alpha, best), beta)
            else:
                value = -negamax(child, -sign, depth - 1, -beta, -max(alpha, best))
            if value > best:
                best, best_move = value, move
            if best >= beta:
                break
        table[slot], table[slot + 1], table[slot + 4] = key, depth, best_move
        table[slot + 2], table[slot + 3] = best if best > alpha else -WIN, best if best < beta else WIN
        return best

    started, sign = process_time(), 1 if max_to_move(root) else -1
    values = [negamax(root, sign, depth, -WIN - 1, WIN + 1) for depth in range(2 - last % 2, last + 1, 2)]
    return sign * values[-1], nodes, process_time() - started


def by_c(program: Path, state: Any, depth: int) -> Found:
    value, nodes, seconds = subprocess.check_output([program, *(str(int(n)) for n in (depth, *state))]).split()
    return int(value), int(nodes), float(seconds)


def fastest(job: Callable[[], Found]) -> Found:
    return min((job() for _ in range(3)), key=lambda found: found[2])


def start_seconds(name: str, folder: str) -> float:
    """Of the whole command, for a search of one ply."""
    path, class_name, _ = GAMES[name]
    command = [sys.executable, "-m", "colosseum_survival", "search", f"{path}:{class_name}", "--compiled", "--depth=1"]
    before = sum(os.times()[2:4])
    subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": folder}, stdout=subprocess.DEVNULL, check=True)
    return sum(os.times()[2:4]) - before


def compare(name: str, release: str | None, folder: str) -> None:
    game, states, depth = load(name)
    print(f"{name}, depth {depth}: first start {start_seconds(name, folder):.1f} s", end=", ")
    print(f"later start {start_seconds(name, folder):.2f} s", flush=True)
    program = Path(folder) / name
    subprocess.run(["cc", "-O3", "-march=native", f'-DGAME="{name}.h"', HERE / "search.c", "-o", program], check=True)
    results = {
        "compiled": [fastest(lambda state=state: by_library(game, state, depth, compiled=True)) for state in states],
        "C": [fastest(lambda state=state: by_c(program, state, depth)) for state in states],
        "Python": [by_library(game, state, depth) for state in states],
        "thirty lines": [by_thirty_lines(game, state, depth) for state in states],
    }
    if release:
        results["release"] = json.loads(subprocess.check_output([release, __file__, "--alone", "--games", name]))
    times = {label: sum(seconds for *_, seconds in found) for label, found in results.items()}
    for label, found in results.items():
        assert [each[0] for each in found] == [each[0] for each in results["Python"]], (label, results)
        ratios = (
            f"{times[label] / times['Python']:7.3f} of Python's {times[label] / times['compiled']:7.2f} of compiled"
        )
        print(f"  {label:13}{sum(each[1] for each in found):11,} nodes {times[label]:7.3f} s {ratios}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--games", default=",".join(GAMES))
    parser.add_argument("--alone", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.alone:
        game, states, depth = load(given.games)
        print(json.dumps([by_library(game, state, depth) for state in states]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["NUMBA_CACHE_DIR"] = scratch
            for each in given.games.split(","):
                compare(each, given.release, scratch)
