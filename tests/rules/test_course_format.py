import numpy as np
import pytest
from hypothesis import given

from colosseum_survival import ColosseumError, Position
from tests.helpers import positions

POSITION = Position.parse(".r../..d./..r./....:0,0:3,2:b")


def test_the_arguments_are_the_movers_in_the_courses_types():
    chess_board, my_pos, adv_pos, max_step = POSITION.to_course()
    assert (my_pos, adv_pos, max_step, type(my_pos[0]), chess_board.dtype) == ((3, 2), (0, 0), 2, np.int64, bool)
    assert chess_board[0, 1].tolist() == [True, True, False, False]
    assert chess_board[2, 2].tolist() == [True, True, False, False]


@given(positions())
def test_there_and_back(position):
    assert Position.from_course(*position.to_course(), turn=position.turn) == position


def test_lists_of_numbers_are_read_too():
    walls = POSITION.to_course()[0].astype(int).tolist()
    assert Position.from_course(walls, [0, 0], np.array([3, 2])) == Position(POSITION.board, (0, 0), (3, 2))


@pytest.mark.parametrize(("where", "words"), [((0, 1, 1), "0,2 has that wall"), ((3, 3, 2), "the border")])
def test_a_wall_that_is_half_there_is_refused(where, words):
    chess_board, *rest = POSITION.to_course()
    chess_board[where] = False
    with pytest.raises(ColosseumError, match=words):
        Position.from_course(chess_board, *rest)


@pytest.mark.parametrize(("index", "value"), [(0, np.zeros((4, 4))), (0, None), (1, (0.5, 1)), (2, (9, 9)), (3, 3)])
def test_other_things_are_refused(index, value):
    arguments = list(POSITION.to_course())
    arguments[index] = value
    with pytest.raises(ColosseumError):
        Position.from_course(*arguments)
