"""The player's own statement of the rules, held to `rules/`."""

import numpy as np
import pytest
from hypothesis import given, settings

from colosseum_survival import Position
from colosseum_survival.agents.portable_agent import to_board, to_move
from colosseum_survival.portable.batch import images_of
from colosseum_survival.portable.endings import find_endings
from colosseum_survival.portable.features import describe_positions
from colosseum_survival.portable.packing import load_network
from colosseum_survival.portable.regions import Survey
from tests.helpers import positions
from tests.portable.reference import best_ending, copies, lead, number_of


@settings(max_examples=40)
@given(positions())
def test_moves_are_the_legal_moves(position):
    board = to_board(position)
    _, moves, _ = load_network().policy(board, load_network().value(board)[2])
    assert sorted(map(to_move, moves.tolist())) == position.legal_moves()


@settings(max_examples=25)
@given(positions())
def test_a_batch_of_moves_leads_where_the_rules_say(position):
    moves = position.legal_moves()
    moves = moves[:: 1 + len(moves) // 12]
    boards = copies(position, len(moves)).play(np.array([number_of(move) for move in moves]))
    is_over, margins = find_endings(boards)
    features, _ = describe_positions(Survey(boards))
    for index, child in enumerate(map(position.play, moves)):
        expected = to_board(child)
        for name in "east", "south", "pawns":
            assert getattr(boards, name)[:, index].tolist() == getattr(expected, name)[:, 0].tolist()
        assert is_over[index] == child.is_over()
        if not child.is_over():  # All but how the pawns' corners are joined, which remembers walls that are cut off.
            assert features[:-5, index].tolist() == describe_positions(Survey(expected))[0][:-5, 0].tolist()
        assert margins[index] == (lead(child) if child.is_over() else best_ending(child))


@pytest.mark.parametrize(
    ("text", "margin"),
    [
        ("..../ddd./..../....:1,3:3,0:a", 0),
        ("ddd./..../..../....:1,3:0,0:a", 12),
        ("..../..../..../....:0,3:3,0:a", -1),
    ],
)
def test_it_knows_the_best_ending_at_hand(text, margin):
    position = Position.parse(text)
    assert find_endings(to_board(position))[1].tolist() == [best_ending(position)] == [margin]


@pytest.mark.parametrize("size", [6, 7, 12])
def test_only_the_image_of_a_move_makes_a_start_symmetric_again(size):
    start = Position.random(size, 3)
    move = next(move for move in start.legal_moves() if move.cell == start.mover)
    position = start.play(move)
    replies = np.array([number_of(reply) for reply in position.legal_moves()])
    assert [to_board(p).are_symmetric()[0] for p in (start, position)] == [True, False]
    symmetric = copies(position, len(replies)).play(replies).are_symmetric()
    assert replies[symmetric].tolist() == [images_of(number_of(move), size)]
