"""A position: what may be played in it, and how the game ends."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from operator import index
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, cast

from colosseum_survival.rules import course_format, errors, notation
from colosseum_survival.rules.board import MAX_SIZE, ROW_BITS, Board, Cell, CellSet, Side, bit
from colosseum_survival.rules.move import Move
from colosseum_survival.rules.starts import draw_start

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Player: TypeAlias = Literal["a", "b"]
_ROW = (1 << ROW_BITS) - 1
_MOVES_BY_ROW = [[Move(row, col, side) for col in range(MAX_SIZE) for side in Side] for row in range(MAX_SIZE)]


def other(player: Player) -> Player:
    return "b" if player == "a" else "a"


@lru_cache(maxsize=2048)
def _moves_in_row(row: int, up: int, right: int, down: int, left: int) -> tuple[Move, ...]:
    """From the columns at which each side may be walled. A search meets the same few rows again and again."""
    flags = _spread(up) | _spread(right) << 8 | _spread(down) << 16 | _spread(left) << 24
    return tuple(compress(_MOVES_BY_ROW[row], flags.to_bytes(4 * MAX_SIZE, "little")))


@cache
def _spread(columns: int) -> int:
    """Four bytes for each bit."""
    return columns and columns & 1 | _spread(columns >> 1) << 32


class Outcome(NamedTuple):
    """A finished game: the winner, or None for a tie, and the cells in A's zone and in B's."""

    winner: Player | None
    cells: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Position:
    """The walls, both pawns and whose turn it is. Immutable and hashable."""

    board: Board
    a: Cell
    b: Cell
    turn: Player = "a"

    def __post_init__(self) -> None:
        for name, cell in (("A", self.a), ("B", self.b)):
            if not self.board.holds(cell):
                raise errors.NotationError(f"field {name}, {cell[0]},{cell[1]}, is off the {self._dimensions} board")
        if self.a == self.b:
            raise errors.NotationError(f"fields A and B are the same cell, {self.a[0]},{self.a[1]}")
        if self.turn not in ("a", "b"):
            raise errors.NotationError(f"field TURN must be a or b, not {errors.quoted(str(self.turn))}")

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read `ROWS:A:B:TURN`, such as `.r../..d./..r./....:0,0:3,3:a`, in any letter case and spacing.

        Raises:
            NotationError: The text is not a position. The message names the row or the field.
        """
        rows, a, b, turn = notation.split_fields(text)
        board = notation.read_board(rows)
        return cls(board, notation.read_cell(a, "A"), notation.read_cell(b, "B"), cast(Player, turn))

    @classmethod
    def random(cls, size: int, seed: int | None = None, rules: int = 2022) -> Position:
        """Draw a start as the course does.

        Args:
            size: The cells along a side, from 4 to 12.
            seed: The same seed gives the same start. By default it is new.
            rules: The year, 2022 or 2023, which decides how many walls there are.

        Returns:
            A position with A to move, which looks the same after a half turn.

        Raises:
            RulesError: `size` or `rules` is out of range.
        """
        return cls(*draw_start(index(size), rules, Random(None if seed is None else index(seed))))

    @classmethod
    def from_course(
        cls, chess_board: ArrayLike, my_pos: Any, adv_pos: Any, max_step: int | None = None, *, turn: Player = "a"
    ) -> Position:
        """Read the arguments of a course agent's `step`.

        Args:
            chess_board: Truth values of shape (size, size, 4), true where a cell has a wall on that side.
            my_pos: The row and column of the side to move.
            adv_pos: Those of its opponent.
            max_step: If it is given, it must be the right one for the size.
            turn: Which player the side to move is, which the course does not say.

        Returns:
            The position.

        Raises:
            RulesError: These are no position, as when a wall is set on only one of its two cells.
        """
        board = course_format.read_board(chess_board)
        if max_step not in (None, board.max_steps):
            raise errors.NotationError(f"`max_step` must be {board.max_steps} on size {board.size}, not {max_step}")
        mine, theirs = course_format.read_cell(my_pos, "my_pos"), course_format.read_cell(adv_pos, "adv_pos")
        return cls(board, mine, theirs, turn) if turn == "a" else cls(board, theirs, mine, turn)

    def to_course(self) -> tuple[NDArray[np.bool_], tuple[np.int64, np.int64], tuple[np.int64, np.int64], int]:
        """`(chess_board, my_pos, adv_pos, max_step)` for the side to move, in the course's own types."""
        mine, theirs = map(course_format.write_cell, (self.mover, self.opponent))
        return course_format.write_board(self.board), mine, theirs, self.max_steps

    @property
    def size(self) -> int:
        return self.board.size

    @property
    def max_steps(self) -> int:
        return self.board.max_steps

    @property
    def mover(self) -> Cell:
        """The cell of the side to move."""
        return self.a if self.turn == "a" else self.b

    @property
    def opponent(self) -> Cell:
        """The cell of the side that waits."""
        return self.b if self.turn == "a" else self.a

    def is_over(self) -> bool:
        """Whether the pawns are separated, which ends the game."""
        return not self.board.joins(self.a, self.b)

    def outcome(self) -> Outcome | None:
        """How the game ended, or None if it is not over."""
        if not self.is_over():
            return None
        a, b = self.board.zone(self.a).bit_count(), self.board.zone(self.b).bit_count()
        return Outcome(None if a == b else "a" if a > b else "b", (a, b))

    def reach(self) -> CellSet:
        """The cells that the side to move can walk to; none once the game is over."""
        return 0 if self.is_over() else self.board.reach(self.mover, self.opponent)

    def territories(self) -> tuple[CellSet, CellSet]:
        """The cells strictly nearer to A, and those strictly nearer to B. At the end, these are the zones."""
        return self.board.territories(self.a, self.b)

    def legal_moves(self) -> list[Move]:
        """Row by row, then up, right, down, left. Empty once the game is over, and only then."""
        reach = self.reach()
        up, right, down, left = (reach & open_ for open_ in self.board.open_sides())
        moves: list[Move] = []
        for row in range(self.size):
            if reach >> (at := row * ROW_BITS) & _ROW:
                moves += _moves_in_row(row, up >> at & _ROW, right >> at & _ROW, down >> at & _ROW, left >> at & _ROW)
        return moves

    def play(self, move: Move | str) -> Position:
        """Play a move for the side to move.

        Args:
            move: A `Move`, or its text, such as "3,4,u".

        Returns:
            The position after it. This one is unchanged.

        Raises:
            NotationError: The text is not a move.
            IllegalMoveError: The move can't be played here. The subclass and the message say why.
        """
        row, col, side = Move.parse(move) if isinstance(move, str) else move
        if side not in range(4):
            raise errors.IllegalMoveError(f"the side must be 0 to 3 (up, right, down, left), not {side}")
        move = Move(index(row), index(col), Side(side))  # NumPy's integers would overflow in a CellSet
        self._check(move)
        return self.play_unchecked(move)

    def play_unchecked(self, move: Move) -> Position:
        """`play` for a move that came from `legal_moves`, several times as fast."""
        board = self.board.with_wall(move.cell, move.side)
        if self.turn == "a":
            return Position(board, move.cell, self.b, "b")
        return Position(board, self.a, move.cell, "a")

    def _check(self, move: Move) -> None:
        cell, name, limit = move.cell, f"{move.row},{move.col}", self.max_steps
        reach = self.reach()
        if not reach:
            raise errors.GameOverError
        if not self.board.holds(cell):
            raise errors.OffBoardError(f"{name} is off the {self._dimensions} board")
        if cell == self.opponent:
            raise errors.OccupiedError(f"{name} is occupied by the opponent")
        if (steps := abs(move.row - self.mover[0]) + abs(move.col - self.mover[1])) > limit:
            raise errors.TooFarError(f"{name} is too far: {steps} steps away, and a turn allows {limit}")
        if not reach & bit(cell):
            nowhere = (self.size, self.size)
            obstacle = "the opponent" if self.board.reach(self.mover, nowhere) & bit(cell) else "a wall"
            raise errors.BehindWallError(f"{name} is behind {obstacle}: no path of up to {limit} steps leads there")
        if self.board.has_wall(cell, move.side):
            border = "" if self.board.holds(move.side.beyond(cell)) else ", the border"
            raise errors.WallExistsError(f"a wall is already there{border}: {name}, side {move.side.name.lower()}")

    @property
    def _dimensions(self) -> str:
        return f"{self.size}x{self.size}"

    def __str__(self) -> str:
        return f"{notation.write_board(self.board)}:{self.a[0]},{self.a[1]}:{self.b[0]},{self.b[1]}:{self.turn}"

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    def _repr_svg_(self) -> str:
        """The picture that a notebook shows."""
        from colosseum_survival.draw.board_svg import board_svg

        return board_svg(self)
