"""`colosseum new`: write a starter agent."""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.agents.starters import Kind, starter_source
from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.errors import InputError
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import one_line

EXAMPLE = "colosseum new --out mine.py"
_USUAL_NAME = "student_agent.py"


def run(
    out: Annotated[Path, typer.Option(help="The file to write, or its folder. It must be new.")] = Path(_USUAL_NAME),
    kind: Annotated[Kind, typer.Option(help="Alpha-beta with deepening, or Monte Carlo tree search.")] = "alphabeta",
    json: JsonOption = False,
) -> None:
    """Write a short, sound course agent to build your own on."""
    from colosseum_survival.arena.command_lines import as_argument, command_line

    path = out / _USUAL_NAME if out.is_dir() or not out.suffix else out
    if path.is_symlink() or path.exists():
        raise InputError(f"{path} exists already, and a starter never replaces a file: name another with `out`")
    if path.suffix != ".py":
        raise InputError(f"an agent is a .py file, and {path} is not one: name another with `out`")
    clear_outputs([Output(path, (".py",), named=False)])
    save_file(path, starter_source(kind))
    if json:
        print_json({"out": str(path), "kind": kind})
    else:
        print(one_line(f"Wrote {path}. Begin with its function evaluate, and make the work your own."))
        print(one_line(f"To test it: {command_line('check', as_argument(path))}"))
