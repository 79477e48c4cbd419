"""How much depth the selective search takes from a move or a position, in sixteenths of a ply."""

from colosseum_survival.engine.alphabeta.state import PLY
from colosseum_survival.engine.board.node import DECIDED, LOG_ODDS
from colosseum_survival.engine.common.movepick import policy_gap
from colosseum_survival.engine.common.worker import SearchNode, Worker
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import highest_bit
from colosseum_survival.engine.nn.network import UNIT_CONFIDENCE


@kernel
def node_reduction(worker: Worker, margin: int, confidence: int) -> int:
    """For a position whose static value is `margin` above beta."""
    constants = worker.constants
    rate = constants.reduction_per_margin * UNIT_CONFIDENCE + constants.reduction_per_confidence * confidence
    return int(rate * margin) // (UNIT_CONFIDENCE * LOG_ODDS)


@kernel
def move_reduction(worker: Worker, node: SearchNode, earlier: int, is_pv: bool) -> int:
    """For the move just picked, which comes after so many others."""
    if not (worker.selective and earlier):
        return 0
    doublings = highest_bit(earlier)
    lateness = LOG_ODDS * (doublings - 1) + (LOG_ODDS * earlier >> doublings)  # log2, drawn with straight lines
    rates = worker.constants
    reduction = int(rates.reduction_per_doubling * lateness + rates.reduction_per_policy_gap * policy_gap(node))
    reduction = reduction // LOG_ODDS + 1
    return 3 * reduction // 4 if is_pv else reduction


@kernel
def is_pruned(worker: Worker, node: SearchNode, depth: int, reduction: int, best: int) -> bool:
    """Whether to drop this move and all later ones. A side that seems lost tries them all, so that proofs hold."""
    if not (worker.selective and worker.learned) or (node.ply == 0 and depth <= PLY):
        return False
    return reduction > depth + worker.constants.reduction_slack and best > -DECIDED
