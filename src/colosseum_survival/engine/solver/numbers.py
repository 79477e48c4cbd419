"""What is known of a position and a goal, as one integer, and where the table keeps it.

The proof number is the work that is expected in showing that the side to move can reach the goal, and the disproof
number that in showing that it can't. A positive integer holds the logarithms of both. A negative one says that the
position is solved, which way, and within how many plies the game then ends.
"""

from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.common.worker import SearchNode, key_of
from colosseum_survival.engine.lowlevel.floats import exp2, log2
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import highest_bit
from colosseum_survival.engine.solver.state import Solver

UNKNOWN = 0
ENDLESS = 2.0**110  # the number of what is known to be false
MOST_DOUBLINGS = 90.0  # of any other number
_STEPS = 256  # to a doubling
_GOAL_KEY = 0x2851F42D4C957F00  # its low byte is clear: see `key_of`


@kernel
def solved(proven: bool, plies: int) -> int:
    return -2 * plies - proven


@kernel
def is_solved(numbers: int) -> bool:
    return numbers < 0


@kernel
def is_proven(numbers: int) -> bool:
    return numbers < 0 and numbers & 1 == 1


@kernel
def is_disproven(numbers: int) -> bool:
    return numbers < 0 and numbers & 1 == 0


@kernel
def plies_of(numbers: int) -> int:
    return -numbers >> 1


@kernel
def estimated(log_proof: float, log_disproof: float) -> int:
    return int(_STEPS * min(log_proof, MOST_DOUBLINGS)) << 16 | int(_STEPS * min(log_disproof, MOST_DOUBLINGS)) | 1


@kernel
def unsolved(proof: float, disproof: float) -> int:
    return estimated(log2(proof), log2(disproof))


@kernel
def proof_of(numbers: int) -> float:
    return exp2((numbers >> 16) / _STEPS) if numbers > 0 else 0.0 if numbers & 1 else ENDLESS


@kernel
def disproof_of(numbers: int) -> float:
    return exp2((numbers & 0xFFFF) / _STEPS) if numbers > 0 else ENDLESS if numbers & 1 else 0.0


@kernel
def key_for(solver: Solver, node: SearchNode, goal: int) -> int:
    """Each goal has keys of its own, and alpha-beta has others."""
    return key_of(solver.worker, node) ^ _GOAL_KEY << goal


@kernel
def look_up(solver: Solver, node: SearchNode, key: int) -> int:
    """If the position is solved, `solver.move` gets the move behind that. Needs `find_reach`."""
    entry = table.probe(solver.table, node, key)
    solver.move = table.move_in(entry)
    return table.value_in(entry, 0)


@kernel
def latest(solver: Solver, key: int, numbers: int) -> int:
    """Another thread, or another path, may have learned more of a position since these numbers were found."""
    return numbers if is_solved(numbers) else table.value_in(table.own_entry(solver.table, key), 0) or numbers


@kernel
def remember(solver: Solver, key: int, move: int, numbers: int, nodes: int) -> int:
    """Gives the numbers back. The table keeps what took the most nodes to find."""
    bounds, solver.move = table.LOWER * is_proven(numbers), move
    table.record(solver.table, key, 0, solver.worker.age, move, numbers, bounds, highest_bit(nodes + 1))
    return numbers
