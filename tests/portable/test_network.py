"""The features and the networks in NumPy, held to the engine's kernels."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from colosseum_survival.agents.portable_agent import to_board
from colosseum_survival.engine.board.node import LOG_ODDS, MOVES, place
from colosseum_survival.engine.board.rules import find_reach, prepare_root
from colosseum_survival.engine.common.movepick import rank_moves
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import MOST, UNIT_CONFIDENCE, value_of
from colosseum_survival.engine.nn.weights import LoadedWeights
from colosseum_survival.errors import InputError
from colosseum_survival.networks.features import POSITION
from colosseum_survival.networks.weights import ARRAYS, SHIPPED, read_arrays, write_arrays
from colosseum_survival.portable.batch import Batch
from colosseum_survival.portable.features import describe_positions
from colosseum_survival.portable.network import SPREAD, Network, unpack_rows
from colosseum_survival.portable.packing import MOST_WEIGHT, load_network, pack_rows, packed_weights
from colosseum_survival.portable.regions import Survey
from tests.helpers import position_after
from tests.portable.reference import RELEASED


@entry
def run_networks(worker: Worker) -> tuple[int, int]:
    prepare_root(worker.stack)
    find_reach(worker.stack)
    describe(worker.stack)
    rank_moves(worker, worker.stack, 0)
    return value_of(worker.weights, worker.stack, worker.row_features)


def engine_view(position, weights):
    """Its features, log-odds, expected change, and each move's logit."""
    worker = Worker.new(weights=weights.address)
    root = worker.stack[0]
    place(root, position)
    value, confidence = run_networks(worker)
    ranks = [divmod(rank, MOVES) for rank in root.ranks[: root.rank_count] if rank % MOVES]
    logits = {move: logit / LOG_ODDS for logit, move in ranks}
    return root.features[: len(POSITION.sizes)], value / LOG_ODDS, UNIT_CONFIDENCE / confidence, logits


def batch_of(positions):
    singles = [to_board(position) for position in positions]
    east, south, pawns = (np.hstack([getattr(b, name) for b in singles]) for name in ("east", "south", "pawns"))
    return Batch(east, south, np.vstack([b.corners for b in singles]), pawns)


def errors(path, sizes):
    """The greatest in the log-odds and in the logits, over positions from the start to the very end."""
    network, weights, found = Network(packed_weights(path)), LoadedWeights(path), []
    for size in sizes:
        positions = [position_after(size, plies, plies) for plies in range(0, size * size, size)]
        batch = batch_of(positions)
        log_odds, changes, notes = network.value(batch)
        owners, moves, logits = network.policy(batch, notes)
        described, log_odds = describe_positions(Survey(batch))[0].T, log_odds.clip(-MOST / LOG_ODDS, MOST / LOG_ODDS)
        for index, position in enumerate(positions):
            features, value, change, policy = engine_view(position, weights)
            assert described[index].tolist() == list(features)
            assert sorted(moves[owners == index].tolist()) == sorted(policy)
            assert 1 / changes[index] == pytest.approx(1 / change, rel=0.2, abs=1 / UNIT_CONFIDENCE)
            gaps = logits[owners == index] - [policy[move] for move in moves[owners == index].tolist()]
            found.append([abs(log_odds[index] - value), np.ptp(gaps) / 2])
    return np.max(found, 0)


def test_weights_that_need_no_rounding_give_what_they_give_in_the_engine(tmp_path):
    arrays = read_arrays(SHIPPED)
    for name, rows in arrays.items():
        if name.endswith("_rows"):
            rows[:] = unpack_rows(pack_rows(rows.astype(int)), rows.shape[1])
    write_arrays(tmp_path / "rounded.npz", arrays)
    assert (errors(tmp_path / "rounded.npz", range(4, 13)) < [0.05, 0.15]).all()  # the engine rounds its activations


@pytest.mark.parametrize("path", [SHIPPED, *RELEASED], ids=lambda path: path.stem)
def test_every_released_format_gives_what_it_gives_in_the_engine_but_for_rounding(path):
    assert (errors(path, [7, 10]) < [0.4, 0.6]).all()


def test_a_packed_row_is_off_by_at_most_half_a_step_and_an_empty_one_takes_no_room():
    rows = np.random.default_rng(0).integers(-SPREAD, SPREAD, (4, 8)) * np.array([[1], [0], [20], [3]])
    rows[3, 0] = MOST_WEIGHT
    text = pack_rows(rows)
    assert [len(line) for line in text.splitlines()] == [9, 0, 9, 9]
    assert (abs(unpack_rows(text, 8) - rows) <= np.ceil(abs(rows).max(1, keepdims=True) / SPREAD) // 2).all()


def test_a_file_is_loaded_again_only_if_it_changes(tmp_path):
    path = Path(shutil.copy(RELEASED[0], tmp_path / "weights.npz"))
    first = load_network(path)
    assert load_network(path) is first
    shutil.copy(RELEASED[1], path)
    assert load_network(path) is not first


def test_weights_too_large_to_pack_are_refused(tmp_path):
    arrays = {name: np.zeros(*form) for name, form in ARRAYS.items()}
    arrays["cell_rows"][5, 5] = -32768
    write_arrays(tmp_path / "large.npz", arrays)
    with pytest.raises(InputError, match=r"large\.npz has a weight of 32,768"):
        packed_weights(tmp_path / "large.npz")
