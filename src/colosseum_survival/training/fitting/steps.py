"""Fitting a network to samples, and measuring it on others."""

from collections.abc import Iterator, Mapping

import numpy as np
import torch

from colosseum_survival.training import recipe
from colosseum_survival.training.data.samples import Samples, orientations
from colosseum_survival.training.model.network import Network


def rates_of(network: Network, factor: float = 1) -> dict[str, float]:
    """For each layer, as far from its first rate towards its last as the network is mature."""
    age = recipe.maturity(int(network.seen))
    return {name: factor * it.first_rate ** (1 - age) * it.last_rate**age for name, it in network.layers.items()}


def fit(
    network: Network, samples: Samples, visits: int, rates: Mapping[str, float], rng: np.random.Generator
) -> Iterator[int]:
    """Show the network about `visits` samples. Each step yields how many it showed."""
    if not visits:
        return
    size = min(max(visits // recipe.LEAST_STEPS, recipe.LEAST_BATCH), network.batch_size, len(samples))
    steps = max(1, visits // size)
    groups = [
        {"params": network.weights[name], "lr": rates[name], "weight_decay": layer.decay, **recipe.ADAM}
        for name, layer in network.layers.items()
    ]
    adam = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(adam, lambda n: min(1, (n + 1) / recipe.WARM_UP) * (1 - n / steps))
    for _, batch in zip(range(steps), _shuffled(samples, size, rng), strict=False):
        loss, _ = network.losses(batch, orientations(batch, rng.uniform(-0.1, 0.1, (2, size))))
        loss.backward()  # type: ignore[no-untyped-call]
        adam.step()
        adam.zero_grad()
        schedule.step()
        network.clip()
        yield size


def _shuffled(samples: Samples, size: int, rng: np.random.Generator) -> Iterator[Samples]:
    """Batches for ever. No sample comes twice in a pass, since the networks soon learn a repeated one by heart."""
    while True:
        order = rng.permutation(len(samples))
        for start in range(0, len(samples) - size + 1, size):
            yield samples.take(order[start : start + size])


def in_batches(network: Network, samples: Samples) -> list[Samples]:
    return np.split(samples, range(network.batch_size, len(samples), network.batch_size))


@torch.no_grad()
def loss_on(network: Network, samples: Samples) -> float:
    """The mean of its reported loss."""
    reported = torch.cat([network.losses(batch, orientations(batch))[1] for batch in in_batches(network, samples)])
    return float(reported.sum()) / max(1, len(reported))
