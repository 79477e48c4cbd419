"""The submissions in a folder or a zip, which may be one agent's project or a whole class."""

import contextlib
import os
import tempfile
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.files import folders, projects
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.downloads import Student, students_in
from colosseum_survival.errors import InputError


class Company(NamedTuple):
    """What else was named beside a folder, which hints at what the folder is."""

    other_agents: bool = False
    other_paths: bool = False


class Submission(NamedTuple):
    shown: Path
    """The class's path and then the student's name, which is how the submission is asked for."""
    files: Path | Student

    def bundle(self, *, confined: bool = False, rivals: Collection[Path] = ()) -> Bundle:
        if isinstance(self.files, Path):
            return projects.bundle_of(self.files, confined=confined, alone=True, rivals=rivals)
        with tempfile.TemporaryDirectory(prefix="colosseum-student-") as folder:
            self.files.assemble(Path(folder))
            return projects.bundle_of(Path(folder), confined=confined, alone=True)


@contextlib.contextmanager
def submissions_in(path: Path, company: Company, *, by_student: bool = True) -> Iterator[list[Submission]]:
    """There are none if `path` is one agent. Without `by_student`, a download is like any folder."""
    with contextlib.ExitStack() as stack:
        found: list[Student | Path] = []
        top = stack.enter_context(folders.unzipped(path, whole_class=True)) if folders.is_zip(path) else path
        with contextlib.suppress(InputError, OSError):  # as one submission, it will be refused with the reason
            found = _class_in(top, company, by_student) if top.is_dir() else []
        yield [Submission(path / (x.name if isinstance(x, Student) else x.relative_to(top)), x) for x in found]


def bundle_in_a_class(path: Path, confined: bool) -> Bundle | None:
    """Of the submission that is shown as `path`, such as `class.zip/alice`, where there is no such file."""
    home = next((parent for parent in path.parents if os.path.exists(parent)), path)  # noqa: PTH110
    with submissions_in(home, Company()) as submissions:
        return next((found.bundle(confined=confined) for found in submissions if found.shown == path), None)


def _class_in(folder: Path, company: Company, by_student: bool) -> list[Student | Path]:
    students, others = students_in(folder) if by_student else ([], sorted(folder.iterdir()))
    entries = [entry for entry in others if _may_be_a_submission(entry)]
    if students:
        return [*students, *entries]
    names = {entry.name for entry in entries}
    if "agents" in names and (company.other_agents or names & {"simulator.py", "world.py"} or len(names) == 1):
        return []
    if len(entries) == 1:
        is_folder = entries[0].is_dir() and not entries[0].is_symlink()
        return _class_in(entries[0], company, by_student) if is_folder else []
    if not company.other_agents:
        return [*entries]
    agents = [entry for entry in entries if _holds_an_agent(entry)]
    are_drafts = f"{projects.STUDENT_AGENT}.py" in names and all(entry.suffix == ".py" for entry in agents)
    return [*entries] if len(agents) > 1 and not (are_drafts and company.other_paths) else []


def _may_be_a_submission(entry: Path) -> bool:
    is_in_a_project = entry.absolute().parent.name == "agents" and entry.name in ("agent.py", "human_agent.py")
    if folders.is_litter(entry.name) or entry.name == "__init__.py" or is_in_a_project:
        return False
    return entry.is_dir() or entry.suffix.lower() in (".py", ".zip", *folders.UNREAD_KINDS)


def _holds_an_agent(entry: Path) -> bool:
    try:
        if entry.is_dir():
            return any(map(_holds_an_agent, folders.files_in(entry)))
        return bool(projects.registered_names(entry)) if entry.suffix.lower() == ".py" else folders.is_zip(entry)
    except (InputError, OSError):
        return True


def in_a_download(path: Path) -> bool:
    """Whether a path names a student's work in a class's download, zipped or not."""
    if not os.path.exists(path):  # noqa: PTH110
        return True
    return any(students_in(folder)[0] for folder in path.absolute().parents[:3] if os.access(folder, os.R_OK))
