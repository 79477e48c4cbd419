from xml.etree import ElementTree

POSITION = ".r../..d./..r./..r.:0,0:3,3:a"


def test_it_draws_the_board_and_says_who_moves(colosseum):
    lines = colosseum("show", POSITION).out.splitlines()
    assert lines[2] == " 0 ┃[A]  ○ ┃       ┃"
    assert lines[-2:] == [POSITION, "A to move, with 14 legal moves."]


def test_territory_takes_the_place_of_reach(colosseum):
    assert colosseum("show", POSITION, "--territory").out.splitlines()[2] == " 0 ┃[A]  a ┃     b ┃"


def test_moves_are_played_first(colosseum):
    assert colosseum("show", POSITION, "1,1,r").out.splitlines()[-1] == "A wins, 10 cells to 6."
    assert colosseum("show", POSITION, "1,1,r", "--json").json == {
        "position": ".r../.rd./..r./..r.:1,1:3,3:b",
        "moves": [],
        "outcome": {"winner": "a", "cells": [10, 6]},
    }


def test_it_saves_svg_and_nothing_else(colosseum, tmp_path):
    assert colosseum("show", POSITION, "--out", tmp_path / "board.svg").status == 0
    assert POSITION in ElementTree.parse(tmp_path / "board.svg").getroot().itertext()
    assert "must end in .svg" in colosseum("show", POSITION, "--out", tmp_path / "board.png").err
    assert colosseum("show", POSITION, "--out", tmp_path / "board.svg" / "board.svg").status == 2


def test_a_bad_position_names_its_row(colosseum):
    run = colosseum("show", "..../.../..../....:0,0:3,3:a")
    assert run.status == 2
    assert "row 1" in run.err
