"""King and queen, or king and rook, against a bare king: the distance to mate, by retrograde analysis.

Every table has three axes of 64 squares: the stronger king, its piece, and the bare king.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.games.chess_eval import MATERIAL, lines_from

NO_MATE = 64
"""Stands for a draw. The longest mate takes 32 plies."""
_PER_PLY = 10


def bare_king_value(board: str, white_to_move: bool) -> int | None:
    """For White: the material, and more the sooner one queen or rook can mate. None unless that is the ending."""
    is_white = sum(map(str.islower, board)) == 1
    strong = board if is_white else board.swapcase()
    pieces = [square for square, mark in enumerate(strong) if mark in "QR"]
    if not pieces or sum(map(str.islower, strong)) > 1:
        return None
    turn, king, bare = int(white_to_move != is_white), strong.index("K"), strong.index("k")
    plies = min(int(plies_to_mate(strong[piece])[turn, king, piece, bare]) for piece in pieces)
    value = sum(MATERIAL.get(mark.lower(), 0) for mark in strong) + _PER_PLY * (NO_MATE - plies)
    return value if is_white else -value


@cache
def plies_to_mate(piece: str) -> NDArray[np.int8]:
    """Two tables: with the stronger side to move, and with the bare king to move. They take about 0.1 s to make."""
    steps = np.zeros((64, 64), np.float32)
    attacks = np.zeros((64, 64, 64), bool)  # the bare king blocks no line, since it can't hide behind itself
    for square in range(64):
        steps[square, [end for [end] in lines_from("K", square)]] = 1
        for line in lines_from(piece, square):
            for distance, end in enumerate(line):
                attacks[:, square, end] = True
                attacks[line[:distance], square, end] = False
    king, other, bare = np.ix_(*[np.arange(64)] * 3)
    apart = (steps[king, bare] == 0) & (king != bare)
    legal = apart & (other != king) & (other != bare)
    safe = apart & ~attacks  # taking a piece that is not guarded is safe, and leads to no position that is won
    is_not_stalemate = attacks | (safe.astype(np.float32) @ steps > 0)

    plies = np.full((2, 64, 64, 64), NO_MATE, np.int8)
    won = np.zeros_like(legal)
    for distance in range(0, NO_MATE, 2):
        lost = legal & is_not_stalemate & ((safe & ~won).astype(np.float32) @ steps == 0)
        if not (newly := lost & (plies[1] == NO_MATE)).any():
            break
        plies[1][newly] = distance
        targets = lost.astype(np.float32)
        won = legal & ~attacks & (np.tensordot(steps, targets, 1) + attacks.astype(np.float32) @ targets > 0)
        plies[0][won & (plies[0] == NO_MATE)] = distance + 1
    return plies
