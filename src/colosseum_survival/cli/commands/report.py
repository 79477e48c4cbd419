"""`colosseum report`"""

import itertools
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli.output import ForceOption, JsonOption, note, note_torn_line, print_json, print_report
from colosseum_survival.errors import InputError
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import one_line, printable

EXAMPLE = "colosseum report games.jsonl --html report.html --csv standings.csv"
_PAGE_SIGNATURE = r"(?s)\A<!DOCTYPE html>.*default-src 'none'; style-src 'unsafe-inline'.*Matplotlib"


def run(
    games: Annotated[Path, typer.Argument(help="A file of records, which may still be growing.")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write one page, with plots.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write an agent a row, and the cross table beside it.")
    ] = None,
    sprt: Annotated[str | None, typer.Option(metavar="LOW,HIGH", help="Put a match to this sequential test.")] = None,
    output: Annotated[
        bool, typer.Option("--output", help="Show instead what the agents printed, as --save-output kept it.")
    ] = False,
    game: Annotated[int | None, typer.Option(metavar="N", min=1, help="With --output: only this game, from 1.")] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Give the verdict of a match, or the standings of a tournament, from its records."""
    from colosseum_survival.arena.reports.csv import cross_table_output, csv_output, write_csv
    from colosseum_survival.arena.reports.text import report_of

    if output:
        if html or csv or sprt:
            raise InputError("--output takes the place of the report: leave out --html, --csv and --sprt")
        _print_output(games, game, json)
        return
    if game is not None:
        raise InputError("--game goes with --output. `colosseum review` looks into one game")
    outputs = [Output(html, (".html", ".htm"), _PAGE_SIGNATURE)] if html else []
    if csv:
        outputs += [csv_output(csv), cross_table_output(csv)] if csv.name else [csv_output(csv)]
    clear_outputs(outputs, [games], force)
    result = arena.read_result(games, note_torn_line)
    table = arena.TournamentResult(result.tally) if isinstance(result, arena.MatchResult) else result
    if sprt is not None:
        if len(result.tally.agents) != 2:
            raise InputError(f"--sprt is for two agents, and {games} has {len(result.tally.agents)}")
        first, second = result.tally.agents
        result = arena.MatchResult(first, second, result.tally, arena.Sprt.parse(sprt))
    if html:
        from colosseum_survival.arena.reports.html import report_page

        save_file(html, report_page(result))
        note(f"Wrote {html}")
    if csv:
        note("Wrote {} and {}".format(*write_csv(table, csv)))
    if json:
        first, *others = table.tally.agents
        as_match = arena.MatchResult(first, others[0], table.tally).to_json() if len(others) == 1 else {}
        print_json(table.to_json() | as_match | result.to_json())  # a tournament of two is both
    else:
        print_report(report_of(result))


def _print_output(path: Path, only: int | None, json: bool) -> None:
    numbered = ((n, game) for n, game in enumerate(arena.read_games(path, note_torn_line), 1) if only in (None, n))
    rows = (
        {"game": number, "move": ply + 1, "agent": game.name(player), "text": text}
        for number, game in numbered
        for ply, player, text in game.output
    )
    if (first := next(rows, None)) is None:
        where = path if only is None else f"game {only} of {path}"
        raise InputError(f"{where} holds no output: --save-output keeps it, and `colosseum debug` plays a game again")
    if json:
        print_json({"output": [first, *rows]})
        return
    for row in itertools.chain([first], rows):
        for line in str(row["text"]).splitlines():
            print(one_line("[game {game}, move {move}, {agent}] ".format(**row)) + printable(line))
