"""Reading what `step` returned, as leniently as the course's simulator does and no more."""

from __future__ import annotations

import reprlib
import warnings
from operator import index
from typing import Any

import numpy as np


def read(answer: Any) -> dict[str, Any]:
    """The move as three plain integers, and the types that it came in; or why it is no move."""
    try:
        cell, direction = answer
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            row, col = map(index, np.asarray(cell, dtype=np.int64))
    except Exception:
        return _illegal(answer, "step must return ((row, col), direction)")
    try:
        side = None if isinstance(direction, (bool, np.bool_)) else index(direction)
    except Exception:
        side = None
    if side not in (0, 1, 2, 3):
        return _illegal(answer, "the direction must be an integer from 0 to 3 (up, right, down, left)")
    return {"move": [row, col, side], "types": [_type_name(cell), _type_name(direction)]}


def _illegal(answer: Any, why: str) -> dict[str, Any]:
    return {"fault": "illegal", "detail": f"it returned {reprlib.repr(answer):.200}: {why}"}


def _type_name(value: Any) -> str:
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")[:100]
