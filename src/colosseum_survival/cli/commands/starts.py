"""`colosseum starts`"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import ForceOption
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import counted, one_line

EXAMPLE = "colosseum starts --count 1000 --out starts.txt"


def run(
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many starts.")] = 100,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file for them. Default: standard output.")
    ] = None,
    sizes: shared.SizesOption = "6-12",
    seed: Annotated[int | None, typer.Option(help="Fixes the starts. Default: new.")] = None,
    low: Annotated[float, typer.Option(help="The least share of the points that the side ahead may expect.")] = 0.58,
    high: Annotated[float, typer.Option(help="The most.")] = 0.75,
    nodes: Annotated[int, typer.Option(help="The engine's search, to judge each start.")] = 5000,
    force: ForceOption = False,
) -> None:
    """Make lopsided starts, one a line, for the --starts of a match or a tournament."""
    from colosseum_survival.studies.lopsided import lopsided_starts

    if out:  # a match may need the old starts to resume, so naming their file is not enough
        clear_outputs([Output(out, (".txt",), named=False)], force=force)
    lines: list[str] = []
    with shared.progress_bar("starts") as show:
        show(0, count)
        for start in islice(lopsided_starts(sizes=sizes, seed=seed, low=low, high=high, nodes=nodes), count):
            lines.append(f"{start}\n")
            show(len(lines), count)
    if out:
        save_file(out, "".join(lines))
        print(one_line(f"Wrote {counted(count, 'start')} to {out}."))
    else:
        print(*lines, sep="", end="")
