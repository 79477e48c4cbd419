from random import Random
from threading import Event

import pytest

from colosseum_survival import Engine, IllegalMoveError, Position
from colosseum_survival.arena import Limits, play_game
from colosseum_survival.engine import WON
from colosseum_survival.errors import InputError
from colosseum_survival.studies.review import expected_points, review_game
from tests.engine.reference import late_positions, minimax, truth, verdict
from tests.helpers import cases
from tests.studies.review.games import planted, quickest_moves, trap

WON_CASES = [case["position"] for case in cases("solved.jsonl") if case["result"] == "win"]


@pytest.fixture(scope="module")
def engine():
    return Engine(table_mb=2)


def random_moves(position, seed):
    rng, moves = Random(seed), []
    while not position.is_over():
        moves.append(rng.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return moves


@pytest.mark.parametrize("text", WON_CASES[:6])
def test_a_blunder_planted_in_a_won_game_is_the_move_named(text, engine):
    start, moves, ply = planted(text)
    review = review_game(start, moves, engine=engine)
    blunder = review.losing_move
    assert (blunder.ply, blunder.played.move, blunder.cost) == (ply, moves[ply], 1)
    assert review.mistakes() == [blunder] == [review.turning_point]
    assert review.prospects(start.turn) == [1] * (ply + 1) + [0] * (len(moves) - ply)
    assert "from a proven win to a proven loss" in blunder.note


def test_late_games_are_judged_as_by_brute_force(engine):
    for seed, start in enumerate(late_positions(20)):
        review = review_game(start, random_moves(start, seed), engine=engine)
        results = [verdict(truth(position)) for position in review.positions]
        assert [assessment.proven for assessment in review.assessments] == results
        kept = [verdict(-truth(position)) for position in review.positions[1:]]
        assert [slip.ply for slip in review.slips] == [ply for ply, now in enumerate(kept) if now != results[ply]]
        for slip in review.slips:
            assert verdict(-truth(slip.position.play(slip.best.move))) == results[slip.ply]


def test_with_too_little_effort_it_proves_less_but_nothing_false(engine):
    proofs = []
    for seed, case in enumerate(cases("solved.jsonl")):
        start = Position.parse(case["position"])
        review = review_game(start, random_moves(start, seed), nodes=10, engine=engine)
        proofs.append((review.assessments[0].proven, case["result"]))
    assert all(proven in (None, result) for proven, result in proofs)
    assert any(proven is None for proven, _ in proofs)


@pytest.mark.parametrize(("deep", "expected"), [(0, 0), (1, 1), (2, 2), (3, None)])
def test_the_depth_of_a_trap(deep, expected, engine):
    start, moves = trap(deep)
    assert review_game(start, moves, engine=engine).losing_move.trap == expected
    assert next((n for n in range(3) if minimax(start.play(moves[0]), max(0, 2 * n - 1)) > WON / 2), None) == expected


def test_a_lost_start_blames_no_move(engine):
    start = next(position for position in late_positions(20) if truth(position) < 0)
    review = review_game(start, quickest_moves(start), engine=engine)
    assert (review.loser, review.losing_move, review.turning_point) == (start.turn, None, None)


def test_a_tie_has_no_loser(engine):
    start = next(position for position in late_positions(20) if truth(position) == 0)
    review = review_game(start, quickest_moves(start), engine=engine)
    assert (review.loser, review.losing_move, review.mistakes()) == (None, None, [])
    assert set(review.prospects()) == {0.5}


def test_a_game_that_broke_off_is_judged_as_it_stands(engine):
    start, moves = trap(2)
    assert review_game(start, moves[:1], engine=engine).losing_move.ply == 0
    assert review_game(start, [], engine=engine).proofs() == ["tie"]


def test_a_review_repeats_whatever_the_engine_did_before(engine):
    start = Position.random(8, 3)
    moves = random_moves(start, 3)[:10]
    first = review_game(start, moves, nodes=300, engine=engine)
    engine.search(start, nodes=20_000)
    assert review_game(start, map(str, moves), nodes=300, engine=engine, stop=Event()) == first
    assert [1 - points for points in first.prospects("a")] == pytest.approx(first.prospects("b"))


def test_a_review_is_the_same_on_any_number_of_cores(monkeypatch):
    start, reviews = Position.random(7, 1), []
    moves = play_game("engine:level=3", "engine:level=3", start, seed=1, limits=Limits(time=60)).moves
    for count in (1, 3):
        monkeypatch.setattr("colosseum_survival.studies.review.game.cores", lambda count=count: range(count))
        reviews.append(review_game(start, moves, nodes=300).to_json())
    assert reviews[0] == reviews[1]
    assert all(mistake["why"]["text"] for mistake in reviews[0]["mistakes"])


def test_a_stopped_review_keeps_what_it_had_finished(engine):
    stop, seen = Event(), []

    def stop_after_two(review):
        seen.append(review)
        if len(seen) == 2:
            stop.set()

    start, moves = trap(2)
    review = review_game(start, moves, engine=engine, stop=stop, on_progress=stop_after_two)
    assert review == seen[-1]
    assert not review.complete
    assert review.prospects(start.turn) == [None, None, None, 0, 0]


def test_bad_arguments():
    start, moves = trap(1)
    with pytest.raises(IllegalMoveError):
        review_game(start, ["11,11,u"])
    with pytest.raises(InputError, match="nodes"):
        review_game(start, moves, nodes=0)


def test_expected_points_are_those_of_the_result(engine):
    result = engine.search(Position.random(8, 1), nodes=100)
    assert 0 < expected_points(result) == result.points < 1
    with pytest.raises(InputError, match="default evaluation"):
        expected_points(Engine("territory", table_mb=1).search(Position.random(8, 1), depth=1))
