"""What the solver keeps, beside a thread's `Worker`."""

from colosseum_survival.engine.alphabeta.table import Table
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.memory import Struct, struct
from colosseum_survival.engine.mcts.state import BestFirst


@struct
class Solver(Struct):
    worker: Worker
    table: Table
    best_first: BestFirst
    root_budget: int  # of a best-first search at the root, or 0 for none anywhere
    move: int  # behind the last result
