"""The agent `random`."""

from random import Random

from colosseum_survival.rules import Move, Position, random_walk


class RandomAgent:
    """The course's random agent."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        return random_walk(position, self._rng)
