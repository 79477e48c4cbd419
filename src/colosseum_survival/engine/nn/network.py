"""Two small networks: one says what a position is worth, and the other which moves to try first.

Both add up a row of weights for each feature. The value network also does so for each cell in either pawn's reach, and
pools those sums by their maximum, which tells it whether some cell offers a move of some kind. Their outputs are
log-odds, in units of 1 / `LOG_ODDS`.

They see a position in its orientation. To spare turning it, the weights that have a direction are kept in eight copies,
and the orientation picks one. A row's copies lie together, so that a search reads few pages of memory.
"""

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.engine.lowlevel.jit import entry, kernel, subroutine
from colosseum_survival.engine.lowlevel.lanes import LANES
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Int32s, Struct, struct
from colosseum_survival.engine.lowlevel.neural import (
    Four,
    Layer,
    Pool,
    Trunk,
    dot_product,
    each,
    empty_pool,
    first_half,
    four_units,
    load_four,
    maximum,
    negated_relu,
    negated_square,
    second_half,
    second_layer,
    store_layer,
    store_pool,
    trunk_product,
)
from colosseum_survival.engine.lowlevel.rows import row_sum
from colosseum_survival.engine.lowlevel.vectors import WORDS, Cells, load_cells, lowest_bit, word
from colosseum_survival.engine.nn.blocks import CORNERS
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.features import CELLS, PAWN_FEATURES, describe_reaches, orientation_of
from colosseum_survival.engine.nn.regions import plane
from colosseum_survival.engine.nn.value_features import describe_for_value
from colosseum_survival.networks import features
from colosseum_survival.networks.features import VALUE_ONLY
from colosseum_survival.networks.layers import ACTIVITY_BITS, UNITS, WEIGHT_BITS, WIDTH
from colosseum_survival.networks.regions import REACH, THEIR
from colosseum_survival.networks.symmetry import HALF_TURN, SYMMETRIES

_TO_LOG_ODDS = ACTIVITY_BITS + WEIGHT_BITS - (LOG_ODDS.bit_length() - 1)
MOST = 16 * LOG_ODDS
COPIES = (0, 3, 2, 1, 4, 7, 6, 5)  # their orientations; the two pawns' copies of a pooled row share a cache line
UNIT_CONFIDENCE = 16  # the confidence of a value that a search is expected to change by `LOG_ODDS`

_FIRST_TURNED = features.POSITION.starts[features.FOE_OFFSET]
_TURNED_STARTS = [SYMMETRIES * (start - _FIRST_TURNED) for start in features.POSITION.starts[features.FOE_OFFSET :]]
# The value's rows lie in one table: those with no direction, those of `VALUE_ONLY`, and the copies of the turned ones.
_VALUE_ONLY_AT, _TURNED_AT = WIDTH * _FIRST_TURNED, WIDTH * (_FIRST_TURNED + sum(VALUE_ONLY.sizes))
_VALUE_TABLE = _TURNED_AT + SYMMETRIES * WIDTH * sum(features.POSITION.sizes[features.FOE_OFFSET :])
_POOLED_STARTS = [SYMMETRIES * start for start in features.REACHED.starts]
_CELL_STARTS = [SYMMETRIES * start for start in features.CELL.starts]

undirected_rows = row_sum(Trunk, features.POSITION.starts[: features.FOE_OFFSET])
_value_only_rows = row_sum(Trunk, VALUE_ONLY.starts)
_turned_value_rows = row_sum(Trunk, _TURNED_STARTS, stride=SYMMETRIES)
_context_rows = row_sum(Layer, features.POSITION.starts[: features.FOE_OFFSET])
_turned_context_rows = row_sum(Layer, _TURNED_STARTS[: features.CONTEXT - features.FOE_OFFSET], stride=SYMMETRIES)
_pooled_rows = row_sum(Pool, _POOLED_STARTS, range(0, PAWN_FEATURES, CELLS), SYMMETRIES)
_cell_rows = row_sum(Layer, _CELL_STARTS, range(0, LANES * len(_CELL_STARTS), LANES), SYMMETRIES)
_block_rows = row_sum(Layer, range(len(CORNERS)), CORNERS, SYMMETRIES * len(CORNERS))


@struct
class Head(Struct):
    """The layers between a trunk and its two outputs."""

    value_matrix: Int16s
    value_bias: Int32s
    output_matrix: Int32s
    output_bias: Int32s


@struct
class Weights(Head):
    """`nn.weights` lays these out."""

    value_rows: Int16s
    wide: Int16s
    pooled_rows: Bytes
    pooled_matrix: Int16s
    squared: Int16s
    context_rows: Int16s
    turned_context_rows: Int16s
    cell_rows: Int16s
    block_rows: Int16s
    policy_squared: Int16s
    policy_matrix: Int16s
    policy_bias: Int32s


@kernel
def _copy_of(orientation: int) -> int:
    """Where its copy of a row starts: its index in `COPIES`, without the branches of a search in that."""
    return WIDTH * (orientation ^ (orientation & 1) << 1)


@subroutine
def _position_rows(table: Int16s, position: Int16s, value_only: Int16s, orientation: int) -> Trunk:
    turned = _turned_value_rows(table + (_TURNED_AT + _copy_of(orientation)), position + features.FOE_OFFSET)
    return turned + undirected_rows(table, position) + _value_only_rows(table + _VALUE_ONLY_AT, value_only)


@kernel
def _pooled(rows: Bytes, reach: Cells, described: Int16s) -> Pool:
    """For each unit, the most that any cell in reach gives it."""
    most = empty_pool()
    for index in range(WORDS):
        cells = word(reach, index)
        while cells:
            most = maximum(most, _pooled_rows(rows, described + (64 * index + lowest_bit(cells))))
            cells &= cells - 1
    return most


@subroutine  # inlined in the search, this and `value_of` make a node slower
def _reaches(weights: Weights, node: Described, orientation: int, scratch: Int16s) -> Trunk:
    """What the cells that each pawn can walk to add to the trunk. The foe's are seen in the foe's own orientation."""
    describe_reaches(node, scratch)
    rows, reach = weights.pooled_rows + _copy_of(orientation ^ HALF_TURN), load_cells(plane(node, THEIR, REACH))
    mine = _pooled(weights.pooled_rows + _copy_of(orientation), node.reach, scratch)
    theirs = _pooled(rows, reach, scratch + PAWN_FEATURES)
    store_pool(scratch, mine)
    store_pool(scratch + WIDTH, theirs)
    return trunk_product(scratch, weights.pooled_matrix)


@kernel
def outputs(head: Head, low: Layer, high: Layer, scratch: Int16s) -> tuple[int, int]:
    """From the negated activations of a trunk's two halves."""
    store_layer(scratch, low)
    store_layer(scratch + WIDTH, high)
    units = second_layer(scratch, head.value_matrix, head.value_bias)
    first = dot_product(units, head.output_matrix) + head.output_bias[0]
    second = dot_product(units, head.output_matrix + UNITS) + head.output_bias[1]
    return first >> _TO_LOG_ODDS, second >> _TO_LOG_ODDS


@entry
def value_of(weights: Weights, node: Described, scratch: Int16s) -> tuple[int, int]:
    """The log-odds of the mover's expected points, and a confidence. Needs `describe`.

    Confidence is inverse to how far a search is expected to change the value. The network gives its log2.
    """
    position = node.features
    orientation = orientation_of(position)
    describe_for_value(node, scratch)
    trunk = _position_rows(weights.value_rows, position, scratch, orientation)
    if weights.wide[0]:  # some weights are too large for a byte, and a second table has their high bytes
        trunk = trunk + (_position_rows(weights.value_rows + _VALUE_TABLE, position, scratch, orientation) << 8)
    trunk = trunk + _reaches(weights, node, orientation, scratch)
    if weights.squared[0]:
        low, high = negated_square(first_half(trunk)), negated_square(second_half(trunk))
    else:
        low, high = negated_relu(first_half(trunk)), negated_relu(second_half(trunk))
    value, doublings = outputs(weights, low, high, scratch)
    power = max(0, min(doublings + 4 * LOG_ODDS, 10 * LOG_ODDS))
    confidence = (LOG_ODDS + power % LOG_ODDS << power // LOG_ODDS) // LOG_ODDS
    return max(-MOST, min(MOST, value)), confidence


@kernel
def context_of(weights: Weights, position: Int16s) -> Layer:
    """The part of the policy that all of a position's cells share."""
    turned = weights.turned_context_rows + _copy_of(orientation_of(position))
    return _turned_context_rows(turned, position + features.FOE_OFFSET) + _context_rows(weights.context_rows, position)


@kernel
def policy_logits(weights: Weights, orientation: int, context: Layer, cell: Int16s, blocks: Int16s) -> Four:
    """How likely each side of a cell is to be the best move. Only differences between moves mean anything."""
    layer = context + _cell_rows(weights.cell_rows + _copy_of(orientation), cell)
    layer = layer + _block_rows(weights.block_rows + len(CORNERS) * _copy_of(orientation), blocks)
    layer = negated_square(layer) if weights.policy_squared[0] else negated_relu(layer)
    logits = four_units(layer, weights.policy_matrix + 4 * WIDTH * orientation)
    return logits + load_four(weights.policy_bias + 4 * orientation) >> each(_TO_LOG_ODDS)
