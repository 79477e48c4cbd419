"""OpenSpiel's games for the search library. They need the extra `games`."""

from collections import deque
from collections.abc import Hashable
from math import inf
from typing import Any, TypeAlias

from colosseum_survival.errors import InputError
from colosseum_survival.games.base import TextGame
from colosseum_survival.games.transcripts import plain, words_of
from colosseum_survival.rules.errors import quoted

State: TypeAlias = Any  # pyspiel.State, which has no annotations
WIN = 10_000


def import_pyspiel() -> Any:
    try:
        import pyspiel
    except ImportError:
        advice = 'pip install ".[games]" in a clone, or just pip install open-spiel'
        raise InputError(f"this game needs OpenSpiel. Install it with: {advice}") from None
    return pyspiel


class OpenSpielGame(TextGame[State, int]):
    """One of OpenSpiel's games. A move is an action's number, and a state's text is the moves from the start.

    Args:
        name: OpenSpiel's name for it, with any parameters: `connect_four`, `hex(board_size=5)`.

    Raises:
        InputError: OpenSpiel is not installed or has no such game, or the game is not one for minimax: that takes
            two players who move in turn, with no chance and nothing hidden, where one's gain is the other's loss.
    """

    players = ("Player 0", "Player 1")
    default_depth = 4
    decisive: float = WIN
    max_player = 0

    def __init__(self, name: str) -> None:
        pyspiel = import_pyspiel()
        if name.partition("(")[0] not in pyspiel.registered_names():
            raise InputError(f"OpenSpiel has no game called {quoted(name)}")
        try:
            self._game = pyspiel.load_game(name)
        except (RuntimeError, ValueError, IndexError) as error:
            raise InputError(f"OpenSpiel can't load {quoted(name)}: {error!s:.300}") from None
        if obstacles := _obstacles(self._game):
            raise InputError(f"{name} is not a game for minimax or this tree search: it has {', and '.join(obstacles)}")
        if self._game.max_utility() != 1:  # some wins are larger than others
            self.decisive = inf

    def max_to_move(self, state: State) -> bool:
        return bool(state.current_player() == self.max_player)

    def moves(self, state: State) -> list[int]:
        actions: list[int] = state.legal_actions()
        return actions

    def play(self, state: State, move: int) -> State:
        return state.child(move)  # a clone: OpenSpiel's `undo_action` is missing or wrong in some games

    def outcome(self, state: State) -> float | None:
        if not state.is_terminal():
            return None
        result: int = round(state.player_return(self.max_player))
        return result * (self.decisive if self.decisive < inf else WIN)

    def key(self, state: State) -> Hashable:
        """The whole history, which is safe in any game. A subclass that knows better finds transpositions."""
        return tuple(state.history())

    def move_name(self, state: State, move: int) -> str:
        return str(state.action_to_string(move))

    def start(self, seed: int | None = None) -> State:
        return self._game.new_initial_state()

    def parse(self, text: str) -> State:
        return self.replay(self.start(), words_of(plain(text)))

    def picture(self, state: State) -> str:
        return str(state).rstrip()

    def _play_written(self, state: State, words: deque[str]) -> State:
        """In a game that we know only by its name, a move may also be its action's number."""
        is_number = type(self) is OpenSpielGame and words[0] in map(str, self.moves(state))
        if is_number and not any(self.move_name(state, move)[:1].isdigit() for move in self.moves(state)):
            return self.play(state, int(words.popleft()))
        return super()._play_written(state, words)


def _obstacles(game: Any) -> list[str]:
    kind, players = game.get_type(), game.num_players()
    faults = {
        f"{players} player{'s' * (players != 1)}": players != 2,
        "simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        "chance": kind.chance_mode.name != "DETERMINISTIC",
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "payoffs that do not sum to zero": kind.utility.name != "ZERO_SUM",
    }
    return [fault for fault, is_there in faults.items() if is_there]
