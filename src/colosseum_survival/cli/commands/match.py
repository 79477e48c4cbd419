"""`colosseum match`"""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, print_json, print_report

if TYPE_CHECKING:
    from colosseum_survival.arena import Progress

EXAMPLE = "colosseum match new/student_agent.py old/student_agent.py --games 200 --out games.jsonl"


@shared.with_event_options
def run(
    a: Annotated[
        str,
        typer.Argument(help="A built-in agent, such as engine:time=0.1, a course agent's path, or ugi:cmd=COMMAND."),
    ],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    games: Annotated[
        int | None,
        typer.Option(help="An even number. Default: 100, up to 20,000 with --sprt, or two for each of --starts."),
    ] = None,
    sprt: Annotated[
        str | None, typer.Option(metavar="LOW,HIGH", help="Stop once it is clear whether A leads by LOW or HIGH Elo.")
    ] = None,
    *,
    event: dict[str, Any],
    json: JsonOption = False,
) -> None:
    """Find out which of two agents is stronger, in colour-swapped pairs of games."""
    from colosseum_survival.arena.reports.text import match_report

    test = None if sprt is None else arena.Sprt.parse(sprt)

    def describe(progress: "Progress") -> str:
        names = list(progress.tally.agents)
        llr = f"LLR {test.llr(progress.tally.pairing(*names).pairs):.2f}  " if test and progress.done > 1 else ""
        return llr + shared.score_so_far(progress)

    with shared.progress_of_games(event["out"], describe) as on_progress:
        result = arena.run_match(a, b, games=games, sprt=test, on_progress=on_progress, **event)
    if json:
        print_json(result.to_json())
    else:
        print_report(match_report(result))
