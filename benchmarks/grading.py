"""Whether `check --python` and the course's own simulator agree that an agent runs.

python benchmarks/grading.py PYTHON SIMULATOR RULES SECONDS AGENT...

SIMULATOR is the course's project of that year, and PYTHON has its requirements. An agent runs there if two games of the
grading command end within SECONDS, with no exception in its moves. It runs for `check` if that finds no fault but of
the kinds in `RULES_ONLY`, which the simulator does not enforce.
"""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from colosseum_survival.arena import Limits, check_agent, entrant

RULES_ONLY = {"import", "types", "background", "late", "memory"}
GRADING = "simulator.py --player_1 random_agent --player_2 student_agent --autoplay --autoplay_runs 2"
SMALL_BOARDS = "--board_size_min 6 --board_size_max 7"


def in_the_simulator(python: str, simulator: Path, agent: Path, seconds: float) -> str:
    """Why it does not run; empty if it does."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(simulator, Path(scratch, "project")))
        bundle = entrant(agent).bundle
        for name, data in (bundle.files | bundle.originals).items():
            target = project / "agents" / ("student_agent.py" if name == bundle.main else Path(name).name)
            if name == bundle.main or not target.exists():
                target.write_bytes(data)
        command = [python, "-u", *GRADING.split(), *SMALL_BOARDS.split()]
        with (project / "log").open("w") as log, contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(command, cwd=project, input=b"", stdout=log, stderr=log, timeout=seconds)
        printed, was_replaced, _ = (project / "log").read_text().partition("Execute Random Walk!")
    runs = "win percentage" in printed and not was_replaced
    return "" if runs else printed.strip().splitlines()[-1]


def for_check(python: str, rules: int, agent: Path, seconds: float) -> str:
    result = check_agent(agent, limits=Limits.of(rules, time=2, grace=seconds / 4), sizes=6, moves=2, python=python)
    return " ".join(dict.fromkeys(fault.kind for fault in result.faults if fault.kind not in RULES_ONLY))


if __name__ == "__main__":
    python, simulator, rules, seconds, *agents = sys.argv[1:]
    agreed = 0
    for agent in map(Path, agents):
        theirs = in_the_simulator(python, Path(simulator), agent, float(seconds))
        ours = for_check(python, int(rules), agent, float(seconds))
        agreed += (agrees := bool(theirs) == bool(ours))
        print(
            f"{'agree ' if agrees else 'DIFFER'} {agent.name}: {ours or 'runs'} / {theirs[:90] or 'runs'}", flush=True
        )
    print(f"They agree on {agreed} of {len(agents)}.")
