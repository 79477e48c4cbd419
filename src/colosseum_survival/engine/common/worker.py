"""What one thread has, whichever search it runs. Each search keeps the rest of its state in its own `state` module."""

from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated

from colosseum_survival.engine.board.node import MAX_PLY, MOVES, Node
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Int32s, Int64s, Struct, load_shared, struct
from colosseum_survival.engine.lowlevel.vectors import fold_product, word
from colosseum_survival.engine.nn.cache import Evaluator
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.networks import constants

if TYPE_CHECKING:
    from colosseum_survival.networks.constants import Constants as Constants
else:  # the same fields, in a struct
    Constants = struct(type("Constants", (Struct,), {"__annotations__": get_annotations(constants.Constants)}))


@struct
class SearchNode(Described):
    """A position on a thread's stack, with the order of its moves: see `movepick`. Its child is `node + 1`."""

    ranks: Annotated[Int32s, 384]
    killer: int  # the move that was last best at this ply
    hint: int  # the move that was given before any were ranked
    rank_count: int
    top_rank: int
    last_rank: int


@struct
class Worker(Evaluator):
    stack: Annotated[SearchNode, MAX_PLY + 1]
    constants: Annotated[Constants, 1]
    history: Annotated[Int16s, 2 * MOVES]  # how often each side's moves have been best
    barred: Annotated[Bytes, MOVES]  # root moves to leave out
    node_limit: Annotated[Int64s, 1]  # another thread stops the search by setting it to 0
    barred_key: int  # a hash of `barred`, or 0 if none is
    nodes: int
    marks: Int64s  # see `marks`
    shares: int  # whether other threads search the same position
    age: int  # of the tables' newest entries
    learned: int  # whether leaves are valued by the network rather than by territory
    selective: int  # whether to reduce and prune


@kernel
def stopped(worker: Worker) -> bool:
    return worker.nodes >= load_shared(worker.node_limit)


@kernel
def key_of(worker: Worker, node: Node) -> int:
    """A hash of the live edges and the pawns. It leaves out whose turn it is, as values are for the mover.

    The mover's cell changes only the low byte, so that positions which differ only there share a bucket.
    A full-width search has keys of its own, so that it never trusts a selective one's depth.
    """
    east, south = node.east, node.south
    top = fold_product(word(east, 0) ^ 0x2D358DCCAA6C78A5, word(south, 0) ^ 0x4BB84B93962EACC9)
    middle = fold_product(word(east, 1) ^ 0x4B33A62ED433D4A3, word(south, 1) ^ 0x4D5A2DA51DE1AA47)
    bottom = fold_product(word(east, 2) ^ 0x60761D6478BD642F, word(south, 2) ^ 0x67037ED1A0B428DB)
    rest = node.foe << 8 | node.size << 1 | worker.selective
    mixed = fold_product(top + middle + bottom, 0x589965CC75374CC3) + fold_product(rest, 0x1D8E4E27C47D124F)
    return mixed ^ node.me
