"""A class's download from D2L, Canvas, Moodle, Gradescope or GitHub Classroom, regrouped by student."""

import contextlib
import logging
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.files import folders, projects
from colosseum_survival.errors import InputError
from colosseum_survival.text import decode, one_line

_FIELD = r"(?:(?! - ).)"
_D2L = re.compile(
    rf"(?P<id>\d+-\d+) - (?P<name>{_FIELD}+)(?: - .+?)?? - (?P<date>{_FIELD}*\b20\d\d\b{_FIELD}*?) "
    r"(?P<hour>\d\d?)[:_.h ]*(?P<minute>\d\d)\s?(?:(?P<half>[ap])\.?m\.?)?(?: \(\d+\))?(?: - (?P<file>.+))?",
    re.IGNORECASE,
)
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_(?i:late))?_(?P<id>\d+)_(?:(?P<number>\d{3,})_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assign(?:submission|feedback)_(?P<kind>[a-z]+)_?(?P<file>.+)?")
_COPY_NUMBER = re.compile(r"(?: ?\((\d+)\)|-(\d+))+(?=\.\w+$)")
_GRADESCOPE = "submission_metadata.yml"
_log = logging.getLogger(__name__)


class Upload(NamedTuple):
    """A file or a folder that a student handed in, under their own name for it."""

    path: Path
    name: str
    number: int = 0
    """Higher for a later file, where the system counts them."""


@dataclass
class Student:
    name: str
    id: str
    submissions: dict[datetime | int | str, list[Upload]] = field(default_factory=dict)
    """By their time or number; by the text of a date that could not be read."""

    def hand_in(self, when: datetime | int | str, entry: Path, name: str | None = None, number: int = 0) -> None:
        """`entry` is a file called `name`, or a folder of files."""
        uploads = self.submissions.setdefault(when, [])
        if name is None and entry.is_dir() and not entry.is_symlink():
            uploads += [Upload(path, path.name) for path in sorted(entry.iterdir())]
        else:
            uploads.append(Upload(entry, name or entry.name, number))

    def assemble(self, folder: Path) -> None:
        """Copy the latest agent to `folder`, with the latest of each of the student's other files."""
        attempts = 0
        for when in self._latest_first():
            uploads = sorted(self.submissions[when], key=_precedence, reverse=True)
            agents = [upload for upload in uploads if _may_be_an_agent(upload)]
            for upload in uploads:
                target = folder / _plain_name(upload.name)
                if not (folders.is_litter(upload.name) or target.exists() or (attempts and upload in agents)):
                    _copy(upload.path, target)
            attempts += bool(agents)
        if attempts > 1:
            _log.warning(one_line(f"note: {self.name} handed in an agent {attempts} times, and the latest is taken"))

    def _latest_first(self) -> list[datetime | int | str]:
        with_code = [when for when, uploads in self.submissions.items() if any(map(_may_be_code, uploads))]
        if len(with_code) > 1 and (dates := [when for when in with_code if isinstance(when, str)]):
            raise InputError(f"the date {dates[0]!r} can't be read: delete all but the latest of its submissions")
        return sorted(with_code, reverse=True) + [when for when in self.submissions if when not in with_code]


_Students = dict[tuple[str, ...], Student]


def students_in(folder: Path) -> tuple[list[Student], list[Path]]:
    """The students, under distinct names, and the entries that are nobody's. No students if it is no download."""
    entries = [entry for entry in sorted(folder.iterdir()) if not folders.is_litter(entry.name)]
    entries = [entry for entry in entries if entry.name not in ("index.html", _GRADESCOPE)]
    if {"agents", f"{projects.STUDENT_AGENT}.py"}.intersection(entry.name for entry in entries):
        return [], entries
    readers: list[Callable[[Path, _Students], bool]] = [_d2l, _moodle, _canvas, _classroom]
    if (folder / _GRADESCOPE).is_file():
        return _gradescope(folder, entries)
    for read in readers:
        students: _Students = {}
        others = [entry for entry in entries if not read(entry, students)]
        if students and 2 * len(others) <= len(entries):
            return _named(list(students.values())), others
    return [], entries


def _d2l(entry: Path, students: _Students) -> bool:
    """`1001-77 - NAME - Dec 1, 2023 1159 PM`, as a folder or before ` - FILE`. Every submission is there."""
    if found := _D2L.fullmatch(_readable(entry.name)):
        student = students.setdefault((found["id"], found["name"]), Student(found["name"], found["id"].split("-")[0]))
        student.hand_in(_d2l_time(found), entry, found["file"])
    return bool(found)


def _d2l_time(found: re.Match[str]) -> datetime | str:
    date = " ".join(word if word.isdigit() else word[:3] for word in re.findall(r"\w+", found["date"]))
    hour = int(found["hour"]) % 12 + 12 * (found["half"] in "pP") if found["half"] else int(found["hour"])
    for form in ("%b %d %Y", "%d %b %Y", "%Y %m %d"):
        with contextlib.suppress(ValueError):
            return datetime.strptime(date, form) + timedelta(hours=hour, minutes=int(found["minute"]))
    return f"{found['date']} {hour}:{found['minute']}"


def _canvas(entry: Path, students: _Students) -> bool:
    """`NAME_LATE_101_9001_FILE`, with the numbers of the student and of the file. Only the last attempt is there."""
    if found := _CANVAS.fullmatch(_readable(entry.name)):
        student = students.setdefault((found["id"], found["name"]), Student(found["name"], found["id"]))
        student.hand_in(0, entry, found["file"] or entry.name.rpartition("_")[2], int(found["number"] or 0))
    return bool(found)


def _moodle(entry: Path, students: _Students) -> bool:
    """`NAME_5001_assignsubmission_file_`, as a folder or before the file's name."""
    if found := _MOODLE.fullmatch(_readable(entry.name)):
        number = found["id"] or ""
        student = students.setdefault((number, found["name"]), Student(found["name"], number))
        if "_assignfeedback_" not in entry.name:
            student.hand_in(0, entry, found["file"])
    return bool(found)


def _classroom(entry: Path, students: _Students) -> bool:
    """`ASSIGNMENT-submissions/ASSIGNMENT-NAME`, as `gh classroom clone` leaves them."""
    assignment = entry.absolute().parent.name.removesuffix("submissions")
    is_repository = assignment.endswith("-") and entry.name.startswith(assignment) and entry.is_dir()
    if is_repository:
        students.setdefault((entry.name,), Student(entry.name.removeprefix(assignment), "")).hand_in(0, entry)
    return is_repository


def _gradescope(folder: Path, entries: list[Path]) -> tuple[list[Student], list[Path]]:
    """Folders such as `submission_123`, and a file that says whose each is. Later submissions have higher numbers."""
    import yaml

    students: _Students = {}
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # all is read as text, and nothing is run
        metadata = yaml.load(decode((folder / _GRADESCOPE).read_bytes()), loader)
        for key, submission in metadata.items():
            submitters = submission[":submitters"]
            people = sorted((str(who[":name"]), str(who.get(":sid") or who.get(":email", ""))) for who in submitters)
            names, ids = [name for name, _ in people] or [key], [number for _, number in people]
            student = students.setdefault((*names, *ids), Student(" and ".join(names), " ".join(ids)))
            for entry in (entry for entry in entries if key in (entry.name, entry.stem)):
                student.hand_in(int("0" + re.sub(r"[^0-9]", "", key)), entry)
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        _log.warning(one_line(f"note: the names in {_GRADESCOPE} can't be read ({type(error).__name__}: {error})"))
        return [], entries
    return _named(list(students.values())), [e for e in entries if not {e.name, e.stem}.intersection(metadata)]


def _named(students: list[Student]) -> list[Student]:
    """A name must do as the last part of a path. Namesakes get their numbers."""
    count = Counter(student.name for student in students)
    for student in students:
        name = f"{student.name} ({student.id})" if count[student.name] > 1 else student.name
        student.name = re.sub(r"[/\\:]", "-", " ".join(name.split())).lstrip(".") or student.id or "unnamed"
    return students


def _readable(name: str) -> str:
    """Many zips hold names in UTF-8 without saying so, which Python then reads in the code page of DOS."""
    with contextlib.suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _plain_name(name: str) -> str:
    """Without what systems add, as in `helper-2.py`, `helper (1).py` and `helper.py.txt`."""
    name = re.sub(r"(?i)(?<=\.py)\.txt$", "", name)
    return _COPY_NUMBER.sub("", name) or name if name.lower().endswith((".py", ".zip")) else name


def _precedence(upload: Upload) -> tuple[int, bool, list[int]]:
    """Among files that have one plain name: the later, else the one that has just that name, else the last copy."""
    return upload.number, upload.name == _plain_name(upload.name), list(map(int, re.findall(r"\d+", upload.name)))


def _may_be_code(upload: Upload) -> bool:
    return _plain_name(upload.name).lower().endswith(".py") or _may_be_an_agent(upload)


def _may_be_an_agent(upload: Upload) -> bool:
    name = Path(_plain_name(upload.name).lower())
    if name.suffix == ".py":
        return name.stem == projects.STUDENT_AGENT or bool(projects.registered_names(upload.path))
    if upload.path.is_dir():
        return any(_may_be_an_agent(Upload(path, path.name)) for path in folders.files_in(upload.path))
    return name.suffix in folders.UNREAD_KINDS or (name.suffix == ".zip" and folders.may_hold_code(upload.path))


def _copy(source: Path, target: Path) -> None:
    """A link stays a link, so that the sandbox can tell that it leads outside."""
    if source.is_symlink():
        target.symlink_to(source.resolve())
    elif source.is_dir():
        shutil.copytree(source, target, symlinks=True, ignore=lambda _, names: list(filter(folders.is_litter, names)))
    else:
        shutil.copyfile(source, target)
