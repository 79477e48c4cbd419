"""The manual's Connect Four on Pascal Pons's sets of solved positions, which are at blog.gamesolver.org.

    python benchmarks/connect4_sets.py Test_L3_R1 Test_L2_R1 [--python]

A line of a set is the columns played and a score: 0 for a tie, and otherwise 22 less the stones that the winner needs,
negated if the side to move loses. So a right score takes the fastest win and the slowest loss.
"""

import argparse
import runpy
from functools import reduce
from pathlib import Path
from time import process_time

from colosseum_survival.search import search

GAME = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "connect4.py"))["ConnectFour"]()


def score(columns: str, compiled: bool) -> int:
    state = reduce(GAME.play, map(int, columns), GAME.start())
    found = search(GAME, state, compiled=compiled)
    stones = (len(columns) + len(found.line) + 1) // 2
    return found.value and (22 - stones) * (1 if (found.value > 0) == GAME.max_to_move(state) else -1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--python", action="store_true", help="do not compile")
    given = parser.parse_args()
    score("4455", not given.python)
    for path in given.sets:
        cases, started = [line.split() for line in path.read_text().splitlines()], process_time()
        right = sum(score(columns, not given.python) == int(expected) for columns, expected in cases)
        each = 1000 * (process_time() - started) / len(cases)
        print(f"{path.name}: {right:,} of {len(cases):,} right, {each:.1f} ms each", flush=True)
