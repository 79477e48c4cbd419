import itertools
import json
import time
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Position
from colosseum_survival.agents import make_agent
from colosseum_survival.agents.portable_agent import to_board, to_move
from colosseum_survival.errors import InputError
from colosseum_survival.networks.weights import SHIPPED
from colosseum_survival.portable import search as search_module
from colosseum_survival.portable import tree
from colosseum_survival.portable.packing import load_network
from colosseum_survival.portable.puct import DECIDED
from colosseum_survival.portable.search import Search
from colosseum_survival.rules import GameOverError
from tests.helpers import cases, position_after, positions
from tests.portable.reference import RELEASED, best_ending, solve

TRAPS = Path(__file__).parents[2] / "benchmarks" / "traps.jsonl"


def searched(position, search=None, **limits):
    """The move, the proven result or None, and the search."""
    search = search or Search(position.size, load_network())
    move = to_move(search.run(to_board(position), inf, **limits))
    return move, (search.value > DECIDED) - (search.value < -DECIDED) if search.proven else None, search


def test_it_proves_every_small_ending_and_never_wrongly():
    results = []
    for seed in range(40):
        position = position_after(4, seed, 6)
        move, result, _ = searched(position, leaves=100_000)
        assert result == solve(position) == -solve(position.play(move)), position
        results.append(result)
    assert set(results) == {-1, 0, 1}


@pytest.mark.parametrize(("size", "name", "truth"), [(7, "loss", -1), (9, "loss", -1), (9, "win", 1), (10, "win", 1)])
def test_it_proves_endings_on_larger_boards(size, name, truth):
    solved = (Position.parse(case["position"]) for case in cases("solved.jsonl")[::2] if case["result"] == name)
    assert searched(next(p for p in solved if p.size == size), leaves=100_000)[1] == truth


def test_a_proven_win_is_carried_out_against_every_defence():
    def converts(position):
        after = position.play(searched(position, search, leaves=200_000)[0])
        if after.is_over():
            return after.outcome().winner == position.turn
        replies = map(after.play, after.legal_moves())
        return all(p.outcome().winner == position.turn if p.is_over() else converts(p) for p in replies)

    search, candidates = Search(5, load_network()), (position_after(5, seed, 12) for seed in range(200))
    wins = (p for p in candidates if best_ending(p) <= 0 and searched(p, search, batches=3)[1] == 1)
    assert [converts(position) for position in itertools.islice(wins, 4)] == [True] * 4


@settings(max_examples=40)
@given(positions(sizes=(4, 7)))
def test_the_least_search_takes_a_win_at_hand_and_gives_none_away_that_it_can_keep(position):
    move, result, search = searched(position, batches=1)
    after = position.play(move)
    assert search.batches == 1
    if best_ending(position) > 0:
        assert (result, after.outcome().winner) == (1, position.turn)
    elif result != -1:
        assert after.outcome().winner is None if after.is_over() else best_ending(after) <= 0


def test_it_sees_through_short_traps():
    traps = [trap for trap in map(json.loads, TRAPS.read_text("utf-8").splitlines()) if trap["plies"] == 6][:4]
    after = [Position.parse(trap["position"]).play(trap["losing"]) for trap in traps]
    assert [searched(position, leaves=30_000)[1] for position in after] == [1] * 4


@settings(max_examples=15)
@given(positions(), st.integers(1, 1500))
def test_a_search_cut_short_still_gives_a_legal_move(position, leaves):
    move, _, search = searched(position, leaves=leaves)
    assert move in position.legal_moves()
    assert search.leaves <= leaves + 3 * 340


def test_it_keeps_its_tree_from_move_to_move():
    position = next(p for seed in range(40) if searched(p := position_after(5, seed, 6), batches=6)[1] is None)
    move, result, search = searched(position, leaves=200_000)
    after = position.play(move)
    assert result is not None
    assert searched(after, search, batches=1)[1] == -result
    assert searched(after, batches=1)[1] is None


def test_a_search_for_one_side_leaves_no_contempt_for_the_other():
    for seed in range(6):
        start = Position.random(6, seed)
        after = start.play(next(other for other in start.legal_moves() if other.cell == start.mover))
        search = searched(start, batches=4)[2]
        reply, fresh = searched(after, search, batches=2), searched(after, batches=2)
        assert (reply[0], reply[2].value) == (fresh[0], fresh[2].value)


def test_a_full_tree_makes_room_and_still_proves_the_truth(monkeypatch):
    for module in tree, search_module:
        monkeypatch.setattr(module, "NODES", 10_000)
    case = cases("solved.jsonl")[14]
    _, result, search = searched(Position.parse(case["position"]), leaves=200_000)
    assert (case["result"], result) == ("win", 1)
    assert search.leaves > 10_000


@pytest.mark.parametrize("pause", [0, 5])
def test_it_answers_by_the_deadline_though_the_machine_pauses_it(monkeypatch, pause):
    for deadline in range(18, 24):
        clock = [0]

        def now(clock=clock):
            clock[0] += 1 + pause * (clock[0] % 9 == 3)
            return clock[0]

        monkeypatch.setattr(time, "perf_counter", now)
        Search(12, load_network()).run(to_board(Position.random(12, 1)), deadline)
        assert 0.6 * deadline < clock[0] <= deadline


def test_one_freak_pause_leaves_the_next_move_time_to_think(monkeypatch):
    ticks = itertools.chain(range(3), itertools.count(10**6))
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    search = Search(12, load_network())
    search.run(to_board(Position.random(12, 1)), deadline=20)
    search.run(to_board(Position.random(12, 2)), deadline=10**6 + 20)
    assert search.batches > 8


@pytest.mark.parametrize("size", [4, 6, 9])
def test_the_agent_beats_a_random_walk(size):
    position = Position.random(size, size)
    players = {"a": make_agent("random", size), "b": make_agent("portable:nodes=1000")}
    while not position.is_over():
        position = position.play(players[position.turn].choose(position))
    assert position.outcome().winner == "b"


def test_one_agent_serves_several_sizes_and_repeats_itself():
    starts = [Position.random(size, 1) for size in (6, 8, 6)]
    agent = make_agent("portable:depth=3")
    assert [agent.choose(p) for p in starts] == [make_agent("portable:depth=3").choose(p) for p in starts]


def test_the_agent_plays_by_the_weights_that_it_is_given_and_reports_its_search():
    starts = [Position.random(9, seed) for seed in range(4)]
    shipped, first = (make_agent(f"portable:depth=2,weights={path}") for path in (SHIPPED, RELEASED[0]))
    moves = [shipped.choose(p) for p in starts]
    assert [make_agent("portable:depth=2").choose(p) for p in starts] == moves != [first.choose(p) for p in starts]
    assert shipped.info["depth"] == 2
    assert shipped.info["nodes"] > len(starts[-1].legal_moves())


def test_the_agent_refuses_bad_options_and_finished_games():
    with pytest.raises(InputError, match="depth must be a number above 0"):
        make_agent("portable:depth=0")
    with pytest.raises(GameOverError):
        make_agent("portable").choose(Position.parse("dddd/..../..../....:0,0:3,3:a"))
