"""`colosseum bench`"""

from typing import Annotated

import typer

from colosseum_survival.cli.analysis import EvaluationOption
from colosseum_survival.cli.output import JsonOption, print_json, print_table
from colosseum_survival.draw.table import Table

EXAMPLE = "colosseum bench --evaluation territory"
NODES = 100_000


def run(
    depth: Annotated[int | None, typer.Option(help="Plies to search each position, by alpha-beta.")] = None,
    nodes: Annotated[int | None, typer.Option(help=f"Nodes for each position. With no depth, {NODES:,}.")] = None,
    evaluation: EvaluationOption = "learned",
    json: JsonOption = False,
) -> None:
    """Measure the engine's speed. The node count and the fingerprint change only when the search does."""
    from colosseum_survival.engine.bench import bench, total

    speeds = bench(evaluation, depth, NODES if (depth, nodes) == (None, None) else nodes)
    overall = total(speeds.values())
    if json:
        print_json(overall.to_json() | {"sizes": {size: speed.to_json() for size, speed in speeds.items()}})
        return
    rows = [
        [str(name), f"{s.nodes:,}", f"{s.seconds:.2f}", f"{s.rate:,}", str(s.fingerprint)]
        for name, s in (*speeds.items(), ("all", overall))
    ]
    print_table(Table("Speed", ["size", "nodes", "seconds", "nodes a second", "fingerprint"], rows, text_columns=()))
