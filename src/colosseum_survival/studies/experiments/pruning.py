"""What alpha-beta and each addition save the agent `minimax`: work for one value, and depth in a fixed time."""

from functools import cache
from typing import Any, NamedTuple

from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.rules import Position

SEARCHES = {
    "minimax": (),
    "alpha-beta": ("pruning",),
    "ordered": ("pruning", "ordering"),
    "history": ("pruning", "ordering", "history"),
    "pvs": ("pruning", "ordering", "history", "pvs"),
    "compiled": ("pruning", "ordering", "history", "pvs", "compiled"),
}
"""The agent's switches that are on. Each adds one to the row before."""


class Probe(NamedTuple):
    """One search of one position, to a depth or for a time."""

    search: str
    size: int
    seed: int
    depth: int | None
    time: float | None


class Reading(NamedTuple):
    value: str
    depth: int
    nodes: int
    seconds: float


def probes(seed: int, quick: bool) -> list[Probe]:
    limits: list[tuple[int, int | None, float | None]]
    if quick:
        positions, limits = 2, [(5, 2, None), (7, 2, None), (5, None, 0.1), (7, None, 0.1)]
    else:
        positions, limits = 4, [(6, 2, None), (9, 2, None), (12, 2, None), (6, 3, None)]
        limits += [(size, None, 2.0) for size in (6, 9, 12)]
    return [
        Probe(search, size, seed * positions + number, depth, time)
        for size, depth, time in limits
        for number in range(positions)
        for search in SEARCHES
    ]


def measure(probe: Probe) -> Reading:
    switches: dict[str, Any] = {name: name in SEARCHES[probe.search] for name in SEARCHES["compiled"]}
    agent = MinimaxAgent(depth=probe.depth, time=probe.time, **switches)
    found = agent.analyse(_middle_game(probe.size, probe.seed))
    return Reading(str(found.value), found.depth or 0, found.nodes, found.seconds)


@cache
def _middle_game(size: int, seed: int) -> Position:
    """After `size` plies of `minimax` against itself, or just before the end if that comes sooner."""
    position, player = Position.random(size, seed), MinimaxAgent(seed, ties="random")
    for _ in range(size):
        if (after := position.play(player.choose(position))).is_over():
            break
        position = after
    return position
