"""A move and its notation."""

from __future__ import annotations

import re
import unicodedata
from operator import index
from typing import NamedTuple, SupportsIndex

from colosseum_survival.rules.board import Cell, Side
from colosseum_survival.rules.errors import NotationError, quoted

_SIDES = {name: side for side in Side for name in (side.letter, side.name.lower(), str(side.value))}
_SEPARATORS = re.compile(r"""[\s,;:()\[\]{}'"`\ufeff]+|(?<=\d)(?=[a-z])""")


class Move(NamedTuple):
    """Walk to a cell, then put a wall on one of its sides."""

    row: int
    col: int
    side: Side

    @property
    def cell(self) -> Cell:
        return self.row, self.col

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `3,4,u`, or the same as people type it: `3 4 U`, `(3, 4), up`, `3,4,0`.

        Raises:
            NotationError: The text is not a row, a column and a side.
        """
        plain = unicodedata.normalize("NFKC", text).lower().strip().removesuffix(".")
        parts = [part for part in _SEPARATORS.split(plain) if part]
        if len(parts) != 3:
            raise NotationError(f"{quoted(text)} is not a move: give a row, a column and a side, as in 3,4,u")
        for name, part in zip(("row", "column"), parts, strict=False):
            if not re.fullmatch("[0-9]{1,6}", part):
                raise NotationError(f"the move's {name} must be a whole number from 0, not {quoted(part)}")
        if parts[2] not in _SIDES:
            raise NotationError(f"the move's side must be u, r, d or l (up, right, down, left), not {quoted(parts[2])}")
        return cls(int(parts[0]), int(parts[1]), _SIDES[parts[2]])

    def __str__(self) -> str:
        return f"{self.row},{self.col},{'urdl'[self.side]}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


def move_of_action(action: SupportsIndex, size: int) -> Move:
    """An action is `(row * size + col) * 4 + side`. One out of range gives a move off the board."""
    cell, side = divmod(index(action), 4)
    return Move(*divmod(cell, size), Side(side))
