"""Train the solver's network.

    python -m colosseum_survival.training.costs costs.npz --lessons 6000000

It starts from that file if there is one, and saves to it as it goes. To ship it, copy it over `networks/costs.npz`.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from colosseum_survival import Engine, Position
from colosseum_survival.engine.board.node import MAX_PLY, place
from colosseum_survival.engine.lowlevel.memory import address_of
from colosseum_survival.engine.nn.costs import loaded_costs
from colosseum_survival.engine.nn.weights import shipped_weights
from colosseum_survival.engine.searcher import Searcher, new_table
from colosseum_survival.networks import costs
from colosseum_survival.networks.layers import ACTIVITY_BITS, TRUNK, UNITS, WEIGHT_BITS
from colosseum_survival.saving import save_file
from colosseum_survival.training import recipe
from colosseum_survival.training.data.costs import Lesson, Teacher, teach
from colosseum_survival.training.model.layers import linear, row_sum, square, tensor
from colosseum_survival.training.model.network import Layer, Network

Lessons: TypeAlias = NDArray[np.void]
SIZES = (*[6] * 14, 5, 7, 7, 8, 9, 11)  # of the games that lines start from
GAME_NODES, LAST_PLIES, LINES_PER_GAME = 300, 24, 40
ROUND, REPEATED_AFTER = 25_000, 4  # lessons that are made with one network, and rounds until each is fitted once more
SAVED_AFTER = 20  # rounds


class Costs(Network):
    """The log2 of the sizes of a proof and of a disproof."""

    arrays, batch_size = costs.ARRAYS, 1024
    layers = {  # noqa: RUF012
        "position_rows": Layer(ACTIVITY_BITS, 3e-3, 5e-5, decay=0.1, most=127),
        "opinion_rows": Layer(ACTIVITY_BITS, 5e-3, 1e-4, decay=0.03, most=127),
        "value_matrix": Layer(WEIGHT_BITS, 5e-3, 1e-4, decay=0.01, spread=TRUNK**-0.5),
        "value_bias": recipe.Value.layers["value_bias"]._replace(first_rate=5e-3, last_rate=1e-4),
        "output_matrix": Layer(WEIGHT_BITS, 5e-3, 1e-4, decay=0.01, spread=UNITS**-0.5 / 4),
        "output_bias": recipe.Value.layers["output_bias"]._replace(first_rate=5e-3, last_rate=1e-4),
    }

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__(rng)
        self.weights["position_rows"].data[: costs.UNDIRECTED[0]] = tensor(rng.uniform(0.05, 0.2, TRUNK))
        self.weights["value_bias"].data += 0.05
        self.weights["output_bias"].data += 1

    def loss(self, lessons: Lessons) -> Tensor:
        """Each size counts for more, the likelier it is that such a proof exists."""
        w, fields = self.weights, {name: lessons[name].copy() for name in ("position", "opinion", "sizes", "chance")}
        trunk = row_sum(w["position_rows"], fields["position"], costs.UNDIRECTED)
        trunk += row_sum(w["opinion_rows"], fields["opinion"], costs.OPINION.sizes)
        units = torch.relu(linear(square(trunk), w["value_matrix"], w["value_bias"]))
        sizes = costs.OUTPUT_DOUBLINGS * linear(units, w["output_matrix"], w["output_bias"])
        weights = tensor(np.stack([fields["chance"], 1 - fields["chance"]], 1)).float().sqrt()
        return (functional.smooth_l1_loss(sizes, tensor(fields["sizes"]), reduction="none") * weights).mean()


def roots(rng: Random) -> Iterator[Position]:
    """For ever, positions from near the ends of the engine's games."""
    engine, games = Engine(table_mb=1), []
    while True:
        game = [Position.random(rng.choice(SIZES), rng.getrandbits(60))]
        while not (result := engine.search(game[-1], nodes=GAME_NODES)).proven:
            if (after := game[-1].play(result.move)).is_over():
                break
            game.append(after)
        games.append(game[-LAST_PLIES:])
        yield from (rng.choice(rng.choice(games)) for _ in range(LINES_PER_GAME))


def rounds(network: Costs, rng: Random) -> Iterator[Lessons]:
    """For ever, each with the network as it then is."""
    searcher, starts = Searcher(new_table(1), shipped_weights(), True, True, False), roots(rng)
    teacher = Teacher.new(solver=searcher.solver.address)
    teacher.dice[0].seed = rng.getrandbits(60)
    while True:
        loaded, lessons = loaded_costs(network.rounded_layers()), np.zeros(ROUND + 2 * MAX_PLY, np.dtype(Lesson))
        searcher.solver.costs, teacher.lessons, teacher.count = loaded.address, address_of(lessons), 0
        while teacher.count < ROUND:
            place(searcher.worker.stack[0], next(starts))
            teach(teacher, rng.randrange(2), 1)
        yield lessons[:ROUND]


def train(network: Costs, lessons: int, rate: float, seed: int) -> Iterator[float]:
    """The mean loss of each round. The rates fall in a line, from `rate` times their first to their last."""
    rng, recent, count = np.random.default_rng(seed), deque[Lessons](maxlen=REPEATED_AFTER), -(-lessons // ROUND)
    groups: list[dict[str, Any]] = [
        {"params": network.weights[name], "weight_decay": layer.decay, **recipe.ADAM}
        for name, layer in network.layers.items()
    ]
    adam = torch.optim.AdamW(groups, fused=True)
    for done, new in zip(range(count), rounds(network, Random(seed)), strict=False):
        for group, layer in zip(adam.param_groups, network.layers.values(), strict=True):
            group["lr"] = layer.last_rate + rate * layer.first_rate * (1 - done / count)
        recent.append(new)
        shown, losses = np.concatenate([new, recent[0]]), []
        for batch in np.array_split(rng.permutation(len(shown)), len(shown) // network.batch_size):
            (loss := network.loss(shown[batch])).backward()  # type: ignore[no-untyped-call]
            adam.step()
            adam.zero_grad()
            network.clip()
            losses.append(loss.item())
        yield float(np.mean(losses))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--lessons", type=int, default=6_000_000)
    parser.add_argument("--rate", type=float, default=1, help="a factor of the learning rates")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    torch.set_num_threads(1)
    network = Costs(np.random.default_rng(given.seed))
    if given.file.exists():
        with np.load(given.file) as stored:
            network.load_rounded(dict(stored))
    for done, loss in enumerate(train(network, given.lessons, given.rate, given.seed), 1):
        if done % SAVED_AFTER == 0 or done * ROUND >= given.lessons:
            arrays: dict[str, Any] = network.rounded_layers()
            np.savez_compressed(archive := BytesIO(), **arrays)
            save_file(given.file, archive.getvalue())
        print(f"\r{done * ROUND:,} lessons, loss {loss:.3f}", end="", flush=True)
    print()


if __name__ == "__main__":
    main()
