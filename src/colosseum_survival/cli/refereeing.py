"""What the commands that referee share: their options and their progress bar."""

import contextlib
import functools
import inspect
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli.output import console, note
from colosseum_survival.text import one_line

_LOG_SECONDS = 30
limit = functools.partial(typer.Option, metavar="SECONDS", rich_help_panel="Limits")
_running = functools.partial(typer.Option, rich_help_panel="Running")

RulesOption = Annotated[int, limit(metavar="2022|2023", help="The year whose starts and limits apply.")]
TimeOption = Annotated[float | None, limit(help="Time a move, the first too. Default: 2.")]
FirstTimeOption = Annotated[float | None, limit(help="Time for the first move. Default: 30 in 2022, 2 in 2023.")]
MemoryOption = Annotated[float | None, limit(metavar="MB", help="Memory for a course agent. Default: 500.")]
LoadTimeOption = Annotated[float | None, limit(help="Time to load, off the clock. Default: 60.")]
GraceOption = Annotated[float | None, limit(help="How late a move may be before it is a hang. Default: 5.")]
OnFaultOption = Annotated[
    str, limit(metavar="random|forfeit", help="A late, illegal or crashed move is replaced by a random walk, or loses.")
]
SizesOption = Annotated[str, typer.Option(metavar="LIST", help="Board sizes, taken in turn: 6, 6,8 or 6-12.")]
SeedOption = Annotated[int | None, typer.Option(help="Fixes all randomness. Default: that of --out, or new.")]
OutOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Record the games here, or resume those in it.")]
JobsOption = Annotated[int | None, _running(help="Games at once. Default: one for each core.")]
ClusterOption = Annotated[str | None, _running(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")]
SandboxOption = Annotated[
    bool | None,
    _running(
        "--sandbox/--no-sandbox",
        help="Hide the network and your files from agents (Linux). Default: in a tournament, and for a class's agents.",
        show_default=False,
    ),
]
ShowOutputOption = Annotated[bool, _running("--show-output", help="Show what agents print, on standard error.")]
PythonOption = Annotated[
    str | None, _running(metavar="PATH", help="Run the agent on this Python, with its own NumPy and no shims.")
]


def _event(
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="LIST", help="Board sizes, taken in turn: 6, 6,8 or 6-12. Default: 6-12, or any in --starts."
        ),
    ] = None,
    starts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play these starts, one position a line, each as a pair.")
    ] = None,
    seed: SeedOption = None,
    out: OutOption = None,
    rules: RulesOption = 2022,
    time: TimeOption = None,
    first_time: FirstTimeOption = None,
    memory: MemoryOption = None,
    on_fault: OnFaultOption = "random",
    grace: GraceOption = None,
    load_time: LoadTimeOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    sandbox: SandboxOption = None,
    show_output: ShowOutputOption = False,
    save_output: Annotated[
        bool, _running("--save-output", help="Keep what agents print in --out, for report --output.")
    ] = False,
) -> dict[str, Any]:
    """From the options that `match` and `tournament` share, to the arguments that their functions share."""

    limits = arena.Limits.of(
        rules, time=time, first_time=first_time, memory=memory, on_fault=on_fault, grace=grace, load_time=load_time
    )
    running = {"jobs": jobs_to_use(jobs), "cluster": cluster, "sandbox": sandbox, "show_output": show_output}
    return {
        "sizes": sizes,
        "starts": starts,
        "seed": seed,
        "out": out,
        "limits": limits,
        "save_output": save_output,
    } | running


def with_options(name: str, group: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the options of `group` in place of its parameter `name`, which gets that function's result."""

    def decorate(run: Callable[..., None]) -> Callable[..., None]:
        own, shared = (inspect.signature(function).parameters for function in (run, group))

        def command(**options: Any) -> None:
            grouped = group(**{option: options.pop(option) for option in shared})
            run(**options, **{name: grouped})

        listed = [p for option in own for p in (shared.values() if option == name else [own[option]])]
        vars(command)["__signature__"] = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in listed])
        command.__doc__ = run.__doc__
        return command

    return decorate


with_event_options = with_options("event", _event)


def jobs_to_use(jobs: int | None) -> int:
    from colosseum_survival.arena.events.workers import MAX_JOBS
    from colosseum_survival.cores import cores

    available = len(cores())
    if jobs is not None and available < jobs <= MAX_JOBS:
        note(f"note: {jobs} jobs share {available} cores, so agents that watch the clock get less done")
    return available if jobs is None else jobs


@contextlib.contextmanager
def progress_bar(unit: str) -> Iterator[Callable[..., None]]:
    """Gives `show(done, total, words)`: a bar with the time left on a terminal, and a line now and then in a log."""
    from rich import progress as bars
    from rich.table import Column

    screen = console(stderr=True)
    words = bars.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = bars.BarColumn(24), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(), words
    bar = bars.Progress(
        *columns, console=screen, transient=True, expand=True, refresh_per_second=2, redirect_stdout=False
    )
    started = logged = 0.0
    first = 0

    def show(done: int, total: int, words: str = "") -> None:
        nonlocal started, logged, first
        now = time.monotonic()
        if not bar.task_ids:
            started, logged, first = now, now, done
            bar.add_task("", total=total)
            if screen.is_terminal:
                bar.start()
        left = f"{_duration((now - started) / (done - first) * (total - done))} left  " if done > first else ""
        if screen.is_terminal:
            bar.update(bar.task_ids[0], completed=done, description=left + one_line(words))
        elif now - logged > _LOG_SECONDS or done == total > first:
            logged = now
            print(f"{done}/{total} {unit}  {left * (done < total)}{one_line(words)}".rstrip(), file=sys.stderr)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


@contextlib.contextmanager
def progress_of_games(
    out: Path | None, describe: "Callable[[arena.Progress], str]"
) -> "Iterator[Callable[[arena.Progress], None]]":
    """The bar of a match or a tournament. Ctrl-C says how to resume."""

    def on_progress(progress: "arena.Progress") -> None:
        if progress.done and progress.game is None:
            note(f"{out} already holds {progress.done:,} of the games")
        show(progress.done, progress.total, describe(progress))

    try:
        with progress_bar("games") as show:
            yield on_progress
    except KeyboardInterrupt:
        advice = f"The games so far are in {out}, and the same command resumes." if out else "--out keeps the games."
        note(f"Stopped. {advice}")
        raise typer.Exit(130) from None


def score_so_far(progress: "arena.Progress") -> str:
    return next((f"{name} {agent.score}" for name, agent in progress.tally.agents.items()), "")


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"
