"""A copy of a game's methods, and of all that they call and read, in a form that Numba takes as constants.

An object becomes a module of the attributes that the code names, since Numba reads a module's when it compiles. One
walk both makes the copy and takes its fingerprint, so nothing can enter the compiled code without changing that.
It reads bytecode and not source, so a game that was typed at a prompt works too.
"""

import dis
import hashlib
import inspect
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numba.core.dispatcher import Dispatcher

_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba"}
_EXTENSIONS = (f"{__package__}.lowlevel", f"{__package__}.short_lists")  # which teach Numba their functions
_UNUSABLE = object()
"""It stands for what compiled code can't read, so that a game is refused only if it does read it."""
_CACHED_FUNCTION = type(lru_cache(len))


class Freezer:
    """One walk.

    Args:
        attributes: The names to copy from each object.
        prepare: What becomes of each function's copy. Without it, the walk is only for the fingerprint.
        replacements: For some of Python's built-in functions.
    """

    def __init__(
        self,
        attributes: set[str],
        prepare: Callable[[FunctionType], Any] | None = None,
        replacements: Mapping[str, Any] = {},
    ) -> None:
        self._attributes, self._prepare, self._replacements = sorted(attributes), prepare, replacements
        self._copies: dict[object, tuple[int, Any, Any]] = {}  # by identity: its number, the original and its copy
        self._facts: list[object] = []
        self.files: set[str] = set()
        self.attributes_met: set[str] = set()

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(ascii(self._facts).encode()).hexdigest()[:24]

    def freeze(self, thing: Any) -> Any:
        if thing is None or isinstance(thing, bool | np.generic | str | bytes):
            return self._noted(thing, type(thing).__name__, thing)
        if isinstance(thing, int | float):
            number = int(thing) if isinstance(thing, int) else float(thing)  # it may be an enum's member
            return self._noted(number, number)
        if isinstance(thing, tuple | list | set | frozenset | range | np.ndarray):
            return self._collection(thing)
        identity = (id(thing.__func__), id(thing.__self__)) if isinstance(thing, MethodType) else id(thing)
        if identity in self._copies:
            number, _, copy = self._copies[identity]
            return self._noted(copy, "again", number)
        if isinstance(thing, Dispatcher | _CACHED_FUNCTION):
            return self.freeze(inspect.unwrap(thing))
        if isinstance(thing, type) and issubclass(thing, tuple | BaseException):
            return self._noted(thing, thing.__name__, *(getattr(thing, n, 0) for n in ("_fields", "_field_defaults")))
        if getattr(thing, "__module__", None) in _EXTENSIONS:
            return thing
        if isinstance(thing, ModuleType | type | FunctionType | BuiltinFunctionType | np.ufunc):
            if _is_from_library(thing):
                return self._noted(thing, getattr(thing, "__module__", None), thing.__name__)
        elif _is_from_library(type(thing)) and not isinstance(thing, SimpleNamespace):
            return self._noted(_UNUSABLE, None)
        if isinstance(thing, FunctionType | MethodType):
            return self._function(thing, identity)
        return self._namespace(thing)

    def _noted(self, copy: Any, *facts: object) -> Any:
        self._facts.append(facts)
        return copy

    def _collection(self, items: Any) -> Any:
        """Numba can't keep a list. One of numbers or of even rows becomes an array, and any other a tuple."""
        if (array := _as_array(items)) is not None:
            return self._noted(array, array.dtype, array.shape, hashlib.sha256(array.data).digest())
        self._facts.append((getattr(items, "_fields", None), len(items)))
        if hasattr(items, "_fields"):
            return type(items)(*map(self.freeze, items))
        rows = [_as_array(list(row)) if isinstance(row, tuple | list | set | frozenset) else None for row in items]
        is_ragged = all(row is not None for row in rows) and len({np.size(row) for row in rows}) > 1  # type: ignore[arg-type]
        return tuple(map(self.freeze, rows if is_ragged else items))

    def _namespace(self, thing: Any) -> ModuleType:
        module = ModuleType(getattr(thing, "__name__", type(thing).__name__))
        vars(module).update(dict.fromkeys(self._attributes, _UNUSABLE))
        self._copies[id(thing)] = len(self._copies), thing, module
        for name in self._attributes:
            try:
                member = getattr(thing, name, _UNUSABLE)  # most names are another object's
            except Exception:  # a property may raise anything
                continue
            if member is not _UNUSABLE:
                self._facts.append(name)
                setattr(module, name, self.freeze(member))
        return self._noted(module, "end")

    def _function(self, thing: Any, identity: object) -> Any:
        function = getattr(thing, "__func__", thing)
        if isinstance(function, _CACHED_FUNCTION):
            function = function.__wrapped__
        if not isinstance(function, FunctionType):
            return self._noted(_UNUSABLE, None)
        is_method = isinstance(thing, MethodType)
        owner = self.freeze(thing.__self__) if is_method else None
        if identity in self._copies:  # the owner has it among its attributes
            return self.freeze(thing)

        code, read = function.__code__, _read(function.__code__)
        self._facts.append((read.digest, is_method))
        self.attributes_met |= read.attributes
        self.files.add(code.co_filename)
        names = {"__name__": __name__, **self._replacements}  # Numba imports this module when it loads the code
        cells = tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(code, names, None, self.freeze(function.__defaults__), cells)
        copy.__kwdefaults__ = {name: self.freeze(value) for name, value in (function.__kwdefaults__ or {}).items()}
        if is_method and self._prepare:
            _bind(copy, owner)
        prepared = self._prepare(copy) if self._prepare else copy
        self._copies[identity] = len(self._copies), thing, prepared  # before what it calls, which may call it

        for name in read.globals:
            if name in function.__globals__:
                self._facts.append(name)
                names[name] = self.freeze(function.__globals__[name])
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self.freeze(original.cell_contents)
        return self._noted(prepared, "end")


class Survey(NamedTuple):
    fingerprint: str
    attributes: set[str]


def survey(thing: object, attributes: set[str]) -> Survey:
    """The fingerprint of these attributes of a thing and of all that they lead to, and every name that this takes."""
    known = attributes
    while True:
        (freezer := Freezer(known)).freeze(thing)
        if freezer.attributes_met <= known:
            return Survey(freezer.fingerprint, known)
        known = known | freezer.attributes_met


def _bind(function: FunctionType, owner: Any) -> None:
    """Numba takes a function's arguments by the names in its signature. So `self` can go last, with a default."""
    first, *rest = inspect.signature(function).parameters.values()
    kind = max([first.POSITIONAL_OR_KEYWORD, *(parameter.kind for parameter in rest)])
    if kind in (first.POSITIONAL_OR_KEYWORD, first.KEYWORD_ONLY):
        function.__signature__ = inspect.Signature([*rest, first.replace(kind=kind, default=owner)])


def _is_from_library(definition: Any) -> bool:
    """Whether a module, a class or a function is Python's or NumPy's, which Numba either knows or can't compile."""
    module = definition.__name__ if isinstance(definition, ModuleType) else getattr(definition, "__module__", "numpy")
    if module in ("builtins", "abc", "types"):  # these are also named by what `exec` and `type` make
        return getattr(sys.modules[module], definition.__name__, None) is definition
    return str(module).partition(".")[0] in _LIBRARIES


def _as_array(items: Any) -> Any:
    """A copy, which later changes to the original can't reach. A tuple stays one, since it may be a state."""
    if isinstance(items, tuple):
        return None
    try:
        array = np.array(items if isinstance(items, np.ndarray) else list(items), order="C")
    except ValueError:  # its rows are uneven
        return None
    if not array.size and not isinstance(items, np.ndarray):
        return array.astype(np.int64)
    return array if array.dtype.kind in "biuf" else None


class _Reading(NamedTuple):
    digest: str
    globals: list[str]
    attributes: set[str]


@lru_cache(maxsize=1024)
def _read(code: CodeType) -> _Reading:
    """What some code and the code inside it do and name. Where it stands in its file does not count."""
    inner = [_read(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    steps = list(dis.get_instructions(code))
    names = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    constants = [_read(each).digest if isinstance(each, CodeType) else each for each in code.co_consts]
    layout = code.co_argcount, code.co_kwonlyargcount, code.co_flags, code.co_varnames, code.co_freevars
    facts = code.co_code, code.co_exceptiontable, code.co_names, constants, layout
    return _Reading(
        hashlib.sha256(ascii(facts).encode()).hexdigest(),
        sorted(names.union(*(each.globals for each in inner))),
        attributes.union(*(each.attributes for each in inner)),
    )
