"""Makes the engine's threads take turns node by node on one core, as if each had a core of its own. It needs Linux.

Import this before the engine. The operating system would let a thread run for thousands of nodes at a time, so this
compiles a copy of the engine in which a searcher gives way to the next whenever it looks at its limit.
"""

import os

from llvmlite import ir
from numba.core import cgutils

from colosseum_survival.engine.lowlevel import cache, jit

cache.CACHE.folders = [folder.with_name(f"{folder.name}-interleaved") for folder in cache.CACHE.folders]

from colosseum_survival.engine.common import worker  # noqa: E402

_stopped = worker.stopped


@jit.instruction
def _give_way(builder: jit.Builder) -> None:
    builder.call(cgutils.get_or_insert_function(builder.module, ir.FunctionType(ir.IntType(32), []), "sched_yield"), [])


@jit.kernel
def _stopped_in_turn(searcher: worker.Worker) -> bool:
    if searcher.shares:
        _give_way()
    return _stopped(searcher)


worker.stopped = _stopped_in_turn
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
