"""The fast player. Importing this loads Numba and the compiled kernels, or compiles them on the first run."""

from colosseum_survival.engine.engine import Engine, Evaluation
from colosseum_survival.engine.result import WON, Proof, Result

__all__ = ["WON", "Engine", "Evaluation", "Proof", "Result"]
