"""Making an agent's randomness a function of the game's seed."""

from __future__ import annotations

import random
from typing import Any

import numpy as np


def seed_everything(seed: int) -> None:
    """The global generators, and any that the agent makes or reseeds without a seed of its own."""
    entropy = random.Random(seed)
    seed_from = random.Random.seed

    def seed_python(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed_from(self, entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_python  # type: ignore[method-assign]
    random.seed = random._inst.seed
    np.random.bit_generator.randbits = entropy.getrandbits  # type: ignore[attr-defined]
    random.seed(entropy.getrandbits(64))
    np.random.seed(entropy.getrandbits(32))
