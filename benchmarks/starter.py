"""The alpha-beta starter's speed beside the same search on the course's arrays, and its score against `minimax`.

python benchmarks/starter.py [GAMES [SECONDS [JOBS]]]

The games are on sizes 6 to 12. At the starter's own 1.8 s, each takes about a minute.
"""

import statistics
import sys
import tempfile
import time
import types
from collections import deque
from pathlib import Path
from typing import Any

from colosseum_survival import Position
from colosseum_survival.agents.starters import starter_source
from colosseum_survival.arena import Limits, run_match
from colosseum_survival.arena.course.modules import make_module

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
NODES_SECONDS = 1


def walk(board: Any, start: Any, other: Any, steps: int, *, until_met: bool = False) -> set[Any] | None:
    """Breadth first, as the course's own `check_valid_step` is. None if it stopped on meeting the other pawn."""
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        (row, col), distance = queue.popleft()
        for side, (rows, cols) in enumerate(STEPS if distance < steps else ()):
            if not board[row, col, side] and (cell := (row + rows, col + cols)) not in seen:
                if cell != other:
                    seen.add(cell)
                    queue.append((cell, distance + 1))
                elif until_met:
                    return None
    return seen


def legal_moves(position: Any) -> list[Any]:
    board, cells = position[0], sorted(walk(*position))
    return [(cell, side) for side in range(4) for cell in cells if not board[cell[0], cell[1], side]]


def play(position: Any, move: Any) -> Any:
    (board, _, foe, steps), ((row, col), side) = position, move
    board = board.copy()
    board[row, col, side] = board[row + STEPS[side][0], col + STEPS[side][1], side ^ 2] = True
    return board, foe, (row, col), steps


def outcome(position: Any) -> int | None:
    board, me, foe, _ = position
    if (mine := walk(board, me, foe, board.size, until_met=True)) is None:
        return None
    lead = len(mine) - len(walk(board, foe, me, board.size))
    return (lead > 0) - (lead < 0)


def evaluate(position: Any) -> int:
    board, me, foe, steps = position
    return len(walk(board, me, foe, steps)) - len(walk(board, foe, me, steps))


def starter(**replaced: Any) -> types.ModuleType:
    sys.modules.update({name: make_module(name) for name in ("agents.agent", "store")})
    module = types.ModuleType("starter")
    exec(starter_source("alphabeta"), vars(module))
    vars(module).update(replaced)
    return module


def nodes_a_second(module: types.ModuleType, position: Any) -> float:
    """Of processor time, so that other work on the machine changes little."""
    started = time.process_time()
    (search := module.Search(time.perf_counter() + NODES_SECONDS)).best_move(position)
    return search.nodes / (time.process_time() - started)


def speeds() -> None:
    bits, arrays = starter(), starter(legal_moves=legal_moves, play=play, outcome=outcome, evaluate=evaluate)
    ratios = []
    for size in range(6, 13):
        board, me, foe, steps = Position.random(size, size).to_course()
        fast = nodes_a_second(bits, bits.read_position(board.tolist(), me, foe, steps))
        slow = nodes_a_second(arrays, (board, me, foe, steps))
        tuned = nodes_a_second(arrays, (board, tuple(map(int, me)), tuple(map(int, foe)), steps))
        ratios.append((fast / slow, fast / tuned))
        print(f"{size}x{size}: {fast:,.0f} nodes a second, {fast / slow:.1f} and {fast / tuned:.1f} times the arrays'")
    slow, tuned = map(statistics.geometric_mean, zip(*ratios, strict=True))
    print(f"In the mean: {slow:.1f} times with the course's np.int64 cells, and {tuned:.1f} with Python's integers.")


def strength(games: str, seconds: str = "1.8", jobs: str = "1") -> None:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "starter.py")).write_text(starter_source("alphabeta"), "utf-8")
        result = run_match(
            f"{path}:SECONDS={seconds}", "minimax", games=int(games), limits=Limits.of(2023), jobs=int(jobs)
        )
    faults = sum(result.tally.agents[result.first].faults.values())
    print(f"{result.score} against minimax: {result.score.share:.0%}, {result.estimate}, with {faults} faults")


if __name__ == "__main__":
    speeds()
    if sys.argv[1:]:
        strength(*sys.argv[1:])
