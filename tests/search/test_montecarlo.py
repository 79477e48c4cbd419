from copy import deepcopy
from math import inf
from random import Random

import pytest
from hypothesis import given

from colosseum_survival.games import TicTacToe
from colosseum_survival.search import MonteCarlo, SearchError, search
from tests.helpers import cases
from tests.search.strategies import Graph, seeds

GAME = TicTacToe()


@pytest.mark.parametrize("side", [1, -1])
def test_it_never_loses_at_tictactoe_whatever_the_opponent_plays(side):
    seen = set()

    def explore(state):
        if state in seen:
            return
        seen.add(state)
        if (outcome := GAME.outcome(state)) is not None:
            assert outcome * side >= 0, state
        elif GAME.max_to_move(state) == (side == 1):
            explore(GAME.play(state, MonteCarlo(GAME, Random(state)).search(state, iterations=2000).move))
        else:
            for move in GAME.moves(state):
                explore(GAME.play(state, move))

    explore("." * 9)
    assert len(seen) > 100


@pytest.mark.parametrize("case", [c for c in cases("tictactoe.json") if c["result"] != "tie"], ids=lambda c: c["board"])
def test_it_proves_wins_and_losses(case):
    found = MonteCarlo(GAME, Random(1)).search(case["board"], iterations=50_000)
    assert found.proven
    assert found.move in case["best"]
    assert found.iterations < 50_000


@given(seeds)
def test_what_it_proves_is_minimax_s_result(seed):
    game = Graph(seed)
    found, value = MonteCarlo(game, Random(seed)).search(0, iterations=20_000), search(game, 0).value
    after = search(game, found.move).value
    assert (found.proven, found.value) == (True, (value > 0) - (value < 0))
    assert (after > 0) - (after < 0) == found.value


def test_the_tree_is_kept_between_moves():
    searcher = MonteCarlo(GAME, Random(1))
    first, second, *_ = searcher.search("." * 9, iterations=1000).line
    found = searcher.search(GAME.play(GAME.play("." * 9, first), second), iterations=10)
    assert found.visits > found.iterations + 10
    assert searcher.search("xo.x.....", iterations=3).visits == 3


def test_the_tree_stops_growing_at_its_limit():
    found = MonteCarlo(GAME, Random(1), max_nodes=50).search("." * 9, iterations=500)
    assert (found.nodes, found.visits) == (50, 500)


def test_all_randomness_is_passed_in():
    rng = Random(5)
    assert len({MonteCarlo(GAME, deepcopy(rng)).search("." * 9, iterations=200) for _ in range(2)}) == 1


def test_a_playout_s_proof_is_backed_up_and_the_root_still_has_a_move():
    found = MonteCarlo(GAME, Random(1), playout=lambda state: -inf).search("." * 9)
    assert (found.proven, found.value, found.iterations) == (True, -1, 9)
    assert found.move in range(9)


def test_limits():
    assert MonteCarlo(GAME, Random(1)).search("." * 9, seconds=0).move == 4
    assert MonteCarlo(GAME, Random(1)).search("xxxoo....").move is None
    with pytest.raises(SearchError, match="iterations"):
        MonteCarlo(GAME, Random(1)).search("." * 9, iterations=0)
