"""Each feature's time through Python, the command, the page and UGI, on a small input and a large one.

python benchmarks/interfaces.py [OTHER_PYTHON] [WORD]

Each time stands beside its limit, which is what a user should have to wait, and the worst gaps come last. OTHER_PYTHON
has another revision installed, to time as a baseline. WORD keeps only the features that it names.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from colosseum_survival import Engine, Position
from colosseum_survival.agents import make_agent
from colosseum_survival.arena import read_games, read_result, run_match
from colosseum_survival.games import load_game
from colosseum_survival.games.trees import parse_tree, random_tree
from colosseum_survival.search import search, trace
from colosseum_survival.studies.review import review_game
from colosseum_survival.web.server import listen, make_server

COMMAND = [sys.executable, "-m", "colosseum_survival"]
START = 1.0  # seconds that a command may take to load the engine
AGENT = Path(__file__).resolve().parents[1] / "tests" / "samples" / "agents" / "ok_prints_a_lot.py"


class Case(NamedTuple):
    feature: str
    interface: str
    limit: float
    run: Callable[[], object]


def command(*arguments: object) -> Callable[[], object]:
    return lambda: subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=True)


class Page:
    """The page's own requests, to a server in this process."""

    def __init__(self) -> None:
        listener = listen(0)
        threading.Thread(target=make_server().run, args=([listener],), daemon=True).start()
        self._client = httpx.Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}/api/", timeout=120)

    def asks(self, route: str, **body: object) -> Callable[[], None]:
        def ask() -> None:
            answer = self._client.post(route, json=body).raise_for_status()
            assert "error" not in json.loads(answer.text.splitlines()[-1])

        return ask


class Ugi:
    def __init__(self) -> None:
        self._engine: Any = subprocess.Popen(
            [*COMMAND, "ugi"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.goes(Position.random(6, 0), "nodes 1")()

    def goes(self, position: Position, limit: str) -> Callable[[], object]:
        def go() -> object:
            print(f"position fen {position}\ngo {limit}", file=self._engine.stdin, flush=True)
            return next(line for line in self._engine.stdout if line.startswith("bestmove"))

        return go


def engine_cases(size: int, page: Page, ugi: Ugi) -> Iterator[Case]:
    nodes, records = 100_000, f"games-{size}.jsonl"
    run_match("engine:level=3", "engine:level=4", games=2, sizes=size, seed=7, jobs=1, out=records)
    game, name = next(iter(read_games(records))), f"{size}x{size}"
    positions = [start := Position.parse(str(game.start))]
    for move in game.moves[:-1]:
        positions.append(positions[-1].play(move))
    many, moves = positions * (10_000 // len(positions)), list(map(str, game.moves))

    yield Case(f"legal moves of 10,000 positions, {name}", "Python", 0.15, lambda: [p.legal_moves() for p in many])
    yield Case(f"best at 100,000 nodes, {name}", "Python", 0.2, lambda: Engine().search(start, nodes=nodes))
    yield Case(f"best at 100,000 nodes, {name}", "command", START + 0.2, command("best", start, "--nodes", nodes))
    yield Case(f"best at 100,000 nodes, {name}", "UGI", 0.2, ugi.goes(start, f"nodes {nodes}"))
    yield Case(f"a move of 0.1 s, {name}", "UGI", 0.1, ugi.goes(start, "movetime 100"))
    yield Case(
        f"a move of level 3, {name}", "page", 0.1, page.asks("move", position=str(start), agent="engine:level=3")
    )
    yield Case(f"solve a late position, {name}", "Python", 0.1, lambda: Engine().solve(positions[-3]))
    yield Case(f"solve a late position, {name}", "command", START + 0.1, command("solve", positions[-3]))
    yield Case(
        f"mcts, 10,000 iterations, {name}", "Python", 0.5, lambda: make_agent("mcts:iterations=10000", 1).choose(start)
    )
    yield Case(f"review, {name}", "Python", 3, lambda: review_game(start, moves))
    yield Case(f"review, {name}", "command", START + 3, command("review", records, "--game", 1))
    yield Case(f"review, {name}", "page", 3, page.asks("review", start=str(start), moves=moves))
    yield Case(f"check, {name}", "command", 2, command("check", AGENT, "--sizes", size))


def arena_cases(games: int) -> Iterator[Case]:
    records, limit = f"random-{games}.jsonl", games / 4000
    run_match("random", "random", games=games, sizes=6, seed=1, out=records)
    match = "match", "random", "random", "--games", games, "--sizes", 6
    yield Case(
        f"match, {games:,} games",
        "Python",
        0.5 + 2 * limit,
        lambda: run_match("random", "random", games=games, sizes=6),
    )
    yield Case(f"match, {games:,} games", "command", 1 + 2 * limit, command(*match))
    yield Case(f"report, {games:,} games", "Python", 0.05 + limit / 2.5, lambda: read_result(records))
    yield Case(f"report, {games:,} games", "command", 0.5 + limit / 2.5, command("report", records))


def teaching_cases(branching: int, depth: int, page: Page) -> Iterator[Case]:
    name, limit = f"tree, {branching**depth:,} leaves", 0.05 + branching**depth / 30_000
    Path(file := f"tree-{depth}.txt").write_text(text := str(random_tree(branching, depth, 1)))
    yield Case(name, "Python", limit, lambda: trace(parse_tree(text)))
    yield Case(name, "command", 0.4 + limit, command("tree", file))
    yield Case(name, "page", 0.05 + limit, page.asks("trace", tree=text))
    game = load_game("colosseum")
    yield Case(f"search, depth {depth}", "Python", 0.01 * 4**depth, lambda: search(game, game.start(1), depth=depth))
    yield Case(
        f"search, depth {depth}",
        "command",
        0.4 + 0.01 * 4**depth,
        command("search", "colosseum", "--seed", 1, "--depth", depth),
    )


def measured(word: str) -> list[tuple[str, str, float, float | None]]:
    """A case that takes under a second is timed again, when all that it needs is loaded."""
    page, ugi, rows = Page(), Ugi(), []
    groups = [*(engine_cases(size, page, ugi) for size in (6, 12)), *map(arena_cases, (20, 4000))]
    groups += [teaching_cases(3, 2, page), teaching_cases(6, 4, page)]
    for case in (case for group in groups for case in group if word in case.feature):
        seconds = None
        with suppress(subprocess.CalledProcessError, httpx.HTTPError):  # an older revision may lack the feature
            for _ in range(2):
                began = time.perf_counter()
                case.run()
                if (seconds := time.perf_counter() - began) > 1:
                    break
        rows.append((case.feature, case.interface, case.limit, seconds))
    return rows


def main(other: str = "", word: str = "") -> None:
    def rows_of(python: str) -> list[Any]:
        return json.loads(subprocess.check_output([python, __file__, "--measure", word]))

    ours = rows_of(sys.executable)
    theirs = {(feature, interface): seconds for feature, interface, _, seconds in (rows_of(other) if other else ())}
    print("| Feature | Through | Seconds | Baseline | Limit | Share of the limit |")
    for feature, interface, limit, seconds in sorted(ours, key=lambda row: row[3] / row[2]):
        baseline = f"{before:.3f}" if (before := theirs.get((feature, interface))) else ""
        print(f"| {feature} | {interface} | {seconds:.3f} | {baseline} | {limit:.2f} | {seconds / limit:.2f} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            print(json.dumps(measured(sys.argv[2])))
    else:
        main(*sys.argv[1:])
