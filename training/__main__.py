"""`python -m training FOLDER`"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the products are small, and one thread repeats exactly

from colosseum_survival import ColosseumError
from colosseum_survival.networks.weights import SHIPPED, read_arrays
from colosseum_survival.saving import save_file
from training.files import positions_in
from training.pipeline import PASSES, Generation, Training


def main(
    folder: Annotated[Path, typer.Argument(help="For positions, weights and games. Use a new one for new options.")],
    positions: Annotated[int, typer.Option(min=1000, help="In all.")] = 10_000_000,
    generations: Annotated[int, typer.Option(min=1, help="Each is larger than the one before.")] = 10,
    nodes: Annotated[int, typer.Option(min=100, help="The most for a position's label.")] = 400,
    games: Annotated[int, typer.Option(min=2, help="The most that a gate plays.")] = 700,
    start: Annotated[Path | None, typer.Option(exists=True, help="Weights to start from.")] = None,
    reuse: Annotated[Path | None, typer.Option(exists=True, help="Another run's folder, for its positions.")] = None,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
    install: Annotated[bool, typer.Option("--install", help="Replace the engine's weights if these win.")] = False,
    passes: Annotated[float | None, typer.Option(min=0, max=100, help="Of a fit over its positions: 2.")] = None,
    rate: Annotated[float, typer.Option(min=0.01, max=10, help="A factor of the learning rates.")] = 1,
) -> None:
    """Make self-play data, fit the networks to it, and keep each new pair only if it wins in games."""
    arrays = read_arrays(start) if start else None
    if passes == 0 and not (arrays and all(arrays[kind.squared][0] for kind in PASSES)):
        raise typer.BadParameter(
            "0 needs a --start of format 6 or later, since others must be fitted", param_hint="--passes"
        )
    unit = 2 * positions / (generations * (generations + 1))
    plan = [Generation(max(1, round(unit * (number + 1))), nodes, passes, rate) for number in range(generations)]
    training = Training(folder, seed, jobs, games)
    best = training.run(plan, start, positions_in(reuse) if reuse else ())
    for rival, result in training.final_matches(best).items():
        print(f"{best} against {rival}: {result.estimate.elo:+.0f} ± {result.estimate.margin:.0f} Elo")
        install &= result.stronger == result.first
    if install:
        save_file(SHIPPED, best.read_bytes())
        print(f"Installed as {SHIPPED}.")


if __name__ == "__main__":
    try:
        typer.run(main)
    except ColosseumError as error:
        sys.exit(f"Error: {error}")
