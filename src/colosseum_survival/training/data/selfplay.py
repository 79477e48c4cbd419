"""Games of the engine against itself, whose positions are labelled by short searches."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from colosseum_survival.engine.board.node import DECIDED, LOG_ODDS, MAX_PLY, WIN, place
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.engine.searcher import Searcher, new_table
from colosseum_survival.rules import Position
from colosseum_survival.training.data.labels import BEST, keep, label, step
from colosseum_survival.training.data.samples import CERTAIN, SAMPLE, Sample, Samples

SIZES = (5, 6, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12)
# The positions of one game are so alike that a network learns them by heart. So most games begin with a run of
# unsearched, merely plausible moves, and are searched for only so many plies.
WHOLE_GAMES, SHORT_GAME = 0.1, 24
STYLES = (1, 1, 2, 4, 8)  # of those runs: the mean rank of their moves in the policy
# A search sees mostly what follows inferior moves. These are the chances of one at each position.
STRAY = 0.04  # the game continues with it
BRANCH = 0.12  # a variation begins with it, and is played until it ends or is level
SIDE_STEP = 0.5  # the position after it is labelled
MEAN_RANK = 8
LEVEL, CONFIDENT = 12, 60  # a level position has a value nearer to zero than this, and more confidence than this
LAMBDA = 0.8  # the share of a label that comes from the next position's, as in TD(λ)


class SelfPlay:
    def __init__(self, seed: int, nodes: int, weights: LoadedWeights) -> None:
        self._rng, self._nodes = Random(seed), nodes
        self._searcher = Searcher(new_table(2), weights, learned=True, selective=True, shares=False)
        self._worker, self._root = self._searcher.worker, self._searcher.worker.stack[0]

    def samples(self, count: int) -> Samples:
        """Positions with a win at hand are left out, as the search never relies on a network for one."""
        found: list[Sample] = []
        while len(found) < count:
            found += (sample for sample in self._game() if sample.value != WIN - 1)
        return np.frombuffer(b"".join(map(bytes, found[:count])), SAMPLE)

    def _game(self) -> Iterator[Sample]:
        rng, size, whole = self._rng, self._rng.choice(SIZES), self._rng.random() < WHOLE_GAMES
        place(self._root, Position.random(size, rng.getrandbits(60), rng.choice((2022, 2023))))
        style, sample = rng.choice(STYLES), Sample()
        for _ in range(0 if whole else rng.randrange(3 * size * size // 4)):
            keep(self._root, sample)
            if not self._try(sample, style):
                break
        line, side_steps = self._line(MAX_PLY if whole else SHORT_GAME, main=True)
        yield from line + side_steps
        for sample in line:
            if abs(sample.value) < DECIDED and rng.random() < BRANCH and self._try(sample, MEAN_RANK):
                for samples in self._line(SHORT_GAME, main=False):
                    yield from samples

    def _line(self, plies: int, main: bool) -> tuple[list[Sample], list[Sample]]:
        """The positions of a stretch of play, and those of its side steps."""
        line: list[Sample] = []
        side_steps, follows_best, going, levels = [], [], True, 0
        while going and len(line) < plies and (main or levels < 2):
            line.append(sample := self._labelled())
            level = abs(sample.value) < LEVEL and self._searcher.best_first.path[0].confidence > CONFIDENT
            if not level and self._rng.random() < SIDE_STEP and self._try(sample, MEAN_RANK):
                side_steps.append(self._labelled())
            strays = sample.value <= -DECIDED or (main and self._rng.random() < STRAY)
            going = self._try(sample, 2) if strays else step(self._worker, self._root, sample, BEST)
            follows_best.append(not strays and sample.value < DECIDED)
            levels += level
        for index in reversed(range(len(line) - 1)):
            if follows_best[index]:
                line[index].points += round(LAMBDA * (CERTAIN - line[index + 1].points - line[index].points))
        return line, side_steps

    def _labelled(self) -> Sample:
        sample = Sample()
        label(self._searcher.best_first, sample, self._nodes)
        sample.points = round(CERTAIN * (1 + math.tanh(sample.value / LOG_ODDS / 2)) / 2)
        return sample

    def _try(self, sample: Sample, mean_rank: float) -> bool:
        return step(self._worker, self._root, sample, int(self._rng.expovariate(1 / mean_rank)))
