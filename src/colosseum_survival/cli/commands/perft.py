"""`colosseum perft`"""

from time import perf_counter
from typing import Annotated

import typer

from colosseum_survival.cli.analysis import PositionArgument
from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.rules import Position

EXAMPLE = "colosseum perft .r../..d./..r./....:0,0:3,3:a 4"


def run(
    position: PositionArgument,
    depth: Annotated[int, typer.Argument(help="The number of moves in a sequence.")],
    json: JsonOption = False,
) -> None:
    """Count the move sequences of one length, to check a move generator against."""
    asked = Position.parse(position)
    from colosseum_survival.engine.board.perft import perft

    start = perf_counter()
    nodes = perft(asked, depth)
    if json:
        print_json({"nodes": nodes, "depth": depth, "seconds": round(perf_counter() - start, 6)})
    else:
        print(nodes)
