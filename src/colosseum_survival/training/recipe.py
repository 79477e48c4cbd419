"""The two networks, the schedule on which they learn, and how they are rounded.

`engine.nn.network` and `portable` do the same sums. Changing a network's shape needs both changed too.
"""

import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.networks.features import BLOCKS, CELL, CONTEXT, POOLED, POSITION, REACHED, VALUE_ONLY
from colosseum_survival.networks.layers import ACTIVITY_BITS, MOST_INPUT, POOL_BITS, TRUNK, UNITS, WEIGHT_BITS, WIDTH
from colosseum_survival.training.data.batches import Batch, describe
from colosseum_survival.training.data.samples import CERTAIN, Samples
from colosseum_survival.training.model.layers import cross_entropy, linear, max_pool, row_sum, square, tensor, to_cells
from colosseum_survival.training.model.network import Layer, Network

WINDOW, LEAST_WINDOW = 6, 3  # generations whose positions a fit sees
AMPLE = 8_000_000  # positions. A window with more shrinks, or fitting would take over a third of a generation's time
HELD_OUT = 1 / 32  # of each file of positions, that no fit sees
YOUNG, MATURE = 200_000, 20_000_000  # positions seen, between which the rates fall from their first to their last
SEEN_IF_UNKNOWN = 80_000_000  # by weights that have no checkpoint to say, such as the shipped ones
LEAST_SHARE = 0.1  # see `share`
ADAM = {"betas": (0.9, 0.995), "eps": 3e-6}
WARM_UP = 20  # steps. Then the rate falls in a line to zero
LEAST_STEPS, LEAST_BATCH = 200, 128  # a fit of few positions takes smaller batches, to have so many steps

# The policy's last steps see `DRAWS` draws from the newest positions, which `fitting.optimism` explains.
DRAWS, LEAST_CHANCE, SURE_RISE = 3, 0.015, 0.7  # a position's chance grows from the least, to 1 at such a rise
OPTIMISTIC_RATE = 0.4  # a factor of the last rates
SOFTENING = 0.87  # of the logits. The drawn positions mostly have one good move, and so teach too sharp a policy

_BIAS_BITS, _BYTE, _INT32 = ACTIVITY_BITS + WEIGHT_BITS, 127, 30 << ACTIVITY_BITS + WEIGHT_BITS


def maturity(seen: int) -> float:
    """From 0 to 1. At its first rates, a mature network would forget more than a fit teaches it."""
    return math.log(min(max(seen, YOUNG), MATURE) / YOUNG, MATURE / YOUNG)


def share(fitted: int, seen: int) -> float:
    """A factor of the rates. A fit to a small part of all that a network has seen must not overwrite the rest."""
    return min(max(fitted / seen, LEAST_SHARE), 1)


class Value(Network):
    """The log-odds of the mover's expected points, and the log2 of a confidence that a search would keep them."""

    flag, batch_size = "squared", 2048
    layers = {  # noqa: RUF012
        # The engine reads rows fastest if each weight is a byte, and it adds a cell's rows in one.
        "value_rows": Layer(ACTIVITY_BITS, 4e-3, 3e-4, decay=0.15, most=_BYTE),
        "value_only_rows": Layer(ACTIVITY_BITS, 6e-3, 6e-4, decay=0.15, most=_BYTE),
        "pooled_rows": Layer(POOL_BITS, 2e-2, 2e-3, decay=0.1, spread=0.01, most=_BYTE // len(POOLED)),
        "pooled_matrix": Layer(WEIGHT_BITS, 1e-2, 6e-4, decay=0.01, spread=0.01),
        "value_matrix": Layer(WEIGHT_BITS, 1e-2, 6e-4, decay=0.01, spread=TRUNK**-0.5),
        "value_bias": Layer(_BIAS_BITS, 1e-2, 6e-4, most=_INT32),
        "output_matrix": Layer(WEIGHT_BITS, 1e-2, 6e-4, decay=0.01, spread=UNITS**-0.5),
        "output_bias": Layer(_BIAS_BITS, 1e-2, 6e-4, most=_INT32),
    }

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__(rng)
        # A square has no slope at zero. So one feature's rows start above it, and the units start active.
        self.weights["value_rows"].data[: POSITION.sizes[0]] = tensor(rng.uniform(0.05, 0.2, TRUNK))
        self.weights["value_bias"].data += 0.05

    def forward(self, batch: Batch) -> Tensor:
        w = self.weights
        reaches = max_pool(row_sum(w["pooled_rows"], batch.reached, REACHED.sizes), batch.ends)
        trunk = row_sum(w["value_rows"], batch.positions, POSITION.sizes)
        trunk += row_sum(w["value_only_rows"], batch.value_only, VALUE_ONLY.sizes)
        trunk += reaches.view(-1, 2 * WIDTH) @ w["pooled_matrix"]
        units = torch.relu(linear(square(trunk), w["value_matrix"], w["value_bias"]))
        return linear(units, w["output_matrix"], w["output_bias"])

    def losses(self, samples: Samples, symmetries: NDArray[np.uint8]) -> tuple[Tensor, Tensor]:
        """Reports the squared error in points.

        The confidence is the rate of a Laplace distribution of how far the search ended from the value. It weights the
        samples, or else the noise of the fights would drown the small differences between open boards.
        """
        log_odds, doublings = self(describe(samples, symmetries, with_cells=False)).unbind(1)
        points, found = tensor(samples["points"] / np.float32(CERTAIN)), tensor(samples["value"] / np.float32(LOG_ODDS))
        confidence = doublings.clamp(max=12).exp2()
        with torch.no_grad():
            weights = confidence.clamp(1, 32)
            change = ((found - log_odds).abs().clamp(max=2) + 0.02).minimum(8 / confidence)
        fit = functional.binary_cross_entropy_with_logits(log_odds, points, weights / weights.mean())
        laplace = change * confidence - math.log(2) * doublings.clamp(max=12)
        return fit + 0.03 * laplace.mean(), (log_odds.sigmoid() - points).square()


class Policy(Network):
    """A logit for each side of each cell in reach."""

    flag, batch_size = "policy_squared", 1024
    layers = {  # noqa: RUF012
        "context_rows": Layer(
            ACTIVITY_BITS, 2e-3, 1.5e-4, decay=0.06, most=MOST_INPUT
        ),  # its many features' steps add up
        "cell_rows": Layer(ACTIVITY_BITS, 1.2e-2, 1e-3, decay=0.06, most=MOST_INPUT),
        "block_rows": Layer(ACTIVITY_BITS, 1.2e-2, 1e-3, decay=0.06, most=MOST_INPUT),
        "policy_matrix": Layer(WEIGHT_BITS, 6e-2, 5e-3, decay=0.01, spread=WIDTH**-0.5),
        "policy_bias": Layer(_BIAS_BITS, 1.2e-2, 1e-3, most=_INT32),
    }

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__(rng)
        self.weights["cell_rows"].data[: CELL.sizes[0]] = tensor(rng.uniform(0.05, 0.2, WIDTH))

    def forward(self, batch: Batch) -> Tensor:
        w = self.weights
        sums = to_cells(row_sum(w["context_rows"], batch.positions, POSITION.sizes[:CONTEXT]), batch.owners)
        sums += row_sum(w["cell_rows"], batch.cells, CELL.sizes)
        sums += row_sum(w["block_rows"], batch.blocks, BLOCKS.sizes)
        return linear(square(sums), w["policy_matrix"], w["policy_bias"])

    def losses(self, samples: Samples, symmetries: NDArray[np.uint8]) -> tuple[Tensor, Tensor]:
        """The cross-entropy against the shares of the search's visits. A lost position has none to learn from."""
        hopeful = samples["shares"][:, 0] > 0
        batch = describe(samples[hopeful], symmetries[hopeful], with_cells=True)
        legal, shares, owners = tensor(batch.legal).float(), tensor(batch.shares).float(), tensor(batch.owners).long()
        entropies = cross_entropy(self(batch), legal, shares, owners, len(batch.positions))
        return entropies.sum() / len(samples), entropies
