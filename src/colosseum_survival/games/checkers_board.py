"""A checkers position that is set up from a FEN. OpenSpiel's can only be reached by playing from the start."""

from __future__ import annotations

import re
from functools import cached_property

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

NUMBERED = [f"{file}{row}" for row in range(1, 9) for file in ("geca" if row % 2 else "hfdb")]
"""Squares 1 to 32. The side that moves first starts on 1 to 12, and the books call that side Black."""

_PIECES = (("o", "8"), ("+", "*"))  # each player's man and king
_DIRECTIONS = ((-1, -1), (-1, 1), (1, 1), (1, -1))
_QUIET_PLIES_TO_DRAW = 40
_MOST_PIECES = 12
_LIKE = "a checkers FEN is like B:W18,26,K32:B1,14"


class Board:
    """It has the methods of OpenSpiel's state that `Checkers` uses, and the same text and actions.

    An action is `8 * cell + 2 * direction`, and 1 more for a jump. Cells count from a8.
    """

    def __init__(self, cells: str, player: int, history: tuple[int, ...] = (), jumper: int | None = None) -> None:
        self._cells, self._player, self._history = cells, player, history
        self._jumper = jumper  # the cell of a piece that must go on jumping

    def current_player(self) -> int:
        return self._player

    def history(self) -> list[int]:
        return list(self._history)

    def legal_actions(self) -> list[int]:
        return list(self._actions)

    def is_terminal(self) -> bool:
        return self._is_drawn or not self._actions

    def player_return(self, player: int) -> int:
        return 0 if self._is_drawn else -1 if player == self._player else 1

    def child(self, action: int) -> Board:
        cells, start, end = list(self._cells), action // 8, _end(action)
        piece = cells[start]
        cells[start], cells[end] = ".", _PIECES[self._player][1] if end // 8 == 7 * self._player else piece
        history = (*self._history, action)
        if action % 2:
            cells[(start + end) // 2] = "."
            again = Board("".join(cells), self._player, history, jumper=end)
            if cells[end] == piece and again._actions:  # a man that is crowned stops there
                return again
        return Board("".join(cells), 1 - self._player, history)

    def action_to_string(self, action: int) -> str:
        return "".join(f"{'abcdefgh'[cell % 8]}{8 - cell // 8}" for cell in (action // 8, _end(action)))

    def __str__(self) -> str:
        return "".join(f"{8 - row}{self._cells[8 * row : 8 * row + 8]}\n" for row in range(8)) + " abcdefgh\n"

    @property
    def _is_drawn(self) -> bool:
        last = self._history[-_QUIET_PLIES_TO_DRAW:]
        return len(last) == _QUIET_PLIES_TO_DRAW and not any(action % 2 for action in last)

    @cached_property
    def _actions(self) -> list[int]:
        """A player who can jump must."""
        (man, king), cells, steps, jumps = _PIECES[self._player], self._cells, [], []
        for cell in range(64) if self._jumper is None else [self._jumper]:
            forward = (2 * self._player, 2 * self._player + 1)
            for direction in range(4) if cells[cell] == king else forward if cells[cell] == man else ():
                down, right = _DIRECTIONS[direction]
                places = ((cell // 8 + n * down, cell % 8 + n * right) for n in (1, 2))
                ahead = "".join(cells[8 * row + col] for row, col in places if 0 <= row < 8 and 0 <= col < 8)
                if ahead[:1] == ".":
                    steps.append(8 * cell + 2 * direction)
                elif ahead[1:] == "." and ahead[0] in _PIECES[1 - self._player]:
                    jumps.append(8 * cell + 2 * direction + 1)
        return jumps or (steps if self._jumper is None else [])


def _end(action: int) -> int:
    down, right = _DIRECTIONS[action // 2 % 4]
    return action // 8 + (8 * down + right) * (1 + action % 2)


def read_fen(fen: str) -> Board:
    """The side to move, and each colour's squares. K marks a king, and `1-12` is a run of squares."""
    turn, *fields = "".join(fen.upper().split()).rstrip(".").split(":")
    sides = [field for field in fields if not re.fullmatch(r"H0|F\d+", field)]  # the counts of moves
    if turn not in ("B", "W") or sorted(side[:1] for side in sides) != ["B", "W"]:
        raise InputError(f"{quoted(fen)} does not give the side to move and then each side's squares: {_LIKE}")
    cells = ["."] * 64
    for side in sides:
        player = "BW".index(side[0])
        for item in filter(None, side[1:].split(",")):
            for number in _numbers(item):
                square = NUMBERED[number - 1]
                cell = 8 * (8 - int(square[1])) + "abcdefgh".index(square[0])
                if cells[cell] != ".":
                    raise InputError(f"the FEN has two pieces on square {number}")
                if cell // 8 == 7 * player and item[0] != "K":
                    raise InputError(f"the FEN has a man on {number}, where it would be a king: write K{number}")
                cells[cell] = _PIECES[player][item[0] == "K"]
        if sum(cell in _PIECES[player] for cell in cells) > _MOST_PIECES:
            raise InputError(f"only English checkers is played, where a side has at most {_MOST_PIECES} pieces")
    if not any(cell in _PIECES[turn == "B"] for cell in cells):
        raise InputError("in this FEN the side that has just moved has no pieces")
    return Board("".join(cells), "BW".index(turn))


def _numbers(item: str) -> range:
    if not (found := re.fullmatch(r"K?(\d{1,3})(?:-K?(\d{1,3}))?", item)):
        raise InputError(f"{quoted(item)} is not a square's number: {_LIKE}")
    first, last = int(found[1]), int(found[2] or found[1])
    if not 1 <= first <= last <= len(NUMBERED):
        raise InputError(f"only English checkers is played, whose squares are 1 to 32, and the FEN has {item}")
    return range(first, last + 1)
