"""The rules on the course's own arrays, for the stand-ins. Tests hold them to `rules`."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

import numpy as np

SIDES = ("Up", "Right", "Down", "Left")
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
_ROW_BITS = 16


def as_array(size: int, open_sides: Iterable[int]) -> Any:
    """From `Board.open_sides()`, the shape (size, size, 4), true where a cell has a wall on that side."""
    packed = b"".join(cells.to_bytes(size * _ROW_BITS // 8, "little") for cells in open_sides)
    is_open = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(4, size, _ROW_BITS)
    return np.ascontiguousarray(is_open[:, :, :size].transpose(1, 2, 0) == 0)


def as_course_cell(cell: Iterable[Any]) -> tuple[np.int64, ...]:
    return tuple(map(np.int64, cell))


def add_wall(walls: Any, row: int, col: int, side: int) -> None:
    walls[row, col, side] = walls[row + STEPS[side][0], col + STEPS[side][1], side ^ 2] = True


def _exits(walls: Any, cell: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """The cell beyond each open side."""
    beyond = {side: (cell[0] + rows, cell[1] + cols) for side, (rows, cols) in enumerate(STEPS)}
    is_walled = walls[cell].tolist()
    return {side: to for side, to in beyond.items() if not is_walled[side] and min(to) >= 0 and max(to) < len(walls)}


def flood(walls: Any, start: Iterable[Any], steps: int = -1, blocked: Iterable[Any] = ()) -> set[tuple[int, ...]]:
    """The cells within so many steps of `start`, or any number, on paths that avoid `blocked`."""
    avoided, front = {tuple(map(int, blocked))}, {tuple(map(int, start))}
    cells = set(front)
    while front and steps:
        front = {to for cell in front for to in _exits(walls, cell).values()} - cells - avoided
        cells |= front
        steps -= 1
    return cells


def walk(walls: Any, my_pos: Any, adv_pos: Any, max_step: int) -> tuple[Any, int]:
    """The random walk, on NumPy's generator as in the course. Rollouts ask for it even once the pawns are separated."""
    rng = Random(int(np.random.randint(2**31)))
    cell, opponent = tuple(map(int, my_pos)), tuple(map(int, adv_pos))
    for _ in range(rng.randint(0, max_step)):
        if not (neighbours := [to for to in _exits(walls, cell).values() if to != opponent]):
            break
        cell = rng.choice(neighbours)
    return as_course_cell(cell), rng.choice(list(_exits(walls, cell)))


def random_start(size: int, wall_pairs: int) -> tuple[Any, Any, Any]:
    """The walls and both cells."""
    rng, last = Random(int(np.random.randint(2**31))), size - 1
    while True:
        walls = np.zeros((size, size, 4), dtype=bool)
        walls[0, :, 0] = walls[:, last, 1] = walls[last, :, 2] = walls[:, 0, 3] = True
        for _ in range(wall_pairs):
            row, col, side = rng.choice(np.argwhere(~walls).tolist())
            add_wall(walls, row, col, side)
            add_wall(walls, last - row, last - col, side ^ 2)
        first = np.array([rng.randrange(size), rng.randrange(size)])
        if tuple(last - first) in flood(walls, first) - {tuple(first)}:
            return walls, first, last - first
