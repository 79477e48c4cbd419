"""A position with what the networks see of it."""

from typing import Annotated

from colosseum_survival.engine.board.node import Node
from colosseum_survival.engine.lowlevel.memory import Int16s, struct


@struct
class Described(Node):
    """`features.describe` fills these."""

    planes: Annotated[Int16s, 16 * 36]  # see `regions`
    features: Annotated[Int16s, 144]
    described: int  # the key of the position that `features` and `planes` are of, or 0
    quiet: int  # if set, no move wins or ties at once
