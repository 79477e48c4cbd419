"""`colosseum match`"""

from typing import Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, print_json, print_report

EXAMPLE = "colosseum match new/student_agent.py old/student_agent.py --games 200 --out games.jsonl"
_GAMES, _SPRT_GAMES = 100, 20_000


@shared.with_event_options
def run(
    a: Annotated[str, typer.Argument(help="A built-in agent, such as engine:time=0.1, or a course agent's path.")],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    games: Annotated[
        int | None, typer.Option(help=f"An even number. Default: {_GAMES}, or up to {_SPRT_GAMES:,} with --sprt.")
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

    games = games if games is not None else _GAMES if sprt is None else _SPRT_GAMES
    test = None if sprt is None else arena.Sprt.parse(sprt)
    with shared.progress_of_games(event["out"], shared.score_so_far) as on_progress:
        result = arena.run_match(a, b, games=games, sprt=test, on_progress=on_progress, **event)
    if json:
        print_json(result.to_json())
    else:
        print_report(match_report(result))
