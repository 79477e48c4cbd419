"""Leaves a second of the single-file player, beside the engine's nodes, in processor time.

Run: python benchmarks/portable.py
"""

import argparse
import time
from collections.abc import Callable
from math import inf

import numpy as np

from colosseum_survival import Engine, Position
from colosseum_survival.agents.portable_agent import to_board
from colosseum_survival.portable.packing import load_network
from colosseum_survival.portable.search import Search

SIZES = range(6, 13)
ENGINE = Engine()


def batched(position: Position, seconds: float) -> int:
    player = Search(position.size, load_network())
    player.run(to_board(position), time.perf_counter() + seconds, inf)
    return player.leaves


def compiled(position: Position, seconds: float) -> int:
    ENGINE.clear()
    return ENGINE.search(position, seconds / 4).nodes


SEARCHES: dict[str, Callable[[Position, float], int]] = {
    "The single-file player": batched,
    "The engine's nodes": compiled,
}


def sample(size: int) -> list[Position]:
    """Three positions, from the start to the middle of a game that the engine has with itself."""
    game = [Position.random(size, seed=size)]
    while not game[-1].is_over():
        game.append(game[-1].play(ENGINE.search(game[-1], nodes=2000).move))
    return [game[len(game) * quarter // 4] for quarter in range(3)]


def rates(size: int, seconds: float) -> list[float]:
    """The searches take turns on each position, so that a change in the machine's speed meets them all."""
    totals = np.zeros((len(SEARCHES), 2))
    for position in sample(size):
        for total, run in zip(totals, SEARCHES.values(), strict=True):
            start = time.process_time()
            total += run(position, seconds), time.process_time() - start
    return list(totals[:, 0] / totals[:, 1])


def print_row(title: object, figures: list[float]) -> None:
    print(f"| {title} | {' | '.join(f'{round(figure, -2):,.0f}' for figure in figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time", type=float, default=1.75, help="in seconds, for each position")
    seconds = parser.parse_args().time
    load_network()
    print(f"| Size | {' | '.join(SEARCHES)} |\n| --- | ---: | ---: |")
    table = []
    for size in SIZES:
        table.append(rates(size, seconds))
        print_row(size, table[-1])
    print_row("Geometric mean", np.exp(np.log(table).mean(axis=0)))


if __name__ == "__main__":
    main()
