"""The fields of a position's text, `ROWS:A:B:TURN`."""

import re
import unicodedata
from functools import lru_cache

from colosseum_survival.rules.board import MAX_SIZE, MIN_SIZE, ROW_BITS, Board, Cell, Side
from colosseum_survival.rules.errors import NotationError, quoted

EXAMPLE = ".r../..d./..r./....:0,0:3,3:a"
MAX_LENGTH = 4000
_WALLS = {".": (), "r": (Side.RIGHT,), "d": (Side.DOWN,), "x": (Side.RIGHT, Side.DOWN)}


def split_fields(text: str) -> list[str]:
    """The four fields, whatever the letter case, the spacing and the quotes around them."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"the position has {len(text):,} characters, and the limit is {MAX_LENGTH:,}")
    # NFKC also undoes a word processor's ellipsis for three dots.
    plain = unicodedata.normalize("NFKC", text).lower().strip("\ufeff \t\r\n\"'`‘’“”")
    if not plain:
        raise NotationError(f"the position is empty: write ROWS:A:B:TURN, as in {EXAMPLE}")
    fields = [field.strip() for field in _without_titles(plain).split(":")]
    if len(fields) != 4:
        raise NotationError(f"a position has 4 fields, ROWS:A:B:TURN, as in {EXAMPLE}, but this has {len(fields)}")
    return fields


def _without_titles(text: str) -> str:
    """The one line that holds a whole position, if it stands among lines of other words."""
    lines = [re.sub(r"^position:|\(it needs .*", "", line.strip()) for line in text.splitlines()]  # as reports print it
    whole = [line for line in lines if line.count(":") == 3 and "/" in line]
    has_loose_rows = any(re.fullmatch(r"[.rdx/\s]+", line) for line in lines)
    return whole[0] if len(whole) == 1 and not has_loose_rows else text


def read_board(field: str) -> Board:
    """Rows are split by `/` or by lines. A wall marked on the border says nothing new, and is let pass."""
    rows = ["".join(row.split()) for row in re.split(r"\s*/\s*|\s*[\r\n]\s*", field)]
    size = len(rows)
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise NotationError(f"the board must have {MIN_SIZE} to {MAX_SIZE} rows, joined by /, but has {size}")
    board = Board.empty(size)
    for r, row in enumerate(rows):
        if len(row) != size:
            raise NotationError(f"row {r}, {quoted(row)}, has {len(row)} cells, but the board has {size} rows")
        for c, mark in enumerate(row):
            if mark not in _WALLS:
                raise NotationError(f"row {r} has {quoted(mark)} in column {c}: a cell is one of . r d x")
            for side in _WALLS[mark]:
                board = board.with_wall((r, c), side)
    return board


def read_cell(field: str, name: str) -> Cell:
    found = re.fullmatch(r"[(\[]?\s*(-?[0-9]{1,6})\s*[,\s]\s*(-?[0-9]{1,6})\s*[)\]]?", field)
    if not found:
        raise NotationError(f"field {name} must be row,col, as in 0,3, not {quoted(field)}")
    return int(found[1]), int(found[2])


def write_board(board: Board) -> str:
    size, cells = board.size, (1 << board.size) - 1
    empty = Board.empty(size)
    right, down = empty.open_right & ~board.open_right, empty.open_down & ~board.open_down
    return "/".join(_write_row(size, right >> r * ROW_BITS & cells, down >> r * ROW_BITS & cells) for r in range(size))


@lru_cache(maxsize=1024)
def _write_row(size: int, right: int, down: int) -> str:
    """From a bit for each wall. A referee writes a position at every move, and a move changes one row."""
    return "".join(".rdx"[(right >> c & 1) + 2 * (down >> c & 1)] for c in range(size))
