import pytest

from colosseum_survival import Engine
from colosseum_survival.agents import make_agent
from colosseum_survival.agents.levels import LEVELS
from colosseum_survival.arena import Limits, run_match
from colosseum_survival.errors import InputError
from tests.engine.reference import children, final, territory
from tests.helpers import position_after

POSITIONS = [position_after(6 + seed % 3, seed, 4 + 2 * seed) for seed in range(16)]


def agent(level, seed=0):
    return make_agent(f"engine:level={level},table_mb=1", seed)


def can_win(position):
    return any(final(child) == -1 for child in children(position))


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_plays_the_same_and_never_misses_a_win_at_hand(level):
    first, second, wins = agent(level), agent(level), 0
    for position in POSITIONS:
        move = first.choose(position)
        assert second.choose(position, 60) == move
        result = final(position.play(move))
        wins += result == -1
        assert (result == -1) == can_win(position)
        assert result != 1 or Engine(table_mb=1).solve(position).proven == "loss"
    assert wins


def test_level_1_wavers_among_the_moves_that_look_best():
    position = position_after(9, 1, 4)
    looks = sorted((-territory(child) for child in children(position)), reverse=True)
    chosen = {agent(1, seed).choose(position) for seed in range(20)}
    assert len(chosen) > 3
    assert min(-territory(position.play(move)) for move in chosen) >= looks[LEVELS[1].candidates - 1] > looks[-1]


def test_level_8_is_the_engine_itself():
    position = POSITIONS[0]
    assert make_agent("engine:level=8,nodes=3000").choose(position) == Engine().search(position, nodes=3000).move


@pytest.mark.parametrize(("better", "worse"), [(4, 1), (7, 3)])
def test_a_higher_level_wins(better, worse):
    names = (f"engine:level={level},table_mb=1" for level in (better, worse))
    assert run_match(*names, games=10, sizes=7, seed=1, limits=Limits.of(time=60)).score.share > 0.5


@pytest.mark.parametrize(
    ("options", "cause"),
    [("level=0", "from 1 to 8"), ("level=9", "from 1 to 8"), ("level=easy", "whole"), ("level=3,depth=5", "not both")],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        make_agent(f"engine:{options}")
