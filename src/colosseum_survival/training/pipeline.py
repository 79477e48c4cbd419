"""Generations of self-play, fitting and gating. Each step leaves a file, so a run resumes."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from colosseum_survival.arena.files.fingerprints import file_digest
from colosseum_survival.draw.plots import plot_output
from colosseum_survival.errors import InputError
from colosseum_survival.networks.weights import ARRAYS, read_arrays, write_arrays
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.training import recipe
from colosseum_survival.training.data.files import positions_in
from colosseum_survival.training.data.workers import CHUNK, chunks_of, play
from colosseum_survival.training.fitting.checkpoints import checkpoint_of
from colosseum_survival.training.fitting.generation import Fit
from colosseum_survival.training.gates import ENGINE, Gates
from colosseum_survival.training.journal import Generation, Journal, Lead
from colosseum_survival.training.plot import plot_run
from colosseum_survival.training.progress import Progress, unseen


@dataclass(frozen=True)
class Plan:
    """All that decides a run. `colosseum train --help` describes each."""

    positions: int
    generations: int
    nodes: int
    games: int | None = None
    passes: float = 1
    rate: float = 1
    seed: int = 0
    start: Path | None = None
    reuse: Path | None = None

    def positions_of(self, generation: int) -> int:
        """Each generation is larger than the one before."""
        unit = 2 * self.positions / (self.generations * (self.generations + 1))
        return max(2, round(unit * (generation + 1)))

    def games_of(self, generation: int) -> int:
        """By default a small generation gets a short gate, which would otherwise take nearly all of its time."""
        return self.games or min(max(self.positions_of(generation) // 500, 100), 700)


class Training:
    """Whatever is wrong with the plan or the folder is refused here, before anything is written."""

    def __init__(
        self,
        folder: Path,
        plan: Plan,
        *,
        jobs: int = 1,
        cluster: str | None = None,
        force: bool = False,
        progress: Progress = unseen,
    ) -> None:
        self._folder, self._plan, self._jobs, self._cluster, self._progress = folder, plan, jobs, cluster, progress
        self.weights, self.plot = folder / "weights.npz", folder / "progress.svg"
        _require_fit(folder, plan)
        self._reused = positions_in(plan.reuse) if plan.reuse else []
        options = {name: vars(plan)[name] for name in ("positions", "generations", "nodes", "seed", "passes", "rate")}
        options["start"] = plan.start and file_digest(plan.start)
        options["reuse"] = plan.reuse and file_digest(self._reused[0])
        self._journal = Journal(folder, options)
        is_ours = self._journal.has_trained
        files = [Output(path, (path.suffix,), named=is_ours) for path in (self.weights, checkpoint_of(self.weights))]
        clear_outputs([*files, plot_output(self.plot, named=is_ours)], [plan.start], force)

    def run(self, on_generation: Callable[[int, Generation], None] = lambda number, generation: None) -> None:
        """After each generation, `weights` has the best so far."""
        self._journal.save()
        generations, best, files = self._journal.generations, self._plan.start, [self._reused]
        for number in range(self._plan.generations):
            if number == len(generations):
                generations.append(Generation(positions=self._plan.positions_of(number)))
            generation, new = generations[number], self._folder / f"weights-{number}.npz"
            files.append(self._play(number, best))
            if not new.exists():
                generation.leads, generation.kept = {}, None
                self._fit(number, window_of(files), best, new)
            if generation.kept is None:
                generation.kept, generation.leads = self._gates(number).judge(new, best) if best else (True, {})
                self._journal.save()
            best = new if generation.kept or not best else best
            if number == len(generations) - 1:
                self._publish(best)
            on_generation(number, generation)

    def finals(self) -> tuple[bool, dict[str, Lead]]:
        """On starts that no gate has played."""
        return self._gates(self._plan.generations).finals(self.weights)

    def _gates(self, number: int) -> Gates:
        return Gates(self._plan.games_of(number), self._plan.seed + number, self._jobs, self._progress)

    def _play(self, number: int, weights: Path | None) -> list[Path]:
        """With no weights, the searches know only the rules."""
        if weights is None:
            weights = self._folder / "blank.npz"
            write_arrays(weights, {name: np.zeros(*kind) for name, kind in ARRAYS.items()})
        plan = self._plan
        chunks = chunks_of(self._folder, number, plan.positions_of(number), plan.nodes, plan.seed)
        play(chunks, weights, self._jobs, self._cluster, self._progress)
        return [chunk.path for chunk in chunks]

    def _fit(self, number: int, files: list[list[Path]], start: Path | None, out: Path) -> None:
        plan, older = self._plan, list(chain.from_iterable(files[:-1]))
        fit = Fit(start, older, files[-1], plan.passes, plan.rate, [plan.seed, number], self._jobs)
        with self._progress("positions") as show:
            self._journal.generations[number].losses = fit.run(show)
        self._journal.save()
        fit.save(out)

    def _publish(self, best: Path) -> None:
        if checkpoint_of(best).exists():
            save_file(checkpoint_of(self.weights), checkpoint_of(best).read_bytes())
        save_file(self.weights, best.read_bytes())
        plot_run(self._journal.generations, self.plot)


def window_of(files: list[list[Path]]) -> list[list[Path]]:
    """From the files of every generation so far, those of the generations that the next fit sees."""
    window = files[-recipe.WINDOW :]
    while len(window) > recipe.LEAST_WINDOW and CHUNK * sum(map(len, window)) > recipe.AMPLE:
        del window[0]
    return window


def _require_fit(folder: Path, plan: Plan) -> None:
    arrays = read_arrays(plan.start) if plan.start else None
    if not plan.passes and not (arrays and arrays[recipe.Value.flag][0] and arrays[recipe.Policy.flag][0]):
        raise InputError("`passes` 0 needs a `start` of format 6 or later, since others must be fitted")
    if plan.reuse and folder.exists() and folder.samefile(plan.reuse):
        raise InputError("`reuse` takes another run's folder: a run uses its own positions anyway")
    for path in (folder, plan.start):
        if "," in str(path):
            raise InputError(f"{path} has a comma, which would end the option in {ENGINE}:weights=FILE: rename it")
