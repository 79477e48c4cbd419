"""Generations of self-play, fitting and gating. Each step leaves a file, so a run resumes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from colosseum_survival.arena import MatchResult, Sprt, run_match
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.networks.weights import ARRAYS, read_arrays, write_arrays
from training.files import read_positions, write_positions
from training.fit import PolicyModel, ValueModel, fit, quantised, resume
from training.optimism import make_optimistic
from training.samples import Samples
from training.selfplay import SelfPlay

CHUNK = 20_000  # positions in a file
WINDOW = 6  # generations whose positions a fit sees
Model = type[ValueModel] | type[PolicyModel]
PASSES: dict[Model, float] = {ValueModel: 2, PolicyModel: 2}  # over those positions
GATE_NODES = 1000
T = TypeVar("T")


class Generation(NamedTuple):
    positions: int
    nodes: int  # for each label
    passes: float | None = None  # in place of `PASSES`
    rate: float = 1  # a factor of the networks' learning rates


class Training:
    def __init__(self, folder: Path, seed: int, jobs: int, games: int, say: Callable[[str], None] = print) -> None:
        self._folder, self._seed, self._jobs, self._games, self._say = folder, seed, jobs, games, say

    def run(self, plan: Sequence[Generation], start: Path | None = None, earlier: Sequence[Path] = ()) -> Path:
        """The best weights. With none to start from, the first searches know only the rules.

        The `earlier` files of positions count as a generation before the first.
        """
        self._folder.mkdir(parents=True, exist_ok=True)
        best, chunks = start, [list(earlier)]
        for number, generation in enumerate(plan):
            chunks.append(self._play(number, generation, best))
            candidate = self._folder / f"weights-{number}.npz"
            if not candidate.exists():
                self._fit(number, chunks[-WINDOW:], generation, best, candidate)
            if best is None or self._gate(number, candidate, best):
                best = candidate
        assert best
        return best

    def final_matches(self, weights: Path) -> dict[str, MatchResult]:
        """At equal time, against the territory count and against the weights that the engine ships with."""
        ours, rivals = f"engine:time=0.01,weights={weights}", ("engine:evaluation=territory,", "engine:")
        return {
            rival.rstrip(":,"): run_match(
                ours, f"{rival}time=0.01", games=self._games, seed=self._seed, sprt=Sprt(0, 30)
            )
            for rival in rivals
        }

    def _play(self, number: int, generation: Generation, weights: Path | None) -> list[Path]:
        if weights is None:
            weights = self._folder / "blank.npz"
            write_arrays(weights, {name: np.zeros(*kind) for name, kind in ARRAYS.items()})
        starts = range(0, generation.positions, CHUNK)
        paths = [self._chunk(number, index) for index in range(len(starts))]
        counts = [min(CHUNK, generation.positions - start) for start in starts]
        seeds = [(self._seed * 1000 + number) * 10**6 + index for index in range(len(starts))]
        for index, _ in enumerate(self._map(partial(_play_chunk, generation.nodes, weights), paths, counts, seeds)):
            self._say(f"generation {number}: {sum(counts[: index + 1]):,} of {generation.positions:,} positions")
        return paths

    def _chunk(self, number: int, index: int) -> Path:
        """A run that was begun in format 1 keeps the files that it has."""
        old = self._folder / f"positions-{number}-{index}.npy"
        return old if old.exists() else old.with_suffix(".npz")

    def _fit(
        self, number: int, chunks: list[list[Path]], generation: Generation, start: Path | None, out: Path
    ) -> None:
        arrays: dict[str, Any] = {}
        counts = [usual if generation.passes is None else generation.passes for usual in PASSES.values()]
        fitted = self._map(partial(_fit_network, chunks, start, [self._seed, number], generation.rate), PASSES, counts)
        for kind, (network, losses) in zip(PASSES, fitted, strict=True):
            if losses:
                self._say(f"generation {number}: {kind.__name__} loss {np.mean(losses):.4f}")
            arrays |= network
        write_arrays(out, arrays)

    def _map(self, work: Callable[..., T], *arguments: Iterable[Any]) -> Iterator[T]:
        if self._jobs == 1:
            yield from map(work, *arguments)
        else:
            with ProcessPoolExecutor(self._jobs, get_context("spawn")) as pool:
                yield from pool.map(work, *arguments)

    def _gate(self, number: int, candidate: Path, best: Path) -> bool:
        new, old = (f"engine:nodes={GATE_NODES},table_mb=1,weights={path}" for path in (candidate, best))
        out = self._folder / f"gate-{number}-at-{GATE_NODES}.jsonl"
        result = run_match(
            new, old, games=self._games, seed=self._seed + number, out=out, sprt=Sprt(0, 30), jobs=self._jobs
        )
        lead = result.estimate
        self._say(f"generation {number}: {lead.elo:+.0f} ± {lead.margin:.0f} Elo in {result.score.games} games")
        return lead.elo > 0


def _play_chunk(nodes: int, weights: Path, path: Path, count: int, seed: int) -> None:
    if not path.exists():
        write_positions(path, SelfPlay(seed, nodes, LoadedWeights(weights)).samples(count))


def _read(paths: Iterable[Path]) -> Samples:
    return np.concatenate([read_positions(path) for path in paths])


def _fit_network(
    chunks: list[list[Path]], start: Path | None, seed: list[int], rate: float, kind: Model, passes: float
) -> tuple[dict[str, Any], list[float]]:
    """Its arrays, and its losses over the last steps. The last list of `chunks` is of games that `start` played."""
    rng, losses = np.random.default_rng(seed), []
    model, arrays = kind(rng), read_arrays(start) if start else None
    if arrays:
        resume(model, arrays)
    model.rate *= rate
    if passes:
        samples = _read(chain.from_iterable(chunks))
        losses = list(fit(model, samples, round(passes * len(samples)), rng))
    if isinstance(model, PolicyModel) and arrays and arrays[ValueModel.squared][0]:
        resume(value := ValueModel(rng), arrays)
        make_optimistic(model, value, _read(chunks[-1]), rng)
    return quantised(model), losses[-100:]
