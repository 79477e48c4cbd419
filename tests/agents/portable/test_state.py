"""The player's own statement of the rules, held to `rules/`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Position
from colosseum_survival.agents.portable import lanes
from colosseum_survival.agents.portable.agent import to_move, to_state
from colosseum_survival.agents.portable.state import NO_MOVE, ROW, WIN, from_other_side
from colosseum_survival.rules import bit, cells_of
from tests.agents.portable.reference import LANES, value_by_rules
from tests.helpers import positions


@settings(max_examples=25)
@given(positions())
def test_moves_are_the_legal_moves(position):
    state = to_state(position)
    moves = LANES[position.size].moves(state).tolist()
    assert sorted(map(to_move, moves)) == position.legal_moves()
    assert [move for move in range(NO_MOVE, 4 * ROW * position.size) if state.allows(move)] == sorted(moves)


@settings(max_examples=25)
@given(positions(), st.randoms(use_true_random=False))
def test_a_move_leads_where_the_rules_say(position, rng):
    state = to_state(position)
    moves = LANES[position.size].moves(state).tolist()
    for move in rng.sample(moves, min(len(moves), 12)):
        child, expected = state.play(move), position.play(to_move(move))
        assert child.key() == to_state(expected).key()
        assert child.is_over() == expected.is_over()
        assert child.value() == value_by_rules(expected)
        twin = state.play(from_other_side(move))
        assert (twin.right, twin.down) == (child.right, child.down)


@pytest.mark.parametrize(
    ("few_moves", "many_rows"), [(10**6, 0), (0, 10**6), (0, 0)], ids=["one board", "one integer", "one array"]
)
@settings(max_examples=25)
@given(position=positions())
def test_each_kind_of_batch_gives_the_rules_values(few_moves, many_rows, position):
    state, batches = to_state(position), LANES[position.size]
    moves = batches.moves(state)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lanes, "FEW_MOVES", few_moves)
        patch.setattr(lanes, "MANY_ROWS", many_rows)
        values = batches.values(state, moves).tolist()
    assert values == [-value_by_rules(position.play_unchecked(to_move(move))) for move in moves.tolist()]


@pytest.mark.parametrize(
    ("text", "move", "value"),
    [
        ("..../ddd./..../....:1,3:3,0:a", "1,3,d", 0),
        ("ddd./..../..../....:1,3:0,0:a", "1,3,u", WIN),
        ("ddd./..../..../....:0,3:3,0:a", "0,3,d", -WIN),
    ],
)
def test_a_batch_knows_the_end_of_the_game(text, move, value):
    state = to_state(Position.parse(text))
    moves = LANES[4].moves(state)
    names = [str(to_move(move)) for move in moves.tolist()]
    assert LANES[4].values(state, moves)[names.index(move)] == value


@given(positions(sizes=(4, 9)), st.data())
def test_blocking_cells_are_those_that_cut_every_walk(position, data):
    board, nowhere = position.board, (12, 12)
    cells = [(row, col) for row in range(position.size) for col in range(position.size)]
    goal = data.draw(st.sampled_from(cells))
    blocking = to_state(position).cells_blocking(ROW * goal[0] + goal[1])
    if goal not in cells_of(board.reach(position.opponent, nowhere)):
        assert blocking is None
    else:
        expected = {cell for cell in cells if not board.reach(position.opponent, cell) & bit(goal)}
        assert {divmod(cell, ROW) for cell in blocking} - {position.opponent} == expected - {position.opponent}
