from math import inf
from random import Random

from hypothesis import strategies as st

from colosseum_survival.search import Game

VALUES = [-3, -2, -1, 0, 0, 0.5, 1, 1, 2, 3, inf, -inf]


def ragged(rng, depth):
    """Leaves at uneven depths, with many ties."""
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(VALUES)
    return [ragged(rng, depth - 1) for _ in range(rng.randint(1, 3))]


seeds = st.integers(0, 2**32)
nested = st.builds(lambda seed, depth: ragged(Random(seed), depth), seeds, st.integers(1, 5))
roots = st.sampled_from(["max", "min"])


class Graph(Game):
    """A random game full of transpositions at different depths, in which either player may move twice."""

    def __init__(self, seed, size=14, hurried=True, cycles=False):
        rng = Random(seed)
        self.prefers_fast_wins = hurried
        self._turns = [rng.random() < 0.5 for _ in range(size)]
        self._values = [rng.choice(VALUES) for _ in range(size)]
        self._hints = [rng.randrange(3) for _ in range(size)]
        self._next = []
        for state in range(size):
            later = range(0 if cycles else state + 1, min(size, state + 6))
            is_end = state == size - 1 or (state > 2 and rng.random() < 0.2)
            self._next.append([] if is_end else rng.sample(later, min(len(later), rng.randint(1, 3) + (state == 0))))

    def max_to_move(self, state):
        return self._turns[state]

    def moves(self, state):
        return self._next[state]

    def play(self, state, move):
        return move

    def outcome(self, state):
        return None if self._next[state] else self._values[state]

    def evaluate(self, state):
        return self._values[state]

    def hint(self, state, move):
        return self._hints[move]
