"""The features and the networks in NumPy, held to the engine's."""

import numpy as np
import pytest

from colosseum_survival.agents.portable_agent import to_board
from colosseum_survival.networks import features as engine_features
from colosseum_survival.networks.weights import read_arrays
from colosseum_survival.portable.boards import Boards
from colosseum_survival.portable.features import Description, describe_cells
from colosseum_survival.portable.network import SPREAD, unpack_rows
from colosseum_survival.portable.packing import WEIGHTS, pack_rows, shipped_network
from tests.helpers import position_after
from training.batches import describe
from training.fit import ValueModel, orientations, resume
from training.samples import SAMPLE, turned_move


def both_batches(size):
    """The same positions, from the start to the very end, as the player's boards and as the trainer's samples."""
    singles = [to_board(position_after(size, plies, plies)) for plies in range(0, size * size, size // 2)]
    east, south, pawns = (np.hstack([getattr(b, name) for b in singles]) for name in ("east", "south", "pawns"))
    samples = np.zeros(len(singles), SAMPLE)
    samples["east"][:, :size], samples["south"][:, :size], samples["size"] = east.T, south.T, size
    samples["me"], samples["foe"] = pawns
    return Boards(east, south, np.vstack([b.corners for b in singles]), pawns), samples


@pytest.mark.parametrize("size", range(4, 13))
def test_the_features_are_the_engines(size):
    boards, samples = both_batches(size)
    expected, seen = describe(samples, np.zeros(len(samples), np.uint8), with_cells=True), Description(boards)
    owners, _, cells = describe_cells(seen.planes, boards.corners, boards.pawns)
    assert seen.features.T.tolist() == expected.positions.tolist()
    assert (owners.tolist(), cells.T.tolist()) == (expected.owners.tolist(), expected.cells.tolist())


def test_the_packed_networks_give_what_their_file_does_but_for_rounding():
    boards, samples = both_batches(10)
    symmetries, seen = orientations(samples), Description(boards)
    value, arrays = ValueModel(np.random.default_rng(0)), read_arrays(WEIGHTS)
    resume(value, arrays)

    log_odds, doublings = value.outputs(samples, symmetries).T
    packed_log_odds, change = shipped_network().value(seen.features)
    assert np.ptp(log_odds) > 2
    assert packed_log_odds == pytest.approx(log_odds, abs=0.1, rel=0.1)
    assert -np.log2(change) == pytest.approx(doublings.clip(-4, 6), abs=0.3)

    owners, numbers, cells = describe_cells(seen.planes, boards.corners, boards.pawns)
    moves = [
        (owner, turned_move(4 * cell + side, 10, symmetries[owner].item()))
        for owner, cell in zip(owners, numbers.tolist(), strict=True)
        for side in range(4)
    ]
    packed = shipped_network().policy(seen.features, owners, cells).ravel()
    batch, context = describe(samples, symmetries, with_cells=True), slice(engine_features.CONTEXT)
    sums = arrays["context_rows"][(batch.positions + engine_features.POSITION.starts)[:, context]].sum(1)[batch.owners]
    sums += arrays["cell_rows"][batch.cells + engine_features.CELL.starts].sum(1)
    logits = (sums.clip(0) @ arrays["policy_matrix"] + arrays["policy_bias"]).ravel() / 2**19
    assert np.ptp(logits) > 5
    assert [logit for _, logit in sorted(zip(moves, packed, strict=True))] == pytest.approx(logits, abs=0.6)


def test_a_packed_row_is_off_by_at_most_half_a_step_and_a_negligible_one_takes_no_room():
    rows = np.random.default_rng(0).integers(-1000, 1000, (4, 8)) // np.array([[1], [100], [20], [3]])
    text = pack_rows(rows)
    assert [len(line) for line in text.splitlines()] == [9, 0, 9, 9]
    rows[1] = 0
    assert (abs(unpack_rows(text, 8) - rows) <= np.ceil(abs(rows).max(1, keepdims=True) / SPREAD) / 2).all()
