import itertools
import time
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.agents.portable import table
from colosseum_survival.agents.portable.agent import to_move, to_state
from colosseum_survival.agents.portable.horizon import Horizon
from colosseum_survival.agents.portable.search import Search
from colosseum_survival.agents.portable.state import NO_MOVE, WIN
from colosseum_survival.agents.portable.table import EXACT, LOWER, UPPER, Table
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError
from tests.agents.portable.reference import minimax, solve
from tests.helpers import position_after, positions


def searched(position, **limits):
    search = Search(position.size)
    search.run(to_state(position), inf, **limits)
    return search


@given(positions(sizes=(4, 6)))
def test_two_plies_are_minimax(position):
    search = searched(position, max_depth=2)
    assert search.value == minimax(position, 2)
    if search.value > -WIN:
        assert -minimax(position.play(to_move(search.move)), 1) == search.value


@given(positions(sizes=(4, 8)), st.integers(-12, 12), st.integers(1, 8), st.integers(0, 400))
def test_two_plies_keep_their_promise_in_any_window(position, alpha, width, pick):
    horizon, beta = Horizon(position.size), alpha + width
    for state in to_state(position).passed(), to_state(position):  # The first leaves a stale reply behind.
        moves = horizon.lanes.moves(state).tolist()
        value, _ = horizon.two_plies(state, 0, alpha, beta, moves[pick % len(moves)])
        truth = max(-(c.value() if c.is_over() else horizon.one_ply(c)[0]) for c in map(state.play, moves))
        assert truth <= value if value <= alpha else truth >= value if value >= beta else truth == value


def test_it_proves_every_small_ending_and_never_wrongly():
    results = []
    for seed in range(40):
        position = position_after(4, seed, 6)
        value = searched(position, max_leaves=30_000).value
        results.append(value if abs(value) == WIN else 0)
        assert results[-1] == solve(position), position
    assert set(results) == {-WIN, 0, WIN}


def test_a_proven_win_is_carried_out_against_every_defence():
    def converts(position):
        search = searched(position, max_leaves=200_000)
        after = position.play(to_move(search.move))
        if after.is_over():
            return after.outcome().winner == position.turn
        replies = map(after.play, after.legal_moves())
        return all(p.outcome().winner == position.turn if p.is_over() else converts(p) for p in replies)

    candidates = (position_after(5, seed, 12) for seed in range(200))
    wins = (p for p in candidates if (s := searched(p, max_depth=3)).value == WIN and s.depth == 3)
    assert [converts(position) for position in itertools.islice(wins, 4)] == [True] * 4


def test_it_answers_at_once_when_the_result_is_proven():
    search = searched(Position.parse("ddd./..../..../....:1,3:0,0:a"))
    assert (search.value, search.depth) == (WIN, 1)


@given(positions(sizes=(4, 7)), st.integers(2, 4))
def test_it_does_not_walk_into_a_loss_that_it_can_avoid(position, depth):
    search = searched(position, max_depth=depth)
    if search.value > -WIN:
        assert minimax(position.play(to_move(search.move)), 1) < WIN


@settings(max_examples=25)
@given(positions(), st.integers(1, 2000))
def test_a_search_cut_short_still_gives_a_legal_move(position, leaves):
    search = searched(position, max_leaves=leaves)
    assert to_move(search.move) in position.legal_moves()
    assert search.leaves <= leaves + 3 * 340


@pytest.mark.parametrize("pause", [0, 90])
def test_it_answers_by_the_deadline_though_the_machine_pauses_it(monkeypatch, pause):
    for deadline in range(300, 420, 20):
        clock = [0]

        def now(clock=clock):
            clock[0] += 1 if clock[0] % 30 else 1 + pause * bool(clock[0])
            return clock[0]

        monkeypatch.setattr(time, "perf_counter", now)
        search = Search(12)
        search.run(to_state(Position.random(12, 1)), deadline)
        assert 0.6 * deadline < clock[0] <= deadline
        assert search.depth >= 2


def test_one_freak_pause_leaves_the_next_move_time_to_think(monkeypatch):
    ticks = itertools.chain(range(20), itertools.count(10**6))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    search = Search(12)
    search.run(to_state(Position.random(12, 1)), deadline=300)
    search.run(to_state(Position.random(12, 2)), deadline=10**6 + 300)
    assert next(ticks) > 10**6 + 150


def test_the_table_is_bounded(monkeypatch):
    monkeypatch.setattr(table, "TABLE_ENTRIES", 10)
    search = searched(Position.random(6, 1), max_depth=5)
    assert 0 < len(search.table) <= 10


@pytest.mark.parametrize(
    ("stored", "asked", "answer"),
    [
        ((3, EXACT, -7), (3, -WIN, WIN), -7),
        ((3, EXACT, -7), (4, -WIN, WIN), None),
        ((3, LOWER, 5), (2, 4, 5), 5),
        ((3, LOWER, 5), (2, 5, 6), None),
        ((3, UPPER, 5), (2, 5, 6), 5),
        ((3, UPPER, 5), (2, 4, 5), None),
        ((2, LOWER, WIN), (40, 0, 1), WIN),
        ((2, UPPER, -WIN), (40, 0, 1), -WIN),
    ],
)
def test_an_entry_settles_only_what_it_proves(stored, asked, answer):
    entries = Table()
    entries.store(1, *stored, 751)
    assert entries.probe(1, *asked) == (answer, 751)
    assert entries.probe(2, *asked) == (None, NO_MOVE)


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_agent_beats_a_random_walk(size):
    position = Position.random(size, size)
    players = {"a": make_agent("random", size), "b": make_agent("portable:nodes=3000")}
    while not position.is_over():
        position = position.play(players[position.turn].choose(position))
    assert position.outcome().winner == "b"


def test_one_agent_serves_several_sizes_and_repeats_itself():
    starts = [Position.random(size, 1) for size in (6, 8, 6)]
    agent = make_agent("portable:depth=3")
    assert [agent.choose(p) for p in starts] == [make_agent("portable:depth=3").choose(p) for p in starts]


def test_the_agent_refuses_bad_options_and_finished_games():
    with pytest.raises(InputError, match="depth must be a number above 0"):
        make_agent("portable:depth=0")
    with pytest.raises(GameOverError):
        make_agent("portable").choose(Position.parse("dddd/..../..../....:0,0:3,3:a"))
