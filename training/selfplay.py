"""Games of the engine against itself, whose positions are labelled by short searches."""

import math
from random import Random

import numpy as np

from colosseum_survival.engine.board import best_ending, find_reach, play, prepare_root
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.lowlevel.memory import aligned_zeros
from colosseum_survival.engine.movepick import first_move, next_move
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import UNIT_CONFIDENCE, value_of
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.engine.search import search
from colosseum_survival.engine.searcher import Searcher
from colosseum_survival.engine.state import DECIDED, INFINITE, LOG_ODDS, NO_MOVE, PLY, WIN, Node, Worker, place, stopped
from colosseum_survival.rules import Position
from training.samples import CERTAIN, SAMPLE, Sample, Samples, restore, save

SIZES = (5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 12)  # a large board gives more positions a game
# Good play from a symmetric start stays level for long, and level positions teach little. So most games begin
# with a run of unsearched, merely plausible moves.
LATE_START = 0.8
STRAY = 0.04  # how often a game goes on with another move than the best
HURRY = 2  # plies that go unsearched after a level position
LEVEL, SMALL = 8, 36  # which has a value nearer to zero than this, and more cells than this
SIDE_STEPS, MOST_SIDE_STEPS = 3, 6  # from a position of `UNIT_CONFIDENCE`, and more as the confidence falls
HINDSIGHT = 0.92  # the share of a label that comes from the next position's
_TABLE_WORDS = 1 << 16
_BEST = -1


@entry
def _label(worker: Worker, root: Node, sample: Sample, nodes: int) -> None:
    """Deepen until about `nodes` are spent, on average, and store the position with what was found."""
    worker.nodes, worker.node_limit[0], root.killer = 0, 4 * nodes + 400, NO_MOVE
    worker.age += 1
    save(root, sample)
    for depth in range(1, 40):
        value = search(worker, root, depth * PLY, -INFINITE, INFINITE)
        if stopped(worker):
            return
        sample.move, sample.value, root.killer = root.line[0], value, root.line[0]
        if abs(value) >= DECIDED or 7 * worker.nodes > 4 * nodes:  # the last iteration overshoots
            return


@entry
def _step(worker: Worker, root: Node, sample: Sample, rank: int) -> bool:
    """Put in `root` what follows the sample's best move, or else the policy's move of that rank.

    False if that ends the game, or if the other move leaves a win at hand.
    """
    restore(sample, root, 0)
    move, child, root.killer = sample.move, root + 1, NO_MOVE
    find_reach(root)
    first_move(worker, root, NO_MOVE)
    for _ in range(1 + rank):
        move = next_move(worker, root) or move
    if play(root, move):
        return False
    find_reach(child)
    if rank != _BEST and best_ending(child)[1] > 0:
        return False
    root.east, root.south, root.me, root.foe = child.east, child.south, child.me, child.foe
    return True


@entry
def _confidence(worker: Worker, root: Node) -> int:
    find_reach(root)
    describe(root)
    return value_of(worker.weights, root.features)[1]


@entry
def _keep(root: Node, sample: Sample) -> None:
    prepare_root(root)
    save(root, sample)


class SelfPlay:
    """With `learned` off, the searches count territory: that is how the first data is made."""

    def __init__(self, seed: int, nodes: int, weights: LoadedWeights, learned: bool = True) -> None:
        self._rng, self._nodes = Random(seed), nodes
        self._searcher = Searcher(aligned_zeros(_TABLE_WORDS, np.int64), weights, learned, selective=True, shares=False)
        self._worker, self._root = self._searcher.worker, self._searcher.worker.stack[0]

    def samples(self, count: int) -> Samples:
        """Positions with a win at hand are left out, as the search never relies on a network for one."""
        found: list[Sample] = []
        while len(found) < count:
            self._start()
            found += (sample for sample in self._game() if sample.value != WIN - 1)
        return np.frombuffer(b"".join(map(bytes, found[:count])), SAMPLE)

    def _start(self) -> None:
        rng, size, sample = self._rng, self._rng.choice(SIZES), Sample()
        place(self._root, Position.random(size, rng.getrandbits(60), rng.choice((2022, 2023))))
        for _ in range(rng.randrange(2 * size * size // 3) if rng.random() < LATE_START else 0):
            _keep(self._root, sample)
            self._try(sample, 3)

    def _game(self) -> list[Sample]:
        game: list[tuple[Sample, int]] = []  # each with the plies of good play to the next, or else 0
        side_steps, going = [], True
        while going:
            sample = self._labelled()
            level = abs(sample.value) < LEVEL and self._root.area > SMALL
            for rank in self._side_steps(_confidence(self._worker, self._root)):
                if _step(self._worker, self._root, sample, rank):
                    side_steps.append(self._labelled())
            strays = self._rng.random() < STRAY and self._try(sample, 6)
            going = strays or _step(self._worker, self._root, sample, _BEST)
            plies = 1 + (self._hurry() if going and level else 0)
            game.append((sample, plies if going and not strays and abs(sample.value) < DECIDED else 0))
        for index in reversed(range(len(game))):
            sample, plies = game[index]
            if plies:
                later = game[index + 1][0].points
                sample.points += round(HINDSIGHT * ((CERTAIN - later if plies % 2 else later) - sample.points))
        return [sample for sample, _ in game] + side_steps

    def _side_steps(self, confidence: int) -> list[int]:
        """Which of the policy's moves to label too, by rank: searches see mostly what follows such moves."""
        count = min(MOST_SIDE_STEPS, int(SIDE_STEPS * UNIT_CONFIDENCE / confidence + self._rng.random()))
        return sorted({1 + int(self._rng.expovariate(1 / 8)) for _ in range(count)})

    def _hurry(self) -> int:
        """Play a few of the policy's favourite moves, unsearched, and say how many."""
        sample = Sample()
        for played in range(HURRY):
            _keep(self._root, sample)
            if not _step(self._worker, self._root, sample, 0):
                return played
        return HURRY

    def _labelled(self) -> Sample:
        sample = Sample()
        _label(self._worker, self._root, sample, self._nodes)
        # A lead in territory counts for more on a small board.
        log_odds = sample.value / LOG_ODDS * (1 if self._worker.learned else 48 / self._root.area)
        sample.points = round(CERTAIN * (1 + math.tanh(log_odds / 2)) / 2)
        return sample

    def _try(self, sample: Sample, mean_rank: float) -> bool:
        return _step(self._worker, self._root, sample, int(self._rng.expovariate(1 / mean_rank)))
