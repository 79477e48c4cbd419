"""The game as a PettingZoo AEC environment."""

from collections.abc import Iterable
from operator import index
from random import Random
from typing import Any, ClassVar, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from colosseum_survival.arena.limits import read_sizes
from colosseum_survival.draw.board_pixels import board_pixels
from colosseum_survival.draw.board_text import board_text, print_board
from colosseum_survival.errors import InputError
from colosseum_survival.rl.encoding import Encoding, Observation
from colosseum_survival.rules import GameOverError, Move, Player, Position

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError('the environment needs PettingZoo: in a clone, pip install ".[rl]"') from error

_PLAYERS: dict[str, Player] = {"player_0": "a", "player_1": "b"}
_AGENTS = {player: agent for agent, player in _PLAYERS.items()}
RenderMode = Literal["ansi", "human", "rgb_array"]


def env(size: int | str | Iterable[int] = 8, *, rules: int = 2022, render_mode: RenderMode | None = None) -> Any:
    """Make the environment, wrapped as PettingZoo's own board games are: an illegal action ends the game, and costs 1.

    Args:
        size: One board size or several, such as "6-12". Each game draws one, and the spaces are those of the largest.
        rules: The year, 2022 or 2023, which decides how many walls a start has.
        render_mode: "ansi" renders text, "rgb_array" renders pixels, and "human" prints the board after each move.

    Returns:
        A wrapped `ColosseumEnv`. Call its `reset` first.

    Raises:
        ColosseumError: An argument is out of range.
        ImportError: PettingZoo is not installed.
    """
    game = wrappers.TerminateIllegalWrapper(ColosseumEnv(size, rules=rules, render_mode=render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class ColosseumEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types
    """`player_0` moves first. The winner gets 1 and the loser -1, at the end. An illegal action raises, and says why.

    `size` is one size or several, such as "6-12". Each game draws one, and the spaces are those of the largest.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "colosseum_survival_v0",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }
    position: Position

    def __init__(
        self, size: int | str | Iterable[int] = 8, *, rules: int = 2022, render_mode: RenderMode | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"`render_mode` must be ansi, human, rgb_array or None, not {render_mode!r}")
        self.sizes = read_sizes(size, "size")
        self.rules, self.render_mode = rules, render_mode
        self.encoding = Encoding(max(self.sizes))
        self.possible_agents = list(_PLAYERS)
        self.state_space = spaces.Box(0, 1, self.encoding.shape, np.int8)
        self.observation_spaces = {agent: self.encoding.observation_space() for agent in _PLAYERS}
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(self.encoding.actions) for agent in _PLAYERS}
        self._rng = Random()
        self._last_move: Move | None = None
        self.position = self._draw_start()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this start and those of later resets. `options={"position": ...}` gives the start instead."""
        if seed is not None:
            self._rng = Random(index(seed))
        given = (options or {}).get("position")
        self.position = self._draw_start() if given is None else self._checked_start(given)
        self._last_move = None
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS[self.position.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise InputError(f"{self.agent_selection} must move: None is only for an agent whose game has ended")
        move = self.encoding.move_of(action)
        self.position, self._last_move = self.position.play(move), move
        self.agent_selection = _AGENTS[self.position.turn]
        if outcome := self.position.outcome():
            cells = dict(zip(_PLAYERS, outcome.cells, strict=True))
            for agent, player in _PLAYERS.items():
                self.rewards[agent] = 0.0 if outcome.winner is None else 1.0 if outcome.winner == player else -1.0
                self.terminations[agent], self.infos[agent] = True, {"cells": cells[agent]}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return self.encoding.observe(self.position, _PLAYERS[agent])

    def state(self) -> NDArray[np.int8]:
        """The whole position, as the side to move sees it."""
        return self.encoding.observe(self.position)["observation"]

    def render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "ansi":
            return board_text(self.position, last_move=self._last_move).plain
        if self.render_mode == "rgb_array":
            return board_pixels(self.position, last_move=self._last_move, frame=self.encoding.size)
        if self.render_mode == "human":
            print_board(Console(), self.position, last_move=self._last_move)
        else:
            logger.warn("render() has nothing to do: give the environment a render_mode")
        return None

    def close(self) -> None:
        """There is no window or file to release."""

    def _draw_start(self) -> Position:
        return Position.random(self._rng.choice(self.sizes), self._rng.getrandbits(64), self.rules)

    def _checked_start(self, given: Position | str) -> Position:
        position = Position.parse(str(given))
        self.encoding.require_fits(position)
        if position.is_over():
            raise GameOverError
        return position
