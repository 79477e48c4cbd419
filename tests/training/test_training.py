import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.engine.board.node import DECIDED, LOG_ODDS, MOVES
from colosseum_survival.engine.board.rules import find_reach
from colosseum_survival.engine.common.movepick import rank_moves
from colosseum_survival.engine.common.worker import Worker
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.nn.features import describe as describe_node
from colosseum_survival.engine.nn.network import UNIT_CONFIDENCE, Weights, value_of
from colosseum_survival.engine.nn.weights import LoadedWeights, shipped_weights
from colosseum_survival.errors import InputError
from colosseum_survival.networks import features
from colosseum_survival.networks.features import BLOCKS, VALUE_ONLY
from colosseum_survival.networks.symmetry import HALF_TURN, turned_blocks, turned_features
from colosseum_survival.networks.weights import SHIPPED, read_arrays
from training.batches import describe
from training.files import read_positions, write_positions
from training.fit import PolicyModel, ValueModel, fit, orientations, quantised, resume
from training.layers import MaxPool, SquaredDense
from training.optimism import draw, make_optimistic, rises
from training.pipeline import Generation, Training
from training.samples import Sample, restore, turned_move
from training.selfplay import SelfPlay

STORED = Path(__file__).parent.parent / "samples" / "training"


@pytest.fixture(scope="module")
def samples():
    return SelfPlay(seed=1, nodes=100, weights=shipped_weights()).samples(1500)


def turned(samples, symmetry):
    return np.full(len(samples), symmetry, np.uint8)


@entry
def engine_value(worker: Worker, weights: Weights, sample: Sample) -> tuple[int, int]:
    restore(sample, worker.stack, 0)
    find_reach(worker.stack)
    describe_node(worker.stack)
    return value_of(weights, worker.stack, worker.row_features)


@entry
def engine_ranks(worker: Worker, sample: Sample) -> None:
    restore(sample, worker.stack, 0)
    find_reach(worker.stack)
    rank_moves(worker, worker.stack, 0)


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


def test_a_pool_takes_each_units_greatest_sum_and_only_that_cell_learns():
    pool = MaxPool([2, 2], 2, 0, np.random.default_rng(0))
    pool.table.values[...] = [[1, 5], [3, 2], [0, 0], [-10, 10]]
    assert pool.pool(np.array([[0, 0], [1, 0], [1, 1]], np.int16), np.array([2, 3], np.int32)).tolist() == [
        [3, 5],
        [-7, 12],
    ]
    pool.backward(np.array([[1, 2], [4, 8]], np.float32))
    assert pool.table.gradient.tolist() == [[0, 2], [5, 8], [1, 2], [4, 8]]


def test_a_sum_too_large_for_the_engine_to_square_gets_no_gradient():
    layer = SquaredDense(2, 1, np.random.default_rng(0))
    layer.matrix.values[...] = 1
    layer.forward(np.array([[3, -5]], np.float32))
    assert layer.backward(np.ones((1, 1), np.float32)).tolist() == [[6, 0]]


def test_no_fit_can_overflow_the_byte_that_the_engine_adds_a_cells_rows_in(samples):
    rng = np.random.default_rng(0)
    model = ValueModel(rng)
    model.batch_size, model.weights["pooled_rows"].pace = 128, 1000
    list(fit(model, samples, 10 * 128, rng))
    assert abs(quantised(model)["pooled_rows"]).max() == 127 // len(features.POOLED)


def test_weights_that_pool_no_cells_keep_their_values_when_resumed_and_then_learn_to(samples):
    rng, path = np.random.default_rng(0), STORED / "weights-format-4.npz"
    model, worker, weights = ValueModel(rng), Worker.new(), LoadedWeights(path)
    resume(model, read_arrays(path))
    old = [engine_value(worker, Weights.from_address(weights.address), Sample.from_buffer_copy(s))[0] for s in samples]
    log_odds = model.outputs(samples, orientations(samples))[:, 0]
    assert np.array(old) / LOG_ODDS == pytest.approx(log_odds.clip(-16, 16), abs=0.03)
    model.batch_size = 128
    list(fit(model, samples, 10 * 128, rng))
    assert quantised(model)["pooled_matrix"].any()


def test_the_engines_integers_follow_the_trainers_floats(samples):
    model, worker, weights = ValueModel(np.random.default_rng(0)), Worker.new(), shipped_weights()
    resume(model, read_arrays(SHIPPED))
    ours = [engine_value(worker, Weights.from_address(weights.address), Sample.from_buffer_copy(s)) for s in samples]
    (values, confidence), (log_odds, doublings) = np.array(ours).T, model.outputs(samples, orientations(samples)).T
    assert values / LOG_ODDS == pytest.approx(log_odds.clip(-16, 16), abs=0.03, rel=0.005)
    assert confidence == pytest.approx(UNIT_CONFIDENCE * 2 ** doublings.clip(-4, 6), rel=0.08, abs=1.1)
    assert all((array == read_arrays(SHIPPED)[name]).all() for name, array in quantised(model).items())


def test_the_engines_ranks_follow_the_trainers_logits(samples):
    model, worker, weights = PolicyModel(np.random.default_rng(0)), Worker.new(), shipped_weights()
    resume(model, read_arrays(SHIPPED))
    worker.weights, samples = weights.address, samples[::10].copy()
    symmetries, root = orientations(samples), worker.stack[0]
    batch = describe(samples, symmetries, with_cells=True)
    logits = model.logits(batch)
    assert set(symmetries) == set(range(8))
    for index, sample in enumerate(samples):
        engine_ranks(worker, Sample.from_buffer_copy(sample))
        ranks = [rank for rank in root.ranks[: root.rank_count] if rank > -(1 << 31)]
        ranks.sort(key=lambda rank: turned_move(rank % MOVES, int(sample["size"]), int(symmetries[index])))
        expected = logits[(batch.owners == index)[:, None] & (batch.legal > 0)]
        # The engine rounds each of 32 squares, and then the logit. The worst of these errors is about 0.01.
        assert [rank // MOVES / LOG_ODDS for rank in ranks] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("kind", [ValueModel, PolicyModel])
def test_fitting_lowers_the_loss(samples, kind):
    rng = np.random.default_rng(0)
    model = kind(rng)
    model.batch_size = 128
    losses = list(fit(model, samples, 80 * 128, rng))
    assert np.mean(losses[-10:]) < 0.85 * np.mean(losses[:10])


def test_an_optimistic_policy_learns_from_the_samples_that_rose_above_their_static_value(samples):
    rng, arrays = np.random.default_rng(0), read_arrays(STORED / "weights-format-6.npz")
    resume(value := ValueModel(rng), arrays)
    changes = rises(value, samples)
    assert (changes[samples["value"] >= DECIDED] >= 0).all()
    assert (changes[samples["value"] <= -DECIDED] <= 0).all()
    risen, others = samples[changes > 0.7], samples[changes <= 0]
    assert len(draw(value, risen, rng)) == 3 * len(risen) > 0
    assert 0 < len(draw(value, others, rng)) < len(others) / 10
    resume(policy := PolicyModel(rng), arrays)
    policy.batch_size, before = 16, policy.learn(risen, orientations(risen))
    make_optimistic(policy, value, samples, rng)
    assert policy.learn(risen, orientations(risen)) < before - 0.1


def test_a_fit_of_no_passes_keeps_the_value_network_and_makes_the_policy_optimistic(tmp_path):
    start = STORED / "weights-format-6.npz"
    Training(tmp_path, seed=1, jobs=1, games=2).run([Generation(300, 100, passes=0)], start)
    before, after = read_arrays(start), read_arrays(tmp_path / "weights-0.npz")
    changed = {name for name in before if (before[name] != after[name]).any()}
    assert {"policy_matrix"} <= changed <= set(PolicyModel(np.random.default_rng(0)).weights)


def test_a_lower_rate_moves_the_weights_less(tmp_path):
    start, moved = STORED / "weights-format-6.npz", []
    for rate in (1, 10):
        Training(tmp_path / str(rate), seed=1, jobs=1, games=2).run([Generation(300, 100, 40, rate)], start)
        after = read_arrays(tmp_path / str(rate) / "weights-0.npz")
        moved.append(np.abs(after["value_bias"] - read_arrays(start)["value_bias"]).sum())
    assert 0 < 5 * moved[0] < moved[1]


def test_a_run_repeats_exactly_and_resumes(tmp_path):
    plan = [Generation(300, 100)] * 2
    best = Training(tmp_path, seed=1, jobs=1, games=2).run(plan)
    assert Engine(weights=best).search(Position.random(6, seed=1), depth=2).depth == 2
    last, kept = tmp_path / "weights-1.npz", (tmp_path / "positions-0-0.npz").stat().st_mtime_ns
    first_time = read_arrays(last)
    last.unlink()
    (tmp_path / "positions-1-0.npz").unlink()
    assert Training(tmp_path, seed=1, jobs=1, games=2).run(plan) == best
    assert all((array == first_time[name]).all() for name, array in read_arrays(last).items())
    assert (tmp_path / "positions-0-0.npz").stat().st_mtime_ns == kept


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--start", __file__], "is not a file of weights"),
        (["--start", STORED / "weights-format-4.npz", "--passes", "0"], "0 needs a --start"),
    ],
)
def test_the_command_refuses_a_bad_start_before_it_writes_anything(tmp_path, options, words):
    command = [sys.executable, "-m", "training", tmp_path / "work", *options]
    done = subprocess.run(command, cwd=STORED.parents[2], capture_output=True, text=True)
    assert done.returncode
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "work").exists()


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


def test_positions_of_format_1_open_whole_and_a_run_resumes_on_them(tmp_path):
    path = STORED / "positions-format-1.npy"
    old, new = np.load(path), read_positions(path)
    assert all((new[name] == old[name]).all() for name in old.dtype.names if name != "padding")
    assert describe(new, turned(new, 3), with_cells=True).shares.sum() == 10_000 * (old["value"] > -29_000).sum()
    shutil.copy(path, tmp_path / "positions-0-0.npy")
    Training(tmp_path, seed=1, jobs=1, games=2).run([Generation(200, 100)], STORED / "weights-format-1.npz")
    assert [file.name for file in tmp_path.glob("positions-*")] == ["positions-0-0.npy"]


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
