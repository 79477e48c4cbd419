from colosseum_survival import Move, Position
from colosseum_survival.draw import palette
from colosseum_survival.draw.board_pixels import CELL, MARGIN, board_pixels


def colour_at(pixels, row, col):
    return "#" + pixels[int(MARGIN + row * CELL), int(MARGIN + col * CELL)].tobytes().hex()


def test_pawns_walls_and_the_last_move_have_their_colours():
    pixels = board_pixels(Position.parse(".r../..d./..../....:0,0:1,2:a"), last_move=Move.parse("1,2,d"))
    assert colour_at(pixels, 0.5, 0.5) == palette.BLUE
    assert colour_at(pixels, 1.5, 2.5) == colour_at(pixels, 2, 2.5) == palette.VERMILION
    assert colour_at(pixels, 0.5, 2) == colour_at(pixels, 4, 0.5) == palette.INK
    assert colour_at(pixels, 1.5, 2) == palette.GRID
    assert colour_at(pixels, 3.5, 3.5) == palette.PAPER


def test_a_finished_game_shows_its_zones():
    pixels = board_pixels(Position.parse("dddd/dddd/..../....:0,0:3,3:a"))
    a, nobody, b = (colour_at(pixels, row + 0.5, 1.5) for row in range(3))
    assert nobody == palette.PAPER
    assert len({a, nobody, b}) == 3
