"""The referee's clock, which stands still while the referee does: after Ctrl-Z, or on a laptop that is asleep.

No signal tells of every such pause on every platform. But the clock is read many times a second, so a long gap between
two readings, in which this process computed nothing, can only be one.
"""

import threading
from time import perf_counter, process_time, sleep

_SHORTEST_PAUSE, _TICK = 0.25, 0.05
_last_reading = perf_counter(), process_time(), 0.0
"""The wall clock, the processor's time and the sum of all pauses. It is replaced whole, so threads need no lock."""
_ticker = threading.Thread()


def now() -> float:
    """Seconds, from no particular start. Read it often while you wait, or call `keep_ticking` first."""
    global _last_reading
    last_wall, last_processor, paused = _last_reading
    wall, processor = perf_counter(), process_time()
    if (idle := (wall - last_wall) - (processor - last_processor)) > _SHORTEST_PAUSE:
        paused += idle
    _last_reading = wall, processor, paused
    return wall - paused


def keep_ticking() -> None:
    """Have a thread read the clock, so that an agent that sleeps in this process does not pass for a pause."""
    global _ticker
    if not _ticker.is_alive():
        _ticker = threading.Thread(target=_tick, name="colosseum-clock", daemon=True)
        _ticker.start()


def _tick() -> None:
    while True:
        now()
        sleep(_TICK)
