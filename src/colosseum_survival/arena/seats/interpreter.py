"""The Python that an agent is tried on, and what that leaves unchecked."""

import json
import os
import platform
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.errors import InputError

_ASK = """\
import sys
sys.path = [path for path in sys.path if path]
import json, numpy
print(json.dumps([sys.executable, sys.version.split()[0], numpy.__version__, sys.prefix, sys.base_prefix]))
"""
_SECONDS = 60


class Interpreter(NamedTuple):
    path: str | None
    """None for our own, which has shims for what the course's versions had."""
    python: str
    numpy: str
    prefix: str = ""
    base_prefix: str = ""

    @property
    def files(self) -> list[Path]:
        """What a sandbox must show for it to run."""
        if not self.path:
            return []
        libraries = Path(self.prefix, "lib"), Path(self.base_prefix, "lib"), Path(self.prefix, "pyvenv.cfg")
        return [
            path for path in dict.fromkeys((*libraries, Path(self.path).resolve(), Path(self.path))) if path.exists()
        ]

    @property
    def is_the_courses(self) -> bool:
        return self.python.startswith("3.9.") and self.numpy.startswith("1.22.")

    def not_checked(self, rules: int) -> list[str]:
        if self.is_the_courses:
            return ["a newer NumPy, which 2023 allows too"] * (rules == 2023)
        return [
            f"whether it runs on the course's Python 3.9 and NumPy 1.22. It ran on Python {self.python} and NumPy"
            f" {self.numpy}, and its source was only searched for newer syntax and names. --python tries the real ones"
        ]


def find_interpreter(given: str | os.PathLike[str] | None) -> Interpreter:
    """From a program's path or name, or the folder of an environment. None is our own."""
    if given is None:
        return Interpreter(None, platform.python_version(), version("numpy"))
    place = Path(os.path.expanduser(given))  # noqa: PTH111 (pathlib raises on an unknown user)
    folders = os.pathsep.join(str(place / name) for name in ("bin", "Scripts", ""))
    program = shutil.which(str(place.absolute())) or shutil.which("python", path=folders) or shutil.which(str(place))
    if not program or not os.fspath(given).strip():
        raise InputError(f"`python` must be an interpreter or an environment's folder, and there is none at {given}")
    try:
        run = subprocess.run([program, "-E", "-c", _ASK], input=b"", capture_output=True, timeout=_SECONDS)
        found = Interpreter(*json.loads(run.stdout.splitlines()[-1]))
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"`python` can't run {program}: {error}") from None
    except (ValueError, IndexError, TypeError):
        why = run.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it gave no version"
        raise InputError(f"`python` must be a Python that has NumPy, and {program} is not: {why}") from None
    if [int(number) for number in found.python.split(".")[:2]] < [3, 9]:
        raise InputError(f"`python` must be Python 3.9 or later, and {program} is {found.python}")
    return found
