"""Positions that a game can reach and that agents often get wrong, for `check`."""

from collections.abc import Iterator
from random import Random

from colosseum_survival.rules import Board, Move, Position, Side


def edge_cases(sizes: tuple[int, ...], rules: int) -> Iterator[tuple[str, Position]]:
    """Each after its description, on the smallest or the largest of the sizes."""
    small, large = min(sizes), max(sizes)
    last, middle = small - 1, large // 2
    up, right, down, left = Side
    pocket = _walled(small, (2, 2, up), (2, 2, left), (2, 2, down))
    yield "shut in by the opponent, with no step and one wall to place", Position(pocket, (2, 2), (2, 3))
    yield "at the mouth of the opponent's pocket", Position(pocket, (2, 3), (2, 2))
    corner = _walled(small, (last, last, up))
    yield "shut in the far corner", Position(corner, (last, last), (last, last - 1))
    corridor = _walled(small, *((0, col, down) for col in range(3)))
    yield "in a corridor that the opponent blocks", Position(corridor, (0, 0), (0, 2))
    halves = _walled(small, *((row, small // 2 - 1, right) for row in range(1, small)))
    yield "at the only gap in a wall across the board", Position(halves, (0, small // 2 - 1), (last, last))
    yield "with the most moves that there can be", Position(Board.empty(large), (middle, middle), (0, 0))
    nook = _walled(large, (0, 0, down))
    yield "a full walk from a win in one", Position(nook, ((large + 1) // 2, 1), (0, 0))
    yield "on a board crowded with walls", _crowded(large, rules)


def _walled(size: int, *walls: tuple[int, int, Side]) -> Board:
    board = Board.empty(size)
    for row, col, side in walls:
        board = board.with_wall((row, col), side)
    return board


def _crowded(size: int, rules: int) -> Position:
    position, rng = Position.random(size, 0, rules), Random(0)
    for _ in range(size * size // 2):
        if (following := position.play_unchecked(lasting_move(position, rng))).is_over():
            break
        position = following
    return position


def lasting_move(position: Position, rng: Random) -> Move:
    """A random move that keeps the game going and the pawn out of a pocket, if there is one."""
    moves = position.legal_moves()
    rng.shuffle(moves)

    def lasts(move: Move) -> bool:
        after = position.play_unchecked(move)
        return sum(after.board.has_wall(move.cell, side) for side in Side) < 3 and not after.is_over()

    return next(filter(lasts, moves), moves[0])
