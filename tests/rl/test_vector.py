import itertools
import runpy
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from colosseum_survival import ColosseumError, rl
from colosseum_survival.arena import run_match

gymnasium = pytest.importorskip("gymnasium")


def any_legal(observation, rng):
    return (observation["action_mask"] * rng.random(observation["action_mask"].shape)).argmax(1)


@pytest.mark.parametrize(("size", "opponent"), [(4, None), (7, None), (12, None), (4, "random"), (5, 1)])
def test_it_follows_the_rules_and_starts_again_by_itself(size, opponent):
    env, rng, count = rl.vector_env(5, size, opponent), np.random.default_rng(size), 0
    (observation, _), ended = env.reset(seed=1), [False] * 5
    while count < 12:
        before, actions, was_over = list(env.boards), any_legal(observation, rng), ended
        observation, rewards, ended, truncated, infos = env.step(actions)
        assert not truncated.any()
        for row, (old, new) in enumerate(zip(before, env.boards, strict=True)):
            seen, outcome = env.encoding.observe(new), new.outcome()
            assert (observation["observation"][row] == seen["observation"]).all()
            assert (observation["action_mask"][row] == (1 if outcome else seen["action_mask"])).all()
            assert (ended[row], infos["turn"][row]) == (bool(outcome), 1 if new.turn == "a" else -1)
            assert rewards[row] == (0 if not (outcome and outcome.winner) else 1 if outcome.winner == old.turn else -1)
            if was_over[row]:
                assert not outcome
                assert new.turn == "b" or new.b == new.board.half_turn(new.a)
            else:
                played = old.play(env.encoding.move_of(actions[row]))
                assert new in (
                    map(played.play, played.legal_moves()) if opponent and not played.is_over() else [played]
                )
        count += ended.sum()


def test_it_keeps_gymnasiums_conventions():
    env = rl.vector_env(16, 4)
    assert isinstance(env, gymnasium.vector.VectorEnv)
    assert env.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    wrappers = gymnasium.wrappers.vector
    wrapped = wrappers.DictInfoToList(
        wrappers.RecordEpisodeStatistics(wrappers.FilterObservation(env, ["action_mask"]))
    )
    assert env.reset(seed=1)[0] in env.observation_space
    (observation, _), rng, returns = wrapped.reset(seed=1), np.random.default_rng(0), []
    for _ in range(40):
        actions = any_legal(observation, rng)
        assert actions in env.action_space
        observation, rewards, ended, _, infos = wrapped.step(actions)
        assert observation in wrapped.observation_space
        assert [info["episode"]["r"] for info in infos if "episode" in info] == rewards[ended].tolist()
        returns += rewards[ended].tolist()
    assert {-1, 1} <= set(returns)
    wrapped.close()


def test_an_illegal_action_loses_and_the_next_one_is_ignored():
    env = rl.vector_env(2, 6)
    legal = env.reset(seed=1)[0]["action_mask"].argmax(1)
    _, rewards, ended, _, infos = env.step([0, legal[1]])
    assert (rewards.tolist(), ended.tolist(), infos["illegal"].tolist()) == ([-1, 0], [True, False], [True, False])
    _, rewards, ended, _, _ = env.step([0, 0])
    assert (rewards.tolist(), ended.tolist()) == ([0, -1], [False, True])


@pytest.mark.parametrize("opponent", [None, 2])
def test_a_seed_fixes_every_game(opponent):
    def played(seed):
        observation, _ = env.reset(seed=seed)
        for _ in range(15):
            observation, *_ = env.step(observation["action_mask"].argmax(1))
        return list(env.boards)

    env = rl.vector_env(8, 5, opponent)
    assert played(1) == played(1) != played(2)


def test_an_opponent_moves_first_in_about_half_of_the_games():
    assert 70 < (rl.vector_env(200, 8, "random").reset(seed=1)[1]["turn"] < 0).sum() < 130


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rl.vector_env(0), "`count`"),
        (lambda: rl.vector_env(1, "6-12"), "`size`"),
        (lambda: rl.vector_env(1, 6, 9), "level"),
        (lambda: rl.vector_env(1, 6, "mine.py"), "`opponent`"),
        (lambda: rl.vector_env(1).step([0]), "reset"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(ColosseumError, match=words):
        call()


def test_the_example_learns_to_keep_out_of_dead_ends():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "train_policy.py"))
    with patch("time.monotonic", itertools.count().__next__):  # so that it takes 400 steps on any machine
        weights = example["train"](400)
    player = rl.policy_entrant(lambda seen: example["patches"](seen["observation"][None]) @ weights)
    assert run_match(player, "random", games=40, sizes=6, seed=1).score.share > 0.8
