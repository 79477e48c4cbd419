"""Positions with a proven win, for people and for agents. Importing this does not load the engine."""

from colosseum_survival.studies.puzzles.finding import make_puzzles, puzzles_in
from colosseum_survival.studies.puzzles.puzzle import Puzzle, shipped_puzzles
from colosseum_survival.studies.puzzles.solving import attempt, solution
from colosseum_survival.studies.puzzles.trial import Trial, try_agent

__all__ = ["Puzzle", "Trial", "attempt", "make_puzzles", "puzzles_in", "shipped_puzzles", "solution", "try_agent"]
