import numpy as np
import pytest
from hypothesis import given, settings

from colosseum_survival import Position, Side
from colosseum_survival.errors import InputError
from colosseum_survival.rl import Encoding
from colosseum_survival.rules import OffBoardError, RulesError, other
from tests.helpers import positions


@settings(max_examples=25)
@given(positions())
def test_the_mask_is_the_legal_moves(position):
    for encoding in Encoding(position.size), Encoding(12):
        actions = np.flatnonzero(encoding.observe(position)["action_mask"])
        assert [encoding.move_of(action) for action in actions] == position.legal_moves()
        assert [encoding.action_of(move) for move in position.legal_moves()] == actions.tolist()
        assert not encoding.observe(position, other(position.turn))["action_mask"].any()


@settings(max_examples=25)
@given(positions())
def test_the_planes_are_the_position(position):
    planes = Encoding(12).observe(position)["observation"]
    for cell in np.ndindex(12, 12):
        on_board = position.board.holds(cell)
        walls = [not on_board or position.board.has_wall(cell, side) for side in Side]
        assert planes[cell].tolist() == [*walls, cell == position.mover, cell == position.opponent, on_board]
    waiting = Encoding(12).observe(position, other(position.turn))["observation"]
    assert (waiting == planes[:, :, [0, 1, 2, 3, 5, 4, 6]]).all()


@pytest.mark.parametrize("action", [-1, 144])
def test_an_action_out_of_range_is_off_the_board(action):
    with pytest.raises(OffBoardError):
        Position.random(6, 1).play(Encoding(6).move_of(action))


def test_sizes_that_do_not_fit_are_refused():
    with pytest.raises(InputError, match="size 8 doesn't fit observations of size 6"):
        Encoding(6).observe(Position.random(8, 1))
    with pytest.raises(RulesError, match="from 4 to 12"):
        Encoding(13)
