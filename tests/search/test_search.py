from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival.games import TicTacToe
from colosseum_survival.games.trees import TreeGame, tree_from_lists
from colosseum_survival.search import (
    ALGORITHMS,
    Game,
    MonteCarlo,
    SearchError,
    alphabeta,
    deepening,
    minimax,
    search,
    search_tree,
)
from colosseum_survival.search.table import Table
from tests.helpers import cases
from tests.search.oracle import MIXES, check_every_mix
from tests.search.strategies import Graph, nested, roots, seeds


@given(nested, roots)
def test_every_mix_of_options_agrees_with_minimax_on_trees(lists, root):
    check_every_mix(TreeGame(tree_from_lists(lists, root)), 0, None)


@settings(max_examples=120)
@given(seeds, st.sampled_from([1, 2, 3, 4, 6, None]), st.booleans())
def test_every_mix_of_options_agrees_with_minimax_on_graphs(seed, depth, hurried):
    check_every_mix(Graph(seed, hurried=hurried), 0, depth)


@given(seeds, st.integers(1, 6))
def test_every_mix_of_options_agrees_with_minimax_on_graphs_with_cycles(seed, depth):
    check_every_mix(Graph(seed, cycles=True), 0, depth)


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
    for module in (deepening, search_tree):
        monkeypatch.setattr(module, "perf_counter", lambda: next(ticks))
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
        ({}, {"depth": 1, "megabytes": 0}, "`megabytes` must be"),
        ({}, {"depth": 1, "moves": [7]}, "legal moves"),
        ({"moves": lambda self, state: []}, {"depth": 1}, "a move that passes"),
        ({"evaluate": lambda self, state: float("nan")}, {"depth": 1}, "can't be compared"),
    ],
)
def test_what_can_not_be_searched_says_why(changes, limits, cause):
    with pytest.raises(SearchError, match=cause):
        search(type("Broken", (Endless,), changes)(), [], **limits)


def test_a_full_table_keeps_what_cost_most():
    table = Table(0.1, key=0)
    table.update({key: ("entry", 1000 - key) for key in range(1000)})
    table.trim()
    assert 100 < len(table) < 200
    assert sorted(table) == list(range(len(table)))


def test_a_table_that_is_far_too_small_changes_only_the_work():
    small, large = (search(TicTacToe(), "." * 9, 9, megabytes=megabytes) for megabytes in (0.001, 10))
    assert (small.value, len(small.line)) == (large.value, len(large.line)) == (0, 9)
    assert small.nodes > large.nodes


class Nim:
    """The four methods and no base class."""

    def max_to_move(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def play(self, state, move):
        return state[0] - move, not state[1]

    def outcome(self, state):
        return None if state[0] > 0 else -1 if state[1] else 1


@pytest.mark.parametrize("options", MIXES)
@pytest.mark.parametrize("estimate", [12, inf])
@pytest.mark.parametrize("is_max", [True, False])
def test_a_finished_game_outranks_every_estimate(options, estimate, is_max):
    game, sign = Nim(), 1 if is_max else -1
    game.evaluate = lambda state: sign * estimate
    found = search(game, (3, is_max), 1, **options)
    assert (found.move, found.value) == (3, sign)
    game.evaluate = lambda state: -sign * estimate
    assert search(game, (5, is_max), 2, **options).move == 1  # the others lose at once


def test_a_playout_may_not_outrank_a_finished_game():
    with pytest.raises(SearchError, match="from -1 to 1"):
        MonteCarlo(Nim(), Random(1), playout=lambda state: 12).search((9, True))


@pytest.mark.parametrize("run", [minimax, alphabeta, search, lambda *at: MonteCarlo(at[0], Random(1)).search(at[1])])
def test_any_class_with_the_four_methods_is_a_game(run):
    found = run(Nim(), (10, True))
    assert (found.move, found.value) == (2, 1)
    with pytest.raises(SearchError, match=r"as an object, Nim\(\)"):
        run(Nim, (10, True))
    with pytest.raises(SearchError, match=r"Half has no play\(\), outcome\(\)"):
        run(type("Half", (), {"max_to_move": Nim.max_to_move, "moves": Nim.moves})(), (10, True))


def test_moves_may_be_lists_and_come_from_a_generator():
    game = Nim()
    game.moves = lambda state: ([take] for take in Nim().moves(state))
    game.play = lambda state, move: Nim().play(state, *move)
    assert search(game, (14, True)).move == [2]


def test_a_search_to_the_end_deepens_if_it_can_stop_at_a_win():
    game = Nim()
    game.decisive = 1
    found = search(game, (241, True))
    assert (found.move, found.depth, found.complete, len(found.line)) == (1, None, True, 121)
    assert found.nodes < 5 * search(game, (241, True), deepening=False).nodes
    assert search(TicTacToe(), "oo.xx....").nodes < search(TicTacToe(), "oo.xx....", deepening=False).nodes
