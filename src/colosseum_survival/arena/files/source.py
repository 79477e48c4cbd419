"""Reading an agent's Python source without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator

from colosseum_survival.arena.files.entries import Entry
from colosseum_survival.errors import InputError
from colosseum_survival.text import decode

MAX_SOURCE_BYTES = 10 * 2**20
MAX_CODE_BYTES = 2**20
"""Without strings, comments and spaces. Python takes up to 500 times this much memory to parse a table of numbers."""
_STRING = r"QQQ(?:[^Q\\]++|\\.|Q(?!QQ))*+(?:QQQ)?|Q(?:[^Q\\\n]++|\\.)*+Q?"
_NOT_CODE = re.compile("|".join([r"#[^\r\n]*", *(_STRING.replace("Q", quote) for quote in "'\"")]).encode(), re.DOTALL)
_MENTIONS = {ast.Call, ast.Constant, ast.Import, ast.ImportFrom, ast.JoinedStr}
_MUTE = {ast.Name, ast.Load, ast.Store, ast.alias, int, str, type(None)}


def read_source(file: Entry) -> bytes:
    """Source as Python can read it: in UTF-8, unless it declares an encoding of its own."""
    if file.size > MAX_SOURCE_BYTES:
        raise InputError(f"{file.name} is over the limit of {MAX_SOURCE_BYTES // 2**20} MB for a Python file")
    data = file.read()
    declares_encoding = re.search(rb"#.*coding[:=]", b"\n".join(data.splitlines()[:2]))
    return data if declares_encoding else decode(data).encode()


def parse(source: bytes, version: tuple[int, int] | None = None, name: str = "its source") -> ast.Module | None:
    """None if it is not Python: the agent's own process will say why. Too much code raises `InputError`."""
    if len(source) > MAX_CODE_BYTES and len(_NOT_CODE.sub(b"S", source).translate(None, b" \t\r\n")) > MAX_CODE_BYTES:
        raise InputError(
            f"{name} is over the limit of {MAX_CODE_BYTES // 2**20} MB of code, not counting strings, comments "
            "and spaces: keep a large table in a string or a data file"
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, feature_version=version)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def mentions(tree: ast.AST) -> list[ast.AST]:
    """The imports, calls and constants, which may name other files. `ast.walk` takes three times as long."""
    nodes = [tree]
    for node in nodes:
        for value in vars(node).values():
            if type(value) is list:
                nodes += [item for item in value if type(item) not in _MUTE]
            elif type(value) not in _MUTE and isinstance(value, ast.AST):
                nodes.append(value)
    return [node for node in nodes if type(node) in _MENTIONS]


def imported_by(nodes: Iterable[ast.AST]) -> Iterator[tuple[int, str, int]]:
    """Each dotted name that may be a module imported here, after its number of leading dots, and its line."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from ((0, alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield node.level, f"{node.module}.{alias.name}" if node.module else alias.name, node.lineno
        elif isinstance(node, ast.Call) and called(node) in ("import_module", "__import__") and node.args:
            name = node.args[0]
            if isinstance(name, ast.Constant) and isinstance(name.value, str):
                yield len(name.value) - len(name.value.lstrip(".")), name.value.lstrip("."), node.lineno


def called(call: ast.Call) -> str | None:
    """The last word of what is called: `f` for both `f()` and `module.f()`."""
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)
