"""Colosseum Survival: the rules, an engine, an arena for agents, and a library of game search.

The names in `__init__.pyi` are imported on first use, so that what needs no engine never waits for Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
