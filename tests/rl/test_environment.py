import copy
import pickle

import numpy as np
import pytest

from colosseum_survival import Move, Position, rl
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError, RulesError, WallExistsError
from tests.helpers import cases

checks = pytest.importorskip("pettingzoo.test")


def play_out(env, moves):
    """What each agent is last told: its reward and its info."""
    told, moves = {}, iter(moves)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last()
        told[agent] = reward, info
        env.step(None if terminated or truncated else env.unwrapped.encoding.action_of(Move.parse(next(moves))))
    return told


# PettingZoo spares only its own board games, by name, these remarks on masked observations.
@pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy array|space for each agent)", "ignore:Action mask numpy"
)
@pytest.mark.parametrize("make", ["env", "ColosseumEnv"])
@pytest.mark.parametrize("size", [4, "6-12"])
def test_pettingzoo_api(make, size):
    checks.api_test(getattr(rl, make)(size), num_cycles=200)


@pytest.mark.parametrize("size", [8, "6-12"])
def test_pettingzoo_seed(size):
    checks.seed_test(lambda: rl.env(size), num_cycles=200)


def test_pettingzoo_render():
    checks.render_test(rl.env)


def test_a_seed_fixes_a_sequence_of_different_starts():
    def starts(seed):
        env, found = rl.ColosseumEnv("6-12"), []
        for game in range(40):
            env.reset(seed=None if game else seed)
            found.append(env.position)
        return found

    assert starts(0) == starts(np.int64(0)) != starts(1)
    assert len(set(starts(0))) == 40
    assert {position.size for position in starts(0)} == set(range(6, 13))


def test_the_simulators_games_end_with_their_results():
    for game in cases("games.jsonl")[:10]:
        env = rl.env(12)
        env.reset(options={"position": game["start"]})
        a, b = game["cells"]
        assert play_out(env, game["moves"].split()) == {
            "player_0": (np.sign(a - b), {"cells": a}),
            "player_1": (np.sign(b - a), {"cells": b}),
        }


def test_a_given_position_may_have_the_second_player_to_move():
    env = rl.env(4)
    env.reset(options={"position": Position.parse("..../ddd./..../....:3,0:1,3:b")})
    assert env.agent_selection == "player_1"
    assert play_out(env, ["1,3,d"]) == {"player_0": (0, {"cells": 8}), "player_1": (0, {"cells": 8})}


def test_an_illegal_action_loses_when_wrapped_and_raises_when_not():
    options = {"position": "..../..../..../....:0,0:3,3:a"}
    env, bare = rl.env(4), rl.ColosseumEnv(4)
    env.reset(options=options)
    assert play_out(env, ["0,0,u"]) == {"player_0": (-1, {}), "player_1": (0, {})}
    bare.reset(options=options)
    with pytest.raises(WallExistsError):
        bare.step(0)
    assert str(bare.position) == options["position"]


def test_frames_keep_their_shape_and_text_shows_the_pawns():
    env, text = rl.env("6-12", render_mode="rgb_array"), rl.env(np.int64(6), render_mode="ansi")
    for seed in range(4):
        env.reset(seed=seed)
        assert (env.render().shape, env.render().dtype) == ((496, 496, 3), np.uint8)
    text.reset(seed=1)
    assert "[A]" in text.render()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_same_position_by_itself(duplicate):
    env = rl.env(6)
    env.reset(seed=1)
    before, twin = env.unwrapped.position, duplicate(env)
    twin.step(env.unwrapped.encoding.action_of(before.legal_moves()[0]))
    assert (env.unwrapped.position, twin.unwrapped.position) == (before, before.play(before.legal_moves()[0]))


def test_bad_input_names_its_cause():
    with pytest.raises(InputError, match="from 4 to 12"):
        rl.env(13)
    with pytest.raises(RulesError, match="2022 or 2023"):
        rl.env(rules=2021)
    with pytest.raises(InputError, match="render_mode"):
        rl.env(render_mode="svg")
    with pytest.raises(InputError, match="doesn't fit"):
        rl.env(6).reset(options={"position": Position.random(7, 1)})
    with pytest.raises(GameOverError):
        rl.env(6).reset(options={"position": "dddd/..../..../....:0,0:3,3:a"})
