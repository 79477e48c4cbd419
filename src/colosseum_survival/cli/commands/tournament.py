"""`colosseum tournament`"""

from typing import Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, note, print_json, print_report

EXAMPLE = "colosseum tournament submissions/ --games 14 --out games.jsonl"


@shared.with_event_options
def run(
    agents: Annotated[
        list[str], typer.Argument(help="Built-in agents, course agents' paths, or a class's folder or download.")
    ],
    games: Annotated[
        int | None, typer.Option(help="Games a pairing, an even number. Default: two a size, or a start.")
    ] = None,
    gauntlet: Annotated[
        list[str] | None,
        typer.Option(metavar="AGENT", help="Play only this agent's pairings. May be given more than once."),
    ] = None,
    *,
    event: dict[str, Any],
    json: JsonOption = False,
) -> None:
    """Rank many agents, or a whole class, in a round robin or a gauntlet."""
    from colosseum_survival.arena.reports.text import tournament_report

    with shared.progress_of_games(event["out"], _last_game) as on_progress:
        result = arena.run_tournament(
            agents, gauntlet=gauntlet or (), games=games, on_progress=on_progress, on_excluded=_tell_excluded, **event
        )
    if json:
        print_json(result.to_json())
    else:
        print_report(tournament_report(result))


def _last_game(progress: "arena.Progress") -> str:
    return f"{progress.game.a} v {progress.game.b}" if progress.game else ""


def _tell_excluded(name: str, reason: str) -> None:
    from colosseum_survival.arena.reports.text import error_line

    note(f"{name} is left out: {error_line(reason)}")
