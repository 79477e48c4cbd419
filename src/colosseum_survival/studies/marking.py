"""Marking a whole class's alpha-beta: a row for each student, each graded in a sandbox."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from colosseum_survival.arena.files.accounts import Account, file_tables
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.classes import Submission, read_class
from colosseum_survival.arena.files.projects import bundle_of_file
from colosseum_survival.arena.files.work import Sought
from colosseum_survival.arena.reports.csv import ACCOUNT_HEADINGS, account_cells
from colosseum_survival.arena.seats import sandbox as bubblewrap
from colosseum_survival.cores import cores
from colosseum_survival.draw.table import Table
from colosseum_survival.errors import InputError
from colosseum_survival.games.loading import split_target
from colosseum_survival.games.own_game import is_own_game
from colosseum_survival.games.trees.grading.errors import CannotCallError
from colosseum_survival.games.trees.grading.process import Task, grade_file
from colosseum_survival.games.trees.grading.verdicts import Verdict
from colosseum_survival.text import one_line

SECONDS_A_STUDENT, MEGABYTES = 120, 2_000
_TEACHERS = ".teacher"
_NOT_JUDGED = "not judged"
_HEADINGS = ("name", "result", "detail", "tree", "call", "caveats")


class Mark(NamedTuple):
    name: str
    account: Account | None
    result: str
    """`right`, `right value` (cuts not judged), `wrong value`, `wrong cuts`, `wrong depth`, `error`, `not judged`."""
    detail: str = ""
    tree: str = ""
    """The smallest on which it goes wrong."""
    call: str = ""
    caveats: str = ""
    """The trees that it is not written for, and what was not tested."""

    def cells(self) -> list[str]:
        return [*(getattr(self, heading) for heading in _HEADINGS), *account_cells(self.account)]


class Marks(NamedTuple):
    students: list[Mark]
    unused: list[str]
    """The files that are nobody's."""

    def rows(self) -> Iterator[list[Any]]:
        yield [*_HEADINGS, *ACCOUNT_HEADINGS]
        yield from (mark.cells() for mark in self.students)

    def tables(self) -> list[Table]:
        details = (f"On {mark.tree} " * bool(mark.tree) + (mark.detail or mark.caveats) for mark in self.students)
        rows = [[mark.name, mark.result, one_line(detail)] for mark, detail in zip(self.students, details, strict=True)]
        files = file_tables({mark.name: mark.account for mark in self.students if mark.account}, self.unused)
        return [*files, Table("Marks", ["Student", "Result", "Detail"], rows, (0, 1, 2))]

    def to_json(self) -> dict[str, Any]:
        students = [mark._asdict() | {"account": mark.account and mark.account._asdict()} for mark in self.students]
        return {"students": students, "unused": self.unused}


def mark_class(path: Path, name: str, task: Task, *, sandbox: bool = True) -> Marks:
    """Test the function `name` in each student's newest file that defines it.

    Raises:
        InputError: The path holds no class, or there is no sandbox here.
    """
    first = re.escape(name.partition(".")[0])
    defines = re.compile(rf"(?m)^(?:(?:def|class) +{first}\b|{first} *=)".encode())
    sought = Sought(f"file that defines {name}", lambda _, source: 0 if defines.search(source) else None)
    if (found := read_class(path, sought=sought, confined=sandbox)) is None:
        raise InputError(f"{path.name} holds one person's work, and no class: name the file, as in mine.py:{name}")
    if sandbox:
        bubblewrap.require(path)
    game = None
    if task.game and is_own_game(task.game):
        file, game_class = split_target(task.game, "FILE.py:CLASS")
        game = bundle_of_file(file, False, ())[0]
        task = task._replace(game=f"{_TEACHERS}/{game.main}:{game_class}")
    mark = partial(_mark, name=name, task=task._replace(megabytes=MEGABYTES), game=game, sandbox=sandbox)
    with ThreadPoolExecutor(len(cores())) as pool:
        return Marks(list(pool.map(mark, found.submissions)), found.unused)


def _mark(student: Submission, name: str, task: Task, game: Bundle | None, sandbox: bool) -> Mark:
    """Whatever goes wrong costs only this student."""
    mark = Mark(student.name, student.account, _NOT_JUDGED, student.problem or "")
    if student.bundle is None:
        return mark
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as place:
            student.bundle.write_to(folder := Path(place))
            if game:
                game.write_to(folder / _TEACHERS)
            process: dict[str, Any] = {"cwd": folder, "timeout": SECONDS_A_STUDENT}
            if sandbox:
                process |= {"wrap": partial(bubblewrap.wrap, folder=folder), "env": bubblewrap.environment()}
            return _judged(mark, grade_file(Path(student.bundle.main), name, task, **process))
    except CannotCallError as error:
        return mark._replace(detail=f"could not call it: {error.why}")
    except subprocess.TimeoutExpired:
        return mark._replace(detail=f"the tests did not finish in {SECONDS_A_STUDENT} seconds")
    except Exception as error:  # its process may have written anything for a report
        return mark._replace(detail=str(error))


def _judged(mark: Mark, verdict: Verdict) -> Mark:
    result = "right value" if verdict.is_value_only else "right"
    mark = mark._replace(result=result, call=verdict.call, caveats=" ".join(verdict.caveats + verdict.untested))
    if (mistake := verdict.mistake) is None:
        return mark
    result = "error" if mistake.kind == "error" else f"wrong {mistake.kind}"
    return mark._replace(result=result, detail=mistake.message, tree=str(mistake.right.tree))
