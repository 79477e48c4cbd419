"""A board as an array of pixels, for videos."""

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.draw import palette
from colosseum_survival.rules import Move, Position, Side, cells_of, other

CELL, MARGIN, HALF_WALL = 40, 8, 3
PAWN_RADIUS, ZONE_TINT = 13, 0.25


def board_pixels(position: Position, *, last_move: Move | None = None, frame: int | None = None) -> NDArray[np.uint8]:
    """Rows of RGB pixels. A finished game shows its zones. The picture has room for a board of size `frame`."""
    size, length = position.size, (frame or position.size) * CELL + 2 * MARGIN
    pixels = np.full((length, length, 3), _rgb(palette.PAPER))
    if position.is_over():
        for player, zone in zip("ab", position.territories(), strict=True):
            tint = ZONE_TINT * _rgb(palette.PLAYERS[player]) + (1 - ZONE_TINT) * _rgb(palette.PAPER)
            for row, col in cells_of(zone):
                pixels[_span(row, row + 1), _span(col, col + 1)] = tint
    edges = [Move(row, col, side) for row in range(size) for col in range(size) for side in Side]
    for edge in edges:
        pixels[_edge(edge, 1)] = _rgb(palette.GRID)
    for edge in edges:
        if position.board.has_wall(edge.cell, edge.side):
            pixels[_edge(edge, HALF_WALL)] = _rgb(palette.INK)
    if last_move:
        pixels[_edge(last_move, HALF_WALL)] = _rgb(palette.PLAYERS[other(position.turn)])
    offsets = (np.arange(CELL) - (CELL - 1) / 2) ** 2
    disc = offsets[:, None] + offsets <= PAWN_RADIUS**2
    for player, (row, col) in ("a", position.a), ("b", position.b):
        pixels[_span(row, row + 1), _span(col, col + 1)][disc] = _rgb(palette.PLAYERS[player])
    return pixels


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)


def _span(first: int, last: int, overhang: int = 0) -> slice:
    """The pixels from one grid line to another."""
    return slice(MARGIN + first * CELL - overhang, MARGIN + last * CELL + overhang)


def _edge(edge: Move, half_width: int) -> tuple[slice, slice]:
    row, col, side = edge
    rows = _span(row + (side == Side.DOWN), row + (side != Side.UP), half_width)
    return rows, _span(col + (side == Side.RIGHT), col + (side != Side.LEFT), half_width)
