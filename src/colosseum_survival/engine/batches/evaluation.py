"""What the networks say of many positions, with no search."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from colosseum_survival.engine.batches.boards import Boards
from colosseum_survival.engine.batches.pieces import in_pieces
from colosseum_survival.engine.batches.rows import Row, action_of, load
from colosseum_survival.engine.board.node import LOG_ODDS, MOVE_BITS, MOVES, NO_MOVE
from colosseum_survival.engine.board.rules import best_ending, find_reach, prepare_root
from colosseum_survival.engine.common.movepick import rank_moves
from colosseum_survival.engine.common.worker import SearchNode, Worker, key_of
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Float32s, Struct, address_of, struct
from colosseum_survival.engine.lowlevel.vectors import largest_below
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import MOST, value_of

_PIECE, _LEAST_SHARE = 8192, 500  # positions: the most for a thread at a time, and the fewest that are worth one
_ODDS = np.exp(-np.arange(MOST + 1) / LOG_ODDS).astype(np.float32)  # by how far behind, in the networks' units


class Prediction(NamedTuple):
    value: NDArray[np.float32]
    """The mover's expected points, from 0 to 1."""
    policy: NDArray[np.float32]
    """Count by actions. A row sums to 1, and is 0 where an action is illegal. A finished game's is all 0."""


@struct
class _Job(Struct):
    worker: Worker  # one that has searched nothing, so that no history sways its policy
    rows: Row
    count: int
    odds: Float32s
    values: Float32s
    policies: Float32s
    with_policy: int


@kernel
def _points(job: _Job, node: SearchNode) -> float:
    """As a search values a leaf: a win at hand is taken, and a tie at hand is the least that it is worth."""
    log_odds = value_of(job.worker.weights, node, job.worker.row_features)[0]
    margin = -1 if node.quiet else best_ending(node)[1]
    odds = job.odds[abs(log_odds)]
    points = (1.0 if log_odds >= 0 else odds) / (1.0 + odds)
    return 1.0 if margin > 0 else max(points, 0.5) if margin == 0 else points


@kernel
def _write_policy(job: _Job, node: SearchNode, out: Float32s) -> None:
    """A softmax of the ranks. That of a side with a wall names `NO_MOVE`."""
    node.described = key_of(job.worker, node)
    rank_moves(job.worker, node, 0)
    top, total = largest_below(node.ranks, node.rank_count, (1 << 31) - 1) >> MOVE_BITS, 0.0
    for index in range(node.rank_count):
        total += job.odds[min(top - (node.ranks[index] >> MOVE_BITS), MOST)] * (
            node.ranks[index] & MOVES - 1 != NO_MOVE
        )
    scale = 1.0 / total
    for index in range(node.rank_count):
        rank = node.ranks[index]
        out[action_of(rank & MOVES - 1, node.size)] = scale * job.odds[min(top - (rank >> MOVE_BITS), MOST)]
    out[NO_MOVE] = 0.0


@entry
def _evaluate(job: _Job) -> None:
    node = job.worker.stack
    for index in range(job.count):
        row = job.rows + index
        if row.my_cells:
            job.values[index] = 1.0 if row.my_cells > row.their_cells else 0.5 * (row.my_cells == row.their_cells)
            continue
        load(row, node)
        prepare_root(node)
        find_reach(node)
        describe(node)
        job.values[index] = _points(job, node)
        if job.with_policy:
            _write_policy(job, node, job.policies + index * 4 * row.size * row.size)


def evaluate(boards: Boards, workers: Sequence[Worker], with_policy: bool) -> Prediction:
    found = Prediction(
        np.empty(len(boards), np.float32), np.zeros((len(boards), 4 * boards.size**2 * with_policy), np.float32)
    )

    def work(worker: Worker, piece: slice) -> None:
        job = _Job(worker.address, address_of(boards.rows[piece]), piece.stop - piece.start, address_of(_ODDS))
        job.values, job.policies = (address_of(array[piece]) for array in found)
        job.with_policy = with_policy
        _evaluate(job)

    threads = min(len(workers), len(boards) // _LEAST_SHARE)
    if threads > 1 or len(boards) > _PIECE:
        length = min(_PIECE, -(-len(boards) // threads))
        in_pieces(len(boards), length, [partial(work, worker) for worker in workers[:threads]])
    else:
        work(workers[0], slice(0, len(boards)))
    return found
