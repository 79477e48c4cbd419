"""Slow and plainly right searches on `rules`, to hold the engine to."""

from functools import cache

from colosseum_survival.engine import WON
from tests.helpers import position_after


def final(position):
    """1, 0 or -1 for the side to move, or None."""
    outcome = position.outcome()
    return outcome and (0 if outcome.winner is None else 1 if outcome.winner == position.turn else -1)


def children(position):
    return [position.play_unchecked(move) for move in position.legal_moves()]


def territory(position):
    a, b = (cells.bit_count() for cells in position.territories())
    return a - b if position.turn == "a" else b - a


def minimax(position, depth, ply=0):
    if (result := final(position)) is not None:
        return result * (WON - ply)
    if depth == 0:
        return territory(position)
    return max(-minimax(child, depth - 1, ply + 1) for child in children(position))


@cache
def truth(position):
    """The score under perfect play: the fastest win, or the slowest loss."""
    if (result := final(position)) is not None:
        return result * WON
    following = children(position)
    score = WON if any(final(child) == -1 for child in following) else max(-truth(child) for child in following)
    return score - (score > 0) + (score < 0)


def verdict(score):
    return "win" if score > 0 else "loss" if score < 0 else "tie"


def open_edges(position):
    zone = position.board.zone(position.a)
    return (position.board.open_right & zone).bit_count() + (position.board.open_down & zone).bit_count()


@cache
def late_positions(count, edges=11):
    """Games with few open edges left, and no win at hand."""
    found, seed = [], 0
    while len(found) < count:
        seed += 1
        position = position_after(4 + seed % 3, seed, 8 + seed % 23)
        if 6 <= open_edges(position) <= edges and truth(position) != WON - 1:
            found.append(position)
    return found
