"""Sharing a long list of rows out among threads, a piece at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from colosseum_survival.engine.supervisor import supervise


def in_pieces(
    count: int,
    length: int,
    workers: Sequence[Callable[[slice], None]],
    halt: Callable[[], None] = lambda: None,
    stop: Event | None = None,
) -> None:
    """Each worker takes the next piece of `length` rows, until none is left, `stop` is set or Ctrl-C comes.

    `halt` must make the pieces that are under way end soon.
    """
    starts, halted = iter(range(0, count, length)), Event()

    def take_pieces(work: Callable[[slice], None]) -> None:
        while not halted.is_set() and (start := next(starts, None)) is not None:
            work(slice(start, min(start + length, count)))

    def end() -> None:
        halted.set()
        halt()

    supervise([partial(take_pieces, work) for work in workers], end, stop=stop)
