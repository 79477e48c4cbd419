"""Positions and their features, none of which needs PyTorch."""

import numpy as np
import pytest

from colosseum_survival import Boards, Engine
from colosseum_survival.engine.board.node import DECIDED
from colosseum_survival.errors import InputError
from colosseum_survival.networks import features
from colosseum_survival.networks.features import BLOCKS, VALUE_ONLY
from colosseum_survival.networks.symmetry import HALF_TURN, turned_blocks, turned_features
from colosseum_survival.networks.weights import SHIPPED, read_arrays
from colosseum_survival.training import load_positions
from colosseum_survival.training.data.bags import bags_of
from colosseum_survival.training.data.batches import describe
from colosseum_survival.training.data.files import read_positions, write_positions


def turned(samples, symmetry):
    return np.full(len(samples), symmetry, np.uint8)


@pytest.mark.parametrize("symmetry", range(8))
def test_a_symmetry_keeps_the_counts_and_the_best_move_and_features_stay_in_their_tables(samples, symmetry):
    plain, batch = (describe(samples, turned(samples, s), with_cells=True) for s in (0, symmetry))
    counts = slice(features.FOE_OFFSET)
    assert (batch.positions[:, counts] == plain.positions[:, counts]).all()
    assert (batch.positions != plain.positions).any() == (symmetry != 0)
    position, cell = turned_features()
    for table, before, after in zip(position, plain.positions.T[-8:], batch.positions.T[-8:], strict=True):
        assert (table[symmetry, before] == after).all()
    for table, before, after in zip(cell, plain.cells.T, batch.cells.T, strict=True):
        assert sorted(zip(plain.owners, table[symmetry, before], strict=True)) == sorted(
            zip(batch.owners, after, strict=True)
        )
    moved = turned_blocks()[symmetry, plain.blocks + BLOCKS.starts]
    assert sorted(zip(plain.owners, np.sort(moved).tolist(), strict=True)) == sorted(
        zip(batch.owners, (batch.blocks + BLOCKS.starts).tolist(), strict=True)
    )
    before, after = (describe(samples, turned(samples, s), with_cells=False).value_only for s in (0, symmetry))
    assert ((before == after) & (after >= 0) & (after < VALUE_ONLY.sizes)).all()
    assert batch.legal[batch.shares > 0].all()
    assert batch.shares.sum(dtype=int) == samples["shares"].sum(dtype=int) > 0
    for values, kind in ((batch.positions, features.POSITION), (batch.cells, features.CELL)):
        assert ((values >= 0) & (values < kind.sizes)).all()


def test_the_pooled_cells_are_the_policys_cells_as_each_pawn_sees_them(samples):
    swapped = samples.copy()
    swapped["me"], swapped["foe"] = samples["foe"], samples["me"]
    batch, mine = (describe(samples, turned(samples, 0), with_cells) for with_cells in (False, True))
    theirs = describe(swapped, turned(samples, HALF_TURN), with_cells=True)
    reaches = np.split(batch.reached, batch.ends[:-1])
    for pawn, own in enumerate((mine, theirs)):
        for index, cells in enumerate(reaches[pawn::2]):
            assert sorted(cells.tolist()) == sorted(own.cells[own.owners == index][:, features.POOLED].tolist())


def test_samples_that_lie_apart_are_described_like_any_others(samples):
    every, some = (describe(samples[::step], turned(samples, 5)[::step], with_cells=False) for step in (1, 7))
    assert (some.positions == every.positions[::7]).all()


def test_bags_list_each_rows_holders():
    bags = bags_of(np.array([[1, 0, 9], [0, 2, 9], [1, 2, 9]], np.int16), [2, 4])
    assert bags.rows.tolist() == [[1, 2], [0, 4], [1, 4]]
    assert [part.tolist() for part in np.split(bags.holders, bags.firsts[1:])] == [[1], [0, 2], [0], [], [1, 2], []]


def test_damaged_weights_are_refused(tmp_path):
    (tmp_path / "text.npz").write_text("weights")
    np.savez(tmp_path / "later.npz", format=7)
    np.savez(tmp_path / "bare.npz", format=4)
    np.savez(tmp_path / "unreleased.npz", format=5)
    np.savez(tmp_path / "short.npz", format=6, **read_arrays(SHIPPED) | {"cell_rows": np.zeros((3, 32), np.int16)})
    for name, words in (
        ("text", "not a file of weights: File is not a zip file"),
        ("absent", "No such file"),
        ("short", "cell_rows"),
        ("bare", "no 'oriented'"),
        ("later", "format 7.*upgrade"),
        ("unreleased", "format 5, and this version reads formats 1, 4, 6$"),
    ):
        with pytest.raises(InputError, match=words):
            Engine(weights=tmp_path / f"{name}.npz")


@pytest.mark.parametrize("name", ["positions-format-1.npy", "positions-format-2.npz"])
def test_the_releases_positions_open_whole(stored, name):
    old, new = np.load(stored / name), read_positions(stored / name)
    old = old if name.endswith(".npy") else old["samples"]
    assert all((new[field] == old[field]).all() for field in old.dtype.names if field != "padding")
    totals = load_positions(stored / name).shares.sum(1)
    assert totals == pytest.approx(1.0 * (old["value"] > -DECIDED))


def test_positions_are_read_as_written_and_other_files_are_refused(tmp_path, samples):
    write_positions(tmp_path / "good.npz", samples)
    assert read_positions(tmp_path / "good.npz").tobytes() == samples.tobytes()
    np.savez(tmp_path / "later.npz", format=3, samples=samples)
    np.save(tmp_path / "numbers.npy", np.arange(5))
    (tmp_path / "text.npz").write_text("positions")
    for name, words in (
        ("later.npz", "format 3"),
        ("numbers.npy", "not a file of positions"),
        ("text.npz", "not a zip"),
    ):
        with pytest.raises(InputError, match=words):
            read_positions(tmp_path / name)


@pytest.mark.parametrize(("field", "value"), [("size", 13), ("me", 15), ("foe", -1), ("east", -1), ("moves", 1023)])
def test_positions_that_would_lead_a_kernel_off_the_board_are_refused(tmp_path, samples, field, value):
    damaged = samples.copy()
    damaged[field][700] = value
    write_positions(tmp_path / "damaged.npz", damaged)
    with pytest.raises(InputError, match="not a file of positions: it has"):
        read_positions(tmp_path / "damaged.npz")


def test_loaded_positions_have_legal_actions_and_the_searchs_values(tmp_path, samples):
    for name, part in zip(("0-2", "0-10", "1-0"), np.split(samples, 3), strict=True):
        write_positions(tmp_path / f"positions-{name}.npz", part)
    assert load_positions(str(tmp_path)).targets == pytest.approx(samples["points"] / 10_000)
    sixes = load_positions(tmp_path, size=6)
    boards, (rows, slots) = sixes.boards(), np.nonzero(sixes.shares)
    assert len(sixes) == (samples["size"] == 6).sum() > 50
    assert list(sixes) == list(boards)
    assert boards.legal()[rows, sixes.actions[rows, slots]].all()
    assert (sixes.actions[sixes.shares == 0] == -1).all()
    assert np.corrcoef(Engine().evaluate(Boards.of(sixes)).value, sixes.values)[0, 1] > 0.7
    with pytest.raises(InputError, match="load them with `size`"):
        load_positions(tmp_path).boards()


@pytest.mark.parametrize(("name", "words"), [(".", "has no files of positions"), ("absent", "no file or folder")])
def test_a_place_with_no_positions_is_refused(tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        load_positions(tmp_path / name)
