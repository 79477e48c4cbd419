"""Checking a FEN before OpenSpiel sees it. It accepts some impossible positions, and then fails in their search."""

import re
from functools import lru_cache

from colosseum_survival.errors import InputError
from colosseum_survival.games.transcripts import side_to_move
from colosseum_survival.rules.errors import quoted

EXAMPLE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
_DEFAULTS = ["", "w", "-", "-", "0", "1"]
_FIELDS = {
    "side to move": "[wb]",
    "castling rights": "-|(?=.)K?Q?k?q?",
    "en passant square": "-|[a-h][36]",
    "halfmove clock": "[0-9]{1,4}",
    "move number": "[0-9]{1,4}",
}
_OPERATIONS = re.compile(
    r"(?i)(?:;|\s(?:bm|am|dm|pm|sm|pv|ce(?=\s+[-+]?\d)|id|eco|hmvc|fmvn|c[0-29]|ac[dns])\s).*"
)  # EPD's
_CASTLES = {"K": ((7, 4), (7, 7)), "Q": ((7, 4), (7, 0)), "k": ((0, 4), (0, 7)), "q": ((0, 4), (0, 0))}
RAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
LEAPS = [(down, right) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]

_Pieces = dict[tuple[int, int], str]


@lru_cache(maxsize=50_000)
def squares(rank: str) -> str:
    """A rank of a FEN, with a dot for each empty square."""
    return re.sub("[1-8]", lambda run: "." * int(run[0]), rank)


def split_position(text: str) -> tuple[str, str]:
    """The checked FEN in a FEN, an EPD record or UCI's `position`, and the moves that follow it."""
    text, side = side_to_move(text)
    if (count := len(re.findall(r"(?m)^\W*(?:\w+/){7}", text))) > 1:
        raise InputError(f"the text holds {count} positions: give one at a time")
    text = re.sub(r"""(?i)["'\[\]]|\b(?:fen|epd|position)\b:?""", " ", text)
    if operations := _OPERATIONS.search(text):
        text = text[: operations.start()] + text[operations.end() :]
    fen, *moves = re.split(r"(?i)\bmoves\b|(?=\b\d+\.)", text, maxsplit=1)
    fields = fen.split()
    if side and len(fields) > 1 and fields[1].lower() != side[0]:
        raise InputError(f"the text says that {side.title()} is to move, and the FEN says otherwise")
    fields += [side[0]] if side and len(fields) == 1 else []
    if operations and len(fields) == 4 and (clock := re.search(r"\bhmvc +(\d+)", operations[0])):
        fields.append(clock[1])
    return checked_fen(" ".join(fields)), "".join(moves)


def checked_fen(text: str) -> str:
    """A whole FEN of a position that can be searched. The fields after the board may be left out."""
    fields = text.split()
    if not 1 <= len(fields) <= len(_DEFAULTS):
        raise InputError(f"a FEN has up to 6 fields, as in {EXAMPLE}, but this has {len(fields)}")
    fields += _DEFAULTS[len(fields) :]
    fields[1], fields[3] = fields[1].lower(), fields[3].lower()
    if re.fullmatch("[A-Ha-hKQkq]{1,4}", fields[2]) and fields[2].strip("KQkq"):
        raise InputError(
            f"the castling rights {quoted(fields[2])} are those of Chess960, and only standard chess is played"
        )
    for (name, pattern), field in zip(_FIELDS.items(), fields[1:], strict=True):
        if not re.fullmatch(pattern, field):
            raise InputError(f"the FEN's {name} can't be {quoted(field)}: a FEN is like {EXAMPLE}")
    pieces = _read_pieces(fields[0])
    _check_rights(pieces, *fields[1:4])
    if _is_attacked(pieces, "k" if fields[1] == "w" else "K"):
        raise InputError("in this FEN the side that is not to move is in check")
    return " ".join(fields)


def _read_pieces(board: str) -> _Pieces:
    ranks = [squares(rank) for rank in board.split("/")]
    if len(ranks) != 8:
        raise InputError(f"a FEN's board has 8 ranks, joined by /, but this has {len(ranks)}")
    for number, (rank, written) in enumerate(zip(ranks, board.split("/"), strict=True)):
        if len(rank) != 8 or not re.fullmatch("[1-8pnbrqkPNBRQK]+", written):
            raise InputError(f"rank {8 - number} of the FEN, {quoted(written)}, is not 8 squares of pieces and gaps")
    if board.count("K") != 1 or board.count("k") != 1:
        raise InputError("a chess position has exactly one king of each colour")
    if "p" in (ranks[0] + ranks[7]).lower():
        raise InputError("a pawn can't stand on the first or the last rank")
    if max(sum(map(str.isupper, board)), sum(map(str.islower, board))) > 16:
        raise InputError("a side can't have more than 16 pieces")
    return {(row, col): mark for row, rank in enumerate(ranks) for col, mark in enumerate(rank) if mark != "."}


def _check_rights(pieces: _Pieces, turn: str, castling: str, passed: str) -> None:
    for right in castling.strip("-"):
        if "".join(pieces.get(square, ".") for square in _CASTLES[right]) != ("KR" if right.isupper() else "kr"):
            raise InputError(
                f"the FEN has the castling right {right}, but that king or rook is not at home. Chess960 is not played"
            )
    if passed != "-":
        rank, row, pawn = ("6", 3, "p") if turn == "w" else ("3", 4, "P")
        col = "abcdefgh".index(passed[0])
        if passed[1] != rank or pieces.get((row, col)) != pawn or (8 - int(rank), col) in pieces:
            raise InputError(f"the FEN's en passant square is {passed}, but no pawn has just passed it")


def _is_attacked(pieces: _Pieces, king: str) -> bool:
    row, col = next(square for square, mark in pieces.items() if mark == king)
    enemies = {square: mark.lower() for square, mark in pieces.items() if mark.isupper() != king.isupper()}
    for down, right in RAYS:
        steps = next((n for n in range(1, 8) if (row + n * down, col + n * right) in pieces), 0)
        attackers = "qb" if down and right else "qr"
        if steps == 1:
            attackers += "kp" if right and down == (-1 if king == "K" else 1) else "k"
        if enemies.get((row + steps * down, col + steps * right), ".") in attackers:
            return True
    return any(enemies.get((row + down, col + right)) == "n" for down, right in LEAPS)
