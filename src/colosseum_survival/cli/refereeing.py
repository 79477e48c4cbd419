"""What the commands that referee share: their options, their progress bar and their reports."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival.cli.output import console, printable

if TYPE_CHECKING:
    from colosseum_survival.arena import Progress
    from colosseum_survival.arena.report import Report, Table

_LIMITS, _RUNNING = "Limits", "Running"
_LOG_SECONDS = 30

RulesOption = Annotated[
    int, typer.Option(metavar="2022|2023", help="The year whose starts and limits apply.", rich_help_panel=_LIMITS)
]
TimeOption = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Time a move, the first too. Default: 2.", rich_help_panel=_LIMITS),
]
FirstTimeOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="Time for the first move. Default: 30 in 2022, 2 in 2023.", rich_help_panel=_LIMITS
    ),
]
MemoryOption = Annotated[
    float | None, typer.Option(metavar="MB", help="Memory for a course agent. Default: 500.", rich_help_panel=_LIMITS)
]
LoadTimeOption = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Time to load, off the clock. Default: 60.", rich_help_panel=_LIMITS),
]
GraceOption = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="How late a move may be before it is a hang. Default: 5.", rich_help_panel=_LIMITS
    ),
]
OnFaultOption = Annotated[
    str,
    typer.Option(
        metavar="random|forfeit",
        help="A late, illegal or crashed move is replaced by a random walk, or loses.",
        rich_help_panel=_LIMITS,
    ),
]
SizesOption = Annotated[str, typer.Option(metavar="LIST", help="Board sizes, taken in turn: 6, 6,8 or 6-12.")]
SeedOption = Annotated[int | None, typer.Option(help="Fixes the starts and all luck. Default: that of --out, or new.")]
OutOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Record the games here, going on from those that it holds.")
]
JobsOption = Annotated[
    int | None, typer.Option(help="Games at once. Default: one for each core.", rich_help_panel=_RUNNING)
]
ClusterOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.", rich_help_panel=_RUNNING),
]
SandboxOption = Annotated[
    bool,
    typer.Option(
        "--sandbox", help="Keep course agents from the network and your files (Linux).", rich_help_panel=_RUNNING
    ),
]
ShowOutputOption = Annotated[
    bool,
    typer.Option("--show-output", help="Show what course agents print, on standard error.", rich_help_panel=_RUNNING),
]


def jobs_to_use(jobs: int | None) -> int:
    from colosseum_survival.arena.workers import MAX_JOBS, cores

    if jobs is not None and cores() < jobs <= MAX_JOBS:
        print(f"note: {jobs} jobs share {cores()} cores, so agents that watch the clock get less done", file=sys.stderr)
    return cores() if jobs is None else jobs


@contextlib.contextmanager
def progress_bar(out: Path | None, describe: "Callable[[Progress], str]") -> "Iterator[Callable[[Progress], None]]":
    """A bar with the time left on a terminal, and a line now and then in a log. Ctrl-C says how to go on."""
    from rich import progress as bars

    screen = console(stderr=True)
    words = bars.TextColumn("{task.description}", markup=False)
    columns = bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), words
    bar = bars.Progress(*columns, console=screen, transient=True, refresh_per_second=2, redirect_stdout=False)
    first: list[Progress] = []
    started = logged = time.monotonic()

    def show(progress: "Progress") -> None:
        nonlocal started, logged
        now = time.monotonic()
        if not first:
            first.append(progress)
            started = now
            bar.add_task("", total=progress.total)
            if progress.done:
                print(f"{printable(str(out))} already holds {progress.done:,} of the games", file=sys.stderr)
            if screen.is_terminal:
                bar.start()
        pace = (now - started) / played if (played := progress.done - first[0].done) else None
        left = "" if pace is None else f"{_duration(pace * (progress.total - progress.done))} left  "
        if screen.is_terminal:
            bar.update(bar.task_ids[0], completed=progress.done, description=left + printable(describe(progress)))
        elif now - logged > _LOG_SECONDS:
            logged = now
            print(f"{progress.done}/{progress.total} games  {left}{printable(describe(progress))}", file=sys.stderr)

    try:
        try:
            yield show
        finally:
            if bar.live.is_started:
                bar.stop()
    except KeyboardInterrupt:
        advice = (
            f"The games so far are in {out}, and the same command goes on." if out else "--out would keep the games."
        )
        print(f"Stopped. {printable(advice)}", file=sys.stderr)
        raise typer.Exit(130) from None


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


def print_report(report: "Report") -> None:
    screen = console()
    screen.print(_one_line(report.headline), style="bold", soft_wrap=True)
    for sentence in report.sentences:
        screen.print(_one_line(sentence), soft_wrap=True)
    for table in report.tables:
        screen.print(f"\n{_one_line(table.title)}", style="bold", soft_wrap=True)
        _print_table(table)
    for heading, text in report.excerpts:
        screen.print(f"\n{_one_line(heading)}", style="bold", soft_wrap=True)
        for line in printable(text).splitlines():
            screen.print(f"  {line}", soft_wrap=True)


def _print_table(table: "Table") -> None:
    """Padded by hand: Rich would cut names and figures to fit, and takes seconds over a whole class."""
    from rich.cells import cell_len

    rows = [[_one_line(cell) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return cell + padding if column in table.text_columns else padding + cell

    heading, *lines = ["  " + "  ".join(map(padded, row, range(len(row)))).rstrip() for row in rows]
    console().print(heading, style="dim", soft_wrap=True)
    print("\n".join(lines))
    if table.note:
        console().print(f"  {table.note}", style="dim", soft_wrap=True)


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")
