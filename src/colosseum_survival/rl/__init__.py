"""Reinforcement learning: a PettingZoo environment, and a way to put a trained policy into a match.

The names in `__init__.pyi` are imported on first use, since only the environment needs PettingZoo.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
