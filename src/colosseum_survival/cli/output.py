"""What the commands share in writing their answers."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from colosseum_survival.draw.table import Table
from colosseum_survival.text import one_line, printable

if TYPE_CHECKING:
    from rich.console import Console

    from colosseum_survival.arena.reports.text import Report

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace a file that is in an output's way.")]


def console(*, stderr: bool = False) -> "Console":
    """A console that takes strings as they are, never as markup. Progress belongs on `stderr`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def note(text: str) -> None:
    """One line beside the answer, on standard error."""
    print(one_line(text), file=sys.stderr)


def note_torn_line(number: int) -> None:
    note(f"note: line {number} is cut short, and is not counted")


def print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, allow_nan=False))


def print_table(table: Table) -> None:
    """Without its title."""
    heading, *lines = (f"  {line}" for line in table.lines())
    console().print(heading, style="dim", soft_wrap=True)
    print("\n".join(lines))
    if table.note:
        console().print(f"  {table.note}", style="dim", soft_wrap=True)


def print_report(report: "Report") -> None:
    screen = console()
    screen.print(one_line(report.headline), style="bold", soft_wrap=True)
    for sentence in report.sentences:
        screen.print(one_line(sentence), soft_wrap=True)
    for table in report.tables:
        screen.print(f"\n{one_line(table.title)}", style="bold", soft_wrap=True)
        print_table(table)
    for heading, text in report.excerpts:
        screen.print(f"\n{one_line(heading)}", style="bold", soft_wrap=True)
        for line in printable(text).splitlines():
            screen.print(f"  {line}", soft_wrap=True)
