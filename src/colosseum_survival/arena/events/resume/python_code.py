"""All that a Python agent can reach: its code, the helpers that it calls, their data, and the files that they name."""

import dis
import functools
import hashlib
import importlib.util
import os
import random
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

from colosseum_survival.agents import is_built_in
from colosseum_survival.arena.events.resume.built_in import play_of
from colosseum_survival.arena.files.fingerprints import digest_of, file_digest, package_digest
from colosseum_survival.arena.files.mentions import is_input

_OURS = __name__.partition(".")[0]
_PLAYS_LIKE = {
    **dict.fromkeys(("rules", "errors", "text", "draw", "arena", "agents.base", "agents.callables", "agents.registry")),
    **dict.fromkeys(("search", "games", "agents.minimax", "agents.mirror"), "minimax"),
    **dict.fromkeys(("portable", "agents.portable"), "portable"),
    "agents.mcts": "mcts",
    "agents.random": "random",
}
"""By how the name of a module of ours begins, the built-in agent whose play shows a change to it. Else `engine`."""
_WRAPPED_IN = ("__wrapped__", "__func__", "fget", "func")
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_package_digest = functools.cache(package_digest)


class Reach:
    """Follows an agent as it is in memory, which is what plays, whatever its files say by now."""

    def __init__(self, agent: object) -> None:
        self.files: dict[Path, str] = {}
        """Those that it names, each with its path from the working folder, or from where modules are found."""
        self.modules: dict[str, Path] = {}
        """The user's own, but for the main script."""
        self._seen: dict[int, tuple[object, str]] = {}
        self._folders = {Path(): ""}
        try:
            self.digest: str | None = self._of(agent)
        except Exception:  # it holds what can't be looked into, such as an open file or a handle of C's
            self.digest = None

    def _of(self, value: Any) -> str:
        if value is None or type(value) in (bool, float, complex, range):
            return repr(value)
        if type(value) is int:
            return hex(value)
        if type(value) is str or isinstance(value, os.PathLike):
            text = os.fsdecode(value)
            return ascii([text, *self._named_by(text)])
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "itself"
            self._seen[id(value)] = value, digest_of(self._facts(value))
        return self._seen[id(value)][1]

    def _named_by(self, text: str) -> Iterator[str | None]:
        if is_built_in(text):
            yield play_of(text.partition(":")[0].strip().lower())
            for option in text.split(","):
                yield from self._named_by(option.partition("=")[2].strip())
        elif len(text) < 1000 and "." in text and not text.endswith(".py"):
            for folder, package in self._folders.items():
                if is_input(path := folder / text):
                    self.files[path] = os.path.normpath(Path(package, text))
                    yield file_digest(path)

    def _facts(self, value: Any) -> object:
        if type(value) in (list, tuple):
            return [self._of(item) for item in value]
        if type(value) in (set, frozenset):
            return sorted(map(self._of, value))
        if type(value) in (dict, MappingProxyType):
            return sorted((self._of(key), self._of(item)) for key, item in value.items())
        if type(value) is bytes:
            return hashlib.sha256(value).digest()
        if isinstance(value, ModuleType):
            return self._library(value.__name__) or self._own_module(value)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, MethodType):
            return self._of((value.__func__, value.__self__))
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_argcount, self._of(value.co_consts)
        if isinstance(value, type):
            if library := self._library(value.__module__):
                return library, value.__qualname__
            return self._of((value.__bases__, _without_bookkeeping(vars(value))))
        return self._instance(value)

    def _instance(self, value: Any) -> object:
        kind = type(value)
        if isinstance(value, random.Random) or kind.__module__.startswith("numpy.random"):
            return kind.__name__  # luck is no change
        if kind.__module__ == "torch" and hasattr(value, "detach"):  # its pickle holds addresses
            return self._of(value.detach().cpu().numpy())
        if not isinstance(value, functools.partial):
            for name in _WRAPPED_IN:  # as in a cache, a compiled function or a property
                if callable(inner := getattr(value, name, None)) and (callable(value) or hasattr(kind, "__get__")):
                    return self._of((kind, inner))
        if isinstance(parts := value.__reduce_ex__(4), str):
            return parts, self._of(sys.modules.get(getattr(value, "__module__", None) or ""))
        return self._of([*parts[:3], *(list(items or ()) for items in parts[3:5])])

    def _function(self, function: FunctionType) -> object:
        space, cells = function.__globals__, [cell.cell_contents for cell in function.__closure__ or ()]
        if library := self._library(space.get("__name__", "")):
            return library, function.__qualname__, self._of(cells)
        if file := space.get("__file__"):
            self._folders[Path(file).parent] = (space.get("__package__") or "").replace(".", "/")
        used = dict(self._used_by(function.__code__, space))
        return self._of([function.__code__, function.__defaults__, function.__kwdefaults__, cells, used])

    def _used_by(self, code: CodeType, space: dict[str, Any]) -> Iterator[tuple[str, object]]:
        """The globals that this code reads, and what it imports as it runs."""
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and not step.argval.startswith("__"):
                yield step.argval, space.get(step.argval)
            elif step.opname == "IMPORT_NAME":
                level, names = steps[at - 2].argval, steps[at - 1].argval
                library = None if level else self._library(step.argval)
                yield f"import {step.argval}", library or __import__(step.argval, space, None, names, level)
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                yield from self._used_by(inner, space)

    def _own_module(self, module: ModuleType) -> object:
        file = Path(getattr(module, "__file__", None) or "none.py")
        return self._of(_without_bookkeeping(vars(module))) if file.suffix == ".py" else file_digest(file)

    def _library(self, name: str) -> str | None:
        """The fingerprint of the package that a module is in. None if it is the user's own, and must be looked into."""
        top, _, rest = name.partition(".")
        if top == _OURS:
            kind = next((kind for start, kind in _PLAYS_LIKE.items() if rest.startswith(start)), "engine")
            return play_of(kind) if kind else top
        if top == "__main__" or not top:
            return None
        loaded = sys.modules.get(top)
        if not (spec := getattr(loaded, "__spec__", None) if loaded else importlib.util.find_spec(top)):
            return None if loaded or name in sys.modules else "missing"
        place = Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
        if is_installed(place):
            return _package_digest(place) if place.is_dir() else file_digest(place)
        if spec.origin in ("built-in", "frozen") or is_standard(place):
            return top
        if file := getattr(sys.modules.get(name), "__file__", None):
            self.modules[name] = Path(file)
        return None


def is_installed(path: Path) -> bool:
    return "site-packages" in path.parts or "dist-packages" in path.parts


def is_standard(path: Path) -> bool:
    return path.is_relative_to(_STANDARD_LIBRARY)


def _without_bookkeeping(names: Any) -> dict[str, Any]:
    """Of a class or a module. Python's own entries hold paths, line numbers and caches."""
    return {
        name: value
        for name, value in names.items()
        if isinstance(value, FunctionType) or not name.startswith(("__", "_abc_", "@"))
    }
