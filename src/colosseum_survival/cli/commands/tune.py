"""`colosseum tune`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli import training as shared
from colosseum_survival.cli.output import ForceOption
from colosseum_survival.cli.refereeing import progress_bar
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import printable

EXAMPLE = "colosseum tune run.json --out tuned.json --pairs 5000"
_ALPHA_BETA, _NODES, _PAIRS_BETWEEN_OUTPUTS = "reduction_", 5000, 100


def run(
    file: Annotated[Path, typer.Argument(help="Keeps the run, so that the same command resumes it.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Gets all the constants, for engine:constants=FILE.")],
    pairs: Annotated[int, typer.Option(min=1, help="Of games.")] = 5000,
    nodes: Annotated[int | None, typer.Option(min=1, help=f"A move. With no limit given, {_NODES}.")] = None,
    time: Annotated[float | None, typer.Option(min=0.001, help="Seconds a move. It needs a core to itself.")] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="A move. This tunes alpha-beta instead.")] = None,
    starts: Annotated[Path | None, typer.Option(metavar="FILE", help="Positions to draw the starts from.")] = None,
    only: Annotated[
        str, typer.Option(metavar="NAMES", help="The constants to tune, with commas. Default: all of the search's.")
    ] = "",
    seed: Annotated[int, typer.Option(help="Fixes all randomness.")] = 0,
    force: ForceOption = False,
) -> None:
    """Tune the search's constants by SPSA, from their shipped values."""
    from colosseum_survival.arena.events.starts import sizes_and_starts
    from colosseum_survival.networks.constants import DEFAULTS, with_defaults
    from colosseum_survival.training.tune.spsa import Plan, stored_run, tune

    usual = [name for name in DEFAULTS if name.startswith(_ALPHA_BETA) == bool(depth)]
    usual = list(stored.constants) if (stored := stored_run(file)) else usual
    start = {name: DEFAULTS.get(name, 0.0) for name in only.replace(",", " ").split() or usual}
    with_defaults(start)
    positions = sizes_and_starts(None, starts)[1]
    clear_outputs([Output(out, (".json",)), Output(file, (".json",), '"pairs":')], [starts], force)
    plan = Plan(start, pairs, nodes or (None if time or depth else _NODES), time, depth, positions, seed)
    with shared.resumable(file), progress_bar("pairs") as show:
        for played, values in tune(plan, file):
            show(played, pairs)
            if played >= pairs or (played and played % _PAIRS_BETWEEN_OUTPUTS == 0):
                rounded = {name: float(f"{value:.3g}") for name, value in values.items()}
                save_file(out, f"{json.dumps(DEFAULTS | rounded, indent=2)}\n")
    for name, value in rounded.items():
        print(f"{name:30}{DEFAULTS[name]:g} to {value:g}")
    print(printable(f"They are in {out}."))
