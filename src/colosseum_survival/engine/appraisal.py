"""The value network's opinion of a position, remembered in a memo that threads share.

A third of a search's positions come up again. An entry is one word, so no writer can tear it.
"""

from colosseum_survival.engine.features import describe
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.network import MOST, worth
from colosseum_survival.engine.state import Node, Worker

# From the low bits up: the value (14), how sure it is (11), whether the position is quiet (1), the key's top (38).
_SURENESS, _QUIET, _KEY = 14, 25, 26


@kernel
def memo_of(worker: Worker, key: int) -> Int64s:
    return worker.memo + (key & worker.memo_mask)


@kernel
def appraise(worker: Worker, node: Node, key: int) -> tuple[int, int]:
    """What `worth` gives. It also sets `node.quiet`. Needs `survey`."""
    entry = load_shared(memo_of(worker, key))
    if (entry ^ key) >> _KEY == 0:
        node.quiet = entry >> _QUIET & 1
        return (entry & (1 << _SURENESS) - 1) - MOST, (entry & (1 << _QUIET) - 1) >> _SURENESS
    describe(node)
    value, sureness = worth(worker.weights, node.features)
    entry = key >> _KEY << _KEY | node.quiet << _QUIET | sureness << _SURENESS | value + MOST
    store_shared(memo_of(worker, key), entry)
    return value, sureness
