"""What `train`, `selfplay` and `tune` share."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli.output import note

NODES = 400
NodesOption = Annotated[int, typer.Option(min=100, help="The most that the search of a position takes.")]
SeedOption = Annotated[int, typer.Option(min=0, help="Fixes all randomness.")]
JobsOption = Annotated[int | None, typer.Option(min=1, help="Processes at once. Default: one for each core.")]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the self-play on the workers of this Dask scheduler.")
]


@contextlib.contextmanager
def resumable(place: Path) -> Iterator[None]:
    """Ctrl-C says how to resume."""
    try:
        yield
    except KeyboardInterrupt:
        note(f"Stopped. The work so far is in {place}, and the same command resumes.")
        raise typer.Exit(130) from None
