"""Many boards side by side in one integer, so that each step of a flood serves them all."""

from __future__ import annotations

import numpy as np

from colosseum_survival.agents.portable.state import Grid, State, final_value, flood

BITS_IN_BYTE = bytes(bin(byte).count("1") for byte in range(256))


class Lanes:
    """Evaluates batches of moves. A lane is one board, in whole bytes; its border keeps a flood from the next lane."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width = (grid.area + 7) // 8
        self.leaves = 0
        self._pawn = [self._lane(1 << cell) for cell in range(grid.area)]
        self._right_wall = [self._lane(right) for right, _, _ in grid.walls]
        self._down_wall = [self._lane(down) for _, down, _ in grid.walls]

    def values(self, state: State, moves: list[int]) -> list[int]:
        """`State.value_of` for each move."""
        lanes = len(moves)
        if lanes < 3:
            self.leaves += lanes
            return [state.value_of(move) for move in moves]
        right = self._repeat(state.right, lanes) ^ self._join(self._right_wall, moves)
        down = self._repeat(state.down, lanes) ^ self._join(self._down_wall, moves)
        return self._evaluate(right, down, [move >> 2 for move in moves], state.foe)

    def ceilings(self, state: State, cells: list[int]) -> list[int]:
        """What standing on each cell is worth, with no wall built.

        A wall beside a pawn never adds to its territory, so no move to the cell is worth more, unless it wins.
        """
        lanes = len(cells)
        return self._evaluate(self._repeat(state.right, lanes), self._repeat(state.down, lanes), cells, state.foe)

    def _evaluate(self, right: int, down: int, cells: list[int], foe: int) -> list[int]:
        lanes = len(cells)
        self.leaves += lanes
        length = lanes * self.width
        pawns, foes = self._join(self._pawn, cells), self._repeat(1 << foe, lanes)
        floods = flood(self.grid.size, right, down, pawns, foes, (1 << 8 * length) - 1)
        bits = b"".join([part.to_bytes(length, "little") for part in floods]).translate(BITS_IN_BYTE)
        counts = np.einsum("ij->i", np.frombuffer(bits, np.uint8).reshape(-1, self.width)).tolist()
        return [
            mine - theirs if contact else final_value(mine - theirs)
            for mine, theirs, contact in zip(counts, counts[lanes:], counts[2 * lanes :])
        ]

    def _lane(self, cells: int) -> bytes:
        return cells.to_bytes(self.width, "little")

    def _repeat(self, cells: int, lanes: int) -> int:
        return int.from_bytes(cells.to_bytes(self.width, "little") * lanes, "little")

    def _join(self, table: list[bytes], indices: list[int]) -> int:
        return int.from_bytes(b"".join([table[index] for index in indices]), "little")
