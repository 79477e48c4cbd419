"""`python -m training.tune FILE`"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival import ColosseumError
from colosseum_survival.arena.events.starts import sizes_and_starts
from colosseum_survival.networks.constants import DEFAULTS, with_defaults
from colosseum_survival.saving import Output, clear_outputs, save_file
from training.spsa import Plan, tune

_ALPHA_BETA, _NODES = "reduction_", 5000


def main(
    file: Annotated[Path, typer.Argument(help="Keeps the run, so that the same command resumes it.")],
    out: Annotated[Path, typer.Option(help="Gets all the constants, for `engine:constants=FILE`.")],
    pairs: Annotated[int, typer.Option(min=1)] = 5000,
    nodes: Annotated[int | None, typer.Option(min=1, help=f"A move. With no limit given, {_NODES}.")] = None,
    time: Annotated[float | None, typer.Option(min=0.001, help="Seconds a move. It needs a core to itself.")] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="A move. This tunes alpha-beta instead.")] = None,
    starts: Annotated[Path | None, typer.Option(exists=True, help="Positions to draw the starts from.")] = None,
    only: Annotated[
        str, typer.Option(help="The constants to tune, with commas. By default, all of the search's.")
    ] = "",
    seed: int = 0,
) -> None:
    """Tune the search's constants by SPSA, from their shipped values."""
    clear_outputs([Output(out, (".json",)), Output(file, (".json",), '"pairs":')], [starts])
    usual = [name for name in DEFAULTS if name.startswith(_ALPHA_BETA) == bool(depth)]
    start = {name: DEFAULTS.get(name, 0.0) for name in only.replace(",", " ").split() or usual}
    with_defaults(start)
    positions = sizes_and_starts(None, starts)[1]
    plan = Plan(start, pairs, nodes or (None if time or depth else _NODES), time, depth, positions, seed)
    for played, values in tune(plan, file):
        if played % 100 == 0 or played == pairs:
            rounded = {name: float(f"{value:.3g}") for name, value in values.items()}
            print(f"{played:,} pairs:", ", ".join(f"{name} {value:g}" for name, value in rounded.items()))
            save_file(out, f"{json.dumps(DEFAULTS | rounded, indent=2)}\n")


if __name__ == "__main__":
    try:
        typer.run(main)
    except ColosseumError as error:
        sys.exit(f"Error: {error}")
