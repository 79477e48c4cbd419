"""Running a user's Python file for one name in it, and saying where that code fails."""

import contextlib
import inspect
import io
import re
import sys
import traceback
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.text import decode

_MODULE = "users_file"


def split_target(target: str, example: str) -> tuple[Path, str]:
    """The file and the name in `FILE.py:NAME`. The name may be `Class.method`."""
    file, _, name = target.strip().rpartition(":")
    name = name.strip().removesuffix("()")
    if not file or not all(part.isidentifier() for part in name.split(".")):
        raise InputError(f"name it as {example}, not {quoted(target)}")
    return Path(file.rstrip(":")).resolve(), name


def load_name(path: Path, name: str) -> Any:
    """Run the file as an import would, and give what it calls `name`. A method's class gets None for its arguments."""
    source = decode(path.read_bytes())
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    folder = path.absolute().parent
    dots = max(map(len, re.findall(r"\bfrom +(\.+)", source)), default=1)  # a package needs no __init__.py
    top = [folder, *folder.parents][:dots][-1]
    while (top.parent / "__init__.py").exists() and top != top.parent:
        top = top.parent
    module.__package__ = ".".join(folder.relative_to(top.parent).parts)
    sys.path += map(str, (folder, top.parent, Path.cwd()))  # it may import a file beside it, or its own package
    first, *methods = name.split(".")
    try:
        with silenced():
            try:
                exec(compile(source, path, "exec"), vars(module))
            except EOFError:  # a script that goes on to ask for input has defined what it needs
                if not hasattr(module, first):
                    raise
            if callable(found := getattr(module, first, None)):
                return reduce(lambda owner, method: getattr(_made(owner), method), methods, found)
    except (Exception, SystemExit) as error:
        raise InputError(f"can't load {path.name}: it {failure(error, str(path))}") from None
    own = [key for key, value in vars(module).items() if callable(value) and inspect.getmodule(value) is module]
    raise InputError(f"{path.name} has no {first}: it has {', '.join(own) or 'no function or class'}")


def _made(owner: type) -> Any:
    needed = (p for p in inspect.signature(owner).parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD)
    return owner(*(None for parameter in needed if parameter.default is parameter.empty))


def failure(error: BaseException, file: str) -> str:
    """What was raised, and on which line of the user's file."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"raises {type(error).__name__}{f' on line {lines[-1]}' if lines else ''}: {error!s:.200}"


@contextlib.contextmanager
def silenced() -> Iterator[None]:
    """No input and no output."""
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        sys.stdin = stdin
