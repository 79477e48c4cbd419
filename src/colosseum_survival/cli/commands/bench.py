"""`colosseum bench`"""

from typing import Annotated

import typer

from colosseum_survival.cli.analysis import EvaluationOption
from colosseum_survival.cli.output import JsonOption, print_json, print_table
from colosseum_survival.draw.table import Table

EXAMPLE = "colosseum bench --evaluation territory"


def run(
    depth: Annotated[int, typer.Option(help="Plies to search each position.")] = 8,
    evaluation: EvaluationOption = "learned",
    json: JsonOption = False,
) -> None:
    """Measure the engine's speed. The node count changes only when the search does."""
    from colosseum_survival.engine.bench import Speed, bench

    speeds = bench(evaluation, depth)
    total = Speed(sum(speed.nodes for speed in speeds.values()), sum(speed.seconds for speed in speeds.values()))
    if json:
        print_json(total.to_json() | {"sizes": {size: speed.to_json() for size, speed in speeds.items()}})
        return
    rows = [
        [str(name), f"{s.nodes:,}", f"{s.seconds:.2f}", f"{s.rate:,}"] for name, s in (*speeds.items(), ("all", total))
    ]
    print_table(Table("Speed", ["size", "nodes", "seconds", "nodes a second"], rows, text_columns=()))
