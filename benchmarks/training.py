"""A run from nothing, on one core: each generation's processor time by step, and the strength that it ends with.

python benchmarks/training.py [--positions 400000] [--folder FOLDER]
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from colosseum_survival.arena import run_match
from colosseum_survival.cli.training import NODES
from colosseum_survival.training.gates import lead_in
from colosseum_survival.training.journal import Generation
from colosseum_survival.training.pipeline import Plan, Training
from colosseum_survival.training.progress import Show

RIVAL = "minimax:heuristic=territory"


class Stopwatch:
    """All that is neither self-play nor a game counts as fitting: reading, checkpoints and the plot too."""

    def __init__(self) -> None:
        self._seconds: Counter[str] = Counter()
        self._began = time.process_time()

    @contextmanager
    def step(self, unit: str) -> Iterator[Show]:
        began, said = time.process_time(), []
        yield lambda done, total, words: said.append(words)
        self._seconds["self-play" if "self-play" in said else unit] += time.process_time() - began

    def report(self, number: int, generation: Generation) -> None:
        whole, play, gates = time.process_time() - self._began, self._seconds["self-play"], self._seconds["games"]
        fit, leads = whole - play - gates, ", ".join(f"{name} {lead}" for name, lead in generation.leads.items())
        print(
            f"{number}: self-play {play:.1f} s, fitting {fit:.1f} s, gates {gates:.1f} s. "
            f"Fitting is {fit / whole:.0%}, or {fit / (fit + play):.0%} without the gates. {leads}",
            flush=True,
        )
        self._seconds, self._began = Counter(), time.process_time()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=400_000)
    parser.add_argument("--folder", type=Path, help="a new one, to keep the run in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        watch, plan = Stopwatch(), Plan(options.positions, 10, NODES)
        training = Training(options.folder or Path(temporary), plan, progress=watch.step)
        training.run(watch.report)
        match = run_match(f"engine:nodes=1000,weights={training.weights}", RIVAL, games=112)
    print(f"At 1,000 nodes against {RIVAL}: {match.score}, which is {match.score.share:.0%}; {lead_in(match)}")


if __name__ == "__main__":
    main()
