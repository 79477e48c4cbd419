"""`colosseum export`: write the single-file player."""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli.output import ForceOption, JsonOption, print_json
from colosseum_survival.text import printable

EXAMPLE = "colosseum export --out agents/student_agent.py --force"


def run(
    out: Annotated[Path | None, typer.Option(help="The file to write, or its folder.", show_default="NAME.py")] = None,
    name: Annotated[str, typer.Option(help="The name that the agent registers.")] = "student_agent",
    time: Annotated[float, typer.Option(help="The limit a move, in seconds. It keeps a margin inside it.")] = 2.0,
    weights: Annotated[
        Path | None, typer.Option(help="A file of weights, as the engine takes.", show_default="the engine's own")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Write our player as one file for the course's simulator."""
    from colosseum_survival.portable.export import class_name, export_agent

    path = export_agent(out or Path(), name=name, seconds=time, weights=weights, force=force)
    if json:
        print_json({"out": str(path), "name": name, "class": class_name(name), "time": time})
    else:
        print(printable(f"Wrote {path}: class {class_name(name)}, registered as {name}, within {time:g} s a move."))
