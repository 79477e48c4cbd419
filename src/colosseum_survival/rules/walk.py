"""The course's random walk: its random agent, and what replaces a faulty move."""

from random import Random

from colosseum_survival.rules.board import Cell, Side
from colosseum_survival.rules.errors import GameOverError
from colosseum_survival.rules.move import Move
from colosseum_survival.rules.position import Position


def random_walk(position: Position, rng: Random) -> Move:
    """Choose a move as the course's random agent does.

    Args:
        position: The position to move in.
        rng: The source of randomness.

    Returns:
        A uniform number of steps, each to a uniform free neighbour, and then a wall on a uniform open side.

    Raises:
        GameOverError: The pawns are already separated.
    """
    if position.is_over():
        raise GameOverError

    def open_sides(cell: Cell) -> list[Side]:
        return [side for side in Side if not position.board.has_wall(cell, side)]

    cell = position.mover
    for _ in range(rng.randint(0, position.max_steps)):
        neighbours = [side.beyond(cell) for side in open_sides(cell) if side.beyond(cell) != position.opponent]
        if not neighbours:
            break
        cell = rng.choice(neighbours)
    return Move(*cell, rng.choice(open_sides(cell)))
