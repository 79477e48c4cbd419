"""What the solver keeps, beside a thread's `Worker`."""

from typing import Annotated

from colosseum_survival.engine.alphabeta.table import Table
from colosseum_survival.engine.board.node import MAX_PLY, MOVES
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Int32s, Int64s, Struct, struct
from colosseum_survival.engine.nn.costs import Costs
from colosseum_survival.networks.costs import OPINION


@struct
class Frame(Struct):
    """A position's safe moves, and what is known of the position after each."""

    key: int
    count: int
    moves: Annotated[Int16s, 384]
    gaps: Annotated[Int32s, 384]  # see `movepick.policy_gap`
    keys: Annotated[Int64s, 384]
    numbers: Annotated[Int32s, 384]


@struct
class Solver(Struct):
    frames: Annotated[Frame, MAX_PLY + 1]
    listed: Annotated[Bytes, MOVES]  # scratch space, left empty
    opinion: Annotated[Int16s, len(OPINION.sizes)]  # scratch space
    worker: Worker
    table: Table
    costs: Costs
    move: int  # behind the last result
