"""Othello, with the classic weighted grid. A player who can't place a disc has the one move `pass`."""

import re
from collections.abc import Hashable
from functools import cache

from colosseum_survival.games.openspiel import OpenSpielGame, State

# Corners can never be turned, and the cells beside them give them away.
_QUARTER = ((100, -20, 10, 5), (-20, -50, -2, -2), (10, -2, -1, -1), (5, -2, -1, -1))
WEIGHTS = [_QUARTER[min(row, 7 - row)][min(col, 7 - col)] for row in range(8) for col in range(8)]
_OWNERS = {"x": 1, "o": -1, "-": 0}


class Othello(OpenSpielGame):
    """Black, `x`, is MAX."""

    players = ("Black (x)", "White (o)")

    def __init__(self) -> None:
        super().__init__("othello")

    def evaluate(self, state: State) -> float:
        return sum(map(_row_value, str(state).split("\n")[2:10]))

    def hint(self, state: State, move: int) -> int:
        return WEIGHTS[move] if move < len(WEIGHTS) else 0

    def key(self, state: State) -> Hashable:
        return str(state)

    def picture(self, state: State) -> str:
        return str(state).partition("\n")[2].rstrip()

    def _split_moves(self, text: str) -> list[str]:
        """Transcripts are often written without spaces: `f5d6c3`."""
        return super()._split_moves(re.sub(r"(?<=[1-8])(?=[a-zA-Z])", " ", text))


@cache  # there are at most 8 * 3**8
def _row_value(line: str) -> int:
    number, *marks, _ = line.split()
    return sum(_OWNERS[mark] * WEIGHTS[8 * (int(number) - 1) + col] for col, mark in enumerate(marks))
