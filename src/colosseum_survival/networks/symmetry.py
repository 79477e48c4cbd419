"""The board's eight symmetries, and what each makes of the features that have a direction.

A symmetry's bits flip the rows, flip the columns, and then transpose. The networks see a position in its
`orientation`: under the symmetry that puts the foe between east and south-east of the mover. So what they learn of one
direction holds for all eight. Each table here has a row for each symmetry, and a column for each value of a feature.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

SYMMETRIES = 8
HALF_TURN = 3  # flipping these bits of an orientation gives the foe's


def orientation(rows: Any, cols: Any) -> Any:
    """Of positions in which the foe is so far below the mover and to its right."""
    return (rows < 0) + 2 * (cols < 0) + 4 * (abs(rows) > abs(cols))


def turned_point(row: Any, col: Any, symmetry: int) -> tuple[Any, Any]:
    """A point, or arrays of them, about the origin."""
    row, col = -row if symmetry & 1 else row, -col if symmetry & 2 else col
    return (col, row) if symmetry & 4 else (row, col)


def turned_bits(shapes: list[set[tuple[int, int]]]) -> NDArray[np.int16]:
    """For a feature whose bits each speak of some points around a cell."""
    images = [
        [shapes.index({turned_point(*point, s) for point in shape}) for shape in shapes] for s in range(SYMMETRIES)
    ]
    bits = np.arange(1 << len(shapes)) >> np.arange(len(shapes))[:, None] & 1
    return np.array((1 << np.array(images)) @ bits, np.int16)


def turned_offsets() -> NDArray[np.int16]:
    rows, cols = np.mgrid[-11:12, -11:12].reshape(2, -1)
    return np.array(
        [23 * row + col + 264 for row, col in (turned_point(rows, cols, s) for s in range(SYMMETRIES))], np.int16
    )


def turned_places() -> NDArray[np.int16]:
    """For a cell of a board, as `192 * (size - 4) + 16 * row + col`. Those off their board stay as they are."""
    places = np.arange(9 * 192)
    last, rows, cols = places // 192 + 3, places % 192 >> 4, places & 15
    images = (turned_point(2 * rows - last, 2 * cols - last, s) for s in range(SYMMETRIES))
    moved = [places // 192 * 192 + 8 * (row + last) + (col + last) // 2 for row, col in images]
    return np.array(np.where(np.maximum(rows, cols) <= last, moved, places), np.int16)


def turned_features() -> tuple[list[NDArray[np.int16]], list[NDArray[np.int16]]]:
    """The tables of a position's last eight features, and those of all of a cell's. Points are in half cells."""
    ends, thirds = (-1, 1), (-2, 0, 2)
    souths = [(row, col) for row in ends for col in thirds]
    walls = turned_bits([{edge} for edge in souths + [(row, col) for row in thirds for col in ends]])
    a, b, c, d = ((row, col) for row in ends for col in ends)
    joins = turned_bits([{a}, {a, b}, {b}, {c}, {c, d}, {d}, {a, d}, {b, c}, {a, c}, {b, d}])
    patch = turned_bits([{(row, col)} for row in thirds for col in thirds])
    place, offset = [walls, joins, turned_places()], turned_offsets()
    inside = np.tile(np.arange(256, dtype=np.int16), (SYMMETRIES, 1))
    return [offset, patch, *place, *place], [*place, offset, offset, patch, patch, patch, inside, patch, patch, inside]


def turned_sides() -> NDArray[np.int16]:
    steps = [(-1, 0), (0, 1), (1, 0), (0, -1)]
    return np.array([[steps.index(turned_point(*step, s)) for step in steps] for s in range(SYMMETRIES)], np.int16)


def turned_blocks() -> NDArray[np.int16]:
    """For each symmetry, what becomes of each row of `BLOCKS`. A block both turns and moves to another corner."""
    ends, thirds = (-1, 1), (-2, 0, 2)  # in half cells
    souths, easts = [(row, col) for row in thirds for col in ends], [(row, col) for row in ends for col in thirds]
    patterns = turned_bits([{edge} for edge in souths + easts])
    corners = [(row, col) for row in ends for col in ends]
    count = patterns.shape[1]
    starts = [[count * corners.index(turned_point(*corner, s)) for corner in corners] for s in range(SYMMETRIES)]
    return (np.array(starts, np.int16)[:, :, None] + patterns[:, None]).reshape(SYMMETRIES, -1)
