"""English checkers. Each jump is a move of its own, so a player who can jump again moves twice."""

import re
from collections.abc import Hashable
from functools import cache
from itertools import takewhile

from colosseum_survival.games.openspiel import OpenSpielGame, State

_MAN, _KING, _PER_STEP = 100, 150, 3
_PIECES = str.maketrans("o8+*", "wWbB")  # kings in capitals


class Checkers(OpenSpielGame):
    """White is MAX. A man is worth 100, and a little more for each row that it has advanced; a king 150."""

    players = ("White", "Black")
    default_depth = 5

    def __init__(self) -> None:
        super().__init__("checkers")

    def evaluate(self, state: State) -> float:
        return sum(map(_row_value, str(state).split("\n")[:8]))

    def key(self, state: State) -> Hashable:
        """After a jump, the same piece may have to go on. Too many moves without one draw the game."""
        history = state.history()
        quiet = sum(1 for _ in takewhile(lambda action: action % 2 == 0, reversed(history)))  # jumps are odd
        return str(state), state.current_player(), quiet, None if quiet or not history else history[-1]

    def picture(self, state: State) -> str:
        rows = (f"{line[0]}  {' '.join(line[1:].translate(_PIECES))}" for line in str(state).splitlines())
        return "\n".join(rows)

    def _bare_name(self, name: str) -> str:
        return re.sub(r"[\sx-]", "", name)


@cache  # a row has four squares in play
def _row_value(line: str) -> int:
    """OpenSpiel writes the row's number, then `o` and `8` for White's men and kings, and `+` and `*` for Black's."""
    row, marks = int(line[0]), line[1:]
    white, black = _MAN + _PER_STEP * (row - 1), _MAN + _PER_STEP * (8 - row)
    return white * marks.count("o") - black * marks.count("+") + _KING * (marks.count("8") - marks.count("*"))
