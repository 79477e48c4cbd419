"""Random numbers for kernels, by the wyrand generator."""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Struct, struct
from colosseum_survival.engine.lowlevel.vectors import fold_product


@struct
class Dice(Struct):
    seed: int


@kernel
def below(dice: Dice, count: int) -> int:
    """A number from 0, and below `count`."""
    dice.seed += 0x2D358DCCAA6C78A5
    return (fold_product(dice.seed, dice.seed ^ 0x4BB84B93962EACC9) & 0x7FFFFFFF) * count >> 31
