"""Reinforcement learning: environments for PettingZoo and Gymnasium, and ways to put a network into a match.

The names in `__init__.pyi` are imported on first use, since only the environments need those libraries.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
