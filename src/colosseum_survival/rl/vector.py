"""Many games at once, as a Gymnasium vector environment."""

from numbers import Integral
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from colosseum_survival.agents import Agent, is_built_in, make_agent
from colosseum_survival.engine import Boards
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rl.encoding import Encoding

try:
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError('the environment needs Gymnasium: in a clone, pip install ".[rl]"') from error

Arrays: TypeAlias = dict[str, NDArray[Any]]


def vector_env(
    count: int, size: int = 8, opponent: int | str | None = None, *, rules: int = 2022
) -> "ColosseumVectorEnv":
    """Make many games that step together. A game that ends starts again at the next step, whose action it ignores.

    Args:
        count: How many games.
        size: Of every board.
        opponent: A level from 1 to 8, or a built-in agent such as "random". It answers each action within the step,
            and moves first in half of the games. With none, the learner plays both sides.
        rules: The year, 2022 or 2023, which decides how many walls a start has.

    Returns:
        A Gymnasium `VectorEnv`. Call its `reset` first.

    Raises:
        ColosseumError: An argument is out of range.
        ImportError: Gymnasium is not installed.
    """
    return ColosseumVectorEnv(count, size, opponent, rules=rules)


class ColosseumVectorEnv(VectorEnv[Arrays, Any, NDArray[Any]]):
    """The reward is for the side that acted: 1 for a win, -1 for a loss or an illegal action, and else 0.

    `boards` has the positions. An observation is as the side to move sees it.
    """

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # type: ignore[misc]
    boards: Boards

    def __init__(self, count: int, size: int = 8, opponent: int | str | None = None, *, rules: int = 2022) -> None:
        self.num_envs, self._rules = whole_number("count", count), rules
        self.encoding = encoding = Encoding(Boards.random(size, 0, rules=rules).size)
        self.single_observation_space = encoding.observation_space()
        self.single_action_space = spaces.Discrete(encoding.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._opponent_name = None if opponent is None else _agent_name(opponent)
        self._opponent: Agent | None = None
        self._ended: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Arrays, Arrays]:
        """A seed fixes these starts, those that follow, and the opponent's play."""
        super().reset(seed=None if seed is None else whole_number("seed", seed, 0))
        if self._opponent_name:
            self._opponent = make_agent(self._opponent_name, self._next_seed())
        self.boards, self._ended = self._starts(self.num_envs), np.zeros(self.num_envs, np.bool_)
        return self._observe(self._ended), self._infos()

    def step(self, actions: ArrayLike) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Arrays]:
        if (restarting := self._ended) is None:
            raise InputError("call reset before the first step")
        actors = self.boards.turns()
        boards, illegal = self.boards.attempt(actions)
        illegal &= ~restarting
        if self._opponent:
            boards = self._answered(boards, ~(illegal | restarting | boards.outcomes().over))
        if restarts := int(restarting.sum()):
            boards = boards.replaced(restarting, self._starts(restarts))
        over, winner, _ = boards.outcomes()
        self.boards, self._ended = boards, over | illegal
        rewards = np.where(illegal, -1, winner * actors).astype(np.float32)
        return (
            self._observe(self._ended),
            rewards,
            self._ended.copy(),
            np.zeros_like(over),
            self._infos(illegal=illegal),
        )

    def _observe(self, ended: NDArray[np.bool_]) -> Arrays:
        """Where a game has ended any action will do, so no mask is ever empty."""
        mask = self.boards.legal()
        mask[ended] = True
        return {"observation": self.boards.planes(), "action_mask": mask.view(np.int8)}

    def _infos(self, **more: NDArray[Any]) -> Arrays:
        """Gymnasium puts beside each array a mask of the games that it speaks of."""
        infos = {"turn": self.boards.turns()} | more
        return infos | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in infos}

    def _next_seed(self) -> int:
        return int(self.np_random.integers(1 << 62))

    def _starts(self, count: int) -> Boards:
        """Each with the learner to move."""
        boards = Boards.random(self.encoding.size, count, self._next_seed(), self._rules)
        if self._opponent:
            boards = self._answered(boards, self.np_random.random(count) < 0.5)
            if (over := boards.outcomes().over).any():
                boards = boards.replaced(over, self._starts(int(over.sum())))
        return boards

    def _answered(self, boards: Boards, which: NDArray[np.bool_]) -> Boards:
        assert self._opponent
        asked = boards[which]
        return boards.replaced(which, asked.play([self.encoding.action_of(self._opponent.choose(p)) for p in asked]))


def _agent_name(opponent: int | str) -> str:
    name = f"engine:level={opponent}" if isinstance(opponent, Integral) else opponent
    if not (isinstance(name, str) and is_built_in(name)) or name.strip().lower() == "human":
        raise InputError(f'`opponent` must be a level or a built-in agent, such as 3 or "random", not {opponent!r:.80}')
    make_agent(name)  # a wrong option is refused now
    return name
