"""`colosseum best`"""

from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival.cli import analysis
from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.rules import Position

if TYPE_CHECKING:
    from colosseum_survival.engine import Result

EXAMPLE = "colosseum best .r../..d./..r./....:0,0:3,3:a --time 0.5 --top 3"


def run(
    position: analysis.PositionArgument,
    time: Annotated[float | None, typer.Option(help="Seconds to think: 1, if no other limit is given.")] = None,
    depth: Annotated[int | None, typer.Option(help="Plies to search.")] = None,
    nodes: Annotated[int | None, typer.Option(help="Positions to visit, at most.")] = None,
    top: Annotated[int, typer.Option("--top", "--lines", min=1, metavar="N", help="Give the best N moves.")] = 1,
    evaluation: analysis.EvaluationOption = "learned",
    threads: analysis.ThreadsOption = 1,
    table_mb: analysis.TableOption = 32,
    json: JsonOption = False,
) -> None:
    """Ask the engine for the best move. Ctrl-C gives the best so far."""
    asked = Position.parse(position)
    from colosseum_survival.engine import Engine

    engine = Engine(evaluation, threads=threads, table_mb=table_mb)
    so_far: list[Result] = []
    try:
        with analysis.thinking(engine, asked) as note:

            def on_progress(found: list["Result"]) -> None:
                so_far[:] = found
                note(found[0])

            results = engine.analyse(asked, top, time, depth=depth, nodes=nodes, on_progress=on_progress)
    except KeyboardInterrupt:
        if so_far:
            _print_results(asked, so_far, json)
        raise
    _print_results(asked, results, json)


def _print_results(asked: Position, results: list["Result"], json: bool) -> None:
    if json:
        print_json(results[0].to_json() | {"lines": [result.to_json() for result in results]})
        return
    print(f"Best for {asked.turn.upper()}: {results[0].move} ({analysis.effort(results[0])})")
    for result in results:
        print(f"{analysis.verdict(asked, result):>9}  {analysis.line_text(result)}")
