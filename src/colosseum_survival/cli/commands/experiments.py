"""`colosseum experiments`"""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, console, print_json, printable
from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

EXAMPLE = "colosseum experiments --quick"


def run(
    quick: Annotated[bool, typer.Option("--quick", help="Few games and short clocks: under a minute.")] = False,
    claims: Annotated[str, typer.Option(metavar="LIST", help="Which claims to test: 3, 1,4 or 1-7.")] = "1-7",
    scale: Annotated[int, typer.Option(help="Play this many times the games, for narrower intervals.")] = 1,
    seed: Annotated[int, typer.Option(help="Fixes the starts and all luck.")] = 1,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the games, tables and plots. Games already there are kept.")
    ] = Path("experiments"),
    jobs: shared.JobsOption = None,
    json: JsonOption = False,
) -> None:
    """Test seven claims about the classic agents, with games, and write tables and plots."""
    from colosseum_survival.studies.experiments import run_experiments
    from colosseum_survival.studies.experiments.report import write_report
    from colosseum_survival.studies.experiments.tables import tables, to_json

    chosen, workers = _read_claims(claims), shared.jobs_to_use(jobs)
    try:
        with shared.progress_bar("games and searches") as show:
            findings = run_experiments(
                out, claims=chosen, seed=seed, quick=quick, scale=scale, jobs=workers, on_progress=show
            )
    except KeyboardInterrupt:
        print(printable(f"Stopped. The work so far is in {out}, and the same command goes on."), file=sys.stderr)
        raise typer.Exit(130) from None
    write_report(findings, out)
    if json:
        print_json({"seed": seed, "quick": quick, "scale": scale} | to_json(findings))
        return
    print("A match shows won-tied-lost, and the share of the points with its 95% interval.\n")
    for table in tables(findings):
        console().print(table.title, style="bold")
        print(table.text(), end="\n\n")
    print(printable(f"The tables are in {out / 'results.md'}, with the plots beside it."))


def _read_claims(text: str) -> list[int]:
    items = re.findall(r"[^\s,]+", re.sub(r"\s*[-–]\s*", "-", text))
    ranges = [re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", item) for item in items]
    spans = [range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0) for found in ranges]
    if not spans or not all(spans):
        raise InputError(f"--claims can't be {quoted(text)}: write 3, 1,4 or 1-7")
    return [claim for span in spans for claim in span]
