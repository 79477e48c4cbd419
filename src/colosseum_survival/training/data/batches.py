"""From stored samples to what the networks see, through the engine's own kernels."""

from functools import cache
from threading import get_ident
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.board.rules import find_reach, first
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.lanes import LANES
from colosseum_survival.engine.lowlevel.memory import Bytes, Int16s, Int32s, Struct, address_of, struct
from colosseum_survival.engine.lowlevel.vectors import load_cells, nonempty, only
from colosseum_survival.engine.nn import features as seen
from colosseum_survival.engine.nn.blocks import CORNERS, describe_blocks
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.regions import plane
from colosseum_survival.engine.nn.value_features import describe_for_value
from colosseum_survival.networks import features
from colosseum_survival.networks.features import SIDE_BITS, VALUE_ONLY
from colosseum_survival.networks.regions import REACH
from colosseum_survival.networks.symmetry import HALF_TURN, turned_features
from colosseum_survival.training.data.samples import MOST_MOVES, Sample, restore, turned_move

POSITION_WIDTH, CELL_WIDTH = len(features.POSITION.sizes), len(features.CELL.sizes)
POOLED_WIDTH, VALUE_ONLY_WIDTH, MOST_CELLS = len(features.POOLED), len(VALUE_ONLY.sizes), 85
_POOLED_STARTS = tuple(features.REACHED.starts)
_TURNED_CELLS = turned_features()[1]
_HALF_TURNED = np.concatenate([_TURNED_CELLS[slot][HALF_TURN] for slot in features.POOLED])


class Batch(NamedTuple):
    positions: NDArray[np.int16]  # a row of features for each sample
    cells: NDArray[np.int16]  # a row of features for each cell in reach
    blocks: NDArray[np.int16]  # and a row of its blocks
    owners: NDArray[np.int32]  # the sample of each cell
    legal: NDArray[np.uint8]  # for each cell's four sides
    shares: NDArray[np.int16]  # of the search's visits, for each cell's four sides
    value_only: NDArray[np.int16]  # a row of features for each sample
    reached: NDArray[np.int16]  # a row of features for each cell in the mover's reach, and then for each in the foe's
    ends: NDArray[np.int32]  # where each of those reaches ends in `reached`


@struct
class _Job(Struct):
    samples: Sample
    symmetries: Bytes
    positions: Int16s
    cells: Int16s
    blocks: Int16s
    owners: Int32s
    legal: Bytes
    shares: Int16s
    value_only: Int16s
    reached: Int16s
    ends: Int32s
    half_turned: Int16s


@kernel
def _list_reached(job: _Job, node: Described, index: int, scratch: Int16s) -> None:
    """The foe's cells are seen from the foe's side of the board."""
    seen.describe_reaches(node, scratch)
    listed = job.ends[2 * index - 1] if index else 0
    for pawn in range(2):
        left = load_cells(plane(node, pawn, REACH))
        while nonempty(left):
            cell = first(left)
            left &= ~only(cell)
            for slot in range(POOLED_WIDTH):
                feature = scratch[seen.PAWN_FEATURES * pawn + seen.CELLS * slot + cell]
                turned = job.half_turned[_POOLED_STARTS[slot] + feature] if pawn else feature
                job.reached[listed * POOLED_WIDTH + slot] = turned
            listed += 1
        job.ends[2 * index + pawn] = listed


@kernel
def _list_cells(job: _Job, worker: Worker, index: int, cells: int) -> int:
    """Add the mover's reach to the `cells` that are listed so far, and give their new number."""
    node, sample, by_move, described = worker.stack, job.samples + index, worker.history, worker.row_features
    for slot in range(MOST_MOVES):
        if sample.shares[slot]:
            by_move[turned_move(sample.moves[slot], sample.size, job.symmetries[index])] = sample.shares[slot]
    left, row = node.reach, -1
    while nonempty(left):
        cell = first(left)
        left &= ~only(cell)
        if cell >> 4 != row:
            row = cell >> 4
            seen.describe_row(node, row, described)
            describe_blocks(node, row, worker.blocks)
            describe_blocks(node, row + 1, worker.blocks)
        for slot in range(CELL_WIDTH):
            job.cells[cells * CELL_WIDTH + slot] = described[LANES * slot + (cell & 15)]
        for slot, corner in enumerate(CORNERS):
            job.blocks[cells * len(CORNERS) + slot] = worker.blocks[cell + corner]
        for side in range(4):
            job.legal[4 * cells + side] = job.cells[cells * CELL_WIDTH + features.HERE] >> SIDE_BITS[side] & 1
            job.shares[4 * cells + side], by_move[4 * cell + side] = by_move[4 * cell + side], 0
        job.owners[cells] = index
        cells += 1
    return cells


@entry
def _describe(worker: Worker, job: _Job, count: int, with_cells: bool) -> int:
    node, cells = worker.stack, 0
    for index in range(count):
        restore(job.samples + index, node, job.symmetries[index])
        find_reach(node)
        seen.describe(node)
        for slot in range(POSITION_WIDTH):
            job.positions[index * POSITION_WIDTH + slot] = node.features[slot]
        if with_cells:
            cells = _list_cells(job, worker, index, cells)
        else:
            describe_for_value(node, job.value_only + index * VALUE_ONLY_WIDTH)
            _list_reached(job, node, index, worker.row_features)
    return cells


@cache
def _worker_of(thread: int) -> Worker:
    return Worker.new()


def describe(samples: NDArray[Any], symmetries: NDArray[np.uint8], with_cells: bool) -> Batch:
    """For the policy if `with_cells`, and else for the value. The arrays that only the other reads are empty."""
    count, job = len(samples), _Job()
    most, valued = (count * MOST_CELLS, 0) if with_cells else (0, count)
    batch = Batch(
        np.empty((count, POSITION_WIDTH), np.int16),
        np.empty((most, CELL_WIDTH), np.int16),
        np.empty((most, len(CORNERS)), np.int16),
        np.empty(most, np.int32),
        np.empty((most, 4), np.uint8),
        np.empty((most, 4), np.int16),
        np.empty((valued, VALUE_ONLY_WIDTH), np.int16),
        np.empty((2 * valued * MOST_CELLS, POOLED_WIDTH), np.int16),
        np.empty(2 * valued, np.int32),
    )
    samples, symmetries = np.ascontiguousarray(samples), np.ascontiguousarray(symmetries)
    given = {"samples": samples, "symmetries": symmetries, "half_turned": _HALF_TURNED}
    for name, array in (given | batch._asdict()).items():
        setattr(job, name, address_of(array))
    cells = _describe(_worker_of(get_ident()), job, count, with_cells)
    by_cell = {name: getattr(batch, name)[:cells] for name in ("cells", "blocks", "owners", "legal", "shares")}
    return batch._replace(**by_cell, reached=batch.reached[: batch.ends[-1] if valued else 0])
