"""A `play` that changes its argument is caught by every search, and one that does not is left alone."""

import copy
import runpy
from pathlib import Path
from random import Random

import numpy as np
import pytest

from colosseum_survival.games.trees import game_tree
from colosseum_survival.search import Game, MonteCarlo, SearchError, alphabeta, minimax, search

RUNS = [search, minimax, alphabeta, game_tree, lambda game, state: MonteCarlo(game, Random(1)).search(state)]


class Heaps:
    def __init__(self, sizes):
        self.sizes, self.turn, self.score, self._moves = sizes, True, [0], None


class Nim(Game):
    def __init__(self, copier):
        self._copy = copier

    def max_to_move(self, state):
        return state.turn

    def moves(self, state):
        if state._moves is None:
            state._moves = [heap for heap, size in enumerate(state.sizes) if size]
        return state._moves

    def play(self, state, heap):
        child = self._copy(state)
        child.turn, child._moves = not state.turn, None
        child.sizes[heap] -= 1
        child.score[0] += heap
        return child

    def outcome(self, state):
        return None if any(state.sizes) else -1 if state.turn else 1


def shares_the_score(state):
    child = copy.deepcopy(state)
    child.score = state.score
    return child


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("copier", [lambda state: state, copy.copy, shares_the_score])
@pytest.mark.parametrize("kind", [list, np.array])
def test_no_copy_or_a_shallow_one_is_caught(run, copier, kind):
    with pytest.raises(SearchError, match=r"play\(\) changed its argument"):
        run(Nim(copier), Heaps(kind([3, 2])))


def test_a_state_that_only_fills_a_cache_is_searched():
    assert search(Nim(copy.deepcopy), Heaps([3, 2])).value == 1


def test_a_list_that_is_edited_as_in_easyai():
    with pytest.raises(SearchError, match="changed its argument"):
        runpy.run_path(str(Path(__file__).parents[1] / "samples" / "games" / "mutating-play.py"))
