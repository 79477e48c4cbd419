"""`colosseum solve`"""

from typing import Annotated

import typer

from colosseum_survival.cli import analysis
from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.cores import free_cores
from colosseum_survival.rules import Position

EXAMPLE = "colosseum solve .r../..d./..r./....:0,0:3,3:a --time 30"


def run(
    position: analysis.PositionArgument,
    time: Annotated[float, typer.Option(help="Seconds before giving up; inf for never.")] = 60,
    threads: Annotated[
        int | None, typer.Option(help="Threads to search with. Default: one for each free core.")
    ] = None,
    table_mb: Annotated[int, typer.Option(metavar="MB", help="The size of the transposition table.")] = 128,
    json: JsonOption = False,
) -> None:
    """Prove a position won, tied or lost, with a move that achieves it."""
    asked = Position.parse(position)
    from colosseum_survival.engine import Engine

    engine = Engine(threads=free_cores() if threads is None else threads, table_mb=table_mb)
    with analysis.thinking(engine, asked) as note:
        result = engine.solve(asked, time, on_progress=note)
    if json:
        print_json(result.to_json())
    elif result.proven:
        how = "whatever it plays; it can try" if result.proven == "loss" else "by playing"
        print(f"Proven: {analysis.verdict(asked, result)} {how} {result.move}.")
        print(f"{result.nodes:,} nodes, {result.seconds:.2f} s")
    else:
        print(f"Not proven: the time ran out after {result.nodes:,} nodes. Give it more with --time.")
        print(f"The best guess for {asked.turn.upper()} is {result.move} ({analysis.verdict(asked, result)}).")
