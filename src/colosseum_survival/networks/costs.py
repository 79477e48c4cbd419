"""The solver's network, which says how large a proof will be: what it sees, and its file.

It is as the value network would be with no pooled cells and no features that have a direction. It sees the value
network's opinion instead, so it serves whichever weights give that.
"""

from pathlib import Path

import numpy as np

from colosseum_survival.networks.features import FOE_OFFSET, POSITION, Features
from colosseum_survival.networks.layers import TRUNK, UNITS

SHIPPED = Path(__file__).with_name("costs.npz")
OUTPUT_DOUBLINGS = 4  # of a proof's size, for each unit of an output

UNDIRECTED = POSITION.sizes[:FOE_OFFSET]
STEPS = 64  # of a feature below. The first three have as many again for the other goal
OPINION = Features()
VALUE = OPINION.add(2 * STEPS, 2 * STEPS)  # the mover's, and the same in finer steps around zero
CONFIDENCE = OPINION.add(2 * STEPS)
MOBILITY = OPINION.add(STEPS, STEPS)  # how many moves the mover has, and the foe
REACH = OPINION.add(STEPS)  # the mover's cells, and whether a move may end the game well for it

ARRAYS: dict[str, tuple[tuple[int, ...], type]] = {
    "position_rows": ((sum(UNDIRECTED), TRUNK), np.int16),
    "opinion_rows": ((sum(OPINION.sizes), TRUNK), np.int16),
    "value_matrix": ((TRUNK, UNITS), np.int16),
    "value_bias": ((UNITS,), np.int32),
    "output_matrix": ((UNITS, 2), np.int32),
    "output_bias": ((2,), np.int32),
}
