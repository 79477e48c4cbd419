from dataclasses import replace

import pytest

from colosseum_survival import Position
from colosseum_survival.arena import Fault, RecordError, play_game
from colosseum_survival.arena.stats.search import phase_of
from colosseum_survival.errors import InputError
from colosseum_survival.studies.review import review_match
from colosseum_survival.studies.review.report import habits_report
from tests.engine.reference import late_positions, truth
from tests.helpers import position_after
from tests.studies.review.games import quickest_moves, record, trap


def test_each_loss_gets_its_cause():
    lost = next(position for position in late_positions(20) if truth(position) < 0)
    start, moves = trap(1, from_won=True)
    games = [
        *(record(*trap(deep)) for deep in range(4)),
        record(start, moves),
        record(start, moves, pair=1, faults=(Fault(0, start.turn, "late"),)),
        record(start, [], faults=(Fault(0, start.turn, "hang"),)),
        record(lost, quickest_moves(lost)),
        record(start, moves, names=("rival", "student")),
    ]
    habits = review_match(games, "student")
    causes = ["ended_it", "trap_1", "trap_2", "outplayed", "trap_1", "fault", "fault", "lost_start"]
    assert [(loss.game, loss.cause) for loss in habits.losses] == list(enumerate(causes, 1))
    assert (habits.games, habits.lost, habits.opponents) == (9, 8, ("rival",))
    assert habits.by_cause["trap_1"].share == 2 / 8
    assert [example.game for example in habits.by_cause["trap_1"].examples] == [5, 2]  # the costlier first
    assert (habits.by_cause["trap_1"].games, habits.by_cause["fault"].games) == ([5, 2], [6, 7])
    assert [(example.game, example.mistake.position) for example in habits.from_won.examples] == [(5, start)]
    assert sum(habit.losses for habit in habits.by_phase.values()) == 5
    for size, score in habits.scores.items():
        assert score.losses == habits.by_size[size].losses == sum(game.size == size for game in games[:8])


def test_copies_and_unfinished_games_count_for_nothing_and_a_resignation_is_no_fault():
    start, moves = trap(2)
    left = replace(record(start, moves[:2]), winner=None, ending="unfinished")
    habits = review_match(
        [record(start, moves), record(start, moves), left, record(start, moves[:2], ending="resigned")]
    )
    assert (habits.games, habits.copies, [loss.cause for loss in habits.losses]) == (2, 1, ["trap_2"] * 2)


def test_a_search_that_finishes_no_ply_is_named_and_no_phase_is_blamed():
    def first_move(position):
        return position.legal_moves()[0]

    games = [play_game(first_move, "engine:nodes=50,table_mb=1", Position.random(8, n), seed=n) for n in range(4)]
    assert "first_move" in [symptom.kind for symptom in review_match(games, nodes=100).symptoms]
    habits = review_match([replace(game, info={"depth": [0] * len(game.moves)}) for game in games], nodes=100)
    report = habits_report(habits)
    assert report.sentences[0].startswith("On size 8, its search finished no ply in")
    assert habits.by_cause["no_search"].share == 1
    assert [table.title for table in report.tables] == ["How it lost", "On which sizes"]


def test_the_default_agent_is_a_in_leg_0():
    game = record(*trap(1), leg=1)
    assert review_match([game]).agent == game.b


def test_many_losses_are_sampled_from_the_whole_file():
    games, progress = [record(*trap(0), pair=pair) for pair in range(200)], []
    habits = review_match(games, "student", most=8, on_progress=lambda *counts: progress.append(counts))
    numbers = [loss.game for loss in habits.losses]
    assert (habits.lost, len(set(numbers)), progress[-1]) == (200, 8, (7, 8))
    assert min(numbers) < 100 < max(numbers)
    assert review_match(games, "student", most=8) == habits


@pytest.mark.parametrize(
    ("plies", "phase"), [(0, "opening"), (5, "opening"), (6, "middle"), (17, "middle"), (18, "ending")]
)
def test_phases_go_by_the_walls(plies, phase):
    assert phase_of(position_after(6, 1, plies)) == phase  # a 6x6 start has 6 walls


def test_bad_input():
    game = record(*trap(1))
    with pytest.raises(InputError, match="no games"):
        review_match([])
    with pytest.raises(InputError, match=r"called 'nobody': choose from .*student"):
        review_match([game], "nobody")
    game.start = str(Position.random(4, 1))
    game.moves = ["9,9,u"]
    with pytest.raises(RecordError, match="game 1: the move at ply 0"):
        review_match([game], game.name("b" if game.winner == "a" else "a"))
