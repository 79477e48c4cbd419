"""Describes what the package offers. `released.json` is this description of the released version.

To pin a new release, run `python -m tests.pins.surface > tests/pins/released.json` on it.
"""

import contextlib
import dataclasses
import importlib
import inspect
import io
import json
import pkgutil
import shlex
import tempfile
from pathlib import Path

import typer

import colosseum_survival
from colosseum_survival.agents import BUILT_IN
from colosseum_survival.cli import app, main

DOCUMENTED = [
    "errors.InputError",
    "agents.minimax.MinimaxAgent",
    "draw.board_pixels.board_pixels",
    "draw.board_svg.board_svg",
    "draw.board_text.board_text",
    "draw.board_text.print_board",
    "draw.tree_dot.tree_dot",
    "draw.tree_svg.tree_svg",
    "draw.tree_text.tree_text",
    "games.openspiel.OpenSpielGame",
    "games.trees.grade.find_mistake",
]
SAMPLES = Path(__file__).parents[1] / "samples"
START = ".r../..d./..r./....:0,0:3,3:a"
RUNS = [
    f"show {START}",
    "show .r../.r../.r../.r..:0,0:3,3:a",
    f"best {START} --depth 2",
    f"solve {START} --time 0.05",
    f"perft {START} 1",
    "bench --depth 1",
    "play random random --size 4 --seed 1",
    "simulator --board_size 4 --seed 1",
    "simulator --board_size 4 --seed 1 --autoplay --autoplay_runs 2 --jobs 1",
    "match random random --games 2 --sizes 4 --seed 1 --jobs 1 --sprt 0,10",
    "tournament random mirror SAMPLES/agents/bad_syntax_error.py --sizes 4 --seed 1 --jobs 1",
    "report SAMPLES/records-format-1.jsonl",
    "review SAMPLES/records-format-1.jsonl --game 1 --nodes 100",
    "review SAMPLES/records-format-1.jsonl --nodes 100",
    f"check SAMPLES/agents/bad_raises.py --position {START} --jobs 1",
    "export",
    "tree [[3,12],[2,4]]",
    "search tictactoe xo.ox.... --compare",
    "experiments --quick --claims 1 --jobs 1",
]
_SPECIAL = ("__call__", "__enter__", "__getitem__", "__iter__", "__len__", "_repr_svg_")


def offered_names():
    packages = [
        found.name for found in pkgutil.walk_packages(colosseum_survival.__path__, "colosseum_survival.") if found.ispkg
    ]
    for package in ["colosseum_survival", *packages]:
        for name in getattr(importlib.import_module(package), "__all__", ()):
            yield f"{package}.{name}".removeprefix("colosseum_survival.")
    yield from DOCUMENTED


def find(path):
    module, _, name = f"colosseum_survival.{path}".rpartition(".")
    return getattr(importlib.import_module(module), name)


def parameters(function):
    """`name`, `name=default`, `*` and so on, as in a `def` without annotations. None for what is not ours to call."""
    if not callable(function) or not str(getattr(function, "__module__", "")).startswith("colosseum_survival"):
        return None
    try:
        found = list(inspect.signature(function).parameters.values())
    except ValueError:
        return None

    def written(p):
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        is_plain = p.default is None or type(p.default) in (bool, int, float, str)
        return stars + p.name + ("" if p.default is p.empty else f"={p.default!r}" if is_plain else "=...")

    by_name = [written(p) for p in found if p.kind >= p.KEYWORD_ONLY]
    return [written(p) for p in found if p.kind < p.KEYWORD_ONLY] + ["*"] * bool(by_name) + by_name


def members(thing):
    """A class's public members, each with its parameters."""
    if not inspect.isclass(thing):
        return {}
    ours = [base for base in thing.__mro__ if base.__module__.startswith("colosseum_survival")]
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in dataclasses.fields(thing)} if dataclasses.is_dataclass(thing) else set()
    public = sorted(name for name in names if not name.startswith("_") or name in _SPECIAL)
    return {name: parameters(getattr(thing, name, None)) for name in public}


def agent_options(name):
    """As the message for an unknown option lists them."""
    try:
        colosseum_survival.agents.make_agent(f"{name}:zzz=1")
    except ValueError as error:
        return str(error).partition("choose from ")[2].replace(",", " ").split()
    raise AssertionError("an unknown option was taken")


def commands():
    """For each command, its arguments in order, and whether each of its flags takes a value."""

    def described(command):
        options = [p for p in command.params if p.param_type_name == "option"]
        return {
            "arguments": [p.required for p in command.params if p not in options],
            "flags": {flag: not p.is_flag for p in options for flag in (*p.opts, *p.secondary_opts)},
            "required_flags": [p.opts[0] for p in options if p.required],
        }

    return {name: described(command) for name, command in typer.main.get_command(app).commands.items()}


def json_answer(run):
    arguments = [word.replace("SAMPLES", str(SAMPLES)) for word in shlex.split(run)]
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()) as printed,
        contextlib.suppress(SystemExit),
    ):
        main([*arguments, "--json"])
    return json.loads(printed.getvalue())


def keys(value, path=""):
    """The path of every key in an answer, such as `.agents.faults`. A list's items count as one."""
    if isinstance(value, list):
        return {key for item in value for key in keys(item, path)}
    if isinstance(value, dict):
        return {key for name, inner in value.items() for key in (f"{path}.{name}", *keys(inner, f"{path}.{name}"))}
    return set()


if __name__ == "__main__":
    surface = {
        "names": {path: {"": parameters(find(path))} | members(find(path)) for path in offered_names()},
        "agents": {name: agent_options(name) for name in BUILT_IN},
        "commands": commands(),
        "json": {run: sorted(keys(json_answer(run))) for run in RUNS},
    }
    parts = {
        part: ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        for part, entries in surface.items()
    }
    print("{" + ",\n".join(f'"{part}": {{\n{lines}\n}}' for part, lines in parts.items()) + "}")
