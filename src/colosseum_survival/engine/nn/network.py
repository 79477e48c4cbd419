"""Two small networks: one says what a position is worth, and the other which moves to try first.

Both add up a row of weights for each feature. Their outputs are log-odds, in units of 1 / `LOG_ODDS`.
"""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.lanes import LANES
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.neural import (
    WIDTH,
    Four,
    Layer,
    each,
    four_units,
    load_four,
    relu,
    row_sum,
    total_of,
)
from colosseum_survival.engine.nn import features
from colosseum_survival.engine.state import LOG_ODDS, Weights

UNITS = 16  # of the value network's second layer
ACTIVITY_BITS, WEIGHT_BITS = 9, 10  # the binary places of a unit's value, and of a weight between layers
_TO_LOG_ODDS = ACTIVITY_BITS + WEIGHT_BITS - (LOG_ODDS.bit_length() - 1)
MOST = 16 * LOG_ODDS
UNIT_CONFIDENCE = 16  # the confidence of a value that a search is expected to change by `LOG_ODDS`

_value_rows = row_sum(features.POSITION.starts)
_context_rows = row_sum(features.POSITION.starts[: features.CONTEXT])
_cell_rows = row_sum(features.CELL.starts, LANES)


@kernel
def value_of(weights: Weights, position: Int16s) -> tuple[int, int]:
    """The log-odds of the mover's expected points, and a confidence, from the features that `describe` gave.

    Confidence is inverse to how far a search is expected to change the value. The network gives its log2.
    """
    layer, value, doublings = _value_rows(weights.value_rows, position), each(0), each(0)
    for first in range(0, UNITS, 4):
        units = four_units(layer, weights.value_matrix + first * WIDTH) + load_four(weights.value_bias + first)
        units = relu(units >> each(WEIGHT_BITS))
        value += units * load_four(weights.output_matrix + first)
        doublings += units * load_four(weights.output_matrix + (UNITS + first))
    power = max(0, min((total_of(doublings) + weights.output_bias[1] >> _TO_LOG_ODDS) + 4 * LOG_ODDS, 10 * LOG_ODDS))
    confidence = (LOG_ODDS + power % LOG_ODDS << power // LOG_ODDS) // LOG_ODDS
    return max(-MOST, min(MOST, total_of(value) + weights.output_bias[0] >> _TO_LOG_ODDS)), confidence


@kernel
def context_of(weights: Weights, position: Int16s) -> Layer:
    """The part of the policy that all of a position's cells share."""
    return _context_rows(weights.context_rows, position)


@kernel
def policy_logits(weights: Weights, context: Layer, cell: Int16s) -> Four:
    """How likely each side of a cell is to be the best move. Only differences between moves mean anything."""
    layer = context + _cell_rows(weights.cell_rows, cell)
    return four_units(layer, weights.policy_matrix) + load_four(weights.policy_bias) >> each(_TO_LOG_ODDS)
