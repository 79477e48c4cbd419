"""The fit of one generation: from the best weights and files of positions, to new weights."""

import copy
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

import numpy as np
import torch

from colosseum_survival.training import recipe
from colosseum_survival.training.data.files import read_positions
from colosseum_survival.training.data.samples import Samples
from colosseum_survival.training.fitting import checkpoints
from colosseum_survival.training.fitting.optimism import draw, make_optimistic
from colosseum_survival.training.fitting.steps import fit, loss_on, rates_of
from colosseum_survival.training.journal import Losses
from colosseum_survival.training.model.network import Network
from colosseum_survival.training.progress import Show

_MOST_THREADS = 4  # of PyTorch's, for each network. Its batches are too small for more
_DRAWN_AT_ONCE = 1 << 15  # positions that a thread draws from


class Fit:
    """`newest` are the files of the games that `start` played, and `older` those of earlier generations."""

    def __init__(
        self,
        start: Path | None,
        older: Sequence[Path],
        newest: Sequence[Path],
        passes: float,
        rate: float,
        seed: Sequence[int],
        jobs: int = 1,
    ) -> None:
        self._jobs = jobs
        torch.set_num_threads(min(max(1, jobs // 2), _MOST_THREADS))
        self._rngs = np.random.default_rng(seed).spawn(2)
        self._value = checkpoints.load(recipe.Value, start, self._rngs[0])
        self._policy = self._optimist = checkpoints.load(recipe.Policy, start, self._rngs[1])
        fitted, held_out = zip(*(_split(read_positions(path)) for path in (*older, *newest)), strict=True)
        self._samples, self._held_out = np.concatenate(fitted), np.concatenate(held_out[len(older) :])
        self._newest = self._samples[sum(map(len, fitted[: len(older)])) :]
        self._visits, self._rate = round(passes * len(self._samples)), rate
        self._drawn = self._draw() if self._value.seen else self._newest[:0]
        self._losses: dict[str, Losses] = {}

    def run(self, show: Show) -> dict[str, Losses]:
        """With two jobs or more, both networks are fitted at once."""
        works, done, is_stopped = [self._fit("value", self._value, self._rngs[0]), self._fit_policy()], [0, 0], False

        def work(index: int) -> None:
            for visits in works[index]:
                if is_stopped:
                    return
                done[index] += visits

        with self._threads() as pool:
            try:
                futures = [pool.submit(work, index) for index in range(2)]
                while wait(futures, timeout=0.5).not_done:
                    show(sum(done), 2 * self._visits + len(self._drawn), "fitting")
            finally:
                is_stopped = True
        for future in futures:
            future.result()
        return {name: self._losses[name] for name in ("value", "policy")}

    def save(self, weights: Path) -> None:
        """The checkpoint has the policy from before it was made optimistic, which is the better one to go on from."""
        checkpoints.save(weights, self._value.rounded() | self._optimist.rounded(), self._value, self._policy)

    def _threads(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(min(2, self._jobs), initializer=_prepare_thread)

    def _draw(self) -> Samples:
        parts = np.split(self._newest, range(_DRAWN_AT_ONCE, len(self._newest), _DRAWN_AT_ONCE))
        with self._threads() as pool:
            return np.concatenate(list(pool.map(partial(draw, self._value), parts, self._rngs[1].spawn(len(parts)))))

    def _fit(self, name: str, network: Network, rng: np.random.Generator) -> Iterator[int]:
        before = loss_on(network, self._held_out)
        network.seen += len(self._newest if network.seen else self._samples)
        rates = rates_of(network, self._rate * recipe.share(len(self._samples), int(network.seen)))
        yield from fit(network, self._samples, self._visits, rates, rng)
        after, fitted = loss_on(network, self._held_out), loss_on(network, self._newest[:: round(1 / recipe.HELD_OUT)])
        self._losses[name] = Losses(before=before, after=after, fitted=fitted)

    def _fit_policy(self) -> Iterator[int]:
        rng = self._rngs[1]
        yield from self._fit("policy", self._policy, rng)
        if len(self._drawn):
            self._optimist = copy.deepcopy(self._policy)
            yield from make_optimistic(self._optimist, self._drawn, rng)


def _prepare_thread() -> None:
    torch.init_num_threads()
    torch.set_flush_denormal(True)  # Adam's means of a rare row decay into those, which are slow


def _split(samples: Samples) -> tuple[Samples, Samples]:
    """A file's last positions are held out, rather than a random few, since those of one game are so alike."""
    cut = len(samples) - int(np.ceil(recipe.HELD_OUT * len(samples)))
    return samples[:cut], samples[cut:]
