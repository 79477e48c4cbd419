"""The `colosseum` command. Each subcommand is the function `run` of the module of its name in `commands`.

Those modules import what is slow (NumPy, Numba, Matplotlib, FastAPI) inside `run`, so that `--help` is quick.
"""

from colosseum_survival.cli.app import app, main

__all__ = ["app", "main"]
