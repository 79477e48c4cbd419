"""Nodes a second in a real search: the engine beside the yardstick, a C player, on the same positions.

    python benchmarks/engine_speed.py [SECONDS]

It needs a C compiler (`cc`) and a core to itself.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from colosseum_survival import Engine, Position
from colosseum_survival.engine.bench import SIZES, bench_positions


def yardstick_rate(program: Path, position: Position, seconds: float) -> float:
    commands = f"uginewgame\nposition fen {position}\ngo movetime {1000 * seconds:.0f}\n"
    words = subprocess.check_output([program], input=commands, text=True).split()
    return 1000 * int(words[words.index("nodes") + 1]) / max(1, int(words[words.index("time") + 1]))


def engine_rate(engine: Engine, position: Position, seconds: float) -> float:
    engine.clear()
    result = engine.search(position, seconds)
    return result.nodes / result.seconds


def main(seconds: float = 0.5) -> None:
    engines = Engine("territory"), Engine("learned")
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "yardstick"), Path(__file__).parent / "yardstick" / "yardstick.c"
        subprocess.run(["cc", "-O3", "-march=native", "-pthread", "-o", program, source], check=True)
        print(f"Million nodes a second\n{'size':>4}{'yardstick':>11}{'territory':>11}{'ratio':>7}{'learned':>9}")
        everything = []
        for size in SIZES:
            rows = [
                (
                    yardstick_rate(program, position, seconds),
                    *(engine_rate(engine, position, seconds) for engine in engines),
                )
                for position in bench_positions(size)
            ]
            show(str(size), rows)
            everything += rows
        show("all", everything)


def show(name: str, rows: list[tuple[float, ...]]) -> None:
    baseline, territory, learned = (sum(column) / len(rows) / 1e6 for column in zip(*rows, strict=True))
    print(f"{name:>4}{baseline:>11.1f}{territory:>11.1f}{territory / baseline:>7.2f}{learned:>9.2f}", flush=True)


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
