"""The networks in PyTorch, held to the engine's."""

import pytest

torch = pytest.importorskip("torch")
# ruff: noqa: E402

from concurrent.futures import ThreadPoolExecutor

import numpy as np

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
from colosseum_survival.networks.weights import SHIPPED, read_arrays, write_arrays
from colosseum_survival.portable.packing import packed_weights
from colosseum_survival.training import recipe
from colosseum_survival.training.data.batches import describe
from colosseum_survival.training.data.files import write_positions
from colosseum_survival.training.data.samples import Sample, orientations, restore, turned_move
from colosseum_survival.training.fitting import checkpoints, generation
from colosseum_survival.training.fitting.generation import Fit
from colosseum_survival.training.fitting.optimism import draw, make_optimistic, rises
from colosseum_survival.training.fitting.steps import fit, loss_on, rates_of
from colosseum_survival.training.model import layers
from colosseum_survival.training.recipe import Policy, Value

torch.set_num_threads(1)  # the tests run in a process for each core


@pytest.fixture
def rng():
    return np.random.default_rng(0)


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


def engine_values(weights, samples):
    worker, struct = Worker.new(), Weights.from_address(weights.address)
    return np.array([engine_value(worker, struct, Sample.from_buffer_copy(sample)) for sample in samples]).T


def outputs(network, samples):
    return network(describe(samples, orientations(samples), isinstance(network, Policy))).numpy(force=True)


def fitted(network, samples, visits, rng, rate=1):
    assert sum(fit(network, samples, visits, rates_of(network, rate), rng)) == visits
    return network


def test_the_value_is_the_engines_but_for_rounding(samples, rng):
    values, confidence = engine_values(shipped_weights(), samples)
    log_odds, doublings = outputs(checkpoints.load(Value, SHIPPED, rng), samples).T
    assert values / LOG_ODDS == pytest.approx(log_odds.clip(-16, 16), abs=0.03, rel=0.005)
    assert confidence == pytest.approx(UNIT_CONFIDENCE * 2 ** doublings.clip(-4, 6), rel=0.08, abs=1.1)


def test_the_logits_are_the_engines_but_for_rounding(samples, rng):
    worker, samples = Worker.new(weights=shipped_weights().address), samples[::10].copy()
    symmetries, root = orientations(samples), worker.stack[0]
    batch, logits = (
        describe(samples, symmetries, with_cells=True),
        outputs(checkpoints.load(Policy, SHIPPED, rng), samples),
    )
    assert set(symmetries) == set(range(8))
    for index, sample in enumerate(samples):
        engine_ranks(worker, Sample.from_buffer_copy(sample))
        ranks = [rank for rank in root.ranks[: root.rank_count] if rank > -(1 << 31)]
        ranks.sort(key=lambda rank: turned_move(rank % MOVES, int(sample["size"]), int(symmetries[index])))
        expected = logits[(batch.owners == index)[:, None] & (batch.legal > 0)]
        # The engine rounds each of 32 squares, and then the logit. The worst of these errors is about 0.01.
        assert [rank // MOVES / LOG_ODDS for rank in ranks] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("kind", [Value, Policy])
def test_the_shipped_weights_are_within_the_limits_and_round_to_themselves(kind, rng):
    network, shipped = checkpoints.load(kind, SHIPPED, rng), read_arrays(SHIPPED)
    network.clip()
    assert all((array == shipped[name]).all() for name, array in network.rounded().items())


def test_the_fast_layers_have_the_values_and_gradients_of_plain_pytorch(rng):
    sizes, ends = [3, 5], np.array([1, 86, 100], np.int32)
    chosen = rng.integers(0, sizes, (100, 2)).astype(np.int16)
    owners = np.repeat(np.arange(3, dtype=np.int32), np.diff(ends, prepend=0))
    table, shared, factors = (layers.tensor(rng.normal(size=(rows, 8)).astype(np.float32)) for rows in (8, 3, 3))
    inputs = table.requires_grad_(), shared.requires_grad_()
    ours = layers.max_pool(layers.row_sum(table, chosen, sizes) - layers.to_cells(shared, owners), ends)
    cells = table[(chosen + np.array([0, 3])).tolist(), :].sum(1) - shared[owners]
    plain = torch.stack([reach.amax(0) for reach in cells.tensor_split(ends[:-1].tolist())])
    assert (plain < 0).any()
    torch.testing.assert_close(ours, plain, rtol=1e-4, atol=0)
    torch.testing.assert_close(*(torch.autograd.grad(pooled, inputs, factors) for pooled in (ours, plain)))


def test_a_pool_finds_a_maximum_of_zero_while_subnormal_numbers_are_flushed():
    with ThreadPoolExecutor(1, initializer=torch.set_flush_denormal, initargs=(True,)) as thread:
        pooled = thread.submit(layers.max_pool, layers.tensor(np.float32([[-1] * 32, [0] * 32])), np.int32([2]))
    assert pooled.result().abs().max() < 1e-9


def test_the_cross_entropy_is_over_the_legal_sides_of_each_positions_cells():
    logits = torch.tensor([[0.0, 1, 2, 9], [3, 9, 9, 9], [9, 9, 5, 4]])
    shares = torch.tensor([[0.0, 10, 0, 0], [30, 0, 0, 0], [0, 0, 0, 7]])
    found = layers.cross_entropy(logits, logits < 9, shares, torch.tensor([0, 0, 1]), 2)
    cases = [([0.0, 1, 2, 3], [0, 0.25, 0, 0.75]), ([5.0, 4], [0.0, 1])]
    expected = [torch.nn.functional.cross_entropy(*map(torch.tensor, case)) for case in cases]
    torch.testing.assert_close(found, torch.stack(expected))


@pytest.mark.parametrize("kind", [Value, Policy])
def test_fitting_lowers_the_loss(samples, kind, rng):
    before = loss_on(network := kind(rng), samples)
    assert loss_on(fitted(network, samples, 40 * 128, rng), samples) < 0.85 * before


def test_no_fit_makes_weights_that_a_player_cannot_hold(samples, rng, tmp_path):
    value, policy = (fitted(kind(rng), samples, 5 * 128, rng, rate=1000) for kind in (Value, Policy))
    write_arrays(tmp_path / "wild.npz", arrays := value.rounded() | policy.rounded())
    assert abs(arrays["pooled_rows"]).max() == 127 // len(features.POOLED)
    assert abs(arrays["value_rows"]).max() == 127
    assert packed_weights(tmp_path / "wild.npz")


def test_the_rates_fall_from_the_first_to_the_last_as_a_network_matures(rng):
    value, layer, rates = Value(rng), Value.layers["value_rows"], []
    for seen in (0, 2 * recipe.YOUNG, 10 * recipe.MATURE):
        value.seen.fill_(seen)
        rates.append(rates_of(value, 0.5)["value_rows"] / 0.5)
    assert pytest.approx(layer.first_rate) == rates[0] > rates[1] > rates[2] == pytest.approx(layer.last_rate)


def test_weights_that_pool_no_cells_keep_their_values_and_then_learn_to(samples, rng, stored):
    value = checkpoints.load(Value, path := stored / "weights-format-4.npz", rng)
    old = engine_values(LoadedWeights(path), samples)[0]
    assert old / LOG_ODDS == pytest.approx(outputs(value, samples)[:, 0].clip(-16, 16), abs=0.03)
    assert fitted(value, samples, 20 * 128, rng).rounded()["pooled_matrix"].any()


def test_an_optimistic_policy_learns_from_the_samples_that_rose_above_their_static_value(samples, rng, stored):
    value, policy = (checkpoints.load(kind, stored / "weights-format-6.npz", rng) for kind in (Value, Policy))
    changes = rises(value, samples)
    assert (changes[samples["value"] >= DECIDED] >= 0).all()
    assert (changes[samples["value"] <= -DECIDED] <= 0).all()
    risen, others = samples[changes > 0.7], samples[changes <= 0]
    assert len(draw(value, risen, rng)) == 3 * len(risen) > 0
    assert 0 < len(draw(value, others, rng)) < len(others) / 10
    before = loss_on(policy, risen)
    list(make_optimistic(policy, draw(value, samples.repeat(10), rng), rng))
    assert loss_on(policy, risen) < before - 0.05


def test_a_checkpoint_gives_the_floats_back_while_its_weights_lie_beside_it(samples, rng, tmp_path):
    value, policy, weights = fitted(Value(rng), samples, 256, rng), Policy(rng), tmp_path / "weights.npz"
    checkpoints.save(weights, value.rounded() | policy.rounded(), value, policy)
    torch.testing.assert_close(checkpoints.load(Value, weights, rng).state_dict(), value.state_dict(), rtol=0, atol=0)
    weights.write_bytes(SHIPPED.read_bytes())
    assert (checkpoints.load(Value, weights, rng).rounded()["value_rows"] == read_arrays(SHIPPED)["value_rows"]).all()
    weights.with_suffix(".pt").write_text("floats")
    with pytest.raises(InputError, match="is not a checkpoint"):
        checkpoints.load(Value, weights, rng)


def fit_of(samples, folder, start, passes, rate=1, jobs=1):
    folder.mkdir()
    write_positions(folder / "positions.npz", samples)
    losses = (fit := Fit(start, [], [folder / "positions.npz"], passes, rate, [0], jobs)).run(lambda *shown: None)
    fit.save(folder / "weights.npz")
    return losses, read_arrays(folder / "weights.npz")


def test_no_fit_sees_the_held_out_positions(samples, tmp_path):
    other = np.concatenate([samples[:620], samples[-20:]])
    (losses, arrays), (others, same) = (
        fit_of(some, tmp_path / name, SHIPPED, 1) for name, some in (("a", samples[:640]), ("b", other))
    )
    assert all((same[name] == arrays[name]).all() for name in arrays)
    assert losses["value"].after != others["value"].after


@pytest.mark.parametrize(("start", "share"), [(None, 1), (SHIPPED, recipe.LEAST_SHARE)])
def test_a_short_fit_is_gentle_with_mature_weights_but_not_with_new_ones(samples, tmp_path, monkeypatch, start, share):
    factors = []
    monkeypatch.setattr(generation, "rates_of", lambda network, factor: factors.append(factor) or rates_of(network))
    fit_of(samples[:200], tmp_path / "a", start, 1, rate=0.5)
    assert factors == [0.5 * share] * 2


def test_positions_that_are_drawn_in_parts_give_the_same_policy_on_any_cores(samples, tmp_path, monkeypatch):
    whole = fit_of(samples, tmp_path / "whole", SHIPPED, 0)[1]
    monkeypatch.setattr(generation, "_DRAWN_AT_ONCE", 100)
    one, two = (fit_of(samples, tmp_path / str(jobs), SHIPPED, 0, jobs=jobs)[1] for jobs in (1, 2))
    assert (one["policy_matrix"] == two["policy_matrix"]).all()
    assert (one["policy_matrix"] != whole["policy_matrix"]).any()


def test_a_fit_of_no_passes_keeps_the_value_and_makes_the_policy_optimistic(samples, tmp_path):
    before, after = read_arrays(SHIPPED), fit_of(samples, tmp_path / "a", SHIPPED, 0)[1]
    assert {"policy_matrix"} <= {name for name in before if (before[name] != after[name]).any()} <= set(Policy.layers)
