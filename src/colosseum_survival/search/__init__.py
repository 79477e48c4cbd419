"""Minimax, alpha-beta and traces of them, for any game that follows the `Game` protocol."""

from colosseum_survival.search.deepening import ALGORITHMS, Analysis, alphabeta, minimax, search
from colosseum_survival.search.game import Game, SearchError
from colosseum_survival.search.montecarlo import Estimate, MonteCarlo
from colosseum_survival.search.steps import Step, pseudocode
from colosseum_survival.search.tracing import Trace, trace
from colosseum_survival.search.tree import Node, Role, Tree

__all__ = [
    "ALGORITHMS",
    "Analysis",
    "Estimate",
    "Game",
    "MonteCarlo",
    "Node",
    "Role",
    "SearchError",
    "Step",
    "Trace",
    "Tree",
    "alphabeta",
    "minimax",
    "pseudocode",
    "search",
    "trace",
]
