"""Colosseum Survival and the classic heuristics in whole numbers, so that the agent `minimax` can be compiled.

A set of cells is three numbers of four rows each, and a cell is `12 * row + col`. Property tests hold it to
`colosseum.Colosseum`.
"""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple, TypeAlias

from colosseum_survival.games import heuristics
from colosseum_survival.rules import Move, Position
from colosseum_survival.rules.board import MAX_SIZE, ROW_BITS, CellSet
from colosseum_survival.rules.move import move_of_action
from colosseum_survival.search import Game

Cells: TypeAlias = tuple[int, int, int]
State: TypeAlias = tuple[int, ...]
"""The cells open to the right and those open below; A's cell, B's, and whether A is to move. Then comes what never
changes, so that one compiled search serves every board and heuristic: the size, whether the heuristic takes A's view,
its value in a level game, and the `Weights`."""

_A, _B, _A_TO_MOVE, _SIZE, _A_VIEWS, _LEVEL, _WEIGHTS = 6, 7, 8, 9, 10, 11, 12
_ROW, _WORD = MAX_SIZE, 4 * MAX_SIZE
_FULL_ROW, _FULL_WORD = (1 << _ROW) - 1, (1 << _WORD) - 1
_UNIT = 512  # weights are multiples of 2, so that the mean of two values is whole
_LARGEST_WEIGHT = 1e6


class Weights(NamedTuple):
    """In units of 1/512."""

    defence: int = 0
    attack: int = 0
    grid: int = 0
    clearance: int = 0
    territory: int = 0


def weights_of(terms: Iterable[tuple[float, heuristics.Heuristic]]) -> Weights | None:
    """None unless the sum is as exact in whole numbers as in floats, which it must be for equal moves to stay equal."""
    weights = dict.fromkeys(Weights._fields, 0)
    for weight, heuristic in terms:
        if weight * _UNIT % 2 or abs(weight) > _LARGEST_WEIGHT:
            return None
        for name in ("defence", "attack") if heuristic is heuristics.mobility else (heuristic.__name__,):
            weights[name] += int(weight * _UNIT)
    return Weights(**weights)


def pack(position: Position, weights: Weights, level: float) -> State:
    """The heuristic takes the view of the side to move."""

    def words(cells: CellSet) -> list[int]:
        rows = [cells >> ROW_BITS * row & _FULL_ROW for row in range(MAX_SIZE)]
        return [sum(row << _ROW * at for at, row in enumerate(rows[top : top + 4])) for top in (0, 4, 8)]

    board, is_a = position.board, position.turn == "a"
    pawns = (_ROW * row + col for row, col in (position.a, position.b))
    walls = *words(board.open_right), *words(board.open_down)
    return *walls, *pawns, is_a, board.size, is_a, int(level * _UNIT), *weights


def numbers_of(moves: Iterable[Move]) -> list[int]:
    return [4 * (_ROW * row + col) + side for row, col, side in moves]


def move_of(number: int) -> Move:
    return move_of_action(number, _ROW)


class PackedColosseum(Game[State, int]):
    def max_to_move(self, state: State) -> bool:
        return bool(state[_A_TO_MOVE])

    def moves(self, state: State) -> list[int]:
        mover, other = (state[_A], state[_B]) if state[_A_TO_MOVE] else (state[_B], state[_A])
        reach, sides, moves = _reach(state, mover, other), _open_sides(state), []
        for word in range(3):
            left = reach[word]
            while left:
                at = (left & -left).bit_length() - 1
                left &= left - 1
                for side in range(4):
                    if sides[side][word] >> at & 1:
                        moves.append(4 * (_WORD * word + at) + side)
        return moves

    def play(self, state: State, move: int) -> State:
        cell, side = move // 4, move % 4
        wall = cell - _ROW if side == 0 else cell - 1 if side == 3 else cell  # the cell above it, or to its left
        after = list(state)
        after[wall // _WORD + (0 if side % 2 else 3)] ^= 1 << wall % _WORD
        after[_A if state[_A_TO_MOVE] else _B], after[_A_TO_MOVE] = cell, not state[_A_TO_MOVE]
        return tuple(after)

    def outcome(self, state: State) -> float | None:
        a, b = _only(state[_A]), _only(state[_B])
        while True:
            wider_a, wider_b = _grow(state, a), _grow(state, b)
            if _count(_both(wider_a, wider_b)):
                return None
            if wider_a == a and wider_b == b:
                lead = _count(a) - _count(b)
                return inf if lead > 0 else -inf if lead < 0 else 0.0
            a, b = wider_a, wider_b

    def evaluate(self, state: State) -> float:
        me, foe = (state[_A], state[_B]) if state[_A_VIEWS] else (state[_B], state[_A])
        defence, attack, grid, clearance, territory = state[_WEIGHTS:]
        total = -state[_LEVEL]
        if defence:
            total += defence * _count_moves(state, me, foe)
        if attack:
            total -= attack * _count_moves(state, foe, me)
        if grid:
            total += grid * (_cell_weight(state[_SIZE], me) - _cell_weight(state[_SIZE], foe))
        if clearance:
            total += clearance * (_clearance(state, me) - _clearance(state, foe))
        if territory:
            total += territory * _territory(state, me, foe)
        return (total if state[_A_VIEWS] else -total) / _UNIT

    def hint(self, state: State, move: int) -> int:
        cell, other = move // 4, state[_B] if state[_A_TO_MOVE] else state[_A]
        return -abs(cell // _ROW - other // _ROW) - abs(cell % _ROW - other % _ROW)

    def key(self, state: State) -> State:
        return state[:_SIZE]


def _only(cell: int) -> Cells:
    word, bit = cell // _WORD, 1 << cell % _WORD
    return bit * (word == 0), bit * (word == 1), bit * (word == 2)


def _both(one: Cells, other: Cells) -> Cells:
    return one[0] & other[0], one[1] & other[1], one[2] & other[2]


def _either(one: Cells, other: Cells) -> Cells:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


def _without(one: Cells, other: Cells) -> Cells:
    return one[0] & ~other[0], one[1] & ~other[1], one[2] & ~other[2]


def _count(cells: Cells) -> int:
    return cells[0].bit_count() + cells[1].bit_count() + cells[2].bit_count()


def _shifted(cells: Cells, places: int) -> Cells:
    """Each cell moved that many places on, which is at most a row."""
    top, middle, bottom = cells
    back = _WORD - places
    return (
        (top << places) & _FULL_WORD,
        (middle << places | top >> back) & _FULL_WORD,
        bottom << places | middle >> back,
    )


def _shifted_back(cells: Cells, places: int) -> Cells:
    top, middle, bottom = cells
    ahead = _WORD - places
    return (
        top >> places | (middle & _FULL_ROW) << ahead,
        middle >> places | (bottom & _FULL_ROW) << ahead,
        bottom >> places,
    )


def _open_sides(state: State) -> tuple[Cells, Cells, Cells, Cells]:
    """For each `Side`, the cells that have no wall there."""
    right, down = (state[0], state[1], state[2]), (state[3], state[4], state[5])
    return _shifted(down, _ROW), right, down, _shifted(right, 1)


def _grow(state: State, cells: Cells) -> Cells:
    """These cells and all that are one step from them."""
    right, down = (state[0], state[1], state[2]), (state[3], state[4], state[5])
    across = _either(_shifted(_both(cells, right), 1), _both(_shifted_back(cells, 1), right))
    along = _either(_shifted(_both(cells, down), _ROW), _both(_shifted_back(cells, _ROW), down))
    return _either(cells, _either(across, along))


def _reach(state: State, pawn: int, blocked: int) -> Cells:
    cells, taken = _only(pawn), _only(blocked)
    for _ in range((state[_SIZE] + 1) // 2):
        cells = _without(_grow(state, cells), taken)
    return cells


def _count_moves(state: State, pawn: int, blocked: int) -> int:
    reach, total = _reach(state, pawn, blocked), 0
    for side in _open_sides(state):
        total += _count(_both(reach, side))
    return total


def _cell_weight(size: int, cell: int) -> int:
    row, col = cell // _ROW, cell % _ROW
    return min(row, size - 1 - row) + min(col, size - 1 - col)


def _clearance(state: State, pawn: int) -> int:
    up, right, down, left = _open_sides(state)
    cells, steps, clear = _only(pawn), 0, _both(_both(up, right), _both(down, left))
    while not _count(_without(cells, clear)):
        cells, steps = _grow(state, cells), steps + 1
    return steps


def _territory(state: State, me: int, foe: int) -> int:
    """The cells strictly nearer to me, less those strictly nearer to the opponent."""
    mine, theirs, lead = _only(me), _only(foe), 0
    while True:
        seen = _either(mine, theirs)
        mine, theirs = _grow(state, mine), _grow(state, theirs)
        if _either(mine, theirs) == seen:
            return lead
        lead += _count(_without(mine, seen)) - _count(_without(theirs, seen))
