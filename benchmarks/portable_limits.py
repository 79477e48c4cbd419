"""The size, load time, memory and longest move of an exported file, as it plays one game with itself.

Run: python benchmarks/portable_limits.py student_agent.py [SIZE]

It needs only NumPy, so that any Python from 3.9 can run it.
"""

import resource
import runpy
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def are_connected(walls: np.ndarray, one: tuple[int, int], another: tuple[int, int]) -> bool:
    found = [one]
    for row, col in found:
        beside = [(row + down, col + right) for side, (down, right) in enumerate(STEPS) if not walls[row, col, side]]
        found += [cell for cell in beside if cell not in found]
    return another in found


def move_times(player: object, size: int) -> list[float]:
    """One player takes both sides, so its tree is always as full as it can be."""
    walls, me, foe, times = np.zeros((size, size, 4), bool), (1, 2), (size - 2, size - 4), []
    walls[0, :, 0] = walls[:, -1, 1] = walls[-1, :, 2] = walls[:, 0, 3] = True
    while are_connected(walls, me, foe):
        start = time.perf_counter()
        (row, col), side = player.step(walls.copy(), me, foe, (size + 1) // 2)
        times.append(time.perf_counter() - start)
        walls[row, col, side] = walls[row + STEPS[side][0], col + STEPS[side][1], side ^ 2] = True
        me, foe = foe, (row, col)
    return times


def main(path: str, size: str = "12") -> None:
    print(f"Python {sys.version.split()[0]} and NumPy {np.__version__} take {megabytes():.0f} MB by themselves.")
    agents: list[type] = []
    sys.modules["store"] = SimpleNamespace(register_agent=lambda name: agents.append)
    sys.modules["agents.agent"] = SimpleNamespace(Agent=object)
    start = time.perf_counter()
    runpy.run_path(path)
    player = agents[0]()
    print(f"The file has {Path(path).stat().st_size / 1e6:.2f} MB, and loads in {time.perf_counter() - start:.2f} s.")
    start = time.process_time()
    times = move_times(player, int(size))
    print(f"Of {len(times)} moves, the first takes {times[0]:.2f} s and the longest {max(times):.2f} s.")
    print(f"It uses {(time.process_time() - start) / sum(times):.2f} of a core, and at most {megabytes():.0f} MB.")


if __name__ == "__main__":
    main(*sys.argv[1:])
