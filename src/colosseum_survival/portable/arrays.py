"""A name for annotations. Export drops those, and so leaves this module out."""

from typing import Any, TypeAlias

Array: TypeAlias = Any
"""A NumPy array. NumPy's own types can't follow how its integers are promoted, which differs between versions."""
