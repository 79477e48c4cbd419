from math import inf
from random import Random

from hypothesis import strategies as st

VALUES = [-3, -2, -1, 0, 0, 0.5, 1, 1, 2, 3, inf, -inf]


def ragged(rng, depth):
    """Leaves at uneven depths, with many ties."""
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(VALUES)
    return [ragged(rng, depth - 1) for _ in range(rng.randint(1, 3))]


seeds = st.integers(0, 2**32)
nested = st.builds(lambda seed, depth: ragged(Random(seed), depth), seeds, st.integers(1, 5))
roots = st.sampled_from(["max", "min"])
