"""`colosseum best`"""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival.cli import analysis
from colosseum_survival.cli.output import ForceOption, JsonOption, print_json
from colosseum_survival.cores import free_cores
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, Position

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Result

EXAMPLE = "colosseum best .r../..d./..r./....:0,0:3,3:a 1,1,d --time 0.5 --top 3"


def run(
    position: Annotated[
        str, typer.Argument(help="ROWS:A:B:TURN, or a file with one position a line; - reads standard input.")
    ],
    moves: Annotated[
        list[str] | None, typer.Argument(help="Your own ideas, to score beside the best.", show_default=False)
    ] = None,
    time: Annotated[float | None, typer.Option(help="Seconds to think: 1, if no other limit is given.")] = None,
    depth: Annotated[int | None, typer.Option(help="Plies to search.")] = None,
    nodes: Annotated[int | None, typer.Option(help="Positions to visit, at most.")] = None,
    top: Annotated[int, typer.Option("--top", "--lines", min=1, metavar="N", help="Give the best N moves.")] = 1,
    evaluation: analysis.EvaluationOption = "learned",
    threads: Annotated[
        int | None,
        typer.Option(
            help="Threads to search with. Default: the free cores, but 1 for one search to --depth or --nodes."
        ),
    ] = None,
    table_mb: Annotated[
        int | None,
        typer.Option(metavar="MB", help="The size of the table. Default: 32 a thread, up to 256."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For a file's results: .jsonl or .csv. Default: standard output."),
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Ask the engine for the best move, in one position or in a file of them. Ctrl-C gives what it has so far."""
    limits = analysis.Limits(time, depth, nodes)

    def new_engine(divides_each_search: bool = True) -> "Engine":
        from colosseum_survival.engine import Engine, table_mb_for

        count = threads if threads is not None else 1 if divides_each_search and limits.are_repeatable else free_cores()
        usual = table_mb_for(count if divides_each_search else 1)
        return Engine(evaluation, threads=count, table_mb=usual if table_mb is None else table_mb)

    if position == "-" or os.path.isfile(position) or re.fullmatch(r"[^:,]*\.[a-zA-Z]{3,5}|/dev/.*", position):  # noqa: PTH113
        from colosseum_survival.cli.best_of_file import best_of_file

        if moves:
            raise InputError("moves can be scored in one position, not in a file of them")
        best_of_file(Path("/dev/stdin" if position == "-" else position), new_engine, limits, top, out, force, json)
    elif out:
        raise InputError("--out is for a file of positions: for one position, use --json")
    else:
        asked = Position.parse(position)
        ideas = list(dict.fromkeys(map(Move.parse, moves or ())))
        for idea in ideas:
            asked.play(idea)  # an illegal one is refused before the engine loads
        _best_of_one(asked, ideas, new_engine(), limits, top, json)


def _best_of_one(
    asked: Position, ideas: list[Move], engine: "Engine", limits: analysis.Limits, top: int, json: bool
) -> None:
    """Each idea that is not among the best gets a search of its own, under the same limits."""
    results: list[Result] = []
    try:
        with analysis.thinking(engine, asked) as note:

            def on_progress(found: list["Result"]) -> None:
                results[:] = found
                note(found[0])

            results[:] = engine.analyse(asked, top, on_progress=on_progress, **limits._asdict())
            for idea in ideas:
                if all(result.move != idea for result in results):
                    results.append(engine.search(asked, moves=[idea], **limits._asdict()))
    finally:
        if results:
            _print_results(asked, results, ideas, json)


def _print_results(asked: Position, results: list["Result"], ideas: list[Move], json: bool) -> None:
    """An idea's own search may show it to be better than the first choice, which it then replaces."""
    results = sorted(results, key=lambda result: -result.score)
    if json:
        print_json(analysis.as_json(results))
        return
    print(f"Best for {asked.turn.upper()}: {results[0].move} ({analysis.effort(results[0])})")
    for result in results:
        print(
            f"{analysis.verdict(asked, result):>9}  {analysis.line_text(result)}{'  (yours)' * (result.move in ideas)}"
        )
    if any(result.points is not None and not result.proven for result in results):
        print(f"A percentage is the share of the point that {asked.turn.upper()} can expect. A tie is half.")
