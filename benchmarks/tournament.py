"""How a tournament and its report scale. Times are processor time.

python benchmarks/tournament.py memory          200 agents, 39,800 games
python benchmarks/tournament.py report 100000   a file of so many games
"""

import itertools
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random

import psutil

from colosseum_survival import Position
from colosseum_survival.arena import Limits, Progress, play_game, run_tournament
from colosseum_survival.arena.check.edge_cases import lasting_move
from colosseum_survival.arena.events.schedule import Setup

NAMES = [f"agent{number:03}" for number in range(200)]
PARSE_ONLY = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"


def memory(out: Path) -> None:
    def tell(progress: Progress) -> None:
        if progress.done % (progress.total // 4) == 0:
            print(f"{progress.done:>6,} games: {psutil.Process().memory_info().rss / 2**20:.1f} MB", flush=True)

    run_tournament(dict.fromkeys(NAMES, "random"), games=2, sizes=6, seed=1, out=out, on_progress=tell)


def write_records(out: Path, count: int) -> None:
    """A round robin of games that last, as those of good agents do."""
    rng, setup = Random(1), Setup("tournament", 1, (8,), Limits())
    both, starts = [lambda position: lasting_move(position, rng)] * 2, [Position.random(8, seed) for seed in range(20)]
    lasting = [[replace(play_game(*both, start), setup=setup.stored) for _ in range(4)] for start in starts]
    fixtures = ((pair, names) for pair in itertools.count() for names in itertools.combinations(NAMES, 2))
    tails = [['"start"' + game.to_line().partition('"start"')[2] for game in games] for games in lasting]
    with out.open("w") as file:
        for pair, (one, another) in itertools.islice(fixtures, count // 2):
            for leg, (a, b) in enumerate([(one, another), (another, one)]):
                file.write(f'{{"format":1,"pair":{pair},"leg":{leg},"a":"{a}","b":"{b}",{rng.choice(tails[pair % 20])}')


def report(out: Path, count: int) -> None:
    write_records(out, count)
    print(f"{count:,} games, {out.stat().st_size / 2**20:.0f} MB")
    measure("colosseum report", "-m", "colosseum_survival", "report", str(out))
    measure("json.loads alone", "-c", PARSE_ONLY, str(out))


def measure(name: str, *arguments: str) -> None:
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name}: {usage.ru_utime + usage.ru_stime:.1f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        match sys.argv[1:]:
            case ["memory"]:
                memory(Path(folder, "games.jsonl"))
            case ["report", count]:
                report(Path(folder, "games.jsonl"), int(count))
            case _:
                sys.exit(__doc__)
