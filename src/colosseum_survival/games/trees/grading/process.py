"""Grading in a process of its own, which ends itself if the learner's function never returns.

The timer is `faulthandler`'s. It needs neither signals nor Python's lock, so it works on Windows and inside C's loops.
The process reports in lines of JSON, and never in pickles, since it may be in a sandbox.
"""

import faulthandler
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from colosseum_survival.errors import ColosseumError, InputError
from colosseum_survival.games.catalog import load_game
from colosseum_survival.games.loading import load_name
from colosseum_survival.games.own_game import failures_of
from colosseum_survival.games.trees.grading.errors import CannotCallError
from colosseum_survival.games.trees.grading.learner import Learner
from colosseum_survival.games.trees.grading.real_game import grade_on_game
from colosseum_survival.games.trees.grading.verdicts import Mistake, Verdict, grade
from colosseum_survival.search import Node, Role, Tree, trace

SECONDS_A_TREE, SECONDS_TO_LOAD = 5.0, 20.0
_LAST_BYTES = 2**20


class Task(NamedTuple):
    """What a function is to be tested on."""

    root: Role = "max"
    strict: bool = False
    seed: int = 0
    game: str | None = None
    """As for `load_game`. Without one, the trees are random."""
    state: str | None = None
    megabytes: int | None = None
    """The most memory that it may take, and the most that it may write to a file, where the system can limit them."""


def grade_file(
    path: Path, name: str, task: Task, wrap: Callable[[list[str]], list[str]] = list, **process: Any
) -> Verdict:
    """The verdict on the function `name` in a file. `wrap` may confine the command, and `process` is for `run`.

    Raises:
        InputError: The file can't be loaded, or the function can't be called.
    """
    request = json.dumps([str(path), name, task, SECONDS_A_TREE, SECONDS_TO_LOAD])
    with tempfile.TemporaryFile() as report:
        command = wrap([sys.executable, "-P", "-m", __name__])
        subprocess.run(command, input=request.encode(), stdout=report, stderr=subprocess.DEVNULL, **process)
        report.seek(max(0, report.seek(0, os.SEEK_END) - _LAST_BYTES))
        lines = report.read().decode(errors="replace").splitlines()
    said = json.loads(next((line for line in reversed(lines) if line.startswith('{"')), "{}"))
    if "why" in said:
        raise CannotCallError(said["why"], bool(task.game))
    if "error" in said:
        raise InputError(said["error"])
    if "verdict" in said:
        mistake, call, caveats, untested, trees = said["verdict"]
        mistake = mistake and Mistake(mistake[0], mistake[1], trace(_tree(mistake[2], task), strict=task.strict))
        return Verdict(mistake, call, tuple(caveats), tuple(untested), trees)

    stack = "\n".join(line for line in lines if not line.startswith("{"))
    waited = SECONDS_A_TREE if said else SECONDS_TO_LOAD
    fault = f"has not finished after {waited:g} seconds" if "Timeout (" in stack else "ends its whole process"
    if line := re.search(rf'{re.escape(ascii(path.name)[1:-1])}", line (\d+)', stack):
        fault += f", and is on line {line[1]}"
    if not said:
        raise InputError(f"can't load {path.name}: it {fault}")
    if not said["is_trusted"]:
        raise CannotCallError(f"it {fault}.", bool(task.game))
    return Verdict(Mistake("error", f"it {fault}", trace(_tree(said["nodes"], task), strict=task.strict)))


def _tree(nodes: list[Any], task: Task) -> Tree:
    return Tree(
        tuple(Node(parent, depth, tuple(children), *rest) for parent, depth, children, *rest in nodes), task.root
    )


def _serve() -> None:
    path, name, fields, seconds_a_tree, seconds_to_load = json.load(sys.stdin)
    task, last, wound = Task(*fields), None, -inf
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # what the learner prints goes nowhere
    if task.megabytes and sys.platform != "win32":
        import resource

        for limit in (resource.RLIMIT_DATA, resource.RLIMIT_FSIZE):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (task.megabytes * 2**20,) * 2)

    def say(**message: Any) -> None:
        print(json.dumps(message, default=float), file=report, flush=True)

    def on_call(learner: Learner, tree: Tree) -> None:
        """Calls that have to be stopped, one after another, share one tree's time."""
        nonlocal last, wound
        if tree is not last and not learner.was_stopped:
            last = tree
            say(is_trusted=learner.is_trusted, nodes=tree.nodes if learner.is_trusted else None)
            if monotonic() > wound + seconds_a_tree / 10:  # winding the timer starts a thread, so it is done seldom
                faulthandler.dump_traceback_later(1.1 * seconds_a_tree, file=report, exit=True)
                wound = monotonic()

    faulthandler.enable(report)
    faulthandler.dump_traceback_later(seconds_to_load, file=report, exit=True)
    try:
        mistake, *rest = _grade(Path(path), name, task, on_call)
        say(verdict=[mistake and (mistake.kind, mistake.message, mistake.right.tree.nodes), *rest])
    except CannotCallError as error:
        say(why=error.why)
    except ColosseumError as error:
        say(error=str(error))
    except OSError as error:
        say(error=f"can't read {error.filename}: {error.strerror}")
    os._exit(0)  # without waiting for threads that the learner started


def _grade(path: Path, name: str, task: Task, on_call: Callable[[Learner, Tree], None]) -> Verdict:
    if task.game is None:
        return grade(load_name(path, name), task.root, task.strict, task.seed, on_call=on_call)
    with failures_of(task.game):
        game = load_game(task.game)
        start = game.start(task.seed) if task.state is None else game.parse(task.state)
        return grade_on_game(load_name(path, name), game, start, task.root, task.strict, task.seed, on_call)


if __name__ == "__main__":
    _serve()
