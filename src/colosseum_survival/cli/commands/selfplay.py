"""`colosseum selfplay`"""

from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival.cli import training as shared
from colosseum_survival.cli.refereeing import jobs_to_use, progress_bar
from colosseum_survival.text import printable

EXAMPLE = "colosseum selfplay games --positions 100000"


def run(
    folder: Annotated[Path, typer.Argument(help="For the files of positions. The same command resumes it.")],
    positions: Annotated[int, typer.Option(min=1, help="How many to play.")] = 1_000_000,
    nodes: shared.NodesOption = shared.NODES,
    weights: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: the shipped weights.")] = None,
    seed: shared.SeedOption = 0,
    jobs: shared.JobsOption = None,
    cluster: shared.ClusterOption = None,
) -> None:
    """Have the engine play itself, and keep each position with its value and its moves' shares of the search."""
    from colosseum_survival.arena.files.fingerprints import file_digest
    from colosseum_survival.networks.weights import SHIPPED, read_arrays
    from colosseum_survival.training.data.workers import chunks_of, play
    from colosseum_survival.training.journal import Journal

    read_arrays(weights := weights or SHIPPED)
    # As those of a `train` of one generation, which can then go on in this folder.
    options = {"positions": positions, "generations": 1, "nodes": nodes, "seed": seed, "start": file_digest(weights)}
    Journal(folder, options).save()
    with shared.resumable(folder):
        play(chunks_of(folder, 0, positions, nodes, seed), weights, jobs_to_use(jobs), cluster, progress_bar)
    print(printable(f"{folder} has {positions:,} positions, which colosseum_survival.training.load_positions reads."))
