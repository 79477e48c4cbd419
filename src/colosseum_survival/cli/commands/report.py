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
    search: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Also write the searches' figures, as .csv, .svg, .png or .pdf. May be repeated."
        ),
    ] = None,
    figure: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --search: only this one, such as depth. May be repeated."),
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
        if html or csv or sprt or search:
            raise InputError("--output takes the place of the report: leave out --html, --csv, --search and --sprt")
        _print_output(games, game, json)
        return
    if game is not None:
        raise InputError("--game goes with --output. `colosseum review` looks into one game")
    if figure and not search:
        raise InputError("--figure goes with --search, as in --search depth.svg --figure depth")
    outputs = [Output(html, (".html", ".htm"), _PAGE_SIGNATURE)] if html else []
    if csv:
        outputs += [csv_output(csv), cross_table_output(csv)] if csv.name else [csv_output(csv)]
    clear_outputs([*outputs, *map(_search_output, search or ())], [games], force)
    result = arena.read_result(games, note_torn_line)
    table = arena.TournamentResult(result.tally) if isinstance(result, arena.MatchResult) else result
    if sprt is not None:
        if len(result.tally.agents) != 2:
            raise InputError(f"--sprt is for two agents, and {games} has {len(result.tally.agents)}")
        first, second = result.tally.agents
        result = arena.MatchResult(first, second, result.tally, arena.Sprt.parse(sprt))
    if search:
        _write_searches(table, search, [name.strip().lower() for name in figure or ()])
    if html:
        from colosseum_survival.arena.reports.html import report_page

        save_file(html, report_page(result))
        note(f"Wrote {html}")
    if csv:
        note("Wrote {} and {}".format(*write_csv(table, csv)))
    if json:
        first, *others = table.tally.agents
        as_match = arena.MatchResult(first, others[0], table.tally).to_json() if len(others) == 1 else {}
        agents = [{"name": name} | agent.to_json() for name, agent in table.tally.agents.items()]
        print_json({"agents": agents} | table.to_json() | as_match | result.to_json())  # a tournament of two is both
    else:
        print_report(report_of(result))


def _search_output(path: Path) -> Output:
    if path.suffix.lower() == ".csv":
        return Output(path, (".csv",), r"\A\ufeff?agent,size,phase,")
    from colosseum_survival.draw.plots import FORMATS, plot_output

    if path.suffix.lower()[1:] not in FORMATS:
        raise InputError(f"--search can't write {path.name}: end the name in .csv, .{', .'.join(FORMATS)}")
    return plot_output(path)


def _write_searches(table: "arena.TournamentResult", paths: list[Path], wanted: list[str]) -> None:
    from colosseum_survival.arena.reports.csv import write_rows
    from colosseum_survival.arena.reports.search import MOST_IN_DETAIL, names_in, search_rows, searches_in

    ranked = [standing.name for standing in table.standings]
    searches = searches_in(table.tally, ranked if len(ranked) > 2 else list(table.tally.agents))
    names = names_in(searches, wanted)
    for path in paths:
        if path.suffix.lower() == ".csv":
            write_rows(search_rows(searches, names), path)
            note(f"Wrote {path}")
        else:
            from colosseum_survival.arena.reports.plots import save_searches

            save_searches(searches, wanted, path)
            note(f"Wrote {path}" + f", with the best {MOST_IN_DETAIL} agents" * (len(searches) > MOST_IN_DETAIL))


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
