"""The evaluation cache: the value network's outputs, in a table that threads share.

A third of a search's positions come up again. An entry is one word, so no writer can tear it.
"""

from typing import Annotated

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s, Int64s, Struct, load_shared, store_shared, struct
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import MOST, Weights, value_of

# From the low bits up: the value (14), its confidence (11), whether the position is quiet (1), the key's top (38).
_CONFIDENCE, _QUIET, _KEY = 14, 25, 26


@struct
class Evaluator(Struct):
    """What one thread needs to run the networks."""

    row_features: Annotated[Int16s, 16 * 16 * 12]  # see `features.describe_row` and `describe_reaches`
    blocks: Annotated[Int16s, 16 * 14]  # see `blocks`
    weights: Weights
    cache: Int64s
    cache_mask: int


@kernel
def cache_entry_of(evaluator: Evaluator, key: int) -> Int64s:
    return evaluator.cache + (key & evaluator.cache_mask)


@kernel
def evaluate(evaluator: Evaluator, node: Described, key: int) -> tuple[int, int]:
    """What `value_of` gives. It also sets `node.quiet`. Needs `find_reach`."""
    entry = load_shared(cache_entry_of(evaluator, key))
    if (entry ^ key) >> _KEY == 0:
        node.quiet = entry >> _QUIET & 1
        return (entry & (1 << _CONFIDENCE) - 1) - MOST, (entry & (1 << _QUIET) - 1) >> _CONFIDENCE
    describe(node)
    node.described = key
    value, confidence = value_of(evaluator.weights, node, evaluator.row_features)
    entry = key >> _KEY << _KEY | node.quiet << _QUIET | confidence << _CONFIDENCE | value + MOST
    store_shared(cache_entry_of(evaluator, key), entry)
    return value, confidence
