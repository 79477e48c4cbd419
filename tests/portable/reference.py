"""Slow answers from `rules/` alone, to hold the player to."""

from functools import cache
from pathlib import Path

import numpy as np

from colosseum_survival.agents.portable_agent import to_board
from colosseum_survival.portable.batch import Batch

RELEASED = sorted((Path(__file__).parents[1] / "samples").glob("**/weights-format-*.npz"))


def lead(position):
    """In cells, for the side to move."""
    a, b = (cells.bit_count() for cells in position.territories())
    return a - b if position.turn == "a" else b - a


@cache
def solve(position):
    """1, 0 or -1, for the side to move."""
    if position.is_over():
        return int(np.sign(lead(position)))
    best = -1
    for child in sorted(map(position.play_unchecked, position.legal_moves()), key=lead):
        best = max(best, -solve(child))
        if best == 1:
            break
    return best


def best_ending(position):
    """The mover's lead after the best move that ends the game, or -1 if none ties or wins."""
    children = map(position.play_unchecked, position.legal_moves())
    return max([-1, *(-lead(child) for child in children if child.is_over())])


def number_of(move):
    return 4 * (16 * move.row + move.col) + move.side


def copies(position, count):
    board = to_board(position)
    east, south, pawns = (array.repeat(count, 1) for array in (board.east, board.south, board.pawns))
    return Batch(east, south, board.corners.repeat(count, 0), pawns)
