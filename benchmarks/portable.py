"""Leaves a second of the portable player, beside two searches that evaluate one board at a time.

Run: python benchmarks/portable.py
"""

import argparse
import time
from collections import Counter
from math import inf

import numpy as np

from colosseum_survival import Position
from colosseum_survival.agents.portable import PortableAgent
from colosseum_survival.agents.portable.agent import to_state
from colosseum_survival.agents.portable.lanes import Lanes
from colosseum_survival.agents.portable.search import Search
from colosseum_survival.agents.portable.state import WIN, State

SIZES = range(6, 13)


class OneLane(Lanes):
    """The same answers from one board at a time, so that the search visits the very same leaves."""

    def values(self, state: State, moves: np.ndarray) -> np.ndarray:
        self.leaves += len(moves)
        return np.array([-state.play(move).value() for move in moves.tolist()])


def batched(lanes: Lanes, state: State, leaves: int) -> None:
    search = Search(lanes.size)
    search.horizon.lanes = lanes
    search.run(state, inf, max_leaves=leaves)


def textbook(lanes: Lanes, state: State, leaves: int) -> None:
    """Deepening alpha-beta on the same bitboards, with no table or ordering to spend its time on."""

    def alpha_beta(state: State, depth: int, alpha: int, beta: int) -> int:
        if depth == 0 or state.is_over():
            lanes.leaves += 1
            return state.value()
        for move in lanes.moves(state).tolist():
            alpha = max(alpha, -alpha_beta(state.play(move), depth - 1, -beta, -alpha))
            if alpha >= beta or lanes.leaves >= leaves:
                break
        return alpha

    for depth in range(1, 64):
        if lanes.leaves < leaves:
            alpha_beta(state, depth, -WIN, WIN)


SEARCHES = {
    "Batched": (batched, Lanes),
    "The same search, one board at a time": (batched, OneLane),
    "Textbook alpha-beta, one board at a time": (textbook, Lanes),
}


def sample(size: int) -> list[State]:
    """Three positions, from the start to the middle of a game that the player has with itself."""
    position, player, states = Position.random(size, seed=size), PortableAgent(depth=3), []
    for ply in range(3 * size):
        if position.is_over():
            break
        if ply % size == 0:
            states.append(to_state(position))
        position = position.play(player.choose(position))
    return states


def rates(size: int, leaves: int) -> list[float]:
    """The searches take turns on each position, so that a change in the machine's speed meets them all."""
    seen, seconds = Counter[str](), dict.fromkeys(SEARCHES, 0.0)
    for state in sample(size):
        for name, (search, kind) in SEARCHES.items():
            lanes, start = kind(size), time.process_time()
            search(lanes, state, leaves)
            seconds[name] += time.process_time() - start
            seen[name] += lanes.leaves
    return [seen[name] / seconds[name] for name in SEARCHES]


def print_row(title: object, ours: float, *others: float) -> None:
    cells = [f"{round(other, -3):,.0f} ({ours / other:.1f}x)" for other in others]
    print(f"| {title} | {round(ours, -3):,.0f} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leaves", type=int, default=50_000, help="for each position")
    leaves = parser.parse_args().leaves
    print(f"| Size | {' | '.join(SEARCHES)} |\n| --- | --- | --- | --- |")
    table = []
    for size in SIZES:
        table.append(rates(size, leaves))
        print_row(size, *table[-1])
    print_row("Geometric mean", *np.exp(np.log(table).mean(axis=0)))


if __name__ == "__main__":
    main()
