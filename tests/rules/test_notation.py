from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Move, NotationError, Position, Side
from tests.helpers import positions

CLEAN = ".r../..d./..r./....:0,0:3,3:a"


@pytest.mark.parametrize(
    "text", ["3,4,u", "3 4 U", "(3, 4), up", "3,4,0", "((3, 4), 0)", " 3, 4u\r\n", "[3,4,'u']", "\ufeff3;4;Up."]
)
def test_moves_are_read_generously(text):
    assert Move.parse(text) == Move(3, 4, Side.UP)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "not a move"), ("3,4", "not a move"), ("-1,4,u", "row"), ("3,4.5,u", "column"), ("3,4,4", "side")],
)
def test_a_malformed_move_names_the_part(text, words):
    with pytest.raises(NotationError, match=words):
        Move.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{CLEAN}\r\n",
        CLEAN.upper(),
        f"“{CLEAN}”",
        f"Position 3: my loss\n{CLEAN}\n\n",
        ".r.. / ..d. / ..r. / ….: (0, 0) : 3 3 : a",
        ".r..\r\n..d.\r\n..r.\r\n....:0,0:3,3:a",
        ".r../..d./\n..r./....:0,0:3,3:a",
        ".r.r/..dr/..rr/dddx:0,0:3,3:a",
    ],
)
def test_positions_are_read_generously(text):
    assert str(Position.parse(text)) == CLEAN


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "empty"),
        (".r../..d./..r./....:0,0:3,3", "4 fields"),
        (".../.../...:0,0:2,2:a", "4 to 12 rows"),
        (".r../..d/..r./....:0,0:3,3:a", "row 1, '..d', has 3 cells"),
        (".r../..d./.?r./....:0,0:3,3:a", r"row 2 has '\?' in column 1"),
        (".r../..d./..r./....:0:3,3:a", "field A"),
        (".r../..d./..r./....:0,0:3,4:a", "field B, 3,4, is off"),
        (".r../..d./..r./....:0,0:0,0:a", "same cell"),
        (".r../..d./..r./....:0,0:3,3:c", "field TURN"),
        ("." * 100_000, "limit"),
    ],
    ids=lambda value: value[:40],
)
def test_a_malformed_position_names_the_place(text, words):
    with pytest.raises(NotationError, match=words):
        Position.parse(text)


@given(positions())
def test_text_round_trips(position):
    assert Position.parse(str(position)) == position
    assert all(Move.parse(str(move)) == move for move in position.legal_moves())


@settings(max_examples=400)
@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text() | st.text(".rdx/:,-09²٣ab \n"))
def test_damaged_text_parses_whole_or_raises_our_error(start, length, noise):
    with suppress(NotationError):
        position = Position.parse(CLEAN[:start] + noise + CLEAN[start + length :])
        assert Position.parse(str(position)) == position
    with suppress(NotationError):
        move = Move.parse("3,4,u"[:length] + noise)
        assert Move.parse(str(move)) == move


@pytest.mark.parametrize(
    "text",
    [
        "Position: {}",
        "  position:{} (it needs the moves that came before too)\n",
        "illegal fault at move 3\nPosition: {}\nTo see it: debug",
    ],
)
def test_the_line_that_our_reports_print_is_read(text):
    position = Position.random(6, 1)
    assert Position.parse(text.format(position)) == position
