"""Where a game was lost, and how an agent tends to lose. Importing this does not load the engine."""

from colosseum_survival.reasons import Assessment
from colosseum_survival.studies.review.findings import Mistake, Review
from colosseum_survival.studies.review.game import review_game
from colosseum_survival.studies.review.habits import Habit, Habits, review_match
from colosseum_survival.studies.review.prospects import expected_points

__all__ = ["Assessment", "Habit", "Habits", "Mistake", "Review", "expected_points", "review_game", "review_match"]
