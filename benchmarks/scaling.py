"""Strength against time a move, for the engine and the yardstick: the plot and the table in docs/strength.md.

    python benchmarks/scaling.py YARDSTICK FOLDER [LONGEST] [GAMES] [SEED]

YARDSTICK is the compiled program. The times run from LONGEST seconds down, each a quarter of the one before. Each
player meets itself at the next shorter time. To put both on one scale, the yardstick also meets the engine at the
shortest time of all, since closer times make matches too one-sided to measure. The longest time gets GAMES games a
match, and each shorter one twice as many. The games and the plot go in FOLDER, and the same command resumes. It needs a
core to itself.
"""

import sys
from itertools import pairwise
from pathlib import Path

from levels import lead

from colosseum_survival.arena import Limits, read_games, run_match
from colosseum_survival.arena.stats.ratings import Rating, rate
from colosseum_survival.arena.stats.tally import Tally
from colosseum_survival.draw.plots import plain_log_ticks, save, styled_figure

SHORTEST, STEP = 0.003, 4
MATCHES = (("engine", "engine"), ("yardstick", "yardstick"), ("yardstick", "engine"))  # the first has the longer time


def plot(times: list[float], curves: dict[str, list[Rating]], path: Path) -> None:
    with styled_figure() as figure:
        axes = figure.subplots()
        for player, ratings in curves.items():
            elos, margins = zip(*ratings, strict=True)
            axes.errorbar(times, elos, yerr=margins, marker="o", capsize=3, label=player)
        axes.set(title="Strength against time, with 95% intervals", xlabel="seconds a move", ylabel="Elo", xscale="log")
        axes.set_xticks(times)
        plain_log_ticks(axes.xaxis)
        axes.legend(loc="lower right")
        save(figure, path)


def main(yardstick: str, folder: str, longest: str = "0.256", games: str = "56", seed: str = "1") -> None:
    agents = {"engine": "engine:time={}", "yardstick": f'ugi:cmd="{yardstick}",time={{}}'}
    times = [float(longest)]
    while times[0] / STEP >= SHORTEST:
        times.insert(0, times[0] / STEP)
    Path(folder).mkdir(exist_ok=True)
    tally, names = Tally(), {}
    print("| Player | Against | Won-tied-lost | Elo (95% interval) | Faults |\n| --- | --- | --- | --- | ---: |")
    for step, (shorter, long) in enumerate(pairwise(times)):
        for first, second in MATCHES:
            short = shorter if first == second else times[0]
            match = run_match(
                agents[first].format(long),
                agents[second].format(short),
                games=int(games) << len(times) - 2 - step,
                seed=int(seed) + step,
                limits=Limits.of(time=5 + long),
                out=(out := Path(folder, f"{first}-{long}-{second}.jsonl")),
            )
            names |= {(first, long): match.first, (second, short): match.second}
            for game in read_games(out):
                tally.add(game)
            elo, faults = lead(match.estimate), sum(agent.faults.total() for agent in match.tally.agents.values())
            print(f"| {first}, {long:g} s | {second}, {short:g} s | {match.score} | {elo} | {faults} |", flush=True)
    ratings = rate(tally)
    curves = {player: [ratings[names[player, seconds]] for seconds in times] for player in agents}
    plot(times, curves, Path(folder, "scaling.svg"))


if __name__ == "__main__":
    main(*sys.argv[1:])
