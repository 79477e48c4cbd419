"""Features as rows of a table, listed both ways: the rows of each bag, and the bags of each row."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.lowlevel.memory import Int16s, Int32s, Struct, address_of, struct


class Bags(NamedTuple):
    """A bag is a position or a cell, with one row for each of its features."""

    rows: NDArray[np.int32]  # bags by features
    holders: NDArray[np.int32]  # the bags that hold the table's first row, then those that hold its second, and so on
    firsts: NDArray[np.int32]  # for each row of the table, where its own start in `holders`


@struct
class _Job(Struct):
    features: Int16s
    starts: Int32s
    rows: Int32s
    holders: Int32s
    firsts: Int32s


@entry
def _sort(job: _Job, count: int, stride: int, width: int, table: int) -> None:
    """By counting. `firsts` holds each row's count, then its end, and at last its start."""
    features, starts, rows, holders, firsts = job.features, job.starts, job.rows, job.holders, job.firsts
    for bag in range(count):
        for slot in range(width):
            rows[bag * width + slot] = row = starts[slot] + features[bag * stride + slot]
            firsts[row] += 1
    for row in range(1, table):
        firsts[row] += firsts[row - 1]
    for bag in range(count - 1, -1, -1):
        for slot in range(width):
            row = rows[bag * width + slot]
            firsts[row] = place = firsts[row] - 1
            holders[place] = bag


def bags_of(features: NDArray[np.int16], sizes: list[int]) -> Bags:
    """From the first `len(sizes)` features of each bag, each of which is below its size."""
    (count, stride), width = features.shape, len(sizes)
    bags = Bags(np.empty((count, width), np.int32), np.empty(count * width, np.int32), np.zeros(sum(sizes), np.int32))
    arrays = bags._asdict()
    arrays.update(features=features, starts=np.cumsum([0, *sizes], dtype=np.int32))
    _sort(_Job(**{name: address_of(array) for name, array in arrays.items()}), count, stride, width, sum(sizes))
    return bags


def bags_of_owners(owners: NDArray[np.int32], count: int) -> Bags:
    """Each holds just the row of its owner. The owners are in order, and below `count`."""
    firsts = np.searchsorted(owners, np.arange(count, dtype=np.int32)).astype(np.int32)
    return Bags(owners[:, None], np.arange(len(owners), dtype=np.int32), firsts)
