"""An Othello position that is set up from a diagram. OpenSpiel's can only be reached by playing from the start."""

from __future__ import annotations

import re
from functools import cached_property

from colosseum_survival.errors import InputError
from colosseum_survival.games.transcripts import plain, side_to_move

PASS = 64
_FILES = "  a b c d e f g h  "
_MARKS = str.maketrans("b●w○._·", "xxoo---")
_FIRST_MOVE = re.compile(r"(?:\bmoves?\b\W*)?(?:\b\d+\.+\s*)?([a-h][1-8]|\bpass\b)")
_LINES = [
    [
        [8 * r + c for n in range(1, 8) if 0 <= (r := row + n * down) < 8 and 0 <= (c := col + n * right) < 8]
        for down in (-1, 0, 1)
        for right in (-1, 0, 1)
        if down or right
    ]
    for row in range(8)
    for col in range(8)
]


class Board:
    """It has the methods of OpenSpiel's state that `Othello` uses, and the same text. Player 0 is Black, `x`."""

    def __init__(self, cells: str, player: int) -> None:
        self._cells, self._player = cells, player

    def current_player(self) -> int:
        return self._player

    def legal_actions(self) -> list[int]:
        return list(self._flips) or [PASS]

    def is_terminal(self) -> bool:
        return not self._flips and not self.child(PASS)._flips

    def child(self, action: int) -> Board:
        cells = list(self._cells)
        for cell in () if action == PASS else (action, *self._flips[action]):
            cells[cell] = "xo"[self._player]
        return Board("".join(cells), 1 - self._player)

    def action_to_string(self, action: int) -> str:
        return "pass" if action == PASS else f"{'abcdefgh'[action % 8]}{action // 8 + 1}"

    def __str__(self) -> str:
        rows = (f"{row + 1} {' '.join(self._cells[8 * row : 8 * row + 8])} {row + 1}" for row in range(8))
        return "\n".join([f"{('Black (x)', 'White (o)')[self._player]} to play:", _FILES, *rows, _FILES])

    @cached_property
    def _flips(self) -> dict[int, list[int]]:
        """For each legal placing, the discs that it turns."""
        cells, own, other = self._cells, "xo"[self._player], "ox"[self._player]
        flips: dict[int, list[int]] = {}
        for cell in (cell for cell, mark in enumerate(cells) if mark == "-"):
            for line in _LINES[cell]:
                for run, end in enumerate(line):
                    if cells[end] != other:
                        if run and cells[end] == own:
                            flips.setdefault(cell, []).extend(line[:run])
                        break
        return flips


def read_board_and_rest(text: str) -> tuple[Board | None, str]:
    """The diagram that the text starts with, if it does, and what follows it."""
    bare, side = side_to_move(text)
    bare = re.sub(r"(?m)^\W*a\W*b\W*c\W*d\W*e\W*f\W*g\W*h\W*$|^[ +-]*\+[ +-]*$", "", bare.lower())
    if not re.fullmatch(r"(?:[\s;,]*[a-h][1-8])+[\s;,]*", bare.partition(";")[2]):
        bare = bare.partition(";")[0]  # the scores of a test suite follow a semicolon
    moves = _FIRST_MOVE.search(bare)
    diagram, rest = (bare[: moves.start()], bare[moves.start(1) :]) if moves else (bare, "")
    if len(re.findall("[-xobw._·*●○]", diagram)) < 8 or re.search(r"\[\s*\w+\s+\"|\{", diagram):
        return None, text
    return _read_board(diagram.replace(";", ""), side), rest


def is_ggf(text: str) -> bool:
    return bool(re.search(r"\(\s*;\s*[A-Z]{1,2}\[", text))


def read_ggf(text: str) -> tuple[Board, list[str]]:
    """The first position and the moves of a game in the Generic Game Format, which Othello's servers write."""
    fields = re.findall(r"\b([A-Z]{1,2})\[([^][]*)\]", plain(text))
    tags = dict(fields)
    if sum(name == "BO" for name, _ in fields) != 1:
        raise InputError("a text in GGF must hold one game, with its board in BO[...]")
    size, _, diagram = tags["BO"].strip().partition(" ")
    is_othello = tags.get("GM", "othello").lower() in ("othello", "reversi")
    if not is_othello or size != "8" or re.search("[ak]", tags.get("TY", "")):
        raise InputError("of the games in GGF, only Othello on 8x8 is read, with neither komi nor the anti rule")
    moves = [move.partition("/")[0].strip() for name, move in fields if name in ("B", "W")]
    return _read_board(diagram.lower(), None), moves


def _read_board(text: str, side: str | None) -> Board:
    """64 cells from a1 to h8, on one line or eight, and then the side to move, unless `side` gives that."""
    marks = re.sub(r"""[\s1-8|/,:"'\[\]]""", "", text.replace("black", "x").replace("white", "o")).translate(_MARKS)
    marks = marks.replace("*", "-" if "x" in marks else "x")  # a star is Black, unless it marks a legal move
    if stray := re.search("[^xo-]", marks):
        raise InputError(f"an Othello board is written with X, O and -, and this has {stray[0]!r}")
    if len(marks) == 64 and side is None:
        raise InputError("say whose turn it is: put X or O after the board")
    cells, mover = marks[:64], marks[64:] + {"black": "x", "white": "o"}.get(side or "", side or "")
    if len(marks) not in (64, 65) or set(mover) not in ({"x"}, {"o"}):
        raise InputError(f"an Othello board has 64 cells and then one side to move, but this has {len(marks)} marks")
    if "-" in (cells[27], cells[28], cells[35], cells[36]):
        raise InputError("the four cells in the centre of an Othello board are never empty")
    return Board(cells, "xo".index(mover[0]))
