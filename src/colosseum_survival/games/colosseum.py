"""Colosseum Survival for the search library. The engine is the fast way to play it; this is the readable one."""

from collections.abc import Callable

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.heuristics import Heuristic, territory
from colosseum_survival.games.transcripts import without_titles
from colosseum_survival.rules import Move, Player, Position

START_SIZE = 6
_OUTCOMES = {"a": 1, "b": -1}


class Colosseum(TextGame[Position, Move]):
    """A is MAX."""

    players = ("A", "B")
    default_depth = 2

    def __init__(self, heuristic: Heuristic = territory, view: Player = "a", win: float = 1000) -> None:
        """Choose the evaluation.

        Args:
            heuristic: How good a position is for a player.
            view: The player whom the heuristic is asked about. That matters if it is lopsided, like `defence`.
            win: What a won game is worth. It must be more than the heuristic ever gives.
        """
        self.decisive = win
        self._evaluate: Callable[[Position], float] = (
            (lambda position: heuristic(position, "a")) if view == "a" else (lambda position: -heuristic(position, "b"))
        )

    def max_to_move(self, state: Position) -> bool:
        return state.turn == "a"

    def moves(self, state: Position) -> list[Move]:
        return state.legal_moves()

    def play(self, state: Position, move: Move) -> Position:
        return state.play_unchecked(move)

    def outcome(self, state: Position) -> float | None:
        ended = state.outcome()
        return None if ended is None else _OUTCOMES[ended.winner] * self.decisive if ended.winner else 0

    def evaluate(self, state: Position) -> float:
        return self._evaluate(state)

    def hint(self, state: Position, move: Move) -> int:
        """Strong moves mostly stand close to the opponent."""
        row, col = state.opponent
        return -abs(move.row - row) - abs(move.col - col)

    def start(self, seed: int | None = None) -> Position:
        return Position.random(START_SIZE, seed)

    def parse(self, text: str) -> Position:
        return Position.parse(without_titles(text))

    def parse_move(self, state: Position, text: str) -> Move:
        move = Move.parse(text)
        state.play(move)  # raises the error that says why a move is illegal
        return move

    def picture(self, state: Position) -> str:
        return str(state)
