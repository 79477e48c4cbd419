"""The search library beside easyAI and OpenSpiel's Python alpha-beta, and the time to trace a large tree.

    pip install easyAI open-spiel
    python benchmarks/search_library.py

Each comparison gives both sides the same rules, evaluation and depth, and checks that they find the same value.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter, process_time
from types import MethodType
from typing import Any

from easyAI import Negamax, TranspositionTable
from open_spiel.python.algorithms.minimax import alpha_beta_search

from colosseum_survival import Position
from colosseum_survival.games import TextGame, load_game
from colosseum_survival.games.trees import uncuttable_tree
from colosseum_survival.search import Game, alphabeta, search, trace

REPEATS = 3
CASES = [
    ("tictactoe", ".........", 9),
    ("colosseum", str(Position.random(6, seed=1)), 3),
    ("othello", "f5 d6 c3 d3 c4 f4", 6),
    ("checkers", "c3d4 f6e5 d4f6 g7e5 b2c3 b6a5", 8),
    ("chess", "e4 e5 Nf3 Nc6 Bc4 Bc5", 4),
]


class EasyGame:
    """One of our games as easyAI wants it, with `unmake_move`, so that it copies nothing."""

    def __init__(self, game: TextGame[Any, Any], state: Any) -> None:
        self.game, self.states = game, [state]
        self.current_player = 1 if game.max_to_move(state) else 2

    def possible_moves(self) -> list[Any]:
        return list(self.game.moves(self.states[-1]))

    def make_move(self, move: Any) -> None:
        self.states.append(self.game.play(self.states[-1], move))

    def unmake_move(self, move: Any) -> None:
        self.states.pop()

    def switch_player(self) -> None:
        self.current_player = 3 - self.current_player

    def is_over(self) -> bool:
        return self.game.outcome(self.states[-1]) is not None

    def scoring(self) -> float:
        outcome = self.game.outcome(state := self.states[-1])
        return (self.game.evaluate(state) if outcome is None else outcome) * (3 - 2 * self.current_player)

    def ttentry(self) -> Any:
        return self.game.key(self.states[-1])


def easy_ai(game: TextGame[Any, Any], state: Any, depth: int, table: bool) -> float:
    player = Negamax(depth, tt=TranspositionTable() if table else None)
    player(EasyGame(game, state))
    return float(player.alpha)


def open_spiel(game: Any, state: Any, depth: int) -> float:
    return float(alpha_beta_search(state.get_game(), state, game.evaluate, depth, game.max_player)[0])


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The shortest of a few runs, in processor time."""
    runs = []
    for _ in range(REPEATS):
        started = process_time()
        answer = job()
        runs.append((process_time() - started, answer))
    return min(runs, key=lambda run: run[0])


def compare(name: str, text: str, depth: int) -> None:
    game = load_game(name)
    state = game.parse(text)
    print(f"{name} {text}, depth {depth}")
    if name == "chess":
        for label, run in (("search", search), ("alphabeta", alphabeta)):
            seconds, found = timed(partial(run, game, state, depth))
            print(f"  {label:14}{1000 * seconds:8.0f} ms  value {found.value:g}, with quiescence")
        game.quiesce = MethodType(Game.quiesce, game)  # the rivals have none
    rivals: dict[str, Callable[[], float]] = {}
    if name != "checkers":  # easyAI has no way to let a player move twice
        rivals["easyAI"] = partial(easy_ai, game, state, depth, False)
        rivals["easyAI, table"] = partial(easy_ai, game, state, depth, True)
    if hasattr(game, "max_player"):
        rivals["OpenSpiel"] = partial(open_spiel, game, state, depth)
    seconds, found = timed(partial(search, game, state, depth))
    print(f"  {'search':14}{1000 * seconds:8.0f} ms  value {found.value:g}")
    for rival, job in ({"alphabeta": lambda: alphabeta(game, state, depth).value} | rivals).items():
        theirs, value = timed(job)
        note = "" if abs(value - found.value) < 1e-9 else f"  but finds {value:g}"
        print(f"  {rival:14}{1000 * theirs:8.0f} ms  {theirs / seconds:4.1f} times as long{note}", flush=True)


def childrens_time() -> float:
    """Their processor time. Windows does not give it, so there it is the clock's."""
    times = os.times()
    return times.children_user + times.children_system if os.name == "posix" else perf_counter()


def trace_large_tree() -> None:
    tree = uncuttable_tree(10, 5, seed=1)
    seconds, found = timed(partial(trace, tree))
    print(f"100,000 leaves, none cut, {len(found.steps):,} steps\n  trace() {seconds:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "tree.txt").write_text(str(tree))
        for options in ([], ["--json"], ["--all"]):
            command = [sys.executable, "-m", "colosseum_survival", "tree", str(path), *options]
            started = childrens_time()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            print(f"  colosseum tree FILE {' '.join(options):7} {childrens_time() - started:.2f} s", flush=True)


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
    trace_large_tree()
