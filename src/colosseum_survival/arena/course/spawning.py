"""Letting an agent use `multiprocessing` where that starts new interpreters, as on Windows and macOS.

Such an interpreter runs its parent's main script first. At the course that is the simulator, which imports the agent.
Here it is this file, which does the same.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import types
from pathlib import Path
from typing import Any

_VARIABLE = "COLOSSEUM_AGENT"


def hand_down(order: dict[str, Any]) -> None:
    """Have the agent's children import it as `order` says."""
    os.environ[_VARIABLE] = json.dumps([__package__, str(Path.cwd()), order])
    vars(sys.modules["__main__"]).update(__spec__=None, __file__=__file__)


def _import_agent() -> None:
    package, root, order = json.loads(os.environ[_VARIABLE])
    if "." not in package:  # on an interpreter where we are not installed
        sys.modules.setdefault(package, types.ModuleType(package)).__path__ = [str(Path(__file__).parent)]
    folder = Path.cwd()
    os.chdir(root)
    importlib.import_module(f"{package}.__main__").import_agent(order | {"seed": None})
    os.chdir(folder)


if __name__ == "__mp_main__":
    _import_agent()
