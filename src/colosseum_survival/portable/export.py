"""The player's modules, joined into the one file that the course accepts."""

import ast
import os
import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import accumulate
from math import inf
from pathlib import Path

from colosseum_survival.errors import InputError
from colosseum_survival.networks import constants
from colosseum_survival.portable.packing import packed_weights
from colosseum_survival.rules.errors import quoted
from colosseum_survival.saving import Output, clear_outputs, save_file

MODULES = (
    *(f"networks/{name}" for name in ("regions", "features", "layers", "symmetry")),
    *(f"portable/{name}" for name in ("bitboards", "batch", "endings", "regions", "cells", "features", "network")),
    *(f"portable/{name}" for name in ("tree", "puct", "budget", "search", "course")),
)
_FIXED_CONSTANTS = ("GAP_STEPS", "USUAL_ERROR", "DISCOUNT_WEIGHT", "FINALISTS")
_COURSE_AGENTS = ("agent", "human_agent", "random_agent")
_SPACED_DEFAULT = rb"^ = (?=[^\n]*(\):|,)\n)"  # Without its annotation, a parameter is written `depth=3`.

_HEAD = '''\
"""A Colosseum Survival player: best-first search with a value network and a policy network, in NumPy.

Written by `colosseum export`, from the colosseum-survival package (MIT licence).
"""

import time

import numpy as np

from agents.agent import Agent
from store import register_agent

TIME_LIMIT = {seconds!r}
"""The seconds that a move may take. The player keeps its own margin inside them."""
'''

_TAIL = """\
@register_agent("{name}")
class {class_name}(Agent):
    def __init__(self):
        super().__init__()
        self.name = "{class_name}"
        self.autoplay = True
        self.player = CoursePlayer(TIME_LIMIT, NETWORK)

    def step(self, chess_board, my_pos, adv_pos, max_step):
        return self.player.step(chess_board, my_pos, adv_pos)
"""


def export_agent(
    out: str | Path,
    *,
    name: str = "student_agent",
    seconds: float = 2.0,
    weights: str | Path | None = None,
    force: bool = False,
) -> Path:
    """Write the agent to a file, or into a folder as `NAME.py`, and return where it went."""
    source = agent_source(name, seconds, weights)
    path = Path(os.path.expanduser(out))  # noqa: PTH111 (pathlib raises on an unknown user)
    if path.is_dir():
        path /= f"{name}.py"
    if path.suffix.lower() != ".py":
        raise InputError(f"can't write {path}: it is not a folder, and a file's name must end in .py")
    if not path.parent.is_dir():
        raise InputError(f"can't write {path}: there is no folder {path.parent}")
    clear_outputs([Output(path, (".py",), named=False)], force=force)  # a student's own agent may have that name
    save_file(path, source)
    return path


def agent_source(name: str = "student_agent", seconds: float = 2.0, weights: str | Path | None = None) -> str:
    """The text of a course agent that registers as `name` and answers within `seconds`, with a file of weights."""
    if not 0 < seconds < inf:
        raise InputError(f"`seconds` must be a number above 0, not {seconds!r}")
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{0,63}", name):
        raise InputError(
            f"the name must be a letter and then up to 63 letters, digits or _, as in my_agent, not {quoted(name)}"
        )
    if name in _COURSE_AGENTS:
        raise InputError(f"the simulator has its own {name}: choose another name")
    package = files("colosseum_survival")
    sections = [_section(package.joinpath(f"{module}.py").read_text("utf-8")) for module in MODULES]
    tail = _TAIL.format(name=name, class_name=class_name(name))
    return "\n\n".join(
        [
            _HEAD.format(seconds=float(seconds)),
            _constants_section("".join(sections)),
            *sections,
            tail,
            _weights_section(weights),
        ]
    )


def class_name(name: str) -> str:
    """`student_agent` gives `StudentAgent`. The ending keeps it apart from keywords and the player's own classes."""
    words = "".join(word[:1].upper() + word[1:] for word in name.split("_"))
    return (words.removesuffix("Agent") or words) + "Agent"


def _section(source: str) -> str:
    """A module under its docstring as a banner, without imports or annotations."""
    plain = _without_annotations(source)
    tree = ast.parse(plain)
    last_import = max(node.end_lineno or 0 for node in tree.body if node is tree.body[0] or _is_import(node))
    return _banner(ast.get_docstring(tree) or "") + "".join(plain.splitlines(True)[last_import:])


def _constants_section(code: str) -> str:
    fixed = "".join(f"{name} = {getattr(constants, name)}\n" for name in _FIXED_CONSTANTS)
    used = set(re.findall(r"CONSTANTS\.(\w+)", code))
    tuned = "".join(f"    {name} = {value}\n" for name, value in constants.DEFAULTS.items() if name in used)
    about = "The constants of the search, which are the engine's."
    return f"{_banner(about)}\n{fixed}\n\nclass CONSTANTS:\n{tuned}"


def _weights_section(path: str | Path | None) -> str:
    texts = "".join(f'"{name}": r"""{text}""",\n' for name, text in packed_weights(path).items())
    about = "The weights, learned from the engine's games against itself. `unpack_layer` and `unpack_rows` read them."
    return f"{_banner(about)}\nNETWORK = Network({{\n{texts}}})\n"


def _banner(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in ["-" * 100, *text.splitlines(), "-" * 100])


def _without_annotations(source: str) -> str:
    """The text is cut, not rebuilt from its tree, so that comments stay. The tree counts columns in bytes."""
    text = source.encode()
    line_starts = [0, *accumulate(map(len, text.splitlines(True)))]
    spans = []
    for mark, node in _annotations(ast.parse(source)):
        start = line_starts[node.lineno - 1] + node.col_offset
        end = line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        spans.append((text.rindex(mark, 0, start), end))
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + re.sub(_SPACED_DEFAULT, b"=", text[end:])
    return text.decode()


def _annotations(tree: ast.AST) -> Iterator[tuple[bytes, ast.expr]]:
    """Each annotation, with the mark that introduces it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg | ast.AnnAssign) and node.annotation:
            yield b":", node.annotation
        elif isinstance(node, ast.FunctionDef) and node.returns:
            yield b" ->", node.returns


def _is_import(node: ast.stmt) -> bool:
    for_typing = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    return for_typing or isinstance(node, ast.Import | ast.ImportFrom)
