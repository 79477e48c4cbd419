"""A policy from training, as a player that the arena can seat."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.arena import Entrant, entrant
from colosseum_survival.errors import InputError
from colosseum_survival.rl.encoding import Encoding, Observation
from colosseum_survival.rules import GameOverError, Move, Position

Policy: TypeAlias = Callable[[Observation], Any]
"""From an observation to an action, or to a score for each action."""


class PolicyAgent:
    """Shows a policy what the environment would, and plays its action, or the legal one that it scores highest.

    `size` is that of the observations it was trained on; by default, the board's. With a `temperature` above 0, scores
    are taken as logits, and the action is drawn from their softmax.
    """

    def __init__(
        self, policy: Policy, seed: int | None = None, *, size: int | None = None, temperature: float = 0.0
    ) -> None:
        if not callable(policy):
            raise InputError(f"`policy` must be a function of an observation, not {policy!r:.80}")
        if not 0 <= temperature < inf:
            raise InputError(f"`temperature` must be a number from 0, not {temperature}")
        self._policy, self._temperature = policy, temperature
        self._encoding = None if size is None else Encoding(size)
        self._rng = np.random.default_rng(seed)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        if position.is_over():
            raise GameOverError
        encoding = self._encoding or Encoding(position.size)
        observation = encoding.observe(position)
        legal = np.flatnonzero(observation["action_mask"])  # first, as the policy may write to what it is given
        answer = _as_array(self._policy(observation))
        if answer.size == 1 and answer.dtype.kind in "iu":
            return encoding.move_of(answer[0])
        if answer.size != encoding.actions or answer.dtype.kind not in "biuf":
            raise InputError(
                f"a policy must return an integer action or {encoding.actions} scores for size {encoding.size}, "
                f"but this gave {answer.size} of type {answer.dtype}"
            )
        return encoding.move_of(legal[self._pick(answer[legal].astype(float))])

    def _pick(self, scores: NDArray[np.float64]) -> int:
        if np.isnan(scores).any():
            raise InputError("the policy scored a legal action as NaN")
        if self._temperature:
            scores = scores + self._temperature * self._rng.gumbel(size=len(scores))  # its argmax is a softmax draw
        return int(scores.argmax())


def policy_entrant(
    policy: Policy, name: str = "policy", *, size: int | None = None, temperature: float = 0.0
) -> Entrant:
    """Make a policy ready for `run_match` or `run_tournament`, as a new `PolicyAgent` for each game.

    Args:
        policy: A function from an observation to an action, or to a score for each action.
        name: What records and reports call it.
        size: The size of the observations that it was trained on. By default it is each board's own.
        temperature: Above 0, scores are logits, and the action is drawn from their softmax with the game's seed.

    Raises:
        ColosseumError: `policy` can't be called, or `size` or `temperature` is out of range.
    """
    make = partial(PolicyAgent, policy, size=size, temperature=temperature)
    make()  # a wrong option is the user's error, not a fault of the agent
    return entrant(make, name)


def _as_array(answer: Any) -> NDArray[Any]:
    """Tensors of every library have `tolist`, which works wherever they live and whatever gradients they track."""
    return np.ravel(answer.tolist() if hasattr(answer, "tolist") else answer)
