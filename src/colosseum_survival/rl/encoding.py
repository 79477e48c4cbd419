"""Positions as arrays and moves as numbers, the same in training and in a match."""

from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.errors import InputError
from colosseum_survival.rules import Board, CellSet, Move, Player, Position, bit
from colosseum_survival.rules.board import ROW_BITS
from colosseum_survival.rules.move import move_of_action

if TYPE_CHECKING:
    from gymnasium import spaces

PLANES = 7


class Observation(TypedDict):
    observation: NDArray[np.int8]
    action_mask: NDArray[np.int8]


@dataclass(frozen=True)
class Encoding:
    """For boards up to `size`. A smaller one lies at the top left, and the cells around it are walled in.

    The planes are a cell's walls up, right, down and left, then the observer's pawn, the other pawn, and the board.
    An action is `(row * size + col) * 4 + side`.
    """

    size: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", Board.empty(self.size).size)  # which refuses a size that no board has

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.size, self.size, PLANES

    @property
    def actions(self) -> int:
        return self.size * self.size * 4

    def observation_space(self) -> "spaces.Dict":
        """A new one each time, since a space has random numbers of its own. Only this needs Gymnasium."""
        from gymnasium import spaces

        planes, mask = (spaces.Box(0, 1, shape, np.int8) for shape in (self.shape, (self.actions,)))
        return spaces.Dict({"observation": planes, "action_mask": mask})

    def observe(self, position: Position, player: Player | None = None) -> Observation:
        """What `player` sees, by default the side to move. The mask of the side that waits is empty."""
        self.require_fits(position)
        is_to_move = player in (None, position.turn)
        pawns = (position.mover, position.opponent) if is_to_move else (position.opponent, position.mover)
        open_sides, reach = position.board.open_sides(), position.reach() if is_to_move else 0
        planes = self._planes(*open_sides, *map(bit, pawns), reach)
        mask = planes[:, :, :4] & planes[:, :, 6:]
        planes[:, :, :4] ^= 1
        planes[: position.size, : position.size, 6] = 1
        return {"observation": planes, "action_mask": mask.ravel()}

    def action_of(self, move: Move) -> int:
        return (index(move.row) * self.size + index(move.col)) * 4 + index(move.side)

    def move_of(self, action: SupportsIndex) -> Move:
        """A number out of range gives a move off the board, which the rules refuse."""
        return move_of_action(action, self.size)

    def require_fits(self, position: Position) -> None:
        if position.size > self.size:
            raise InputError(f"a board of size {position.size} doesn't fit observations of size {self.size}")

    def _planes(self, *sets: CellSet) -> NDArray[np.int8]:
        data = b"".join(cells.to_bytes(self.size * ROW_BITS // 8, "little") for cells in sets)
        bits = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(len(sets), self.size, ROW_BITS)
        return np.ascontiguousarray(bits[:, :, : self.size].transpose(1, 2, 0), np.int8)
