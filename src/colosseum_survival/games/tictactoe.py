"""Tic-tac-toe. A state is nine of `x`, `o` and `.`, row by row, and a move is a cell from 0 to 8."""

import re
from functools import cache

from colosseum_survival.errors import InputError
from colosseum_survival.games.base import TextGame
from colosseum_survival.games.transcripts import side_to_move
from colosseum_survival.rules.errors import quoted

_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_LINES_THROUGH = [sum(cell in line for line in _LINES) for cell in range(9)]


class TicTacToe(TextGame[str, int]):
    """X is MAX. A win is worth 1."""

    players = ("X", "O")
    default_depth = None
    decisive = 1

    def max_to_move(self, state: str) -> bool:
        return state.count(".") % 2 == 1

    def moves(self, state: str) -> list[int]:
        return [cell for cell, mark in enumerate(state) if mark == "."]

    def play(self, state: str, move: int) -> str:
        return state[:move] + ("x" if self.max_to_move(state) else "o") + state[move + 1 :]

    def outcome(self, state: str) -> int | None:
        return _outcome(state)

    def evaluate(self, state: str) -> float:
        """A tenth for each line that is still open to X, less those open to O: always short of a win."""
        return _open_lines(state) / 10

    def hint(self, state: str, move: int) -> int:
        return _LINES_THROUGH[move]

    def start(self, seed: int | None = None) -> str:
        return "." * 9

    def parse(self, text: str) -> str:
        """Rows may be split by `/`, `|` or lines, and an empty cell may be `-` or `_`."""
        board, side = side_to_move(text)
        state = re.sub("[-_·]", ".", re.sub(r"""[\s/|,'"]""", "", board.lower()))
        if not re.fullmatch("[xo.]{9}", state):
            raise InputError(f"a tic-tac-toe state is nine of x, o and . (as in x...o...x), not {quoted(text)}")
        crosses, noughts = state.count("x"), state.count("o")
        if crosses - noughts not in (0, 1):
            raise InputError(f"X moves first and the turns alternate, so {crosses} x and {noughts} o can't happen")
        if side not in (None, self.mover(state).lower()):
            raise InputError(f"X moves first and the turns alternate, so it is {self.mover(state)}'s turn here")
        if _has_line(state, mover := self.mover(state).lower()):
            raise InputError(f"{mover.upper()} has three in a row, so the game ended before the other's last move")
        return state

    def picture(self, state: str) -> str:
        cells = [str(cell) if mark == "." else mark.upper() for cell, mark in enumerate(state)]
        return "\n───┼───┼───\n".join(" " + " │ ".join(cells[row : row + 3]) for row in (0, 3, 6))


@cache  # there are only 5,478 states
def _outcome(state: str) -> int | None:
    return 1 if _has_line(state, "x") else -1 if _has_line(state, "o") else None if "." in state else 0


@cache
def _open_lines(state: str) -> int:
    marks = [{state[cell] for cell in line} for line in _LINES]
    return sum(("o" not in line) - ("x" not in line) for line in marks)


def _has_line(state: str, mark: str) -> bool:
    return any(state[a] == state[b] == state[c] == mark for a, b, c in _LINES)
