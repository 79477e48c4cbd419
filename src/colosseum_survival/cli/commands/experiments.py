"""`colosseum experiments`"""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import ForceOption, JsonOption, console, note, print_json, print_table
from colosseum_survival.saving import clear_outputs
from colosseum_survival.text import printable

EXAMPLE = "colosseum experiments --quick"


def run(
    quick: Annotated[bool, typer.Option("--quick", help="Few games and short clocks: a minute or two.")] = False,
    claims: Annotated[str, typer.Option(metavar="LIST", help="Which claims to test: 3, 1,4 or 1-7.")] = "1-7",
    scale: Annotated[int, typer.Option(help="Play this many times the games, for narrower intervals.")] = 1,
    seed: Annotated[int, typer.Option(help="Fixes the starts and all randomness.")] = 1,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the games, tables and plots. Games already there are kept.")
    ] = Path("experiments"),
    jobs: shared.JobsOption = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Test seven claims about the classic agents, with games, and write tables and plots."""
    from colosseum_survival.studies.experiments import run_experiments
    from colosseum_survival.studies.experiments.report import report_outputs, write_report
    from colosseum_survival.studies.experiments.tables import MATCH_HEADINGS, tables, to_json

    clear_outputs(report_outputs(out), force=force)
    try:
        with shared.progress_bar("games and searches") as show:
            findings = run_experiments(
                out, claims=claims, seed=seed, quick=quick, scale=scale, jobs=shared.jobs_to_use(jobs), on_progress=show
            )
    except KeyboardInterrupt:
        note(f"Stopped. The work so far is in {out}, and the same command resumes.")
        raise typer.Exit(130) from None
    write_report(findings, out)
    if json:
        print_json({"seed": seed, "quick": quick, "scale": scale} | to_json(findings))
        return
    print("A match shows won-tied-lost, and the share of the points with its 95% interval.\n")
    for table in tables(findings):
        console().print(table.title, style="bold")
        if table.headings == MATCH_HEADINGS:  # too wide for a terminal, so each match gets two lines
            print("\n".join("  {} against {}, sizes {}\n      {}, {} ({}): {}".format(*row) for row in table.rows))
        else:
            print_table(table)
        print()
    print(printable(f"The tables are in {out / 'results.md'}, with the plots beside it."))
