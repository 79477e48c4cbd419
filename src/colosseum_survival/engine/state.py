"""The memory that a search works in, and the numbers that it speaks in."""

from functools import cache
from operator import index
from typing import Annotated

from colosseum_survival.engine.constants import Constants
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Int32s, Int64s, Struct, load_shared, struct
from colosseum_survival.engine.lowlevel.vectors import LABELS, Cells
from colosseum_survival.rules import Board, Move, Position, RulesError, Side

# A move is `4 * cell + side`, and a cell is `16 * row + col`.
MOVE_BITS = 10
MOVES = 1 << MOVE_BITS
NO_MOVE = 0  # the top side of the first cell, which is always a wall
MAX_PLY = 266  # each ply closes one of at most 264 edges

# Values are for the side to move. A game that ends at ply n is worth WIN - n to its winner.
CELL = 64
LOG_ODDS = 256  # so a lead of four cells and odds of e to 1 have the same value
WIN = 30_000
DECIDED = WIN - 2 * MAX_PLY  # only a finished game gives a value this far from zero
INFINITE = 31_000
PLY = 16  # depth is counted in sixteenths
NO_LIMIT = 1 << 62
MOST_DEFERRED = 16  # moves of one node


@struct
class Node(Struct):
    """A position on the search stack. Its child is `node + 1`."""

    east: Cells  # the cells from which a step east is open; none outside `live`
    south: Cells
    live: Cells  # the cells that the pawns can still reach
    reach: Cells  # where the side to move can walk; set by `find_reach`
    planes: Annotated[Int16s, 16 * 36]  # see `nn.regions`
    features: Annotated[Int16s, 144]
    corners: Annotated[Bytes, LABELS]  # corners that walls join have one label; the border's is 0
    me: int  # the cell of the side to move
    foe: int
    area: int  # of `live`
    size: int
    ply: int
    killer: int  # the move that last caused a cutoff at this ply
    move_count: int
    hint: int  # this and the ranks belong to `movepick`
    rank_count: int
    top_rank: int
    last_rank: int
    described: int  # the key of the position that `features` and `planes` are of, or 0
    quiet: int  # if set, no move wins or ties at once
    value: int  # of `line`
    line_length: int
    deferred_count: int  # this and the next two belong to `sharing`
    deferred_given: int
    deferred: Annotated[Int32s, MOST_DEFERRED]
    static: int  # this and the rest up to `edges` belong to the best-first search
    confidence: int
    error: float
    symmetric: int
    move: int  # the one being searched
    added: float
    line_ends: int  # whether `line` ends the game
    last_resort: int  # see `expansion`
    complete: int  # whether every move that does not lose at once is an edge
    edge_count: int
    header: Annotated[Int64s, 1]  # see `tree`
    edges: Annotated[Int64s, 360]
    ranks: Annotated[Int32s, 384]  # see `movepick`
    moves: Annotated[Int16s, 384]
    line: Annotated[Int16s, MAX_PLY]


@struct
class Weights(Struct):
    """See `nn.weights` for the shapes and `nn.network` for the arithmetic."""

    value_rows: Int16s
    wide: Int16s
    pooled_rows: Bytes
    pooled_matrix: Int16s
    squared: Int16s
    value_matrix: Int16s
    value_bias: Int32s
    output_matrix: Int32s
    output_bias: Int32s
    context_rows: Int16s
    turned_context_rows: Int16s
    cell_rows: Int16s
    block_rows: Int16s
    policy_squared: Int16s
    policy_matrix: Int16s
    policy_bias: Int32s


@struct
class Worker(Struct):
    """All that one thread searches with."""

    stack: Annotated[Node, MAX_PLY + 1]
    constants: Annotated[Constants, 1]
    rings: Annotated[Int16s, 16 * 148]  # cell sets: those within 0, 1, 2... steps of the foe
    row_features: Annotated[Int16s, 16 * 16 * 12]  # see `features.describe_row` and `describe_reaches`
    blocks: Annotated[Int16s, 16 * 14]  # see `nn.blocks`
    history: Annotated[Int16s, 2 * MOVES]  # how often each side's moves have caused a cutoff
    barred: Annotated[Bytes, MOVES]  # root moves to leave out
    listed: Annotated[Bytes, MOVES]  # scratch space, left empty
    node_limit: Annotated[Int64s, 1]  # another thread stops the search by setting it to 0
    barred_key: int  # a hash of `barred`, or 0 if none is
    nodes: int
    table: Int64s
    buckets: int
    cache: Int64s  # see `nn.cache`
    cache_mask: int
    marks: Int64s  # see `sharing`
    shares: int  # whether other threads search the same tree
    age: int
    tree: Int64s  # see `tree`
    tree_buckets: int
    root_budget: int  # see `solver`
    weights: Weights
    learned: int  # whether leaves are valued by the network rather than by territory
    selective: int  # whether to reduce and prune


@kernel
def stopped(worker: Worker) -> bool:
    return worker.nodes >= load_shared(worker.node_limit)


def encode(move: Move) -> int:
    row, col, side = map(index, move)  # NumPy's narrow integers would overflow
    return 64 * row + 4 * col + side


def decode(move: int) -> Move:
    return Move(move >> 6, move >> 2 & 15, Side(move & 3))


_empty_board = cache(Board.empty)


def place(node: Node, position: Position) -> None:
    """Copy a position into a root. The kernel that gets it must `prepare_root` it."""
    board, empty = position.board, _empty_board(position.size)
    if board.open_right & ~empty.open_right or board.open_down & ~empty.open_down:  # kernels check no bounds
        raise RulesError("the board has an opening in its border")
    node.east = Cells.field_ctype.from_buffer_copy(board.open_right.to_bytes(32, "little"))
    node.south = Cells.field_ctype.from_buffer_copy(board.open_down.to_bytes(32, "little"))
    node.me, node.foe = (16 * index(row) + index(col) for row, col in (position.mover, position.opponent))
    node.size = board.size
