"""The search's memory: a node for each position evaluated, and the edges that lead from one to the next.

Both are numbers, which index arrays. A position that two lines lead to has one node, found by its Zobrist key.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.portable.batch import CELLS, MOVES, Batch, edges_of, walls_of

if TYPE_CHECKING:
    from colosseum_survival.portable.arrays import Array

NODES, EDGES, SLOTS = 110_000, 5_000_000, 1 << 20
UNTRIED = 0  # the node at the end of an edge that has not been followed yet

MY_KEYS, FOE_KEYS, EAST_KEYS, SOUTH_KEYS = np.random.RandomState(0).randint(1 << 63, size=(4, CELLS), dtype=np.int64)
WALL_KEYS = np.array([SOUTH_KEYS, EAST_KEYS])[np.arange(MOVES) & 1, edges_of(np.arange(MOVES))]


def key_of(board: Batch) -> Array:
    walls = np.bitwise_xor.reduce(WALL_KEYS[walls_of(board.east, board.south)])
    return walls ^ MY_KEYS[board.pawns[0]] ^ FOE_KEYS[board.pawns[1]]


def spans(firsts: Array, lengths: Array) -> tuple[Array, Array, Array]:
    """Ranges of numbers, laid end to end. Also which range each number is from, and where each range starts."""
    starts, owners = lengths.cumsum() - lengths, np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (firsts - starts)[owners], owners, starts


class Tree:
    """A node's edges are all its moves, the policy's favourite first. The first `tried` of them lead to nodes."""

    def __init__(self, size: int, note_length: int) -> None:
        self.static, self.error, self.contempt = np.zeros((3, NODES), np.float32)  # as the position was first judged
        self.value, self.weight, self.added = np.zeros((3, NODES), np.float32)  # `added` is this batch's weight
        self.proven = np.zeros(NODES, bool)
        self.first, self.moves, self.tried = np.zeros((3, NODES), np.int64)  # its edges, once it is expanded
        self.key, self.parent = np.zeros((2, NODES), np.int64)
        self.image = np.zeros(NODES, np.int64)  # the move that would make the board symmetric again, or else 0
        self.killer = np.zeros(NODES, np.int64)  # the best reply lately found to any of its moves
        self.east, self.south = np.zeros((2, NODES, size), np.uint16)
        self.corners = np.zeros((NODES, 16 * (size + 1)), np.uint8)
        self.pawns = np.zeros((2, NODES), np.int64)
        self.notes = np.zeros((NODES, note_length), np.uint16)  # the evaluator's
        self.move, self.gap, self.child = (np.zeros(EDGES, kind) for kind in (np.int16, np.uint8, np.int32))
        self._table = np.zeros(SLOTS, np.int32)
        self.clear()

    def clear(self) -> None:
        self._free, self._edges = np.arange(1, NODES), 0
        self.key[:] = self._table[:] = self.contempt[:] = 0

    def find(self, keys: Array) -> Array:
        nodes = self._table[keys & SLOTS - 1].astype(np.int64)
        return nodes * (self.key[nodes] == keys)

    def keys_after(self, nodes: Array, moves: Array) -> Array:
        me, foe = self.pawns[:, nodes]
        return self.key[nodes] ^ WALL_KEYS[moves] ^ MY_KEYS[me] ^ FOE_KEYS[foe] ^ MY_KEYS[foe] ^ FOE_KEYS[moves >> 2]

    def batch(self, nodes: Array) -> Batch:
        east, south = self.east.take(nodes, 0).T.copy(), self.south.take(nodes, 0).T.copy()
        return Batch(east, south, self.corners.take(nodes, 0), self.pawns.take(nodes, 1))

    def add_nodes(self, keys: Array, batch: Batch) -> Array:
        nodes, self._free = self._free[: len(keys)], self._free[len(keys) :]
        self.key[nodes], self._table[keys & SLOTS - 1] = keys, nodes
        self.east[nodes], self.south[nodes] = batch.east.T, batch.south.T
        self.corners[nodes], self.pawns[:, nodes] = batch.corners, batch.pawns
        self.moves[nodes] = self.tried[nodes] = self.killer[nodes] = self.image[nodes] = 0
        return nodes

    def add_edges(self, nodes: Array, counts: Array, moves: Array, gaps: Array) -> None:
        """`gaps` say how far each move is behind the policy's favourite."""
        new = slice(self._edges, self._edges + len(moves))
        self.first[nodes], self.moves[nodes] = self._edges + counts.cumsum() - counts, counts
        self.move[new], self.gap[new], self.child[new], self._edges = moves, gaps, UNTRIED, new.stop

    def make_room(self, root: int, nodes: int, edges: int) -> None:
        """If fewer than these are free, free what the root no longer leads to, and if need be its lightest branches.

        Few edges are kept, since moving them is what takes the time and the memory.
        """
        if len(self._free) >= nodes and self._edges + edges <= EDGES:
            return
        for least_weight in 0, *(8 << 2 * step for step in range(12)):
            kept, inner = self._mark(root, least_weight)
            if np.count_nonzero(kept) <= NODES // 2 and self.moves[inner].sum() <= EDGES // 4:
                break
        moves, tried = self.moves[inner], self.tried[inner]
        self.moves[:] = self.tried[:] = 0
        self.moves[inner], self.tried[inner] = moves, tried
        moved, _, self.first[inner] = spans(self.first[inner], moves)
        for array in self.move, self.gap, self.child:
            array[: len(moved)] = array[moved]
        self._free, self._edges = np.flatnonzero(~kept), len(moved)
        self.key[self._free] = 0

    def _mark(self, root: int, least_weight: float) -> tuple[Array, Array]:
        """Which nodes stay, and those that keep their edges too: the heavy ones, unless they are proven and far off."""
        level: Array = np.array([root])
        kept, inner = np.zeros(NODES, bool), []
        kept[[UNTRIED, root]] = True
        while len(level):
            inner.append(level)
            children: Array = self.child[spans(self.first[level], self.tried[level])[0]]
            children = children[~kept[children]]
            kept[children] = True
            children = children[(self.tried[children] > 0) & (self.weight[children] >= least_weight)]
            level = np.unique(children[~self.proven[children] | (len(inner) <= 2)])
        return kept, np.concatenate(inner)
