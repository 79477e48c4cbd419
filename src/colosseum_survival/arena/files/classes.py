"""The submissions in a folder or a zip, which may be one person's project or a whole class."""

import contextlib
import functools
import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.files import work
from colosseum_survival.arena.files.accounts import Account, left_over
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.downloads import Student, Upload, students_in
from colosseum_survival.arena.files.entries import Entry, OnDisk, opened
from colosseum_survival.arena.files.projects import AGENT, bundle_of_file, is_own
from colosseum_survival.arena.files.source import read_source
from colosseum_survival.arena.files.work import ARCHIVES, Sought
from colosseum_survival.errors import InputError

_CODE = (".py", ".py.txt", ".zip", ".ipynb", *ARCHIVES)
_PAPERWORK = re.compile(
    r"(?is)(?:readme|licen[cs]e|requirements|makefile)\b.*"
    r"|.*\.(?:csv|tsv|xlsx?|jsonl?|ya?ml|toml|cfg|ini|html|md|log|sh|png|svg|jpe?g|gif|np[yz]|pkl)"
)


class Company(NamedTuple):
    """What else was named beside a folder, which hints at what the folder is."""

    other_agents: bool = False
    other_paths: bool = False


class Submission(NamedTuple):
    """A student's row. It has a `bundle`, or else a `problem`."""

    name: str
    shown: Path
    """The class's path and then the student's name, which is how the submission is asked for."""
    account: Account | None
    """None only for an agent that is no student's, and whose file had no rival."""
    bundle: Bundle | None = None
    problem: str | None = None
    chosen: Path | None = None
    """The file that the user named for a student who would have been held back."""


class Class(NamedTuple):
    submissions: list[Submission]
    unused: list[str]
    """The files that are in nobody's account."""


def read_class(
    path: Path,
    company: Company = Company(),  # noqa: B008 (it can't change)
    *,
    sought: Sought = AGENT,
    confined: bool = True,
    rivals: Collection[Path] = (),
    chosen: Sequence[Path] = (),
) -> Class | None:
    """Every student's newest work, and what became of every file. None if `path` is one person's.

    Args:
        path: A folder or a zip.
        company: The less there is, the sooner a folder is taken for a class.
        sought: The kind of file that was asked for.
        confined: Whether a student gets nothing from outside their own submission, whatever they name or link to.
        rivals: Paths that they then get nothing from, even inside it.
        chosen: Files in the class that play for their students, where those would be held back.

    Raises:
        InputError: It can't be unzipped.
    """
    agents_in = functools.cache(_agents_in_a_project)
    with opened(path) as top:
        students, submissions = _roster(top, company, sought), []
        labels = [_label_in(path, file) for file in chosen if students and file.is_relative_to(path)]
        for student in students:
            found = _submission(path / student.name, student, sought, confined, rivals)
            for label in (label for label in labels if found.problem and _has(student, label)):
                found = _submission(found.shown, student, sought, confined, rivals, label)._replace(chosen=path / label)
            submissions.append(_with_neighbours(found, student, top, agents_in if confined else None))
        named = (label for found in submissions if found.account for label in found.account.files)
        return Class(submissions, left_over(top.entries, named)) if submissions else None


def holds_a_class(path: Path, company: Company) -> bool:
    """Whether `read_class` would find one. This reads little but names."""
    with contextlib.suppress(InputError), opened(path) as top:
        return bool(_roster(top, company, AGENT))
    return False


def submission_at(path: Path, *, confined: bool = False, rivals: Collection[Path] = ()) -> Submission:
    """One agent: a file, a project's folder, a zip, or a student's work in a class, as in `class.zip/alice`.

    Raises:
        InputError: There is nothing at that path, it is a zip that can't be opened, or it is a whole download.
    """
    with _students_at(path) as (students, label):
        if len(students) > 1:
            raise InputError(f"it is a class of {len(students):,}: name one student, as in {path / students[0].name}")
        if students:
            return _submission(path, students[0], AGENT, confined, rivals, label)
    with opened(home := _nearest_that_exists(path)) as top:
        if home != path and not (top.is_folder and home.is_file()):
            raise InputError("there is no such file or folder")
        if not top.is_folder:
            return Submission(path.name, path, None, bundle_of_file(path, confined, rivals)[0])
        is_agents = top.name == "agents"
        student = Student(path.name, uploads=[Upload(top, "agents" * is_agents)])
        found = _submission(path, student, AGENT, confined, rivals, None if home == path else _label_in(home, path))
    assert found.account
    if is_agents and found.bundle and (main := path / found.account.played[0]).exists():  # it may use the whole project
        found = found._replace(bundle=bundle_of_file(main, confined, rivals)[0])
    return found if found.account and found.account.lost else found._replace(account=None)


def in_a_download(path: Path) -> bool:
    """Whether a path names a class's download, zipped or not, or a student's work in a class's zip or download."""
    with _students_at(path) as (students, _):
        return bool(students)


@contextlib.contextmanager
def _students_at(path: Path) -> Iterator[tuple[list[Student], str | None]]:
    """The student that a path leads to, or all of a download's. Then its label, if it names a part of their work."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its own name)
    for folder in (folder for folder in whole.parents if _may_be_a_download(folder, whole)):
        label = _label_in(folder, whole)
        students = _students_in(OnDisk.at(folder.resolve()), AGENT)
        if found := [student for student in students if _has(student, label)]:
            yield found, label
            return
    with contextlib.ExitStack() as stack:
        label, students = _label_in(home := _nearest_that_exists(path), path), []
        with contextlib.suppress(InputError):  # as one zip, it will be refused with the reason
            top = stack.enter_context(opened(home))
            students = _roster(top, Company(), AGENT) if home != path else _class_in(top, Company(), AGENT)[0]
        named = [student for student in students if student.name == label or home == path]
        yield (named, None) if named else ([student for student in students if _has(student, label)], label)


def _may_be_a_download(folder: Path, inside: Path) -> bool:
    """Every system puts a number in the names, or in Classroom's case a dash. This saves listing most folders."""
    return bool(re.search(r"[\d-]|_assign|anon_", inside.relative_to(folder).parts[0]))


def _nearest_that_exists(path: Path) -> Path:
    return next((place for place in (path, *path.parents) if os.path.exists(place)), path)  # noqa: PTH110


def _label_in(home: Path, path: Path) -> str:
    return path.relative_to(home).as_posix()


def _has(student: Student, label: str) -> bool:
    return any(f"{label}/".startswith(f"{entry.label}/") for entry in student.entries)


def _submission(
    shown: Path, student: Student, sought: Sought, confined: bool, rivals: Collection[Path], within: str | None = None
) -> Submission:
    """Whatever is wrong with a student's files costs only that student."""
    homes = {upload.entry.disk for upload in student.uploads}

    @functools.cache
    def is_theirs(file: Path) -> bool:
        """The top of the class is a real path, so what is not below their own entries is reached by a link."""
        return not confined or any(is_own(file, home, rivals) for home in homes if file.is_relative_to(home))

    bundle, problem, played, lost = None, None, list[str](), list[str]()
    try:
        bundle, played, lost = work.choose(student.uploads, sought, lambda file: is_theirs(file.disk), within)
    except (InputError, OSError) as error:
        problem = getattr(error, "strerror", None) or str(error)
    account = Account(student.number, tuple(played), tuple(lost), tuple(left_over(student.entries, played + lost)))
    return Submission(student.name, shown, account, bundle, problem)


def _with_neighbours(
    found: Submission, student: Student, top: Entry, agents_in: Callable[[Path], list[Path] | None] | None
) -> Submission:
    """Agents that lie side by side on disk share their helpers: in a project's `agents/`, and if they are trusted.

    `agents_in` is given if they are not, and says which neighbours are then kept from them.
    """
    file = student.uploads[0].entry if found.bundle else None
    if not (found.account and isinstance(file, OnDisk) and file.label == student.name and file.name.endswith(".py")):
        return found
    if (rivals := agents_in(file.disk.parent) if agents_in else []) is None:
        return found
    try:
        bundle, used = bundle_of_file(file.disk, agents_in is not None, rivals)
    except (InputError, OSError) as error:
        return found._replace(bundle=None, problem=str(error))
    played = tuple(Path(os.path.relpath(entry.disk, top.disk)).as_posix() for entry in used)
    return found._replace(bundle=bundle, account=found.account._replace(played=played))


def _agents_in_a_project(path: Path) -> list[Path] | None:
    """None if the folder is no project's `agents/`."""
    folder = OnDisk.at(path)
    is_one = folder.name == "agents" and ("agent.py" in folder.by_name or "__init__.py" in folder.by_name)
    return [entry.disk for entry in folder.entries if _holds(entry, AGENT)] if is_one else None


def _roster(folder: Entry, company: Company, sought: Sought) -> list[Student]:
    """Under distinct names, each of which does as a path from the class's own."""
    enrolled, others = _class_in(folder, company, sought)
    count = Counter([student.name for student in enrolled] + [student.name for student in others])
    taken = {student.name for student in others}
    for student in enrolled:
        name = f"{student.name} ({student.number})" if count[student.name] > 1 else student.name
        name = re.sub(r"[/\\:]", "-", " ".join(name.split())).lstrip(".") or student.number or "unnamed"
        student.name = next(free for n in range(len(taken) + 1) if (free := name + f" #{n + 1}" * (n > 0)) not in taken)
        taken.add(student.name)
    return sorted(enrolled, key=lambda student: student.name) + others


def _class_in(folder: Entry, company: Company, sought: Sought) -> tuple[list[Student], list[Student]]:
    """The students of a download, and those who are known only by the name of a file or a folder."""
    enrolled, entries = _enrolled_in(folder, sought)
    code = [entry for entry in entries if _is_code(entry, folder)]
    if not enrolled and len(code) == 1 and code[0].is_folder and not code[0].is_link and code[0].name != "agents":
        return _class_in(code[0], company, sought)
    if not (enrolled or _is_a_class(code, company, sought)):
        return [], []
    papers = [e for e in entries if not (e.is_folder or e.name.lower().endswith(_CODE) or _PAPERWORK.fullmatch(e.name))]
    return enrolled, _one_each(code, papers if len(code) > len(enrolled) else [])  # a download names all its students


def _enrolled_in(folder: Entry, sought: Sought) -> tuple[list[Student], list[Entry]]:
    """Also those of the downloads that lie side by side in it, one for each section. Then the entries that are left."""
    is_a_project = "agents" in folder.by_name or sought.usual_name in folder.by_name
    enrolled = students if len(students := _students_in(folder, sought)) > is_a_project else []
    taken = {entry for student in enrolled for entry in student.entries}
    entries = sorted((e for e in folder.entries if not (e.is_litter or e in taken)), key=lambda entry: entry.name)
    for section in [] if enrolled or is_a_project else [e for e in entries if e.is_folder and not e.is_link]:
        if len(students := _students_in(section, sought)) > 1:
            theirs = {entry for student in students for entry in student.entries}
            entries.remove(section)
            entries += [e for e in section.entries if not (e.is_litter or e in theirs)]
            enrolled += students
    return enrolled, entries


def _students_in(folder: Entry, sought: Sought) -> list[Student]:
    return students_in(folder, lambda entry: _holds(entry, sought))


def _is_a_class(code: Sequence[Entry], company: Company, sought: Sought) -> bool:
    """Beside other agents, a folder that has `agents/` or `student_agent.py` may be one author's, with drafts."""
    names = {entry.name for entry in code}
    if len(code) < 2 or ("agents" in names and names & {"simulator.py", "world.py"}):
        return False
    if not company.other_agents:
        return True
    holders = [entry for entry in code if _holds(entry, sought)]
    are_drafts = sought.usual_name in names and sum(not entry.name.endswith(".py") for entry in holders) < 2
    return len(holders) > 1 + ("agents" in names) and not (are_drafts and company.other_paths)


def _one_each(code: Sequence[Entry], papers: Sequence[Entry]) -> list[Student]:
    """`alice_report.pdf` goes with `alice.py`, and a file that goes with none may be all that a student handed in."""
    students: dict[str, Student] = {}
    by_stem: dict[str, Student] = {}
    for entry in code:
        student = students.setdefault(entry.label, Student(entry.label))
        student.uploads.append(Upload(entry, "" if entry.is_folder else entry.name))
        by_stem.setdefault(entry.name if entry.is_folder else _stem(entry), student)
    for entry in papers:
        ends = [gap.start() for gap in re.finditer(r"[-_. ]|$", entry.name)]
        if owner := next((by_stem[stem] for end in reversed(ends) if (stem := entry.name[:end]) in by_stem), None):
            owner.papers.append(entry)
        else:
            students[entry.label] = by_stem[_stem(entry)] = Student(entry.label, uploads=[Upload(entry, entry.name)])
    return sorted(students.values(), key=lambda student: student.name)


def _stem(entry: Entry) -> str:
    return re.sub(r"(?i)(?:\.py|\.tar)?\.\w+$", "", entry.name)


def _is_code(entry: Entry, folder: Entry) -> bool:
    is_the_courses = folder.name == "agents" and entry.name in ("agent.py", "human_agent.py")
    is_code = entry.is_folder or entry.name.lower().endswith(_CODE)
    return is_code and not is_the_courses and entry.name != "__init__.py"


def _holds(entry: Entry, sought: Sought) -> bool:
    if entry.is_folder:
        return any(_holds(file, sought) for _, file in entry.walk() if not (file.is_folder or file.is_litter))
    if not entry.name.lower().endswith((".py", ".py.txt")):
        return entry.is_zip
    try:
        return sought.rank(entry.name, b"") is not None or sought.rank(entry.name, read_source(entry)) is not None
    except InputError:
        return True
