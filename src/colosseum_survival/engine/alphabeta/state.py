"""What alpha-beta keeps, beside a thread's `Worker`."""

from typing import Annotated

from colosseum_survival.engine.alphabeta.table import Table
from colosseum_survival.engine.board.node import MAX_PLY
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.memory import Int16s, Int32s, Struct, struct

PLY = 16  # depth is counted in sixteenths
MOST_DEFERRED = 16  # moves of one node


@struct
class Frame(Struct):
    """Of the position at one ply. Its child's is `frame + 1`."""

    value: int  # of `line`
    line_length: int
    deferred_count: int  # see `parallel`
    deferred_given: int
    deferred: Annotated[Int32s, MOST_DEFERRED]
    line: Annotated[Int16s, MAX_PLY]


@struct
class AlphaBeta(Struct):
    frames: Annotated[Frame, MAX_PLY + 1]
    rings: Annotated[Int16s, 16 * 148]  # see `board.territory`
    worker: Worker
    table: Table
