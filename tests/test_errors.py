import pytest

from colosseum_survival import ColosseumError, Position
from colosseum_survival.arena import Limits, RecordError, check_agent, run_match
from colosseum_survival.errors import InputError
from colosseum_survival.games.trees import TreeError
from colosseum_survival.rules import RulesError
from colosseum_survival.search import SearchError


@pytest.mark.parametrize("kind", [InputError, RecordError, RulesError, SearchError, TreeError])
def test_every_error_has_one_base(kind):
    assert issubclass(kind, ColosseumError)
    assert issubclass(kind, ValueError)


@pytest.mark.parametrize(
    ("name", "call", "command"),
    [
        ("first_time", lambda: Limits(first_time=0), "match random random --first-time 0"),
        ("on_fault", lambda: Limits(on_fault="x"), "play random random --on-fault x"),
        ("games", lambda: run_match("random", "random", games=3), "tournament random mirror --games 3"),
        ("jobs", lambda: run_match("random", "random", jobs=0), "match random random --jobs 0"),
        ("sizes", lambda: run_match("random", "random", sizes="8-6"), "match random random --sizes 8-6"),
        ("moves", lambda: check_agent("random", moves=0), "check random --moves 0"),
        ("rules", lambda: Position.random(6, rules=2024), "play random random --rules 2024"),
    ],
)
def test_python_hears_of_the_argument_and_the_command_line_of_the_flag(name, call, command, colosseum):
    with pytest.raises(ColosseumError, match=f"`{name}`") as raised:
        call()
    assert "--" not in str(raised.value)
    run = colosseum(*command.split())
    assert run.status == 2
    assert f"--{name.replace('_', '-')} " in run.err
    assert "`" not in run.err


def test_an_agents_option_is_not_taken_for_the_flag_of_its_name(colosseum):
    assert "agent mcts: time must be" in colosseum("match", "mcts:time=0", "random").err
    assert "error: --time must be" in colosseum("export", "--time", 0).err
