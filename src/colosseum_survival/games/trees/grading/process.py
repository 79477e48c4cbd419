"""Grading in a process of its own, which ends itself if the learner's function never returns.

The timer is `faulthandler`'s. It needs neither signals nor Python's lock, so it works on Windows and inside C's loops.
"""

import faulthandler
import os
import pickle
import re
import subprocess
import sys
import tempfile
from math import inf
from pathlib import Path
from time import monotonic

from colosseum_survival.errors import InputError
from colosseum_survival.games.loading import load_name, split_target
from colosseum_survival.games.trees.grade import Mistake, Verdict, grade
from colosseum_survival.games.trees.parse import parse_tree
from colosseum_survival.search import Role, Tree, trace

SECONDS_A_TREE, SECONDS_TO_LOAD = 5.0, 20.0


def grade_file(target: str, root: Role, strict: bool, seed: int) -> Verdict:
    """The verdict on `FILE.py:FUNCTION`."""
    path, name = split_target(target, "FILE.py:FUNCTION, such as mine.py:alphabeta")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
        folder = Path(place)
        request = pickle.dumps((folder, path, name, root, strict, seed, SECONDS_A_TREE, SECONDS_TO_LOAD))
        command = [sys.executable, "-P", "-m", __name__]
        subprocess.run(command, input=request, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
        if (folder / "verdict").exists():
            verdict: Verdict | Exception = pickle.loads((folder / "verdict").read_bytes())
            if isinstance(verdict, Exception):
                raise verdict
            return verdict
        stack, trees = (
            file.read_text("ascii") if file.exists() else "" for file in (folder / "stack", folder / "trees")
        )

    line = re.search(rf'{re.escape(ascii(path.name)[1:-1])}", line (\d+)', stack)
    waited = SECONDS_A_TREE if trees else SECONDS_TO_LOAD
    fault = f"has not finished after {waited:g} seconds" if stack.startswith("Timeout") else "ends its whole process"
    fault += f", and is on line {line[1]}" if line else ""
    if not trees:
        raise InputError(f"can't load {path.name}: it {fault}")
    return Verdict(Mistake("error", f"it {fault}", trace(parse_tree(trees.splitlines()[-1], root), strict=strict)))


def _serve() -> None:
    folder, path, name, root, strict, seed, seconds_a_tree, seconds_to_load = pickle.load(sys.stdin.buffer)
    with (folder / "stack").open("w") as stack, (folder / "trees").open("w") as trees:
        last, wound = None, -inf

        def on_call(tree: Tree, was_stopped: bool) -> None:
            """Calls that have to be stopped, one after another, share one tree's time."""
            nonlocal last, wound
            if tree is not last and not was_stopped:
                print(last := tree, file=trees, flush=True)
                if monotonic() > wound + seconds_a_tree / 10:  # winding the timer starts a thread, so it is done seldom
                    faulthandler.dump_traceback_later(1.1 * seconds_a_tree, file=stack, exit=True)
                    wound = monotonic()

        faulthandler.enable(stack)
        faulthandler.dump_traceback_later(seconds_to_load, file=stack, exit=True)
        verdict: Verdict | Exception
        try:
            verdict = grade(load_name(path, name), root, strict, seed, on_call=on_call)
        except (InputError, OSError) as error:
            verdict = error
        (folder / "verdict").write_bytes(pickle.dumps(verdict))
        os._exit(0)  # without waiting for threads that the learner started


if __name__ == "__main__":
    _serve()
