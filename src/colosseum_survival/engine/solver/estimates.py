"""The numbers of a position that has not been searched: the size of each proof, over the chance that there is one."""

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.engine.common.worker import SearchNode
from colosseum_survival.engine.lowlevel.floats import exp2, log2
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.nn.costs import costs_of
from colosseum_survival.engine.solver.numbers import estimated
from colosseum_survival.engine.solver.state import Frame, Solver

_SHARPNESS, _TIE_MARGIN = 2.1, 0.9  # a proof's odds, in doublings: for a unit of the value's log-odds, and for a tie
_SUREST = 15.0  # doublings, which those odds approach
_PER_RANK, _PER_GAP = 0.2, 0.2  # doublings, for a doubling of a move's rank in the policy and for a unit of its gap


@kernel
def doubts(value: int, goal: int) -> tuple[float, float]:
    """The doublings that are added to the size of a proof, and of a disproof, for the chance that there is none."""
    odds = _SHARPNESS * value / LOG_ODDS + _TIE_MARGIN * (1 - 2 * goal)
    odds /= 1 + abs(odds) / _SUREST
    return log2(1 + exp2(-odds)), log2(1 + exp2(odds))


@kernel
def disfavour(frame: Frame, index: int) -> float:
    """The doublings that are added for the policy's opinion of a move."""
    return _PER_RANK * log2(1.0 + index) + _PER_GAP * frame.gaps[index] / LOG_ODDS


@kernel
def estimate(solver: Solver, node: SearchNode, goal: int, disfavour: float) -> int:
    """`disfavour` is that of the move which led here. Needs `find_reach`."""
    value, proof, disproof = costs_of(solver.costs, solver.worker, node, goal, solver.opinion)
    proof_doubt, disproof_doubt = doubts(value, goal)
    return estimated(proof + proof_doubt, disproof + disproof_doubt + disfavour)
