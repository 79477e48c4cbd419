"""Self-play, the training of the networks, and the tuning of the search.

The names in `__init__.pyi` are imported on first use, since only fitting needs PyTorch.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
