"""How long `minimax` takes on the largest board, and how long each kind of playout is.

python benchmarks/classic_agents.py
"""

from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from timeit import timeit

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.engine.board.playouts import Playouts
from colosseum_survival.games import Colosseum
from colosseum_survival.search.montecarlo import random_playout

GAMES = 4


def minimax_times() -> list[float]:
    times = []
    for seed in range(GAMES):
        position, agent = Position.random(12, seed), make_agent("minimax")
        while not position.is_over():
            started = perf_counter()
            move = agent.choose(position, seconds=2)
            times.append(perf_counter() - started)
            position = position.play(move)
    return times


if __name__ == "__main__":
    times = minimax_times()
    print(f"minimax on 12x12, {len(times)} moves: median {median(times):.3f} s, longest {max(times):.3f} s")
    start = Position.random(9, seed=1)
    in_python = partial(random_playout, Colosseum(), Random(1), start)
    print(f"playouts a second on 9x9: random in Python {500 / timeit(in_python, number=500):,.0f}")
    for policy in ("random", "careful", "territory"):
        seconds = timeit(partial(Playouts(policy, seed=1, games=50_000), start), number=1)
        print(f"  {policy}, compiled: {50_000 / seconds:,.0f}")
