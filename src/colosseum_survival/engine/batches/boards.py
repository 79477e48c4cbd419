"""Many positions of one size, in arrays."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import prod
from operator import index
from random import Random
from typing import Any, NamedTuple, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from colosseum_survival.engine.batches import moves, planes
from colosseum_survival.engine.batches.rows import Rows, position_of, rows_of
from colosseum_survival.engine.lowlevel.memory import address_of
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Board, IllegalMoveError, Move, Position
from colosseum_survival.rules.move import move_of_action
from colosseum_survival.rules.starts import wall_pairs


class Outcomes(NamedTuple):
    """`Outcome` for many games. All are zero for a game that goes on."""

    over: NDArray[np.bool_]
    winner: NDArray[np.int8]
    """1 for A, -1 for B, and 0 for a tie."""
    cells: NDArray[np.int64]
    """Count by 2: the cells in A's zone and in B's."""


class Boards:
    """Many positions of one size. Like a `Position`, it never changes.

    An action is `(row * size + col) * 4 + side`. `boards[i]` is a `Position`. A slice, a list of indexes or a mask
    gives `Boards`. Every array that a method gives is new, and yours to change.
    """

    def __init__(self, size: int, rows: Rows) -> None:
        """Use `of` or `random` instead."""
        self.size, self.rows = size, np.ascontiguousarray(rows)

    @classmethod
    def of(cls, positions: Iterable[Position | str]) -> Boards:
        """From positions, or their texts.

        Raises:
            ColosseumError: There are none, one is no position, or their sizes differ.
        """
        if isinstance(positions, Boards):
            return positions
        rows = rows_of(positions)
        if len(sizes := np.unique(rows["size"])) != 1:
            found = f"these have sizes {', '.join(map(str, sizes))}" if len(rows) else "there are none"
            raise InputError(f"boards are made of positions of one size, and {found}")
        return cls(int(sizes[0]), with_zones(rows))

    @classmethod
    def from_rows(cls, east: NDArray[Any], south: NDArray[Any], me: NDArray[Any], foe: NDArray[Any]) -> Boards:
        """For our own searches, with A to move. Nothing is checked.

        The edges are count by size, with a bit for each column that the step is open from. A cell is `16 * row + col`.
        """
        count, size = east.shape
        rows = _empty_row(size).repeat(count)
        rows["east"].view("<u2")[:, :size], rows["south"].view("<u2")[:, :size] = east, south
        rows["me"], rows["foe"] = me, foe
        return cls(size, with_zones(rows))

    @classmethod
    def random(cls, size: int, count: int, seed: int | None = None, rules: int = 2022) -> Boards:
        """Starts, drawn as the course does. The same seed gives the same ones, though not those of `Position.random`.

        Raises:
            ColosseumError: An argument is out of range.
        """
        size = whole_number("size", size, -np.inf)
        rows = _empty_row(size).repeat(whole_number("count", count, 0))
        job = moves.Job(seed=Random(None if seed is None else index(seed)).getrandbits(63))
        job.rows, job.count = address_of(rows), len(rows)
        moves.draw_starts(job, wall_pairs(size, rules))
        return cls(size, rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Position]:
        return map(position_of, self.rows)

    @overload
    def __getitem__(self, which: int) -> Position: ...
    @overload
    def __getitem__(self, which: slice | list[int] | NDArray[Any]) -> Boards: ...
    def __getitem__(self, which: Any) -> Position | Boards:
        if (chosen := self.rows[which]).ndim > 1:
            raise InputError("boards are chosen by one index, a slice, a list of indexes or a mask")
        return Boards(self.size, chosen) if chosen.ndim else position_of(chosen)

    def __repr__(self) -> str:
        return f"<Boards: {len(self):,} of size {self.size}>"

    def turns(self) -> NDArray[np.int8]:
        """1 where A is to move, and -1 where B is."""
        return np.asarray(1 - 2 * self.rows["turn"], np.int8)

    def legal(self) -> NDArray[np.bool_]:
        """Count by actions. A finished game has none."""
        return self._spelled(planes.write_legal, 4 * self.size**2).view(np.bool_)

    def planes(self) -> NDArray[np.int8]:
        """Count by size by size by 7, as the side to move sees them.

        They are a cell's walls up, right, down and left, then the mover's pawn, the other pawn, and ones.
        """
        return self._spelled(planes.write_planes, self.size, self.size, planes.PLANES)

    def outcomes(self) -> Outcomes:
        mine, theirs, turns = self.rows["my_cells"], self.rows["their_cells"], self.turns()
        cells = np.where(turns > 0, [mine, theirs], [theirs, mine]).T
        return Outcomes(mine > 0, np.sign(mine - theirs).astype(np.int8) * turns, cells)

    def play(self, actions: ArrayLike) -> Boards:
        """The boards after an action on each.

        Raises:
            InputError: `actions` is not a whole number for each board.
            IllegalMoveError: An action can't be played. The message names the first such row, and the reason.
        """
        after, refused = self.attempt(actions)
        if refused.any():
            row = int(refused.argmax())
            action = int(np.asarray(actions)[row])
            try:
                self[row].play(self.move_of(action))
            except IllegalMoveError as error:
                raise type(error)(f"row {row}, action {action}: {error}") from None
        return after

    def attempt(self, actions: ArrayLike) -> tuple[Boards, NDArray[np.bool_]]:
        """Like `play`, but a board whose action is illegal stays as it is. Also gives the mask of those boards."""
        given = np.asarray(actions)
        if given.shape != (len(self),) or (given.size and given.dtype.kind not in "iu"):
            raise InputError(
                f"`actions` must be {len(self):,} whole numbers, one for each board, "
                f"but has shape {given.shape} and type {given.dtype}"
            )
        numbers, rows, refused = np.ascontiguousarray(given, np.int64), self.rows.copy(), np.empty(len(self), np.bool_)
        job = moves.Job(
            rows=address_of(rows), count=len(rows), actions=address_of(numbers), refused=address_of(refused)
        )
        moves.play_actions(job)
        return Boards(self.size, rows), refused

    def replaced(self, which: NDArray[Any], others: Boards) -> Boards:
        """With `others` in the place of the boards that a mask or a list of indexes chooses."""
        if others.size != self.size:
            raise InputError(f"boards of size {others.size} can't go among those of size {self.size}")
        rows = self.rows.copy()
        rows[which] = others.rows
        return Boards(self.size, rows)

    def move_of(self, action: SupportsIndex) -> Move:
        """A number out of range gives a move off the board."""
        return move_of_action(action, self.size)

    def _spelled(self, write: Callable[[Any], None], *shape: int) -> NDArray[np.int8]:
        length = len(self) * prod(shape)
        out = np.empty(length + planes.SPARE, np.int8)
        write(planes.Job(rows=address_of(self.rows), count=len(self), out=address_of(out)))
        return out[:length].reshape(len(self), *shape)


def with_zones(rows: Rows) -> Rows:
    """The same rows, with the zones of the finished games counted."""
    moves.count_zones(moves.Job(rows=address_of(rows), count=len(rows)))
    return rows


@cache
def _empty_row(size: int) -> Rows:
    """An empty board, with both pawns on one cell until they are placed."""
    row = rows_of([Position(Board.empty(size), (0, 0), (0, 1))])
    row["foe"] = 0
    return row
