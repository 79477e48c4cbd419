"""What the referee costs: a move, a game between built-in agents, and a course agent's fresh start.

    python benchmarks/referee.py

It needs a C compiler (`cc`), for the UGI engine.
"""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from colosseum_survival import Position
from colosseum_survival.arena import Entrant, Limits, entrant, play_game, run_match
from colosseum_survival.arena.seats import sandbox
from colosseum_survival.errors import InputError
from colosseum_survival.rules import random_walk

GAMES = 1400
YARDSTICK = Path(__file__).parent / "yardstick" / "yardstick.c"
AGENT = """
from store import register_agent

@register_agent("student_agent")
class StudentAgent:
    def step(self, chess_board, my_pos, adv_pos, max_step):
        '''A step, and a wall behind it: this costs next to nothing, and makes for long games.'''
        row, col = map(int, my_pos)
        walls = chess_board[row, col].tolist()
        for side, (down, right) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
            if not walls[side] and (row + down, col + right) != adv_pos:
                return (row + down, col + right), (side + 2) % 4
        return my_pos, walls.index(False)
"""


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def games_without_a_referee() -> None:
    rng = Random(1)
    for number in range(GAMES):
        position = Position.random(6 + number % 7, number)
        while position.outcome() is None:
            position = position.play_unchecked(random_walk(position, rng))


def seconds_a_move(player: Entrant, games: int) -> float:
    """From one move to the next on 12x12, with the agent's own thinking, which is a few microseconds."""
    gaps: list[float] = []
    for seed in range(games):
        stamps: list[float] = []
        play_game(player, player, Position.random(12, seed), on_move=lambda _, s=stamps: s.append(time.perf_counter()))
        gaps += [after - before for before, after in itertools.pairwise(stamps)]
    return statistics.mean(gaps)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        out, agent = Path(folder, "games.jsonl"), Path(folder, "agent.py")
        refereed = seconds(lambda: run_match("random", "random", games=GAMES, seed=1, out=out))
        print(f"random games a second: {GAMES / refereed:.0f} refereed and recorded,", end=" ")
        print(f"{GAMES / seconds(games_without_a_referee):.0f} in a bare loop")
        print(f"built-in agent: {1000 * seconds_a_move(entrant('random'), 100):.3f} ms a move")
        bare = seconds(lambda: subprocess.run([sys.executable, "-c", "import numpy.random"], check=True), 9)
        print(f"starting Python and importing NumPy: {bare:.3f} s")
        agent.write_text(AGENT)
        for kind, sandboxed in (("course agent", False), ("sandboxed course agent", True)):
            try:
                if sandboxed:
                    sandbox.require()
            except InputError as error:
                print(f"{kind}: {error}")
                continue
            player = entrant(agent, sandbox=sandboxed)
            start = seconds(lambda player=player: player.require_loads(Limits()), 9)
            print(f"{kind}: {1000 * seconds_a_move(player, 10):.3f} ms a move, {start:.3f} s to start and end")
        program = Path(folder, "yardstick")
        subprocess.run(["cc", "-O3", "-march=native", "-pthread", "-o", program, YARDSTICK], check=True)
        print(f"UGI engine: {1000 * seconds_a_move(entrant(f'ugi:cmd={program},depth=1'), 20):.3f} ms a move")


if __name__ == "__main__":
    main()
