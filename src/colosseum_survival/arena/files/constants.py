"""Setting an agent's constants from its name, as in `mine.py:DEPTH=3,WEIGHT=0.5`.

The values are written into the copy of its source, so that whatever the module computes from them follows.
"""

import ast
import io
import os
import re
import tokenize
from collections.abc import Iterator
from dataclasses import replace

from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.source import parse
from colosseum_survival.errors import InputError
from colosseum_survival.text import abridged

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def split_constants(agent: str | os.PathLike[str]) -> tuple[str, str]:
    """The path, and the text of the constants. A file that has just this name is a path."""
    text = os.fspath(agent)
    found = re.fullmatch(r"(?s)(.+?)\s*:\s*(\w+\s*=.*)", text)
    return (found[1], found[2]) if found and not os.path.exists(text) else (text, "")  # noqa: PTH110


def read_constants(text: str) -> dict[str, str]:
    """Each name, and its value as Python source."""
    advice = "write NAME=VALUE,NAME=VALUE, with values such as 3, 0.5, True, (1, 2) or 'text' in quotes"
    tree = parse(f"f({text})".encode(errors="replace"))
    call = getattr(tree.body[0], "value", None) if tree and len(tree.body) == 1 else None
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name) or call.args:
        raise InputError(f"{text!r:.80} is not a list of constants: {advice}")
    values = {}
    for keyword in call.keywords:
        try:
            ast.literal_eval(keyword.value)
        except (ValueError, TypeError):
            raise InputError(f"{ast.unparse(keyword):.80} is not a Python literal: {advice}") from None
        if keyword.arg in values:
            raise InputError(f"{keyword.arg} is given twice")
        values[str(keyword.arg)] = ast.unparse(keyword.value)
    return values


def with_constants(bundle: Bundle, values: dict[str, str]) -> Bundle:
    """`; NAME = VALUE` follows each statement of the module that sets the name, so that no line changes its number."""
    source = bundle.files[bundle.main]
    if not (tree := parse(source)):  # loading it will say what is wrong
        return bundle
    assignments = sorted(_assignments(tree), key=lambda found: (found[0].lineno, found[0].col_offset))
    known = list(dict.fromkeys(name for _, name in assignments))
    if missing := [name for name in values if name not in known]:
        choices = f"it has {abridged(known, 12)}" if known else "it has none"
        raise InputError(f"it has no constant {missing[0]} outside its classes and functions: {choices}")
    encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
    lines = source.decode(encoding).encode().splitlines(keepends=True)  # the tree's columns count bytes of UTF-8
    for statement, name in reversed(assignments):
        if name in values:
            row, column = (statement.end_lineno or 0) - 1, statement.end_col_offset
            lines[row] = lines[row][:column] + f"; {name} = {values[name]}".encode() + lines[row][column:]
    edited = b"".join(lines).decode().encode(encoding, "backslashreplace")
    originals = {name: data for name, data in bundle.originals.items() if name != bundle.main}
    return replace(bundle, files=bundle.files | {bundle.main: edited}, originals=originals)


def _assignments(node: ast.AST) -> Iterator[tuple[ast.stmt, str]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Assign | ast.AnnAssign | ast.AugAssign):
            targets = child.targets if isinstance(child, ast.Assign) else [child.target]
            names = (name for target in targets for name in ast.walk(target) if isinstance(name, ast.Name))
            yield from ((child, name.id) for name in names if isinstance(name.ctx, ast.Store))
        elif not isinstance(child, (*_SCOPES, ast.expr)):
            yield from _assignments(child)
