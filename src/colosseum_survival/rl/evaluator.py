"""A network from training under the single file's best-first search, as a player that the arena can seat."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.agents.portable_agent import BestFirstAgent
from colosseum_survival.arena import Entrant, entrant
from colosseum_survival.engine.batches.boards import Boards
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.networks.constants import USUAL_ERROR
from colosseum_survival.portable.arrays import Array
from colosseum_survival.portable.batch import Batch

Evaluate: TypeAlias = Callable[[Boards], Any]
"""From boards to their values, or to a tuple of their values and their policies."""

_LEAST_CHANCE = 1e-7  # so that a 0 has a logarithm


class FunctionEvaluator:
    """A user's function as the search's `Evaluator`. A position's notes are its policy, in 16-bit floats."""

    def __init__(self, evaluate: Evaluate, seed: int | None = 0) -> None:
        self._evaluate, self._rng = evaluate, np.random.default_rng(seed)

    def note_length(self, size: int) -> int:
        return 4 * size * size

    def value(self, batch: Batch) -> tuple[Array, Array, Array]:
        boards = _boards_of(batch)
        answer = self._evaluate(boards)
        is_pair = isinstance(answer, tuple) and len(answer) == 2 and not np.isscalar(answer[0])
        values = _read_values(answer[0] if is_pair else answer, boards).clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
        policies = _read_policies(answer[1], boards) if is_pair else None
        if policies is None:  # in the order of their numbers, all the moves that a node tries would be from one corner
            policies = 1 + self._rng.random((len(boards), self.note_length(boards.size)))
        changes = np.full(len(boards), 2 * USUAL_ERROR)
        return np.log(values / (1 - values)), changes, policies.astype(np.float16).view(np.uint16).T

    def policy(self, batch: Batch, notes: Array) -> tuple[Array, Array, Array]:
        boards, actions = np.nonzero(_boards_of(batch).legal())
        rows, rest = np.divmod(actions, 4 * batch.size)
        chances = notes[actions, boards].view(np.float16).astype(np.float32)
        return boards, 64 * rows + rest, np.log(chances + _LEAST_CHANCE)


def evaluator_entrant(evaluate: Evaluate, name: str = "evaluator", *, nodes: int | None = 1000) -> Entrant:
    """Put a network under the single file's best-first search, ready for `run_match` or `run_tournament`.

    Args:
        evaluate: A function from `Boards` to the movers' expected points, from 0 to 1, or to a tuple of those and of
            policies, which are count by actions. They may be arrays, lists or tensors. On every board A is to move.
            With no policy, moves are tried in a random order, from the game's seed.
        name: What records and reports call it.
        nodes: About how many positions to search for a move, within the referee's clock. None sets no number.

    Raises:
        ColosseumError: `evaluate` can't be called, or `nodes` is not a whole number above 0.
    """
    if not callable(evaluate):
        raise InputError(f"`evaluate` must be a function of `Boards`, not {evaluate!r:.80}")
    nodes = None if nodes is None else whole_number("nodes", nodes)
    return entrant(partial(_agent, evaluate, nodes), name)


def _agent(evaluate: Evaluate, nodes: int | None, seed: int | None) -> BestFirstAgent:
    return BestFirstAgent(FunctionEvaluator(evaluate, seed), nodes=nodes)


def _boards_of(batch: Batch) -> Boards:
    return Boards.from_rows(batch.east.T, batch.south.T, *batch.pawns)


def _read_values(answer: Any, boards: Boards) -> NDArray[np.float64]:
    values, count = _numbers(answer, "values"), len(boards)
    if values.shape not in {(count,), (count, 1)} and (count, values.shape) != (1, ()):  # as `squeeze` leaves one
        raise InputError(f"`evaluate` must give a value for each of {count} boards, but gave shape {values.shape}")
    if len(wrong := values[~((values >= 0) & (values <= 1))]):
        advice = ": for values from -1 to 1, give (value + 1) / 2" if -1 <= wrong[0] < 0 else ""
        raise InputError(f"`evaluate` must give expected points from 0 to 1, but gave {wrong[0]:g}{advice}")
    return values.ravel()


def _read_policies(answer: Any, boards: Boards) -> Array | None:
    """Each legal action's chance, beside that of the board's favourite."""
    if answer is None or not (policies := _numbers(answer, "policies")).size:
        return None
    legal = boards.legal()
    shapes = legal.shape, (len(boards), boards.size, boards.size, 4)
    if policies.shape not in shapes and (1, *policies.shape) not in shapes:
        raise InputError(
            f"`evaluate` must give policies of shape {legal.shape}, boards by actions, but gave {policies.shape}"
        )
    policies = np.where(legal, policies.reshape(legal.shape), 0)
    if len(wrong := policies[~((policies >= 0) & (policies < np.inf))]):
        advice = ": for logits, give their softmax" if wrong[0] < 0 else ""
        raise InputError(f"`evaluate` must give policies of chances, but gave a legal action {wrong[0]:g}{advice}")
    favourites = policies.max(1, keepdims=True)
    return np.divide(policies, favourites, out=policies, where=favourites > 0)


def _numbers(answer: Any, what: str) -> NDArray[np.float64]:
    """`tolist` is slow, but works for a tensor wherever it lives and whatever gradients it tracks."""
    try:
        try:
            return np.asarray(answer).astype(float, casting="same_kind")
        except (TypeError, RuntimeError):
            return np.array(answer.tolist()).astype(float, casting="same_kind")
    except (TypeError, ValueError, AttributeError):
        raise InputError(f"`evaluate` must give an array of {what}, but gave {answer!r:.80}") from None
