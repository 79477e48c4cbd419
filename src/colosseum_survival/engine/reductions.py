"""How much depth the selective search takes from a move or a position, in sixteenths of a ply."""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import highest_bit
from colosseum_survival.engine.movepick import policy_gap
from colosseum_survival.engine.nn.network import UNIT_CONFIDENCE
from colosseum_survival.engine.state import DECIDED, LOG_ODDS, PLY, Node, Worker

_PER_DOUBLING = 7  # of the number of moves tried before
_PER_POLICY_GAP = 13  # for a move that the policy finds e times less likely than its favourite
_PER_MARGIN = 12  # for a position whose odds are e times beta's
_PER_CONFIDENCE = 28  # for a margin as large as the change that the network expects from a search
_PRUNING_SLACK = 4  # how far a move's reduction may exceed the depth before it is pruned


@kernel
def node_reduction(margin: int, confidence: int) -> int:
    """For a position whose static value is `margin` above beta."""
    return (_PER_MARGIN * UNIT_CONFIDENCE + _PER_CONFIDENCE * confidence) * margin // (UNIT_CONFIDENCE * LOG_ODDS)


@kernel
def move_reduction(worker: Worker, node: Node, earlier: int, is_pv: bool) -> int:
    """For the move just picked, which comes after so many others."""
    if not (worker.selective and earlier):
        return 0
    doublings = highest_bit(earlier)
    lateness = LOG_ODDS * (doublings - 1) + (LOG_ODDS * earlier >> doublings)  # log2, drawn with straight lines
    reduction = (_PER_DOUBLING * lateness + _PER_POLICY_GAP * policy_gap(node)) // LOG_ODDS + 1
    return 3 * reduction // 4 if is_pv else reduction


@kernel
def is_pruned(worker: Worker, node: Node, depth: int, reduction: int, best: int) -> bool:
    """Whether to drop this move and all later ones. A side that seems lost tries them all, so that proofs hold."""
    if not (worker.selective and worker.learned) or (node.ply == 0 and depth <= PLY):
        return False
    return reduction > depth + _PRUNING_SLACK and best > -DECIDED
