from pathlib import Path

import pytest

from colosseum_survival.engine.nn.weights import shipped_weights
from colosseum_survival.training.data.selfplay import SelfPlay


@pytest.fixture(scope="session")
def samples():
    return SelfPlay(seed=1, nodes=100, weights=shipped_weights()).samples(1500)


@pytest.fixture
def stored():
    """The folder of files that the releases wrote."""
    return Path(__file__).parent.parent / "samples" / "training"
