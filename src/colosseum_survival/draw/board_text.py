"""A board for the terminal. Every mark has a shape of its own, so nothing is lost without colour."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.console import Console
from rich.text import Text

from colosseum_survival.rules import Cell, CellSet, Move, Outcome, Player, Position, Side, bit, other

PLAYER_STYLES = {"a": "bold dodger_blue1", "b": "bold dark_orange"}

_MARKS = {
    "gap": ("?", "bold magenta", "the gap"),
    "threat": ("!", "bold red", "the threat"),
    "better": ("*", "bold green", "the better move"),
    "move": ("x", "bold yellow", "the move"),
}


class Glyphs(NamedTuple):
    """`corners` is indexed by the walls that meet there: 1 up, 2 right, 4 down, 8 left."""

    corners: str
    across: str
    down: str
    new_across: str
    new_down: str
    reach: str


BOX = Glyphs("·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "━", "┃", "═", "║", "○")
ASCII = Glyphs("." + "+" * 15, "-", "|", "=", "#", "o")


def glyphs_for(encoding: str) -> Glyphs:
    """Box characters if this encoding has them all, or else ASCII."""
    try:
        "".join(BOX).encode(encoding)
    except (UnicodeError, LookupError):
        return ASCII
    return BOX


def board_text(
    position: Position,
    *,
    last_move: Move | None = None,
    reach: bool = False,
    territory: bool = False,
    marks: Mapping[str, Move] | None = None,
    glyphs: Glyphs = BOX,
) -> Text:
    """Draw a position for a terminal. The side to move is in brackets, and a finished game shows its zones.

    Args:
        position: The position to draw.
        last_move: The move that led here, whose wall is drawn double.
        reach: Whether to mark the cells in reach.
        territory: Whether to mark the cells that each pawn is nearer to.
        marks: Moves to point out, by the names `move`, `better`, `threat` and `gap`. Of a gap, only the edge is marked.
        glyphs: The characters to draw with, `BOX` or `ASCII`.

    Returns:
        Rich text, whose `plain` is the drawing without colours.
    """
    zones = position.territories() if territory or position.is_over() else None
    return _Drawing(position, last_move, position.reach() if reach else 0, zones, marks or {}, glyphs).text()


def print_board(console: Console, position: Position, **options: Any) -> None:
    """Print `board_text`, with its options, in characters that the console can encode. A narrow one never crops it."""
    console.print(board_text(position, glyphs=glyphs_for(console.encoding), **options), soft_wrap=True)


def legend(console: Console, *, reach: bool) -> str:
    """What the marks on a board mean."""
    glyphs = glyphs_for(console.encoding)
    marks = f"[ ] marks the side to move, and {glyphs.new_across * 3} or {glyphs.new_down} the newest wall."
    return f"{marks} {glyphs.reach} is a cell in reach." if reach else marks


def marks_legend(marks: Mapping[str, Move]) -> str:
    return ", ".join(f"{glyph} is {meaning}" for name, (glyph, _, meaning) in reversed(_MARKS.items()) if name in marks)


def result_text(outcome: Outcome, winner_name: str | None = None) -> str:
    if outcome.winner is None:
        return f"A tie, {outcome.cells[0]} cells each."
    return f"{winner_name or outcome.winner.upper()} wins, {max(outcome.cells)} cells to {min(outcome.cells)}."


def _cells_beside(wall: Move) -> set[Cell]:
    return {wall.cell, wall.side.beyond(wall.cell)}


@dataclass(frozen=True)
class _Drawing:
    position: Position
    last_move: Move | None
    reach: CellSet
    zones: tuple[CellSet, CellSet] | None
    marks: Mapping[str, Move]
    glyphs: Glyphs

    def text(self) -> Text:
        size = self.position.size
        text = Text(no_wrap=True, overflow="ignore")
        text.append("   " + "".join(f"{col:>3} " for col in range(size)).rstrip(), "dim")
        for row in range(size + 1):
            text.append("\n   ")
            for col in range(size):
                text.append(*self._corner(row, col)).append(*self._edge((row, col), Side.UP))
            text.append(*self._corner(row, size))
            if row < size:
                text.append("\n").append(f"{row:>2} ", "dim")
                for col in range(size):
                    text.append(*self._edge((row, col), Side.LEFT)).append(*self._cell((row, col)))
                text.append(*self._edge((row, size), Side.LEFT))
        return text

    def _is_wall(self, cell: Cell, side: Side) -> bool:
        """Of the two cells that an edge parts, either may be off the board."""
        board, beyond = self.position.board, side.beyond(cell)
        if board.holds(cell):
            return board.has_wall(cell, side)
        return board.holds(beyond)

    def _corner(self, row: int, col: int) -> tuple[str, str]:
        """The top left corner of a cell."""
        edges = ((row - 1, col), Side.LEFT), ((row, col), Side.UP), ((row, col), Side.LEFT), ((row, col - 1), Side.UP)
        walls = sum(self._is_wall(*edge) << place for place, edge in enumerate(edges))
        return self.glyphs.corners[walls], "" if walls else "dim"

    def _edge(self, cell: Cell, side: Side) -> tuple[str, str]:
        glyphs, move, is_across = self.glyphs, self.last_move, side == Side.UP
        here = {cell, side.beyond(cell)}
        for name, (glyph, style, _) in _MARKS.items():
            if name in self.marks and _cells_beside(self.marks[name]) == here:
                return glyph * 3 if is_across else glyph, style
        if move and _cells_beside(move) == here:
            return glyphs.new_across * 3 if is_across else glyphs.new_down, PLAYER_STYLES[other(self.position.turn)]
        if self._is_wall(cell, side):
            return glyphs.across * 3 if is_across else glyphs.down, ""
        return "   " if is_across else " ", ""

    def _cell(self, cell: Cell) -> tuple[str, str]:
        position = self.position
        pawns: dict[Cell, Player] = {position.a: "a", position.b: "b"}
        if player := pawns.get(cell):
            frame = "[{}]" if player == position.turn and not position.is_over() else " {} "
            return frame.format(player.upper()), f"{PLAYER_STYLES[player]} reverse"
        if marks := [_MARKS[name] for name, move in self.marks.items() if move.cell == cell and name != "gap"]:
            return "".join(glyph for glyph, _, _ in marks).center(3), marks[0][1]
        for owner, zone in zip("ab", self.zones or (0, 0), strict=True):
            if zone & bit(cell):
                return f" {owner} ", f"{PLAYER_STYLES[owner]} not bold"
        if self.reach & bit(cell):
            return f" {self.glyphs.reach} ", f"{PLAYER_STYLES[position.turn]} not bold"
        return "   ", ""
