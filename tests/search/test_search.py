from functools import cache
from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival.games import TicTacToe
from colosseum_survival.games.trees import TreeGame, tree_from_lists
from colosseum_survival.search import ALGORITHMS, Game, SearchError, alphabeta, deepening, minimax, search
from colosseum_survival.search.table import Table
from tests.helpers import cases
from tests.search.strategies import Graph, nested, roots, seeds

SWITCHES = ("ordering", "table", "deepening", "strict", "fail_hard")
MIXES = [{"pruning": False}] + [dict(zip(SWITCHES, on, strict=True)) for on in product((False, True), repeat=5)]


def oracle(game):
    """Minimax with nothing of the library's: a value, and the rank among equal values that its distance gives."""

    @cache
    def score(state, depth, ply):
        if (outcome := game.outcome(state)) is not None:
            return outcome, game.prefers_fast_wins * ((outcome > 0) - (outcome < 0)) * (1000 - ply)
        if ply == depth:
            return game.evaluate(state), 0
        scores = [score(game.play(state, move), depth, ply + 1) for move in game.moves(state)]
        return max(scores) if game.max_to_move(state) else min(scores)

    return score


def check_every_mix(game, depth):
    score = oracle(game)
    best = score(0, depth, 0)
    for options in MIXES:
        found = search(game, 0, depth, **options)
        assert found.value == best[0], options
        state = 0
        for ply, move in enumerate(found.line, start=1):
            assert move in game.moves(state), options
            assert score(state := game.play(state, move), depth, ply) == best, options
        assert game.outcome(state) is not None or len(found.line) == depth, options
        assert not found.complete or found.value == score(0, 40, 0)[0], options


@given(nested, roots)
def test_every_mix_of_options_agrees_with_minimax_on_trees(lists, root):
    check_every_mix(TreeGame(tree_from_lists(lists, root)), None)


@settings(max_examples=120)
@given(seeds, st.sampled_from([1, 2, 3, 4, 6, None]), st.booleans())
def test_every_mix_of_options_agrees_with_minimax_on_graphs(seed, depth, hurried):
    check_every_mix(Graph(seed, hurried=hurried), depth)


@given(seeds, st.integers(1, 6))
def test_every_mix_of_options_agrees_with_minimax_on_graphs_with_cycles(seed, depth):
    check_every_mix(Graph(seed, cycles=True), depth)


@given(seeds, st.integers(1, 5))
def test_of_equal_root_moves_the_first_given_is_chosen(seed, depth):
    game = Graph(seed)
    moves = Random(seed).sample(game.moves(0), len(game.moves(0)))
    assert len({search(game, 0, depth, moves=moves, **options).move for options in MIXES}) == 1


@pytest.mark.parametrize("case", cases("tictactoe.json"), ids=lambda case: case["board"])
@pytest.mark.parametrize("algorithm", ["alphabeta", "ordered", "full"])
def test_tictactoe(case, algorithm):
    game = TicTacToe()
    found = search(game, case["board"], **ALGORITHMS[algorithm])
    assert found.move in case["best"]
    assert (
        found.value * (1 if game.max_to_move(case["board"]) else -1) == {"win": 1, "tie": 0, "loss": -1}[case["result"]]
    )


def test_minimax_visits_all_of_tictactoe_and_each_addition_less():
    found = [search(TicTacToe(), "." * 9, **options) for options in ALGORITHMS.values()]
    assert (found[0].nodes, found[0].leaves, found[0].value, found[0].cuts) == (549_946, 255_168, 0, 0)
    assert found[0].nodes > found[1].nodes > found[2].nodes > found[3].nodes


@pytest.mark.parametrize("run", [minimax, alphabeta, search])
def test_depth_zero_still_has_a_move_and_a_finished_game_has_none(run):
    assert (run(TicTacToe(), "x........", 0).move, run(TicTacToe(), "x........", 0).value) == (4, 0.3)
    assert (run(TicTacToe(), "xxxoo....", 3).move, run(TicTacToe(), "xxxoo....").value) == (None, 1)


class Endless(Game):
    """Its states are lists, which no table can hold."""

    def max_to_move(self, state):
        return len(state) % 2 == 0

    def moves(self, state):
        return [0, 1, 2]

    def play(self, state, move):
        return [*state, move]

    def outcome(self, state):
        return None


def test_a_deadline_ends_the_search_with_the_last_finished_depth(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(deepening, "perf_counter", lambda: next(ticks))
    depths = []
    found = search(Endless(), [], seconds=500, on_depth=lambda found: depths.append(found.depth))
    assert depths == list(range(1, found.depth + 1))
    assert len(found.line) == found.depth > 3
    assert 450 < found.nodes <= 501


def test_with_no_time_at_all_there_is_still_a_move():
    assert search(Endless(), [], seconds=0).move == 0


def test_deepening_stops_at_a_forced_win():
    found = search(TicTacToe(), "oo.xx....", seconds=60)
    assert (found.move, found.depth, found.complete) == (5, 1, True)


@pytest.mark.parametrize(
    ("changes", "limits", "cause"),
    [
        ({}, {}, "limit the search's depth"),
        ({}, {"depth": -1}, "`depth` must be"),
        ({}, {"depth": 1.5}, "`depth` must be"),
        ({}, {"seconds": inf}, "`seconds` must be"),
        ({}, {"depth": 1, "moves": [7]}, "legal moves"),
        ({"moves": lambda self, state: []}, {"depth": 1}, "a move that passes"),
        ({"evaluate": lambda self, state: float("nan")}, {"depth": 1}, "can't be compared"),
    ],
)
def test_what_can_not_be_searched_says_why(changes, limits, cause):
    with pytest.raises(SearchError, match=cause):
        search(type("Broken", (Endless,), changes)(), [], **limits)


def test_a_full_table_forgets_its_oldest_entries():
    table = Table(10)
    for key in range(100):
        table.put(key, ("entry",))
    assert (len(table), table.get(0), table.get(90)) == (10, None, ("entry",))
