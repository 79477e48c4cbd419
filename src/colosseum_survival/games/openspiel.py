"""OpenSpiel's games for the search library. They need the extra `games`."""

import re
from collections.abc import Hashable
from typing import Any, TypeAlias

from colosseum_survival.errors import InputError
from colosseum_survival.games.base import TextGame
from colosseum_survival.rules.errors import quoted

State: TypeAlias = Any  # pyspiel.State, which has no annotations
MAX_STATE_LENGTH = 10_000


def import_pyspiel() -> Any:
    try:
        import pyspiel
    except ImportError:
        advice = "pip install 'colosseum-survival[games]', or just pip install open-spiel"
        raise InputError(f"chess, checkers and Othello need OpenSpiel. Install it with: {advice}") from None
    return pyspiel


class OpenSpielGame(TextGame[State, int]):
    """Any of OpenSpiel's two-player games of turns with no chance, such as `connect_four`.

    A move is an action's number. A state's text is the moves that lead to it from the start.
    """

    players = ("Player 0", "Player 1")
    default_depth = 4
    decisive: float = 10_000
    max_player = 0

    def __init__(self, name: str) -> None:
        self._game = import_pyspiel().load_game(name)

    def max_to_move(self, state: State) -> bool:
        return bool(state.current_player() == self.max_player)

    def moves(self, state: State) -> list[int]:
        actions: list[int] = state.legal_actions()
        return actions

    def play(self, state: State, move: int) -> State:
        return state.child(move)  # a clone: OpenSpiel's `undo_action` is missing or wrong in some games

    def outcome(self, state: State) -> float | None:
        return self.decisive * round(state.player_return(self.max_player)) if state.is_terminal() else None

    def key(self, state: State) -> Hashable:
        """The whole history, which is safe in any game. A subclass that knows better finds transpositions."""
        return tuple(state.history())

    def move_name(self, state: State, move: int) -> str:
        return str(state.action_to_string(move))

    def start(self, seed: int | None = None) -> State:
        return self._game.new_initial_state()

    def parse(self, text: str) -> State:
        if len(text) > MAX_STATE_LENGTH:
            raise InputError(f"the state is too long: the limit is {MAX_STATE_LENGTH:,} characters")
        state = self.start()
        for number, name in enumerate(self._split_moves(text), start=1):
            if state.is_terminal():
                raise InputError(f"the game is over before move {number}, {quoted(name)}")
            try:
                state = self.play(state, self.parse_move(state, name))
            except InputError as error:
                raise InputError(f"a state is the moves played so far, and at move {number}, {error}") from None
        return state

    def picture(self, state: State) -> str:
        return str(state).rstrip()

    def _split_moves(self, text: str) -> list[str]:
        """Move numbers, as in `1. e4`, are passed over."""
        return re.findall(r"""[^\s,;"'\ufeff]+""", re.sub(r"\b\d+\.+", " ", text))
