"""The referee, matches, tournaments, their records and their statistics.

The names in `__init__.pyi` are imported on first use, since every course agent's process imports this package.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
