"""Importing an agent's file as the course's simulator would, without the simulator."""

from __future__ import annotations

import importlib.machinery
import importlib.util
import inspect
import sys
import types
from pathlib import Path
from typing import Any

from . import modules, stand_ins

ROOT = Path.cwd()
"""The copy of the agent's project that this process was started in."""

_OTHER_GAME = "it is an agent for another game, such as the course's Othello or Ataxx"


class NoAgentError(Exception):
    """The file holds no agent that can be played. The message says why, and needs no traceback."""


def prepare(file: Path, *, shims: bool) -> None:
    """Make the course's modules importable, for the agent in `file`, a path from `ROOT`."""
    sys.dont_write_bytecode = True
    sys.argv = ["simulator.py"]
    library = [index for index, path in enumerate(sys.path) if Path(path).name in ("lib-dynload", "DLLs", "Lib")]
    sys.path.insert(max(library, default=len(sys.path)) + 1, str(ROOT))  # so that a stray `copy.py` hides nothing
    sys.meta_path[:] = [*[_NoWindows()] * shims, *sys.meta_path, _StandIns()]
    sys.modules["store"] = modules.make_module("store")
    _make_agents_package(ROOT / file)


def load(file: Path, name: str | None) -> Any:
    """The class of the agent in `file`, however it is called. `name` picks among several."""
    sys.path.append(str((ROOT / file).parent))
    folders = file.parts[1:-1] if file.parts[0] == "agents" else ()
    module = ".".join(["agents", *folders, file.stem.replace(".", "_")])
    return _agent_class(import_file(file, module + "_" * (module in sys.modules)), name)


class _Maker:
    """A finder that is its own loader. `importlib.abc` would add a twentieth to an agent's time to start."""

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def _spec(self: Any, name: str, is_package: bool = False) -> importlib.machinery.ModuleSpec:
        return importlib.machinery.ModuleSpec(name, self, is_package=is_package)


class _StandIns(_Maker):
    """The last resort of an import, so that a project's own `constants.py` or `utils.py` comes first."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        return self._spec(name) if name in modules.MODULES else None

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module).update(modules.MODULES[module.__name__]())


class _NoWindows(_Maker):
    """Editors add lines such as `from turtle import pos` unasked, and a server's Python often has no Tk."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> importlib.machinery.ModuleSpec | None:
        is_tk = name.partition(".")[0] in ("tkinter", "turtle")
        return self._spec(name, is_package=True) if is_tk else None

    def exec_module(self, module: types.ModuleType) -> None:
        def anything(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return stand_ins.Unseen

        vars(module)["__getattr__"] = anything


def _make_agents_package(file: Path) -> None:
    """Ours, since a project's own `agents/__init__.py` imports every draft that lies there."""
    package = sys.modules["agents"] = types.ModuleType("agents")
    package.__path__ = list(dict.fromkeys([str(ROOT / "agents"), str(file.parent)]))
    if file.name == "agent.py" or not (ROOT / "agents" / "agent.py").exists():
        sys.modules["agents.agent"] = vars(package)["agent"] = modules.make_module("agents.agent")
    homes = {"Agent": "agent", "RandomAgent": "random_agent", "HumanAgent": "human_agent"}

    def exported(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module 'agents' has no attribute {name!r}")
        return getattr(importlib.import_module(f"agents.{homes[name]}"), name)

    vars(package).update(__all__=list(homes), __getattr__=exported)


def import_file(file: Path, name: str) -> types.ModuleType:
    source = importlib.machinery.SourceFileLoader(name, str(ROOT / file))
    spec = importlib.util.spec_from_file_location(name, ROOT / file, loader=source)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        source.exec_module(module)
    except ModuleNotFoundError as error:
        if error.name == "helpers" and b"chess_board, player, opponent" in (ROOT / file).read_bytes():
            raise NoAgentError(f"{_OTHER_GAME}, whose `helpers` it imports") from None
        raise
    return module


def _agent_class(module: types.ModuleType, name: str | None) -> Any:
    """The class that the file registers; failing that, one that it imports, or its only class with a `step`."""
    registry, members = stand_ins.AGENT_REGISTRY, list(vars(module).values())
    own = {key: made for key, made in registry.items() if getattr(made, "__module__", None) == module.__name__}
    imported = {key: made for key, made in registry.items() if key not in ("random_agent", "human_agent")}
    classes = [made for made in members if isinstance(made, type) and made.__module__ == module.__name__]
    choices = own or imported or {made.__name__: made for made in classes if hasattr(made, "step")}
    for wanted in (name, "student_agent", "StudentAgent"):
        if wanted in choices:
            return playable(choices[wanted])
    if not choices:
        raise NoAgentError('it has no agent: write @register_agent("student_agent") above a class with a step method')
    if len(set(choices.values())) > 1:
        raise NoAgentError(f'it has several agents ({", ".join(choices)}): register one of them as "student_agent"')
    return playable(next(iter(choices.values())))


def playable(made: Any) -> Any:
    if not isinstance(made, type):
        return made
    if not callable(step := getattr(made, "step", None)):
        raise NoAgentError(f"its class {made.__name__} has no step method")
    parameters = list(inspect.signature(step).parameters.values())[1:] if inspect.isfunction(step) else []
    names = [parameter.name for parameter in parameters if parameter.kind is parameter.POSITIONAL_OR_KEYWORD]
    if len(parameters) == len(names) == 3 and not {"my_pos", "adv_pos", "max_step"}.intersection(names):
        wanted = "chess_board, my_pos, adv_pos, max_step"
        raise NoAgentError(f"{_OTHER_GAME}: its step takes ({', '.join(names)}), not ({wanted})")
    return made
