"""What the sandbox costs a class of 30, whose agents move at once, so that starting them is nearly all of the time.

python benchmarks/sandbox.py [PYTHON] [--rounds 3] [--round-robin]

PYTHON has another version of this package, whose time without a sandbox is then the one to compare with. Each student
plays a pair against `random`, or with --round-robin against every classmate. Run it on an idle machine.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

STUDENTS = 30
AGENT = """\
from agents.random_agent import RandomAgent
from store import register_agent

@register_agent("student_agent")
class StudentAgent(RandomAgent):
    number = {number}
"""
RUN = """\
import sys
from colosseum_survival.arena import run_tournament
result = run_tournament([{path!r}], gauntlet={gauntlet}, games=2, sizes=8, seed=1, {options})
assert not result.excluded and not any(sum(row.conduct.faults.values()) for row in result.standings)
"""


def seconds(python: str, download: Path, gauntlet: list[str], options: str) -> float:
    """By the clock, since the kernel charges nobody for the processes of a sandbox that was killed."""
    started = time.perf_counter()
    subprocess.run([python, "-c", RUN.format(path=str(download), gauntlet=gauntlet, options=options)], check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("python", nargs="?", default=sys.executable)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--round-robin", action="store_true")
    given = parser.parse_args()
    gauntlet = [] if given.round_robin else ["random"]
    with tempfile.TemporaryDirectory() as scratch:
        with zipfile.ZipFile(download := Path(scratch, "class.zip"), "w") as archive:
            for number in range(STUDENTS):
                archive.writestr(f"s{number}_{number}_{9000 + number}_student_agent.py", AGENT.format(number=number))
        ratios = []
        for _ in range(given.rounds):
            without = seconds(given.python, download, gauntlet, "sandbox=False")
            ratios.append((default := seconds(sys.executable, download, gauntlet, "")) / without)
            print(f"{without:.1f} s without a sandbox, and {default:.1f} s by default", flush=True)
    print(f"The default takes {statistics.median(ratios):.0%} of the time.")
