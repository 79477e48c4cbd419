from random import Random

import numpy as np
import pytest

pytest.importorskip("torch")

from colosseum_survival.networks import costs as network
from colosseum_survival.training import costs


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    monkeypatch.setattr(costs, "ROUND", 2048)


def shipped():
    loaded = costs.Costs(np.random.default_rng(0))
    with np.load(network.SHIPPED) as arrays:
        loaded.load_rounded(dict(arrays))
    return loaded


def test_the_shipped_network_agrees_with_its_own_lessons_and_a_new_one_does_not():
    """The kernel makes the lessons and PyTorch judges them, so they must do the same sums."""
    lessons = next(costs.rounds(shipped(), Random(1)))
    assert (lessons["position"] < network.UNDIRECTED).all()
    assert (lessons["opinion"] < network.OPINION.sizes).all()
    assert shipped().loss(lessons).item() < 0.5 < 2 < costs.Costs(np.random.default_rng(0)).loss(lessons).item()


def test_a_run_saves_a_network_that_has_learned_and_the_next_starts_from_it(tmp_path, monkeypatch):
    path, lessons = tmp_path / "costs.npz", next(costs.rounds(shipped(), Random(1)))

    def loss_after_a_run():
        monkeypatch.setattr("sys.argv", ["costs", str(path), "--lessons", "12000"])
        costs.main()
        trained = costs.Costs(np.random.default_rng(0))
        with np.load(path) as arrays:
            assert {name: (array.shape, array.dtype) for name, array in arrays.items()} == network.ARRAYS
            trained.load_rounded(dict(arrays))
        return trained.loss(lessons).item()

    assert loss_after_a_run() > loss_after_a_run()
