"""A report, laid out for the terminal."""

from typing import TYPE_CHECKING

from colosseum_survival.cli.output import console
from colosseum_survival.text import one_line, printable

if TYPE_CHECKING:
    from colosseum_survival.arena.reports.text import Report, Table


def print_report(report: "Report") -> None:
    screen = console()
    screen.print(one_line(report.headline), style="bold", soft_wrap=True)
    for sentence in report.sentences:
        screen.print(one_line(sentence), soft_wrap=True)
    for table in report.tables:
        screen.print(f"\n{one_line(table.title)}", style="bold", soft_wrap=True)
        _print_table(table)
    for heading, text in report.excerpts:
        screen.print(f"\n{one_line(heading)}", style="bold", soft_wrap=True)
        for line in printable(text).splitlines():
            screen.print(f"  {line}", soft_wrap=True)


def _print_table(table: "Table") -> None:
    """Padded by hand: Rich would cut names and figures to fit, and takes seconds over a whole class."""
    from rich.cells import cell_len

    rows = [[one_line(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return cell + padding if column in table.text_columns else padding + cell

    heading, *lines = ["  " + "  ".join(map(padded, row, range(len(row)))).rstrip() for row in rows]
    console().print(heading, style="dim", soft_wrap=True)
    print("\n".join(lines))
    if table.note:
        console().print(f"  {table.note}", style="dim", soft_wrap=True)
