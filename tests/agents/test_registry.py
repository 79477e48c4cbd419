import pytest

from colosseum_survival import Position
from colosseum_survival.agents import is_built_in, make_agent
from colosseum_survival.agents.base import thinking_time
from colosseum_survival.errors import InputError


def test_a_seed_fixes_the_random_agent():
    position = Position.random(12, seed=1)
    moves = [make_agent(" Random ", seed).choose(position) for seed in (1, 1, 2)]
    assert moves[0] == moves[1] != moves[2]


def test_paths_are_not_built_in():
    assert is_built_in("engine:time=1")
    assert not is_built_in("agents/engine.py")


@pytest.mark.parametrize(("spec", "words"), [("randon", "did you mean random"), ("random:depth=2", "takes none")])
def test_a_bad_name_or_option_is_explained(spec, words):
    with pytest.raises(InputError, match=words):
        make_agent(spec)


def test_thinking_stays_inside_the_limit():
    assert thinking_time(0.1, 2) == 0.1
    assert 1.9 < thinking_time(None, 2) == thinking_time(5, 2) < 1.98
    assert 0 < thinking_time(None, 0.001) < 0.001
