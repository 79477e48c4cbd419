"""`colosseum train`"""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival.cli import training as shared
from colosseum_survival.cli.output import ForceOption
from colosseum_survival.cli.refereeing import jobs_to_use, progress_bar
from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file
from colosseum_survival.text import printable

if TYPE_CHECKING:
    from colosseum_survival.training.journal import Generation

EXAMPLE = "colosseum train work --positions 400000"


def run(
    folder: Annotated[Path, typer.Argument(help="For positions, weights and games. The same command resumes it.")],
    positions: Annotated[int, typer.Option(min=1000, help="How many to play in all.")] = 10_000_000,
    generations: Annotated[int, typer.Option(min=1, max=999, help="Each is larger than the one before.")] = 10,
    nodes: shared.NodesOption = shared.NODES,
    games: Annotated[int | None, typer.Option(min=2, help="The most that a gate plays. Default: 100 to 700.")] = None,
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="Weights to start from. Default: none.")] = None,
    reuse: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Another run's, for its positions.")] = None,
    passes: Annotated[float, typer.Option(min=0, max=100, help="How often a fit sees each position.")] = 1,
    rate: Annotated[float, typer.Option(min=0.01, max=10, help="A factor of the learning rates.")] = 1,
    seed: shared.SeedOption = 0,
    jobs: shared.JobsOption = None,
    cluster: shared.ClusterOption = None,
    install: Annotated[bool, typer.Option("--install", help="Replace the shipped weights if these win.")] = False,
    force: ForceOption = False,
) -> None:
    """Train the networks by self-play, and keep each new pair only if it wins in games."""
    if not find_spec("torch"):
        raise InputError('training needs PyTorch: in a clone, pip install ".[train]"')
    from colosseum_survival.networks.weights import SHIPPED
    from colosseum_survival.training.pipeline import Plan, Training

    plan = Plan(positions, generations, nodes, games, passes, rate, seed, start, reuse)
    training = Training(folder, plan, jobs=jobs_to_use(jobs), cluster=cluster, force=force, progress=progress_bar)
    with shared.resumable(folder):
        training.run(_print_generation)
        print(printable(f"The best weights are {training.weights}, and the run is plotted in {training.plot}."))
        is_better, leads = training.finals()
    for rival, lead in leads.items():
        print(f"Against {rival}: {lead}")
    if install and is_better:
        save_file(SHIPPED, training.weights.read_bytes())
    if install:
        print(printable(f"Installed as {SHIPPED}.") if is_better else "Not installed, as they did not clearly win.")


def _print_generation(number: int, generation: "Generation") -> None:
    print(f"Generation {number}, of {generation.positions:,} positions: {'kept' if generation.kept else 'not kept'}")
    for network, losses in generation.losses.items():
        print(f"  {network:9}held-out loss {losses.before:.4f} to {losses.after:.4f}")
    for player, lead in generation.leads.items():
        print(f"  {player:9}{lead}")
    print(end="", flush=True)
