"""The search's memory: a node for each position evaluated, and the edges that lead from one to the next.

Both are numbers, which index arrays. A position that two lines lead to has one node, found by its Zobrist key.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from colosseum_survival.agents.portable.boards import CELLS, MOVES, Boards, edges_of, walls_of
from colosseum_survival.agents.portable.features import PLANES, POSITION_SIZES

if TYPE_CHECKING:
    from colosseum_survival.agents.portable.arrays import Array

NODES, EDGES, SLOTS = 130_000, 5_000_000, 1 << 20
UNTRIED = 0  # the node at the end of an edge that has not been followed yet

MY_KEYS, FOE_KEYS, EAST_KEYS, SOUTH_KEYS = np.random.RandomState(0).randint(1 << 63, size=(4, CELLS), dtype=np.int64)
WALL_KEYS = np.array([SOUTH_KEYS, EAST_KEYS])[np.arange(MOVES) & 1, edges_of(np.arange(MOVES))]


def key_of(board: Boards) -> Array:
    walls = np.bitwise_xor.reduce(WALL_KEYS[walls_of(board.east, board.south)])
    return walls ^ MY_KEYS[board.pawns[0]] ^ FOE_KEYS[board.pawns[1]]


def spans(firsts: Array, lengths: Array) -> tuple[Array, Array, Array]:
    """Ranges of numbers, laid end to end. Also which range each number is from, and where each range starts."""
    starts, owners = lengths.cumsum() - lengths, np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(owners)) + (firsts - starts)[owners], owners, starts


class Tree:
    """A node's edges are all its moves, the policy's favourite first. The first `tried` of them lead to nodes."""

    def __init__(self, size: int) -> None:
        self.static, self.error, self.contempt = np.zeros((3, NODES), np.float32)  # as the position was first judged
        self.value, self.weight, self.added = np.zeros((3, NODES), np.float32)  # `added` is this batch's weight
        self.proven = np.zeros(NODES, bool)
        self.first, self.moves, self.tried = np.zeros((3, NODES), np.int64)  # its edges, once it is expanded
        self.key, self.parent = np.zeros((2, NODES), np.int64)
        self.image = np.zeros(NODES, np.int64)  # the move that would make the board symmetric again, or else 0
        self.killer = np.zeros(NODES, np.int64)  # the best reply lately found to any of its moves
        self.planes = np.zeros((NODES, PLANES, size), np.uint16)
        self.corners = np.zeros((NODES, 16 * (size + 1)), np.uint8)
        self.pawns = np.zeros((2, NODES), np.int64)
        self.features = np.zeros((NODES, len(POSITION_SIZES)), np.int16)
        self.move, self.gap, self.child = (np.zeros(EDGES, kind) for kind in (np.int16, np.uint8, np.int32))
        self._table = np.zeros(SLOTS, np.int32)
        self.clear()

    def clear(self) -> None:
        self._free, self._edges = np.arange(1, NODES), 0
        self.key[:] = self._table[:] = 0

    def find(self, keys: Array) -> Array:
        nodes = self._table[keys & SLOTS - 1].astype(np.int64)
        return nodes * (self.key[nodes] == keys)

    def keys_after(self, nodes: Array, moves: Array) -> Array:
        me, foe = self.pawns[:, nodes]
        return self.key[nodes] ^ WALL_KEYS[moves] ^ MY_KEYS[me] ^ FOE_KEYS[foe] ^ MY_KEYS[foe] ^ FOE_KEYS[moves >> 2]

    def boards(self, nodes: Array) -> Boards:
        east, south = self.planes[nodes, :2].transpose(1, 2, 0).copy()
        return Boards(east, south, self.corners.take(nodes, 0), self.pawns.take(nodes, 1))

    def add_nodes(self, keys: Array, boards: Boards, planes: Array, features: Array) -> Array:
        nodes, self._free = self._free[: len(keys)], self._free[len(keys) :]
        self.key[nodes], self._table[keys & SLOTS - 1] = keys, nodes
        self.planes[nodes], self.features[nodes] = planes.transpose(2, 0, 1), features.T
        self.corners[nodes], self.pawns[:, nodes] = boards.corners, boards.pawns
        self.moves[nodes] = self.tried[nodes] = self.killer[nodes] = self.image[nodes] = 0
        return nodes

    def add_edges(self, nodes: Array, counts: Array, moves: Array, gaps: Array) -> None:
        """`gaps` say how far each move is behind the policy's favourite."""
        new = slice(self._edges, self._edges + len(moves))
        self.first[nodes], self.moves[nodes] = self._edges + counts.cumsum() - counts, counts
        self.move[new], self.gap[new], self.child[new], self._edges = moves, gaps, UNTRIED, new.stop

    def has_room(self, nodes: int, edges: int) -> bool:
        return len(self._free) >= nodes and self._edges + edges <= EDGES

    def collect(self, root: int, least_weight: float) -> None:
        """Free what the root no longer leads to. A lighter node keeps its value, and loses its edges."""
        level: Array = np.array([root])
        kept, inner = np.zeros(NODES, bool), []
        kept[[UNTRIED, root]] = True
        while len(level):
            inner.append(level)
            children: Array = np.unique(self.child[spans(self.first[level], self.tried[level])[0]])
            children = children[~kept[children]]
            kept[children] = True
            light = (self.weight[children] < least_weight) | self.proven[children] & (len(inner) > 2)
            self.moves[children[light]] = self.tried[children[light]] = 0
            level = children[self.tried[children] > 0]
        nodes = np.concatenate(inner)
        edges, _, self.first[nodes] = spans(self.first[nodes], self.moves[nodes])
        for array in self.move, self.gap, self.child:
            array[: len(edges)] = array[edges]
        self._free, self._edges = np.flatnonzero(~kept), len(edges)
        self.key[self._free] = 0
