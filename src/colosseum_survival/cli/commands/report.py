"""`colosseum report`"""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli.output import JsonOption, note, note_torn_line, print_json, print_report
from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file

EXAMPLE = "colosseum report games.jsonl --html report.html --csv standings.csv"


def run(
    games: Annotated[Path, typer.Argument(help="A file of records, which may still be growing.")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write one page, with plots.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an agent a row, and the cross table beside it.")
    ] = None,
    sprt: Annotated[str | None, typer.Option(metavar="LOW,HIGH", help="Put a match to this sequential test.")] = None,
    json: JsonOption = False,
) -> None:
    """Give the verdict of a match, or the standings of a tournament, from its records."""
    from colosseum_survival.arena.reports.csv import cross_table_path, write_csv
    from colosseum_survival.arena.reports.text import report_of

    for target in filter(None, (html, csv, csv and csv.name and cross_table_path(csv))):
        _make_way(Path(target), games)
    result = arena.read_result(games, note_torn_line)
    table = arena.TournamentResult(result.tally) if isinstance(result, arena.MatchResult) else result
    if sprt is not None:
        if not isinstance(result, arena.MatchResult):
            raise InputError(f"--sprt is for two agents, and {games} has {len(result.tally.agents)}")
        result = arena.MatchResult(result.first, result.second, result.tally, arena.Sprt.parse(sprt))
    if html:
        from colosseum_survival.arena.reports.html import report_page

        save_file(html, report_page(result))
        note(f"Wrote {html}")
    if csv:
        note("Wrote {} and {}".format(*write_csv(table, csv)))
    if json:
        print_json(table.to_json() | result.to_json())  # a tournament of two is both
    else:
        print_report(report_of(result))


def _make_way(target: Path, games: Path) -> None:
    if target.is_dir():
        raise InputError(f"can't write {target}: it is a folder")
    if target.suffix.lower() == ".jsonl" or (target.exists() and games.exists() and target.samefile(games)):
        raise InputError(f"won't write a report to {target}, which is for records: name another file")
    target.parent.mkdir(parents=True, exist_ok=True)
