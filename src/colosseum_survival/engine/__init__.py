"""The fast player. Each name in `__init__.pyi` loads the compiled kernels that it needs, or compiles them once."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
