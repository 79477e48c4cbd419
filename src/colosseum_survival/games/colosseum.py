"""Colosseum Survival for the search library. The engine is the fast way to play it; this is the readable one."""

from collections.abc import Callable
from math import inf

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.heuristics import Heuristic, territory
from colosseum_survival.rules import Move, Position

START_SIZE = 6
_OUTCOMES = {"a": inf, "b": -inf, None: 0}


class Colosseum(TextGame[Position, Move]):
    """A is MAX. A win is worth infinity, so that it outranks every heuristic."""

    players = ("A", "B")
    default_depth = 2

    def __init__(self, heuristic: Heuristic = territory, view: str = "a") -> None:
        """`heuristic` is asked how good a position is for `view`. That matters if it is lopsided, like `defence`."""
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
        return None if ended is None else _OUTCOMES[ended.winner]

    def evaluate(self, state: Position) -> float:
        return self._evaluate(state)

    def hint(self, state: Position, move: Move) -> int:
        """Strong moves mostly stand close to the opponent."""
        row, col = state.opponent
        return -abs(move.row - row) - abs(move.col - col)

    def start(self, seed: int | None = None) -> Position:
        return Position.random(START_SIZE, seed)

    def parse(self, text: str) -> Position:
        return Position.parse(text)

    def parse_move(self, state: Position, text: str) -> Move:
        move = Move.parse(text)
        state.play(move)  # raises the error that says why a move is illegal
        return move

    def picture(self, state: Position) -> str:
        return str(state)
