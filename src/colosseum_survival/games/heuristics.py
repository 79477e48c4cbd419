"""Guesses at how good a Colosseum position is for one player. Higher is better."""

import re
from collections.abc import Callable
from math import isfinite
from typing import TypeAlias

from colosseum_survival.errors import InputError
from colosseum_survival.rules import Board, Cell, Player, Position, bit
from colosseum_survival.rules.errors import quoted

Heuristic: TypeAlias = Callable[[Position, Player], float]


def defence(position: Position, me: Player) -> int:
    """My number of moves."""
    mine, theirs = _pawns(position, me)
    return _count_moves(position.board, mine, theirs)


def attack(position: Position, me: Player) -> int:
    """The opponent's number of moves, negated."""
    mine, theirs = _pawns(position, me)
    return -_count_moves(position.board, theirs, mine)


def mobility(position: Position, me: Player) -> int:
    """My number of moves minus the opponent's."""
    mine, theirs = _pawns(position, me)
    return _count_moves(position.board, mine, theirs) - _count_moves(position.board, theirs, mine)


def grid(position: Position, me: Player) -> int:
    """A fixed weight for each cell, as in Othello: mine minus the opponent's. Here the corners are the worst."""
    mine, theirs = _pawns(position, me)
    return _cell_weight(position.size, mine) - _cell_weight(position.size, theirs)


def clearance(position: Position, me: Player) -> int:
    """My steps from the nearest cell that touches a wall or the border, minus the opponent's."""
    up, right, down, left = position.board.open_sides()
    walled = ~(up & right & down & left)
    mine, theirs = _pawns(position, me)
    return _steps_to(position.board, mine, walled) - _steps_to(position.board, theirs, walled)


def territory(position: Position, me: Player) -> int:
    """The cells that I reach strictly before the opponent, minus the reverse."""
    mine, theirs = position.board.territories(*_pawns(position, me))
    return mine.bit_count() - theirs.bit_count()


HEURISTICS: dict[str, Heuristic] = {h.__name__: h for h in (mobility, defence, attack, grid, clearance, territory)}
_ALIASES = {"defense": "defence"}
_WEIGHT = r"\d+\.?\d*|\.\d+"
_TERM = re.compile(rf"([+-]|^)(?:({_WEIGHT})\*?)?([a-z]+)(?:\*({_WEIGHT}))?")


def parse_heuristic(text: str) -> Heuristic:
    """A heuristic by name, or a weighted sum such as `territory+0.5*mobility-grid`."""
    terms = parse_terms(text)
    if len(terms) == 1 and terms[0][0] == 1:
        return terms[0][1]
    return lambda position, me: sum(weight * heuristic(position, me) for weight, heuristic in terms)


def parse_terms(text: str) -> list[tuple[float, Heuristic]]:
    """The weights in a sum, each with its heuristic."""
    plain = "".join(text.lower().split())
    if not plain or _TERM.sub("", plain):
        raise InputError(f"{quoted(text)} is not a heuristic: give a name, or a sum such as territory+0.5*mobility")
    terms = []
    for sign, before, name, after in _TERM.findall(plain):
        if (heuristic := HEURISTICS.get(_ALIASES.get(name, name))) is None:
            raise InputError(f"no heuristic is called {quoted(name)}: choose from {', '.join(HEURISTICS)}")
        if not isfinite(1e6 * (weight := float(sign + (before or "1")) * float(after or 1))):
            raise InputError(f"the weight of {name} is too large")
        terms.append((weight, heuristic))
    return terms


def _pawns(position: Position, me: Player) -> tuple[Cell, Cell]:
    return (position.a, position.b) if me == "a" else (position.b, position.a)


def _count_moves(board: Board, pawn: Cell, blocked: Cell) -> int:
    reach = board.reach(pawn, blocked)
    up, right, down, left = board.open_sides()
    return (
        (reach & up).bit_count() + (reach & right).bit_count() + (reach & down).bit_count() + (reach & left).bit_count()
    )


def _cell_weight(size: int, cell: Cell) -> int:
    """Rows from the nearer of top and bottom, plus columns from the nearer side."""
    return sum(min(place, size - 1 - place) for place in cell)


def _steps_to(board: Board, start: Cell, goal: int) -> int:
    cells, steps = bit(start), 0
    while not cells & goal:
        cells, steps = board.grow(cells), steps + 1
    return steps
