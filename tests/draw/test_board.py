from xml.etree import ElementTree

import pytest
from hypothesis import given

from colosseum_survival import Move, Position, Side
from colosseum_survival.draw.board_svg import board_svg
from colosseum_survival.draw.board_text import ASCII, BOX, board_text, glyphs_for
from tests.helpers import positions

SVG = "{http://www.w3.org/2000/svg}"


def test_walls_reach_and_the_last_move_read_without_colour():
    position = Position.parse(".r../..d./..r./....:0,0:3,3:a").play("1,1,l")
    assert board_text(position, last_move=Move.parse("1,1,l"), reach=True).plain.splitlines() == [
        "     0   1   2   3",
        "   ┏━━━━━━━┳━━━━━━━┓",
        " 0 ┃       ┃       ┃",
        "   ┃   ╻   ╹   ·   ┃",
        " 1 ┃   ║ A       ○ ┃",
        "   ┃   ╹   ╺━━━┓   ┃",
        " 2 ┃         ○ ┃ ○ ┃",
        "   ┃   ·   ·   ╹   ┃",
        " 3 ┃     ○   ○  [B]┃",
        "   ┗━━━━━━━━━━━━━━━┛",
    ]


def test_a_finished_game_shows_its_zones_and_not_the_cells_cut_off():
    lines = board_text(Position.parse("xr../.r../.r../.r..:1,0:3,3:a"), glyphs=ASCII).plain.splitlines()
    assert lines[2] == " 0 |   | a | b   b |"
    assert lines[4] == " 1 | A   a | b   b |"


@given(positions())
def test_the_walls_can_be_read_back_from_the_drawing(position):
    text = board_text(position, reach=True, glyphs=ASCII).plain
    lines = text.splitlines()
    assert text.isascii()
    for row in range(position.size):
        for col in range(position.size):
            for side in Side:
                down, right = side.beyond((0, 0))
                mark = lines[2 + 2 * row + down][5 + 4 * col + 2 * right]
                assert (mark != " ") == position.board.has_wall((row, col), side)


@pytest.mark.parametrize(
    ("encoding", "glyphs"), [("utf-8", BOX), ("ascii", ASCII), ("cp1252", ASCII), ("cp437", ASCII), ("none", ASCII)]
)
def test_box_characters_only_where_the_encoding_has_them_all(encoding, glyphs):
    assert glyphs_for(encoding) == glyphs


def test_the_picture_puts_pawns_walls_and_moves_in_their_places():
    position = Position.parse("r.../..../..../....:0,0:2,3:b")
    picture = ElementTree.fromstring(
        board_svg(position, last_move=Move.parse("0,0,r"), suggestion=Move.parse("1,2,d"), reach=True, territory=True)
    )
    letters = {text.text: (text.get("x"), text.get("y")) for text in picture.findall(f"{SVG}text")}
    assert letters == {"A": ("20", "25"), "B": ("140", "105")}
    assert [path.get("d") for path in picture.findall(f"{SVG}path")[-2:]] == ["M40 0v40", "M80 80h40"]


def test_a_notebook_gets_the_picture():
    position = Position.random(12, seed=1)
    assert ElementTree.fromstring(position._repr_svg_()).find(f"{SVG}title").text == str(position)


def test_the_marks_of_a_reason_read_without_colour():
    position = Position.parse(".r../..d./..r./....:0,0:3,3:a")
    marks = {"move": "1,0,d", "better": "1,0,r", "threat": "2,3,u", "gap": "3,0,r"}
    marks = {name: Move.parse(move) for name, move in marks.items()}
    assert board_text(position, marks=marks, glyphs=ASCII).plain.splitlines()[4:9] == [
        " 1 | x**           |",
        "   +xxx.   +---+!!!+",
        " 2 |           | ! |",
        "   +   .   .   +   +",
        " 3 |   ?         B |",
    ]
    dashed = ElementTree.fromstring(board_svg(position, marks=marks)).findall(".//*[@stroke-dasharray]")
    assert [shape.tag.removeprefix(SVG) for shape in dashed] == ["circle", "path"] * 3 + ["path"]
