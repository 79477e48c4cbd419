"""The children of a position side by side, so that each step of a flood serves them all."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.agents.portable.state import ROW, WALLS, WIN, State, share_out

if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray

    Array = NDArray[Any]

FEW_MOVES = 2
"""Up to this many moves, one board at a time is quicker than a batch."""
MANY_ROWS = 600
"""From this many rows in a batch, NumPy's speed makes up for the cost of calling it."""


class Lanes:
    """Lists and evaluates moves in batches. A lane is one board, as a 16-bit number for each row."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.leaves = 0
        moves = range(4 * ROW * size)
        self._move_of_bit = np.array(moves).reshape(-1, 4).T.ravel()
        self._bits_in_row = np.array([bin(row).count("1") for row in range(1 << size)], np.int16)
        # For each move, three lanes: the steps right that its wall leaves open, the steps down, and its pawn.
        board = (1 << ROW * size) - 1
        effects = [self._rows(board ^ WALLS[move][0], board ^ WALLS[move][1], 1 << (move >> 2)) for move in moves]
        self._by_lane, self._by_row = np.stack(effects, 1), np.stack(effects, 2)

    def moves(self, state: State) -> Array:
        reach = state.reach(state.me, state.foe)
        sides = b"".join([(reach & cells).to_bytes(2 * self.size, "little") for cells in state.open_sides()])
        is_legal: NDArray[np.bool_] = np.unpackbits(np.frombuffer(sides, np.uint8), bitorder="little").view(bool)
        return self._move_of_bit[is_legal]

    def values(self, state: State, moves: Array) -> Array:
        """What the position after each move is worth to the side that made it."""
        lanes = len(moves)
        self.leaves += lanes
        if lanes <= FEW_MOVES:
            return np.array([-state.play(move).value() for move in moves.tolist()], np.int16)
        flood = self._in_one_integer if lanes * self.size < MANY_ROWS else self._in_one_array
        lead, contact = flood(state, moves)
        return lead if np.count_nonzero(contact) == lanes else np.where(contact, lead, np.sign(lead) * WIN)

    def _in_one_integer(self, state: State, moves: Array) -> tuple[Array, Array]:
        """For each move, its lead and whether the game goes on. A board's border keeps a flood from the next lane."""
        lanes, width = len(moves), 2 * self.size
        keeps_right, keeps_down, pawns = [
            int.from_bytes(part.tobytes(), "little") for part in self._by_lane.take(moves, axis=1)
        ]
        right, down, foes = [
            int.from_bytes(cells.to_bytes(width, "little") * lanes, "little")
            for cells in (state.right, state.down, 1 << state.foe)
        ]
        shares = share_out(right & keeps_right, down & keeps_down, pawns, foes, (1 << 8 * width * lanes) - 1)
        rows = np.frombuffer(b"".join([cells.to_bytes(width * lanes, "little") for cells in shares]), "<u2")
        counts = np.einsum("ijk->ij", self._bits_in_row.take(rows).reshape(3, lanes, -1))
        return counts[0] - counts[1], counts[2]

    def _in_one_array(self, state: State, moves: Array) -> tuple[Array, Array]:
        """The same answer. Each board is here twice: for the flood from my pawn, and for that from the opponent's."""
        effects = self._by_row.take(moves, axis=2)
        now = self._rows(state.right, state.down, 1 << state.foe)[:, :, None]
        right, down, near = boards = np.empty((3, 2, self.size, len(moves)), np.uint16)
        boards[:2] = (effects[:2] & now[:2])[:, None]
        near[0], near[1] = effects[2], now[2]
        mine, theirs = flood_rows(right, down, near)
        either = mine | theirs
        territories = np.bitwise_or.reduce(either ^ theirs), np.bitwise_or.reduce(either ^ mine)
        counts = np.add.reduce(self._bits_in_row.take(territories).reshape(near.shape), 1, np.int16)
        return counts[0] - counts[1], np.bitwise_or.reduce(near[0] & near[1])

    def _rows(self, *sets: int) -> Array:
        data = b"".join([cells.to_bytes(2 * self.size, "little") for cells in sets])
        return np.frombuffer(data, "<u2").reshape(-1, self.size)


def flood_rows(right: Array, down: Array, near: Array) -> tuple[Array, Array]:
    """Grow `near`, indexed by pawn, row and lane, until it covers both zones.

    Returns each pawn's cells after 0, 1, 2... steps. A call to NumPy costs more than its work here, so a step is as
    few calls as can be, on flat arrays, each writing into its last argument.
    """
    either, both, shift, add = np.bitwise_or, np.bitwise_and, np.right_shift, np.add
    one, lanes = np.array(1, np.uint16), near.shape[2]
    cells, right, down = near.ravel(), right.ravel(), down.ravel()[:-lanes]
    mine, theirs, upper, lower = near[0].ravel(), near[1].ravel(), cells[:-lanes], cells[lanes:]
    edges, spare, across = np.empty((3, len(cells)), np.uint16)
    pairs, along = edges[:-lanes], spare[:-lanes]
    steps, before, seen = [cells.tobytes()], None, b""
    while seen != before:
        for _ in range(2):
            both(either(shift(cells, one, edges), cells, spare), right, edges)
            either(add(edges, edges, spare), edges, across)
            both(either(upper, lower, pairs), down, along)
            either(cells, across, cells)
            either(upper, along, upper)
            either(lower, along, lower)
            steps.append(cells.tobytes())
        before, seen = seen, either(mine, theirs).tobytes()
    history = np.frombuffer(b"".join(steps), np.uint16).reshape(len(steps), 2, -1)
    return history[:, 0], history[:, 1]
