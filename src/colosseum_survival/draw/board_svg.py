"""A board as an SVG picture. It has no ids or style sheet, so any number of them can share a page."""

from collections.abc import Iterator, Mapping

from colosseum_survival.draw import palette
from colosseum_survival.rules import Cell, CellSet, Move, Position, Side, cells_of, other

CELL = 40
_LABELS = 24
_PADDING = 8
_MARKS = {"move": palette.AMBER, "better": palette.GREEN, "threat": palette.PURPLE, "gap": palette.PURPLE}


def board_svg(
    position: Position,
    *,
    last_move: Move | None = None,
    suggestion: Move | None = None,
    reach: bool = False,
    territory: bool = False,
    marks: Mapping[str, Move] | None = None,
) -> str:
    """Draw a position with its coordinates. A finished game shows its zones.

    Args:
        position: The position to draw.
        last_move: The move that led here, whose wall takes its player's colour.
        suggestion: A move for the side to move, which is drawn dashed.
        reach: Whether to mark the cells in reach.
        territory: Whether to mark the cells that each pawn is nearer to.
        marks: Moves to point out, by the names `move`, `better`, `threat` and `gap`. Of a gap, only the edge is marked.

    Returns:
        The text of an SVG picture.
    """
    span = CELL * position.size
    whole = _LABELS + span + _PADDING
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{whole}" height="{whole}" '
        f'viewBox="{-_LABELS} {-_LABELS} {whole} {whole}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{position}</title>",
        f'<rect x="{-_LABELS}" y="{-_LABELS}" width="{whole}" height="{whole}" rx="6" fill="{palette.PAPER}"/>',
    ]
    if territory or position.is_over():
        parts += map(_shade, position.territories(), palette.PLAYERS.values())
    parts += _grid(position.size)
    if reach:
        colour = palette.PLAYERS[position.turn]
        parts += (_circle(cell, 4, f'fill="{colour}" opacity=".55"') for cell in cells_of(position.reach()))
    parts += _walls(position, last_move)
    if suggestion:
        parts += _suggestion(suggestion, palette.PLAYERS[position.turn])
    for name, move in (marks or {}).items():
        parts += [_dashed_edge(move, _MARKS[name])] if name == "gap" else _suggestion(move, _MARKS[name])
    parts += _pawns(position)
    return "\n".join([*parts, "</svg>\n"])


def _shade(cells: CellSet, colour: str) -> str:
    squares = "".join(f"M{col * CELL} {row * CELL}h{CELL}v{CELL}h{-CELL}z" for row, col in cells_of(cells))
    return f'<path d="{squares}" fill="{colour}" opacity=".2"/>'


def _grid(size: int) -> Iterator[str]:
    span = CELL * size
    lines = "".join(f"M0 {at}h{span}M{at} 0v{span}" for at in range(CELL, span, CELL))
    yield f'<path d="{lines}" stroke="{palette.GRID}"/>'
    yield f'<g font-size="12" fill="{palette.MUTED}">'
    for number in range(size):
        middle = number * CELL + CELL // 2
        yield f'<text x="{middle}" y="-8">{number}</text><text x="-13" y="{middle + 4}">{number}</text>'
    yield "</g>"


def _walls(position: Position, last_move: Move | None) -> Iterator[str]:
    size = position.size
    edges = (((row, col), side) for row in range(size) for col in range(size) for side in (Side.RIGHT, Side.DOWN))
    walls = "".join(_edge(*edge) for edge in edges if position.board.has_wall(*edge))
    top_and_left = f"M0 {size * CELL}V0H{size * CELL}"
    yield (
        f'<path d="{top_and_left}{walls}" fill="none" stroke="{palette.INK}" stroke-width="4" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )
    if last_move:
        edge, colour = _edge(last_move.cell, last_move.side), palette.PLAYERS[other(position.turn)]
        yield f'<path d="{edge}" stroke="{colour}" stroke-width="8" stroke-linecap="round"/>'


def _suggestion(move: Move, colour: str) -> Iterator[str]:
    yield _circle(move.cell, 13, f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="4 3"')
    yield _dashed_edge(move, colour)


def _dashed_edge(move: Move, colour: str) -> str:
    return f'<path d="{_edge(move.cell, move.side)}" stroke="{colour}" stroke-width="6" stroke-dasharray="7 4"/>'


def _pawns(position: Position) -> Iterator[str]:
    if not position.is_over():
        yield _circle(position.mover, 16, f'fill="none" stroke="{palette.PLAYERS[position.turn]}" stroke-width="1.5"')
    for player, cell in (("a", position.a), ("b", position.b)):
        x, y = _centre(cell)
        yield _circle(cell, 13, f'fill="{palette.PLAYERS[player]}"')
        yield f'<text x="{x}" y="{y + 5}" font-size="15" font-weight="bold" fill="#fff">{player.upper()}</text>'


def _centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * CELL + CELL // 2, cell[0] * CELL + CELL // 2


def _circle(cell: Cell, radius: int, paint: str) -> str:
    x, y = _centre(cell)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>'


def _edge(cell: Cell, side: Side) -> str:
    """The path data of one side of a cell."""
    x, y = (cell[1] + (side == Side.RIGHT)) * CELL, (cell[0] + (side == Side.DOWN)) * CELL
    return f"M{x} {y}{'v' if side % 2 else 'h'}{CELL}"
