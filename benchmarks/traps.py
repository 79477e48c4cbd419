"""Short forced losses that players have walked into, and the nodes that the engine needs to see each.

    python benchmarks/traps.py mine GAMES.jsonl > traps.jsonl
    python benchmarks/traps.py measure [traps.jsonl]

A trap is a position, a `losing` move, and the `plies` from the position to the end of the game at the latest. It is
seen once a search of that move alone scores it as clearly bad, and proven once the search proves the loss. Every figure
repeats exactly. Only the public API is used, so `measure` runs with any revision on `PYTHONPATH`.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from colosseum_survival import Engine, Position, Result
from colosseum_survival.arena import Game, read_games
from colosseum_survival.engine import WON

TRAPS = Path(__file__).with_name("traps.jsonl")
MOST_PLIES, LEAST_PLIES = 10, 6
MINING_NODES, NODES = 300_000, 1_000_000
CLEARLY_BAD = -6.0


def trap_in(game: Game, engine: Engine) -> Iterator[dict[str, Any]]:
    """The loser's move that threw the game away, if the loss then took few plies.

    Going backwards, each search finds the proofs of the later ones, so it proves far more than its nodes would alone.
    """
    engine.clear()
    positions = game.positions()
    for position, move in reversed(list(zip(positions, game.moves, strict=False))):
        if position.turn == game.winner:
            continue
        played = engine.search(position, nodes=MINING_NODES, moves=[move])
        plies = round(WON + played.score)
        if played.proven != "loss" or plies > MOST_PLIES:
            return
        others = [other for other in position.legal_moves() if other != move]
        best = engine.search(position, nodes=MINING_NODES // 3, moves=others) if others else played
        if best.score > CLEARLY_BAD:
            if plies >= LEAST_PLIES:
                yield {"position": str(position), "losing": str(move), "plies": plies}
            return


def mine(records: str) -> None:
    engine = Engine()
    for game in read_games(records):
        for trap in trap_in(game, engine) if game.winner and not game.faults else ():
            print(json.dumps(trap), flush=True)


def costs(trap: dict[str, Any], engine: Engine) -> tuple[int, int]:
    """The nodes until the trap is seen for good, and until it is proven. Either is `NODES` if that never happens."""
    results: list[Result] = []
    engine.clear()
    engine.search(Position.parse(trap["position"]), nodes=NODES, moves=[trap["losing"]], on_progress=results.append)
    last = seen = results.pop()
    while results and results[-1].score < CLEARLY_BAD:
        seen = results.pop()
    return seen.nodes if last.score < CLEARLY_BAD else NODES, last.nodes if last.proven == "loss" else NODES


def measure(path: str | Path = TRAPS) -> None:
    engine = Engine()
    rows = [costs(json.loads(line), engine) for line in Path(path).read_text().splitlines()]
    for name, nodes in zip(("seen", "proven"), zip(*rows, strict=True), strict=True):
        found, mean = sum(count < NODES for count in nodes), geometric_mean(nodes)
        print(f"{found} of {len(nodes)} {name} within {NODES:,} nodes; the geometric mean is {mean:,.0f} nodes")


if __name__ == "__main__":
    {"mine": mine, "measure": measure}[sys.argv[1]](*sys.argv[2:])
