"""Importing this compiles all three searches, or loads them, so that nothing is left to do on the clock."""

from importlib import import_module

from colosseum_survival.engine.lowlevel.helper import HELPER

# The two shares take about as long.
_OURS = "alphabeta.search", "mcts.expansion", "nn.costs"
_HELPERS = "mcts.visit", "solver.moves", "solver.depth_first", "solver.prove"

with HELPER.compiling(*(f"{__package__}.{name}" for name in _HELPERS)):
    for _name in (*_OURS, *_HELPERS):
        import_module(f"{__package__}.{_name}")
