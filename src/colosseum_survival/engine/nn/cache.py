"""The evaluation cache: the value network's outputs, in a table that threads share.

A third of a search's positions come up again. An entry is one word, so no writer can tear it.
"""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import MOST, value_of
from colosseum_survival.engine.state import Node, Worker

# From the low bits up: the value (14), its confidence (11), whether the position is quiet (1), the key's top (38).
_CONFIDENCE, _QUIET, _KEY = 14, 25, 26


@kernel
def cache_entry_of(worker: Worker, key: int) -> Int64s:
    return worker.cache + (key & worker.cache_mask)


@kernel
def evaluate(worker: Worker, node: Node, key: int) -> tuple[int, int]:
    """What `value_of` gives. It also sets `node.quiet`. Needs `find_reach`."""
    entry = load_shared(cache_entry_of(worker, key))
    if (entry ^ key) >> _KEY == 0:
        node.quiet = entry >> _QUIET & 1
        return (entry & (1 << _CONFIDENCE) - 1) - MOST, (entry & (1 << _QUIET) - 1) >> _CONFIDENCE
    describe(node)
    node.described = key
    value, confidence = value_of(worker.weights, node, worker.row_features)
    entry = key >> _KEY << _KEY | node.quiet << _QUIET | confidence << _CONFIDENCE | value + MOST
    store_shared(cache_entry_of(worker, key), entry)
    return value, confidence
