"""What Python's callers may fairly expect of the arena."""

import functools

import numpy as np
import pytest

from colosseum_survival import ColosseumError, Move, Position, Side
from colosseum_survival.agents import make_agent
from colosseum_survival.agents.random_agent import RandomAgent
from colosseum_survival.arena import Limits, play_game, read_games, run_match, run_tournament
from colosseum_survival.rl import Encoding
from tests.arena.helpers import PATIENT

START = Position.random(6, seed=1)


def test_a_year_has_its_own_first_move():
    assert Limits(rules=2023) == Limits.of(2023) == Limits(2023, 2, 2)
    assert Limits() == Limits.of() == Limits(2022, 2, 30)
    assert (Limits(2023, time=5).first_time, Limits(2023, first_time=9).first_time) == (5, 9)
    assert Limits(on_fault=" Forfeit") == Limits.of(on_fault="forfeit")


@pytest.mark.parametrize("wrong", [{"time": "2"}, {"time": None}, {"rules": "2023"}, {"on_fault": None}])
def test_a_limit_of_the_wrong_type_is_named(wrong):
    with pytest.raises(ColosseumError, match=f"`{next(iter(wrong))}`"):
        Limits(**wrong)


def first_move(anything):
    return anything.legal_moves()[0]


def annotated(x: Position):
    return first_move(x)


class FirstMove:
    def choose(self, here, seconds=None):
        return first_move(here)

    def __call__(self, *arguments):
        return first_move(*arguments)


@pytest.mark.parametrize(
    "agent",
    [
        first_move,
        annotated,
        lambda pos: first_move(pos),
        lambda s: str(first_move(s)),
        lambda here, seconds: first_move(here) if seconds == PATIENT.time else None,
        lambda here, limit: first_move(here) if limit == PATIENT.time else None,
        lambda here, seed=0: first_move(here),
        functools.partial(lambda number, here: here.legal_moves()[number], 0),
        FirstMove().choose,
        FirstMove().__call__,
        FirstMove,
        FirstMove(),
        lambda: FirstMove(),
        lambda s: FirstMove() if type(s) is int else None,
        lambda *, seed: FirstMove(),
        lambda depth=2: FirstMove(),
    ],
)
def test_a_function_or_a_factory_plays_whatever_its_parameters_are_called(agent):
    game = play_game(agent, "random", START, seed=1, limits=PATIENT)
    assert not game.faults
    assert game.played()[::2] == [first_move(position) for position in game.positions()[:-1:2]]


def test_a_ready_made_agent_plays_the_same_with_any_jobs(tmp_path):
    def match(jobs):
        agent, out = RandomAgent(1), tmp_path / str(jobs)
        run_match(agent, "random", games=6, sizes=6, seed=1, jobs=jobs, limits=PATIENT, out=out)
        return [game.moves for game in read_games(out)], agent.choose(START)

    with pytest.warns(UserWarning, match="one at a time"):
        assert match(2) == match(1)


def test_one_name_is_not_a_list_of_letters():
    result = run_tournament("random", gauntlet="mirror", games=2, sizes=4, limits=PATIENT)
    assert {standing.name for standing in result.standings} == {"random", "mirror"}


class Unprintable:
    def __iter__(self):
        raise RuntimeError

    __repr__ = __iter__


@pytest.mark.parametrize(
    "answer",
    [
        np.zeros((3, 2), int),
        np.zeros((3, 1), int),
        np.zeros(3),
        np.int64(1),
        (0, 0, [0]),
        (10**5000, 0, 0),
        Unprintable(),
    ],
    ids=range(7),
)
def test_an_answer_of_any_shape_is_a_fault_of_one_move(answer):
    game = play_game(lambda position: answer, "random", START, seed=1, limits=PATIENT)
    assert {fault.kind for fault in game.faults} == {"illegal"}
    assert game.positions()[-1].is_over()


def test_numpy_numbers_mean_what_they_say(tmp_path):
    def match(whole, real, name):
        limits = Limits(whole(2023), real(64))
        options = {"games": whole(20), "sizes": whole(4), "seed": whole(1), "limits": limits, "out": tmp_path / name}
        for _ in range(2):
            run_match("random", lambda p: np.array(first_move(p), np.uint8), **options)
        return [(game.moves, game.faults) for game in read_games(tmp_path / name)]

    assert match(np.int16, np.float32, "numpy") == match(int, float, "python")
    one = np.int64(1)
    assert play_game("random", "random", START, seed=one).moves == play_game("random", "random", START, seed=1).moves
    assert make_agent("random", one).choose(START) == RandomAgent(1).choose(START)
    position = Position.random(12, 1)
    narrow, plain = Move(np.uint8(11), np.uint8(10), Side.UP), Move(11, 10, Side.UP)
    assert position.board.with_wall(narrow.cell, narrow.side) == position.board.with_wall(plain.cell, plain.side)
    assert Encoding(np.uint8(12)).action_of(narrow) == Encoding(12).action_of(plain)
