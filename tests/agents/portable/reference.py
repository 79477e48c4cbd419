"""Slow answers from `rules/` alone, to hold the player to."""

from functools import cache

from colosseum_survival.agents.portable.lanes import Lanes
from colosseum_survival.agents.portable.state import WIN

LANES = {size: Lanes(size) for size in range(4, 13)}


def value_by_rules(position):
    a, b = (cells.bit_count() for cells in position.territories())
    lead = a - b if position.turn == "a" else b - a
    return WIN * ((lead > 0) - (lead < 0)) if position.is_over() else lead


def minimax(position, depth):
    if depth == 0 or position.is_over():
        return value_by_rules(position)
    return max(-minimax(position.play_unchecked(move), depth - 1) for move in position.legal_moves())


@cache
def solve(position):
    """WIN, 0 or -WIN, for the side to move."""
    if position.is_over():
        return value_by_rules(position)
    best = -WIN
    for child in sorted(map(position.play_unchecked, position.legal_moves()), key=value_by_rules):
        best = max(best, -solve(child))
        if best == WIN:
            break
    return best
