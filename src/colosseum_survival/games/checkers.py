"""English checkers. Each jump is a move of its own, so a player who can jump again moves twice."""

import re
from collections.abc import Hashable
from itertools import takewhile

from colosseum_survival.games.openspiel import OpenSpielGame, State

_WORTH = {"o": 2, "8": 3, "+": -2, "*": -3}  # OpenSpiel's marks for each side's men and kings


class Checkers(OpenSpielGame):
    """White, `o`, is MAX. A man is worth 1 and a king 1.5."""

    players = ("White (o)", "Black (+)")
    default_depth = 5

    def __init__(self) -> None:
        super().__init__("checkers")

    def evaluate(self, state: State) -> float:
        board = str(state)[1:]  # the first character numbers the top row, and would pass for a king
        return sum(worth * board.count(mark) for mark, worth in _WORTH.items()) / 2

    def key(self, state: State) -> Hashable:
        """After a jump, the same piece may have to go on. Too many moves without one draw the game."""
        history = state.history()
        quiet = sum(1 for _ in takewhile(lambda action: action % 2 == 0, reversed(history)))  # jumps are odd
        return str(state), state.current_player(), quiet, None if quiet or not history else history[-1]

    def _bare_name(self, name: str) -> str:
        return re.sub(r"[\sx-]", "", name)
