"""A class's download from D2L, Canvas, Blackboard, Moodle, Gradescope or GitHub Classroom, regrouped by student."""

import contextlib
import logging
import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import NamedTuple

from colosseum_survival.arena.files.entries import Entry
from colosseum_survival.errors import InputError
from colosseum_survival.text import decode, one_line

_FIELD = r"(?:(?! - ).)"
_D2L = re.compile(
    rf"(?P<id>\d+)-\d+ - (?P<name>{_FIELD}+)(?: - .+?)?? - (?P<date>{_FIELD}*\b20\d\d\b{_FIELD}*?) "
    r"(?P<hour>\d\d?)[:_.h ]*(?P<minute>\d\d)\s?(?:(?P<half>[ap])\.?m\.?)?(?: \((?P<again>\d+)\))?(?: - (?P<file>.+))?",
    re.IGNORECASE,
)
_CANVAS = re.compile(
    r"(?P<name>.+?)(?:_(?i:late))?_(?P<id>\d+)_(?:(?P<serial>\d{3,})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_ANONYMOUS = re.compile(
    r"(?:LATE_)?anon_(?P<name>(?P<id>[0-9A-Za-z]+))_(?:(?P<serial>\d+)_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
_BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assign(?P<kind>submission|feedback)_[a-z]+_?(?P<file>.+)?")
_GRADESCOPE = "submission_metadata.yml"
_MAX_NAME = 1000
_MAX_PAPER_BYTES = 100 * 2**20
_log = logging.getLogger(__name__)


class Upload(NamedTuple):
    """A file that a student handed in, under their own name for it, or a folder of such files."""

    entry: Entry
    name: str | None = None
    """None for such a folder, and empty for a folder that is one piece of work, whose names nothing has changed."""
    attempt: int | str = 0
    """Higher for a later one. The text of a date that can't be read."""
    serial: int = 0
    """Higher for a later file of one attempt, where the system counts them."""


@dataclass
class Student:
    name: str
    number: str = ""
    uploads: list[Upload] = field(default_factory=list)
    papers: list[Entry] = field(default_factory=list)
    """Theirs, but no part of their work, such as a receipt or a grader's feedback."""

    @property
    def entries(self) -> list[Entry]:
        return [upload.entry for upload in self.uploads] + self.papers


def students_in(folder: Entry, holds_work: Callable[[Entry], bool]) -> list[Student]:
    """Empty if it is no download. Each layout takes the entries that the ones before it have left."""
    entries = [entry for entry in folder.entries if not entry.is_litter and len(entry.name) < _MAX_NAME]
    students: list[Student] = []
    readings: list[Callable[[Sequence[Entry]], Iterator[Student]]] = [
        *(partial(_gradescope, folder), _d2l, _blackboard, _moodle, _anonymous_canvas),
        *(partial(_canvas, holds_work), partial(_classroom, folder)),
    ]
    for read in readings:
        students += (found := list(read(entries)))
        taken = {entry for student in found for entry in student.entries}
        entries = [entry for entry in entries if entry not in taken]
    return students


def _matches(pattern: re.Pattern[str], entries: Sequence[Entry]) -> list[tuple[Entry, re.Match[str]]]:
    tried = ((entry, pattern.fullmatch(unicodedata.normalize("NFC", entry.name))) for entry in entries)
    return [(entry, found) for entry, found in tried if found]


def _d2l(entries: Sequence[Entry]) -> Iterator[Student]:
    """`1001-77 - NAME - Dec 1, 2023 1159 PM`, as a folder or before ` - FILE`. Every submission is there."""
    students: dict[str, Student] = {}
    for entry, found in _matches(_D2L, entries):
        student = students.setdefault(found["id"], Student(found["name"], found["id"]))
        student.uploads.append(Upload(entry, found["file"], _d2l_time(found), int(found["again"] or 0)))
    yield from students.values()


def _d2l_time(found: re.Match[str]) -> int | str:
    date = " ".join(word if word.isdigit() else word[:3] for word in re.findall(r"\w+", found["date"]))
    hour = int(found["hour"]) % 12 + 12 * (found["half"] in "pP") if found["half"] else int(found["hour"])
    for form in ("%b %d %Y", "%d %b %Y", "%Y %m %d"):
        with contextlib.suppress(ValueError):
            return (datetime.strptime(date, form).toordinal() * 24 + hour) * 60 + int(found["minute"])
    return f"{found['date']} {hour}:{found['minute']}"


def _blackboard(entries: Sequence[Entry]) -> Iterator[Student]:
    """`TASK_USER_attempt_2023-12-01-20-15-02_FILE`, and a receipt for each attempt. Every attempt may be there.

    Both the task and the user may hold underscores. A receipt names the user, and else the task is what all share.
    """
    matches = _matches(_BLACKBOARD, entries)
    task = os.path.commonprefix([found["who"] for _, found in matches]).rpartition("_")[0]  # noqa: RUF071 (no paths)
    students: defaultdict[str, Student] = defaultdict(lambda: Student(""))
    for entry, found in matches:
        student = students[found["who"]]
        if found["file"]:
            student.uploads.append(Upload(entry, found["file"], int(found["time"].replace("-", ""))))
        else:
            student.papers.append(entry)
    for who, student in students.items():
        receipt = "".join(map(_text_of, student.papers[:1])).partition("\n")[0]
        users = [user for user in re.findall(r"\(([^()]+)\)", receipt) if who.endswith(f"_{user}")]
        student.name = student.number = users[0] if users else who[len(task) + 1 :] if task else who.rpartition("_")[2]
        yield student


def _moodle(entries: Sequence[Entry]) -> Iterator[Student]:
    """`NAME_5001_assignsubmission_file_`, as a folder or before the file's name."""
    students: dict[tuple[str, str], Student] = {}
    for entry, found in _matches(_MOODLE, entries):
        student = students.setdefault(who := (found["name"], found["id"] or ""), Student(*who))
        if found["kind"] == "submission":
            student.uploads.append(Upload(entry, found["file"]))
        else:
            student.papers.append(entry)
    yield from students.values()


def _anonymous_canvas(entries: Sequence[Entry]) -> Iterator[Student]:
    """`LATE_anon_aB3xZ_9001_FILE`, where grading is anonymous."""
    yield from _by_canvas_number(_ANONYMOUS, entries)


def _canvas(holds_work: Callable[[Entry], bool], entries: Sequence[Entry]) -> Iterator[Student]:
    """`NAME_LATE_101_9001_FILE`, with the numbers of the student and of the file. Only the last attempt is there.

    People's own names for files can look like that, as `COMP_424_260001_agent.py` does. Files that are wrongly taken
    for one student's lose the others their rows, so where there is a doubt each file stands for itself.
    """
    students = _by_canvas_number(_CANVAS, entries)
    numbers = Counter(student.number for student in students)

    def is_credible(student: Student) -> bool:
        """Canvas gives each student and each file a number of its own, and writes names in lower case."""
        code = [upload for upload in student.uploads if _is_code(upload.entry)]
        if numbers[student.number] > 1 or len({upload.serial for upload in code}) < len(code):
            return False
        if student.name != student.name.lower():
            return sum(holds_work(upload.entry) for upload in code) < 2
        is_resubmitted = any(re.search(r"-\d+\.", str(upload.name)) for upload in student.uploads)
        if max(Counter(upload.name for upload in code).values(), default=0) > 2 and not is_resubmitted:
            return False
        return len(students) > 1 or len(code) < 2 or is_resubmitted or not all(holds_work(u.entry) for u in code)

    credible = list(filter(is_credible, students))
    with_code = sum(any(map(_is_code, student.entries)) for student in credible)
    others = sum(map(_is_code, entries)) - sum(_is_code(entry) for student in credible for entry in student.entries)
    if with_code > 1 or not others:
        yield from credible


def _by_canvas_number(pattern: re.Pattern[str], entries: Sequence[Entry]) -> list[Student]:
    students: dict[tuple[str, str], Student] = {}
    for entry, found in _matches(pattern, entries):
        student = students.setdefault(who := (found["name"], found["id"]), Student(*who))
        student.uploads.append(Upload(entry, found["file"] or found["page"], 0, int(found["serial"] or 0)))
    return list(students.values())


def _classroom(folder: Entry, entries: Sequence[Entry]) -> Iterator[Student]:
    """`ASSIGNMENT-submissions/ASSIGNMENT-NAME`, as `gh classroom clone` leaves them."""
    assignment = folder.name.removesuffix("submissions")
    for entry in entries if assignment.endswith("-") else ():
        if entry.is_folder and entry.name.startswith(assignment):
            name = entry.name.removeprefix(assignment)
            yield Student(name, name, [Upload(entry, "")])


def _gradescope(folder: Entry, entries: Sequence[Entry]) -> Iterator[Student]:
    """Folders such as `submission_123`, and a file that says whose each is. Later submissions have higher numbers."""
    if _GRADESCOPE not in folder.by_name:
        return
    import yaml

    students: dict[tuple[str, ...], Student] = {}
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # all is read as text, and nothing is run
        for key, submission in yaml.load(_text_of(folder.by_name[_GRADESCOPE]), loader).items():
            submitters = submission[":submitters"]
            people = sorted((str(who[":name"]), str(who.get(":sid") or who.get(":email", ""))) for who in submitters)
            names, ids = [name for name, _ in people] or [key], [number for _, number in people]
            student = students.setdefault((*names, *ids), Student(" and ".join(names), " ".join(ids).strip()))
            theirs = (entry for entry in entries if entry.name.partition(".")[0] == key)
            student.uploads += [Upload(entry, None, int("0" + re.sub(r"[^0-9]", "", key))) for entry in theirs]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        _log.warning(one_line(f"note: the names in {_GRADESCOPE} can't be read ({type(error).__name__}: {error})"))
        return
    yield from students.values()


def _is_code(entry: Entry) -> bool:
    return entry.is_folder or entry.name.lower().endswith((".py", ".py.txt", ".zip"))


def _text_of(paper: Entry) -> str:
    """Empty if it can't be read, since the files' own names then have to do."""
    with contextlib.suppress(InputError):
        return decode(paper.read()) if paper.size < _MAX_PAPER_BYTES else ""
    return ""
