"""What the best-first search keeps, beside a thread's `Worker`."""

from typing import Annotated

from colosseum_survival.engine.board.node import MAX_PLY, MOVES
from colosseum_survival.engine.common.worker import SearchNode, Worker
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Bytes, Float32s, Int16s, Int64s, Struct, struct

MOST_EDGES = 360  # with their padding


@struct
class TreeNode(Struct):
    """A thread's copy of a node of the tree, while a visit is in it. Its child's is `node + 1`."""

    position: SearchNode
    static: int  # the value network's opinion
    confidence: int
    error: float
    symmetric: int
    contempt: int  # 0, or the `side_at` the ply for which its values were given contempt
    move: int  # the one being searched
    added: float
    last_resort: int  # see `expansion`
    complete: int  # whether every move that does not lose at once is an edge
    edge_count: int
    header: Annotated[Int64s, 1]  # see `tree`
    edges: Annotated[Int64s, MOST_EDGES]


@kernel
def side_at(ply: int) -> int:
    """1 if the side that the engine plays for is to move, and else 2."""
    return 1 + (ply & 1)


@struct
class BestFirst(Struct):
    path: Annotated[TreeNode, MAX_PLY + 1]
    listed: Annotated[Bytes, MOVES]  # scratch space, left empty
    worker: Worker
    tree: Int64s
    buckets: int
    value: int  # of `line`, in log-odds
    line_ends: int  # whether `line` ends the game
    line_length: int
    line: Annotated[Int16s, MAX_PLY]
    visited_count: int
    visited: Annotated[Int16s, MOST_EDGES]  # the root's moves, the most visited first
    shares: Annotated[Float32s, MOST_EDGES]  # of the root's visits, for each of those
