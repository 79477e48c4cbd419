from collections import Counter
from threading import Event

import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.arena import Limits
from colosseum_survival.engine import WON
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError
from colosseum_survival.studies.puzzles import attempt, make_puzzles, puzzles_in, shipped_puzzles, solution, try_agent
from colosseum_survival.studies.puzzles.puzzle import spread
from tests.engine.reference import late_positions, truth
from tests.reasons import checks
from tests.studies.review.games import quickest_moves, record, trap

SAMPLE = spread(shipped_puzzles(), 10)


def test_the_shipped_set_is_large_even_and_in_order():
    puzzles = shipped_puzzles()
    assert len({puzzle.position for puzzle in puzzles}) == len(puzzles) >= 300
    kinds = Counter((puzzle.position.size, puzzle.length) for puzzle in puzzles)
    assert kinds == {(size, length): len(puzzles) // 20 for size in range(6, 10) for length in range(1, 6)}
    assert [puzzle.difficulty for puzzle in puzzles] == sorted(puzzle.difficulty for puzzle in puzzles)


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda puzzle: str(puzzle.position))
def test_the_solutions_are_all_the_winning_moves(puzzle):
    """benchmarks/puzzles.py does this for the whole set."""
    position, solver = puzzle.position, Engine(table_mb=8)
    afters = {move: position.play(move) for move in position.legal_moves()}
    wins = {
        move
        for move, after in afters.items()
        if (checks.winner(after) == position.turn if after.is_over() else solver.solve(after).proven == "loss")
    }
    assert wins == set(puzzle.solutions)


@pytest.mark.parametrize("puzzle", SAMPLE[::2], ids=lambda puzzle: str(puzzle.position))
def test_each_solution_is_accepted_and_the_quickest_wins_in_time(puzzle):
    position = puzzle.position
    assert all(attempt(position, move).accepted for move in puzzle.solutions)
    for _ in range(puzzle.length):
        tried = attempt(position, solution(position).move)
        assert tried.accepted
        position = position.play(tried.why.move)
        if (position := position.play(tried.reply) if tried.reply else position).is_over():
            break
    assert checks.winner(position) == puzzle.position.turn


@pytest.mark.parametrize("puzzle", SAMPLE[::2], ids=lambda puzzle: str(puzzle.position))
def test_a_wrong_move_is_refuted_to_the_end_without_giving_the_answer_away(puzzle):
    for move in [move for move in puzzle.position.legal_moves() if move not in puzzle.solutions][::8]:
        accepted, why, reply = attempt(puzzle.position, str(move))
        assert (accepted, reply, why.better, why.positions()[-1].is_over()) == (False, None, None, True)
        assert checks.winner(why.positions()[-1]) != puzzle.position.turn
        checks.check(why)


def test_puzzles_from_games_agree_with_brute_force():
    games = [record(start, quickest_moves(start)) for start in late_positions(20)]
    puzzles = list(puzzles_in(games))
    assert len(puzzles) >= 5
    for puzzle in puzzles:
        position = puzzle.position
        assert position == games[puzzle.game - 1].positions()[puzzle.ply]
        assert set(puzzle.solutions) == {move for move in position.legal_moves() if truth(position.play(move)) < 0}
        assert puzzle.length == (WON - truth(position)) // 2 + 1
        assert puzzle.choices == len(checks.safe(position))
    assert max(Counter(puzzle.game for puzzle in puzzles).values()) == 1  # a win that is carried through is one puzzle


def test_a_missed_win_is_a_puzzle_once_and_a_stop_ends_the_search():
    start, moves = trap(1, from_won=True)
    games, stop = [record(start, moves)] * 2, Event()
    assert [(x.game, x.played) for x in puzzles_in(games) if x.position == start] == [(1, moves[0])]
    assert list(puzzles_in(games, sizes=9)) == []
    stop.set()
    assert list(puzzles_in(games, stop=stop)) == []


def test_a_seed_makes_the_same_puzzles():
    made = list(make_puzzles(2, sizes=5, seed=3))
    assert made == list(make_puzzles(2, sizes="5", seed=3))
    assert sorted((puzzle.position.size, puzzle.length) for puzzle in made) == [(5, 1), (5, 2)]


def test_an_agent_solves_the_wins_that_its_depth_reaches():
    puzzles = [puzzle for puzzle in spread(shipped_puzzles(), 40) if puzzle.length <= 2]
    shares = {
        depth: [marks.share for marks in trial.by_length.values()]
        for depth in (1, 3)
        if (
            trial := try_agent(f"engine:depth={depth},evaluation=territory,table_mb=1", puzzles, limits=Limits(time=60))
        )
    }
    assert shares[3] == [1, 1]
    assert shares[1][0] == 1 > 0.5 > shares[1][1]


def test_bad_arguments():
    with pytest.raises(InputError, match="count"):
        list(make_puzzles(0))
    with pytest.raises(InputError, match="a person"):
        try_agent("human", SAMPLE)
    with pytest.raises(GameOverError):
        solution(Position.parse(".r../.r../.r../.r..:0,0:3,3:a"))
