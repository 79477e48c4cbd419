"""A board for the terminal. Every mark has a shape of its own, so nothing is lost without colour."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from colosseum_survival.rules import Cell, CellSet, Move, Outcome, Player, Position, Side, bit, other

PLAYER_STYLES = {"a": "bold dodger_blue1", "b": "bold dark_orange"}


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
    glyphs: Glyphs = BOX,
) -> Text:
    """Draw a position for a terminal. The side to move is in brackets, and a finished game shows its zones.

    Args:
        position: The position to draw.
        last_move: The move that led here, whose wall is drawn double.
        reach: Whether to mark the cells in reach.
        territory: Whether to mark the cells that each pawn is nearer to.
        glyphs: The characters to draw with, `BOX` or `ASCII`.

    Returns:
        Rich text, whose `plain` is the drawing without colours.
    """
    zones = position.territories() if territory or position.is_over() else None
    return _Drawing(position, last_move, position.reach() if reach else 0, zones, glyphs).text()


def print_board(
    console: Console, position: Position, *, last_move: Move | None = None, reach: bool = False, territory: bool = False
) -> None:
    """Print the board in characters that the console can encode. A narrow one never crops it."""
    text = board_text(
        position, last_move=last_move, reach=reach, territory=territory, glyphs=glyphs_for(console.encoding)
    )
    console.print(text, soft_wrap=True)


def legend(console: Console, *, reach: bool) -> str:
    """What the marks on a board mean."""
    glyphs = glyphs_for(console.encoding)
    marks = f"[ ] marks the side to move, and {glyphs.new_across * 3} or {glyphs.new_down} the newest wall."
    return f"{marks} {glyphs.reach} is a cell in reach." if reach else marks


def result_text(outcome: Outcome, winner_name: str | None = None) -> str:
    if outcome.winner is None:
        return f"A tie, {outcome.cells[0]} cells each."
    return f"{winner_name or outcome.winner.upper()} wins, {max(outcome.cells)} cells to {min(outcome.cells)}."


@dataclass(frozen=True)
class _Drawing:
    position: Position
    last_move: Move | None
    reach: CellSet
    zones: tuple[CellSet, CellSet] | None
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
        if move and {move.cell, move.side.beyond(move.cell)} == {cell, side.beyond(cell)}:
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
        for owner, zone in zip("ab", self.zones or (0, 0), strict=True):
            if zone & bit(cell):
                return f" {owner} ", f"{PLAYER_STYLES[owner]} not bold"
        if self.reach & bit(cell):
            return f" {self.glyphs.reach} ", f"{PLAYER_STYLES[position.turn]} not bold"
        return "   ", ""
