"""Putting back what NumPy 1.22 and Python 3.9, the course's versions, had and today's have dropped."""

from __future__ import annotations

import collections
import collections.abc
import ctypes
import functools
import math
import random
import sys
import types
from collections.abc import Callable
from typing import Any

import numpy as np

_RENAMED = {
    "inf": "Inf Infinity infty PINF",
    "nan": "NaN NAN",
    "bool_": "bool8",
    "intp": "int0",
    "uintp": "uint0",
    "float64": "float_",
    "longdouble": "longfloat",
    "complex128": "complex_ cfloat",
    "bytes_": "string_",
    "str_": "unicode_",
    "all": "alltrue",
    "any": "sometrue",
    "prod": "product",
    "cumprod": "cumproduct",
    "round": "round_",
    "vstack": "row_stack",
    "trapezoid": "trapz",
    "asmatrix": "mat",
}
_REMOVED: dict[str, Any] = {
    **{kind.__name__: kind for kind in (int, float, bool, complex, object, str)},
    "long": int,
    "unicode": str,
    "math": math,
    "NINF": -math.inf,
    "PZERO": 0.0,
    "NZERO": -0.0,
    "alen": len,
    "asscalar": lambda a: a.item(),
    "asfarray": lambda a, dtype=float: np.asarray(a, dtype=dtype),
    "msort": lambda a: np.sort(a, axis=0),
    "in1d": lambda a, b, *more, **options: np.isin(a, b, *more, **options).ravel(),
}
OLD_NUMPY_NAMES = {*_REMOVED, *" ".join(_RENAMED.values()).split()}
_PRIVATE_NOW = "arraysetops function_base index_tricks shape_base twodim_base type_check utils npyio nanfunctions"
_FLAGS_OFFSET = 19 * ctypes.sizeof(ctypes.c_void_p)  # of tp_flags in a PyTypeObject, after the header of any object
_IMMUTABLE = 1 << 8


def restore() -> None:
    _restore_numpy_names()
    _restore_array_methods()
    for name in ("array", "asarray"):
        setattr(np, name, _accepting_ragged(getattr(np, name)))
    if np.lib.NumpyVersion(np.__version__) >= "2.0.0":
        np.set_printoptions(legacy="1.25")  # a cell prints as (4, 3)
    _restore_python()


def _restore_numpy_names() -> None:
    names = vars(np)
    renamed = {old: names[new] for new, olds in _RENAMED.items() if new in names for old in olds.split()}
    for name, value in (renamed | _REMOVED).items():
        names.setdefault(name, value)
    np.__all__.extend(renamed)
    public = {name: value for name, value in names.items() if not name.startswith("_")}
    for name in _PRIVATE_NOW.split():  # editors add imports from these unasked
        if not hasattr(np.lib, name):
            module = sys.modules[f"numpy.lib.{name}"] = types.ModuleType(f"numpy.lib.{name}")
            vars(module).update(public)
            setattr(np.lib, name, module)


def _restore_array_methods() -> None:
    as_int, as_float, as_bool = np.ndarray.__int__, np.ndarray.__float__, np.ndarray.__bool__

    def itemset(array: Any, *arguments: Any) -> None:
        *where, value = arguments
        place = where[0] if len(where) == 1 else tuple(where) or 0
        (array if isinstance(place, tuple) else array.flat)[place] = value

    def lone(array: Any) -> Any:
        """An array of one number used to convert to it, as in `int(np.where(...)[0])`."""
        return np.asarray(array).reshape(()) if array.size == 1 else array

    _set_methods(
        np.ndarray,
        tostring=np.ndarray.tobytes,
        itemset=itemset,
        ptp=lambda array, *more, **options: np.ptp(np.asarray(array), *more, **options),
        __int__=lambda array: as_int(lone(array)),
        __float__=lambda array: as_float(lone(array)),
        __bool__=lambda array: array.size > 0 and as_bool(array),
    )
    _set_methods(np.bool_, __index__=lambda truth: 1 if truth else 0)


def _set_methods(kind: type, **methods: Any) -> None:
    """A type written in C takes no new attributes, so its flag that says so is lifted for a moment."""
    flags = ctypes.c_ulong.from_address(id(kind) + object.__basicsize__ + _FLAGS_OFFSET)
    if flags.value != kind.__flags__:  # an interpreter that lays its types out in another way
        return
    flags.value &= ~_IMMUTABLE
    for name, method in methods.items():
        setattr(kind, name, method)
    flags.value |= _IMMUTABLE


def _accepting_ragged(make: Callable[..., Any]) -> Callable[..., Any]:
    """A list of moves such as `[((1, 2), 3)]` used to give an array of objects, and `copy=False` was only a wish."""

    @functools.wraps(make)
    def lenient(*arguments: Any, **options: Any) -> Any:
        try:
            return make(*arguments, **options)
        except ValueError as error:
            if "inhomogeneous" in str(error) and len(arguments) == 1 and options.get("dtype") is None:
                return make(*arguments, **options | {"dtype": object})
            if options.get("copy") is False:
                return make(*arguments, **options | {"copy": None})
            raise

    return lenient


def _restore_python() -> None:
    for name in collections.abc.__all__:
        if name != "ByteString":
            vars(collections).setdefault(name, getattr(collections.abc, name))
    sample, seed = random.Random.sample, random.Random.seed

    def seed_of_any(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, a if a is None or isinstance(a, (int, float, str, bytes, bytearray)) else hash(a), version)

    def sample_of_any(self: random.Random, population: Any, *more: Any, **options: Any) -> Any:
        is_set = isinstance(population, collections.abc.Set)
        return sample(self, tuple(population) if is_set else population, *more, **options)

    random.Random.sample = sample_of_any  # type: ignore[method-assign]
    random.Random.seed = seed_of_any  # type: ignore[method-assign]
    random.sample, random.seed = random._inst.sample, random._inst.seed
