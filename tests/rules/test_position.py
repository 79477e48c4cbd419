from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given

from colosseum_survival import Move, Position, Side, rules
from tests.helpers import cases, positions


@pytest.mark.parametrize("case", cases("moves.jsonl"))
def test_legal_moves_match_the_course(case):
    assert [str(move) for move in Position.parse(case["position"]).legal_moves()] == case["moves"].split()


@pytest.mark.parametrize("case", cases("games.jsonl"))
def test_games_end_as_in_the_course(case):
    position = Position.parse(case["start"])
    for move in case["moves"].split():
        assert position.outcome() is None
        position = position.play(move)
    a, b = case["cells"]
    assert str(position) == case["end"]
    assert position.outcome() == ("a" if a > b else "b" if b > a else None, (a, b))
    assert position.legal_moves() == []


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play_unchecked(move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", cases("perft.jsonl"))
def test_perft(case):
    position = Position.parse(case["position"])
    assert [perft(position, depth + 1) for depth in range(len(case["perft"]))] == case["perft"]


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("3,3,u", rules.TooFarError, "too far"),
        ("0,2,d", rules.BehindWallError, "behind a wall"),
        ("2,1,d", rules.BehindWallError, "behind the opponent"),
        ("1,1,d", rules.OccupiedError, "occupied"),
        ("0,1,r", rules.WallExistsError, "already there"),
        ("0,1,u", rules.WallExistsError, "border"),
        ("0,4,u", rules.OffBoardError, "off the 4x4 board"),
        (Move(-1, 1, Side.UP), rules.OffBoardError, "off the 4x4 board"),
        ((0, 1, 4), rules.IllegalMoveError, "side must be 0 to 3"),
    ],
)
def test_an_illegal_move_says_why(move, error, words):
    with pytest.raises(error, match=words):
        Position.parse(".r../..d./..r./....:0,1:1,1:a").play(move)


def test_no_move_follows_the_end():
    with pytest.raises(rules.GameOverError, match="game is over"):
        Position.parse("x.../..../..../....:0,0:3,3:b").play("3,3,u")


def test_numpy_integers_play_like_plain_ones():
    position = Position.parse("/".join(["." * 12] * 12) + ":11,11:0,0:a")
    assert position.play(Move(*np.array([10, 10, 0]))) == position.play("10,10,u")


@given(positions(sizes=(4, 7)))
def test_play_accepts_exactly_the_legal_moves(position):
    accepted = []
    for move in (Move(r, c, side) for r in range(position.size) for c in range(position.size) for side in Side):
        try:
            position.play(move)
        except rules.IllegalMoveError:
            continue
        accepted.append(move)
    assert accepted == position.legal_moves()


@given(positions())
def test_territory_is_the_strictly_nearer_cells(position):
    def distances(start):
        found, queue = {start: 0}, [start]
        for cell in queue:
            for near in (side.beyond(cell) for side in Side if not position.board.has_wall(cell, side)):
                if near not in found:
                    found[near] = found[cell] + 1
                    queue.append(near)
        return found

    a, b = distances(position.a), distances(position.b)
    expected = [{cell for cell in a if a[cell] < b[cell]}, {cell for cell in a if b[cell] < a[cell]}]
    assert [set(rules.cells_of(cells)) for cells in position.territories()] == expected


@pytest.mark.parametrize("size", range(4, 13))
@pytest.mark.parametrize("year", [2022, 2023])
def test_starts_are_symmetric_with_the_years_walls(size, year):
    for seed in range(20):
        position = Position.random(size, seed, year)
        board = position.board
        rows = str(position).split(":")[0]
        assert rows.count("r") + rows.count("d") + 2 * rows.count("x") == 2 * {2022: (size + 1) // 2}.get(
            year, size // 2 - 1
        )
        assert position.b == board.half_turn(position.a)
        assert position.outcome() is None
        assert position == Position.random(size, seed, year)
        for side, cells in zip(Side, board.open_sides(), strict=True):
            assert not any(board.has_wall(board.half_turn(cell), side.opposite) for cell in rules.cells_of(cells))


@pytest.mark.parametrize(("size", "year", "words"), [(3, 2022, "size"), (13, 2022, "size"), (6, 2021, "rules")])
def test_bad_starts_are_refused(size, year, words):
    with pytest.raises(rules.RulesError, match=words):
        Position.random(size, 1, year)


@given(positions())
def test_the_random_walk_is_legal(position):
    assert rules.random_walk(position, Random(1)) in position.legal_moves()


def test_the_random_walk_has_the_courses_odds():
    # From a corner with up to two steps: no step 1/3, or two steps and back, 1/3 * 1/3.
    position, rng = Position.parse("..../..../..../....:0,0:3,3:a"), Random(1)
    cells = Counter(rules.random_walk(position, rng).cell for _ in range(4000))
    assert cells[0, 0] / 4000 == pytest.approx(4 / 9, abs=0.03)
