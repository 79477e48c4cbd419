"""One person's work: the file that is sought in all that they handed in, with the newest of the files that it uses."""

import contextlib
import itertools
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from colosseum_survival.arena.files.bundle import MAX_BYTES, Bundle, gather
from colosseum_survival.arena.files.downloads import Upload
from colosseum_survival.arena.files.entries import Entry
from colosseum_survival.arena.files.source import parse, read_source
from colosseum_survival.errors import InputError
from colosseum_survival.text import abridged

ARCHIVES = (".7z", ".rar", ".tar", ".tar.bz2", ".tar.gz", ".tar.xz", ".tgz")
"""Those that are not read."""
_MAX_FILES, _MAX_ZIPS_DEEP, _MAX_NAMESAKES = 20_000, 3, 50
_LIMITS = {"zips": 200, "MB of zips": 2048, "MB of Python": MAX_BYTES // 2**20, "MB of text": 20}
"""For one person, so that nobody can hold up the class."""
_BACKUP = re.compile(r"(?<![a-z])(?:back-?ups?|bak|old)(?![a-z])", re.IGNORECASE)
_REPORT = re.compile(r"(?<![a-z])(?:reports?|plots?|figures?|results)(?![a-z])", re.IGNORECASE)
_CODE = re.compile("agent|code|project", re.IGNORECASE)
_COPY_NUMBER = re.compile(r"(?<=.)(?: ?\(\d{1,9}\)|-\d{1,9})(?=(?:\.\w+)*$)")

_Path = tuple[str, ...]


class Sought(NamedTuple):
    """The kind of Python file that people were asked for."""

    what: str
    """As in "it holds no file that defines alphabeta"."""
    rank: Callable[[str, bytes], int | None]
    """From a file's name and source. None if it is no such file. A lower rank wins, even over a newer file."""
    usual_name: str = ""


class Choice(NamedTuple):
    """The files of a piece of work that play, and the labels of those and of the ones that lost to them."""

    bundle: Bundle
    played: list[str]
    lost: list[str]


@dataclass(eq=False)
class _File:
    entry: Entry
    upload: Upload
    zips: _Path
    """The names of the zips that it lies in."""
    path: _Path
    """From the innermost of those, or from the top of what was handed in."""

    def __post_init__(self) -> None:
        attempt = self.upload.attempt
        self.when = (attempt if isinstance(attempt, int) else 0), self.upload.serial
        self.origin = self.when, self.zips
        self.is_loose = not self.zips and len(self.path) == 1
        self.names = list(_names_of(self.path[-1], self.upload if self.is_loose else None))
        """Its own name, and then those that it may have had before a system or an editor added to it."""
        self.name = self.names[-1]
        self.root = project_root(self.path)
        self.is_backup = bool(_BACKUP.search("/".join((*self.zips, *self.path))))

    def is_beside(self, other: "_File") -> bool:
        """Whether it lies in the other's project."""
        return self.origin == other.origin and self.path[: len(other.root)] == other.root

    @property
    def freshness(self) -> tuple[bool, list[int]]:
        """Among copies that came together: the one that has just that name, else the last."""
        added = re.findall(r"\d+", "".join(_COPY_NUMBER.findall(self.names[0]))) if self.names[1:] else []
        return not self.names[1:], list(map(int, added))


def project_root(path: _Path) -> _Path:
    """The folder that holds `agents/`, as in the course, or else the file's own."""
    return next((path[:end] for end in (-2, -3) if path[end : end + 1] == ("agents",)), path[:-1])


def choose(
    uploads: Sequence[Upload], sought: Sought, may_use: Callable[[Entry], bool], within: str | None = None
) -> Choice:
    """`within` is the label of the file that the user chose, or of a folder or zip that holds it."""
    with contextlib.ExitStack() as zips:
        work = _Work(sought, may_use, zips)
        for upload in uploads:
            work.take(upload)
        return work.choice(within)


class _Work:
    def __init__(self, sought: Sought, may_use: Callable[[Entry], bool], zips: contextlib.ExitStack) -> None:
        self._sought, self._may_use, self._zips = sought, may_use, zips
        self._files: list[_File] = []
        self._ranks: dict[_File, int] = {}
        """Of the files that are of the kind sought."""
        self._unread: dict[_File, str] = {}
        """What may be of that kind too, and why that is not known."""
        self._spent: Counter[str] = Counter()

    def take(self, upload: Upload) -> None:
        entry, name = upload.entry, upload.name
        if not entry.is_folder or not self._may_use(entry):
            self._take_file(_File(entry, upload, (), (name or entry.name,)))
        else:
            self._take_folder(entry, upload, (), (name,) if name else ())

    def _take_folder(self, folder: Entry, upload: Upload, zips: _Path, above: _Path) -> None:
        for path, entry in folder.walk(above):
            if len(self._files) >= _MAX_FILES:
                raise InputError(f"it holds more than {_MAX_FILES:,} files: name the agent's own file")
            self._take_file(_File(entry, upload, zips, path))

    def _take_file(self, file: _File) -> None:
        entry, name = file.entry, file.name.lower()
        self._files.append(file)
        if entry.is_litter:
            return
        try:
            if entry.is_folder or entry.is_zip or name.endswith(".py"):
                self._require_own(file)
            if entry.is_zip:
                self._take_zip(file)
            elif name.endswith(ARCHIVES):
                raise InputError(why_unread(entry.name))
            elif not entry.is_folder and PurePosixPath(name).suffix in (".py", ".ipynb", ".txt", ""):
                self._take_text(file)
        except InputError as error:
            self._unread[file] = str(error)

    def _require_own(self, file: _File) -> None:
        if not self._may_use(file.entry):
            raise InputError(f"{file.entry.name} is a link to a file outside the submission, or is another entrant")

    def _spend(self, file: _File, what: str) -> None:
        cost, limit = (file.entry.size, _LIMITS[what] * 2**20) if "MB" in what else (1, _LIMITS[what])
        if self._spent[what] + cost > limit:
            raise InputError(f"with {file.entry.name}, it is over the limit of {_LIMITS[what]:,} {what}")
        self._spent[what] += cost

    def _take_zip(self, file: _File) -> None:
        if len(file.zips) >= _MAX_ZIPS_DEEP:
            raise InputError(f"{file.entry.name} is over the limit of {_MAX_ZIPS_DEEP} zips inside each other")
        self._spend(file, "zips")
        self._spend(file, "MB of zips")
        before, inside = len(self._files), self._zips.enter_context(file.entry.unzipped())
        try:
            self._take_folder(inside, file.upload, (*file.zips, "/".join(file.path)), ())
        except InputError:
            for taken in self._files[before:]:
                self._ranks.pop(taken, None)
            del self._files[before:]
            raise

    def _take_text(self, file: _File) -> None:
        """Python that was saved as text is taken, and a notebook is noticed."""
        stem, suffix = os.path.splitext(file.name.lower())  # noqa: PTH122
        if suffix == ".py":
            self._spend(file, "MB of Python")
            rank = self._sought.rank(file.name, b"")
            rank = self._sought.rank(file.name, read_source(file.entry)) if rank is None else rank
        else:
            try:
                self._require_own(file)
                self._spend(file, "MB of text")
                source = read_source(file.entry)
            except InputError:  # then it is data
                return
            rank = self._sought.rank(f"{stem}.py", source.replace(b'\\"', b'"') if suffix == ".ipynb" else source)
            if rank is not None and suffix == ".ipynb":
                raise InputError(why_unread(file.entry.name))
            rank = rank if rank is not None and parse(source) else None
        if rank is not None:
            self._ranks[file] = rank

    def choice(self, within: str | None) -> Choice:
        main = self._main() if within is None else self._chosen(within)
        main.root = self._root_of(main)
        versions, place = _lay_out(main, self._files, [f for f in self._ranks if f is not main], self._precedence)
        project = Entry("", "", main.entry.disk)
        for path, (best, *_) in sorted(versions.items(), key=lambda item: -len(item[0])):
            project.put(path, best.entry)
        bundle, used = gather(project, place, self._may_use)
        played = list(dict.fromkeys(entry.label for entry in used.values()))
        rivals = [*self._ranks, *(file for path in used for file in versions.get(path, ()))]
        lost = dict.fromkeys(file.entry for file in rivals if file.entry not in used.values())
        return Choice(bundle, played, [entry.label for entry in lost])

    def _main(self) -> _File:
        """No older file plays in place of one that may be newer and can't be read."""
        dates = {file.upload.attempt for file in (*self._sources(), *self._unread)}
        if len(dates) > 1 and (texts := sorted(date for date in dates if isinstance(date, str))):
            raise InputError(f"the date {texts[0]!r} can't be read: name the file to play")
        sources = self._sources()
        is_only_one = not self._unread and len({file.name for file in sources}) == 1
        if not (candidates := list(self._ranks) or sources * is_only_one):
            others = ", only " + abridged(shown, 4) if (shown := self._names()) else ""
            raise InputError(next(iter(self._unread.values()), f"it holds no {self._sought.what}{others}"))
        main = self._best(candidates)
        for file, why in self._unread.items():
            is_of_a_kind_unread = file.name.lower().endswith((*ARCHIVES, ".ipynb"))
            is_newer = file.when[0] > main.when[0] if is_of_a_kind_unread else file.when > main.when
            if is_newer and not _is_a_report(file):
                raise InputError(why)
        return main

    def _chosen(self, label: str) -> _File:
        inside = [file for file in self._files if f"{file.entry.label}/".startswith(f"{label}/")]
        itself = [file for file in inside if file.entry.label == label and not file.entry.is_zip]
        if unread := [self._unread[file] for file in inside if file.entry.label == label and file in self._unread]:
            raise InputError(unread[0])
        if not (candidates := itself[-1:] or [file for file in inside if file in self._ranks]):
            raise InputError(f"it holds no {self._sought.what}" if inside else "there is no such file or folder")
        return self._best(candidates)

    def _root_of(self, main: _File) -> _Path:
        """A file that imports its own package, by name or with `..`, needs the folder that holds the package."""
        packages = {f.path[:-1] for f in self._files if f.origin == main.origin and f.name == "__init__.py"}
        source = read_source(main.entry)
        dots = max(map(len, re.findall(rb"\bfrom +(\.{2,})", source)), default=0)
        for end, folder in reversed(list(enumerate(main.root))) if "agents" not in main.path else ():
            after = rb"\b" if main.root[: end + 1] in packages else rb"\."
            is_named = re.search(rb"\b(?:from|import) +" + re.escape(folder).encode(errors="replace") + after, source)
            if is_named or len(main.root) - end == dots:
                return main.root[:end]
        return main.root

    def _sources(self) -> list[_File]:
        return [file for file in self._files if file in self._ranks or _is_python(file)]

    def _names(self) -> list[str]:
        return [file.names[0] for file in self._files if not file.entry.is_litter]

    def _precedence(self, file: _File) -> tuple[object, ...]:
        """Higher wins."""
        kind = -self._ranks.get(file, 0), not file.is_backup
        place = -len(file.zips), file.name.lower() == self._sought.usual_name, file.path[-2:-1] == ("agents",)
        return *kind, file.when, *place

    def _best(self, candidates: Sequence[_File]) -> _File:
        """A tie between files that differ is for the user to settle."""
        top = max(map(self._precedence, candidates))
        tied = sorted((file for file in candidates if self._precedence(file) == top), key=lambda file: file.freshness)
        latest = {(file.zips, file.path[:-1], file.name): file for file in tied}
        best = sorted(latest.values(), key=lambda file: len(file.path))
        outer = [file for file in best if len(file.root) == len(best[0].root) or not file.is_beside(best[0])]
        if len(outer) > 1 and len({read_source(file.entry) for file in outer}) > 1:
            listed = abridged(sorted(file.entry.label for file in outer), 4)
            raise InputError(f"it holds {len(outer)} agents ({listed}): name the one to play")
        return outer[0]


def _lay_out(
    main: _File, files: Sequence[_File], rivals: Sequence[_File], precedence: Callable[[_File], tuple[object, ...]]
) -> tuple[dict[_Path, list[_File]], _Path]:
    """The files that could be at each path of the project, best first, and the path of the main one.

    The project is the main file's own. If that came alone, it takes its place in the last project before it.
    """
    packed = [file for file in rivals if not file.is_loose]
    earlier = [f for f in packed if f.when < main.when or (f.when == main.when and f.zips)] if main.is_loose else []
    anchor = max((file for file in earlier if not file.is_backup), key=precedence, default=main)
    place, source = (*anchor.path[len(anchor.root) : -1], anchor.name), read_source(main.entry)
    projects = {(*file.origin, file.root) for file in packed}
    versions: defaultdict[_Path, list[_File]] = defaultdict(list)
    namesakes: defaultdict[str, set[_Path]] = defaultdict(set)
    shut_out = set()

    def paths(file: _File, root: _Path) -> list[_Path]:
        """`book-8.json` is no copy of `book.json` if the agent asks for it by name."""
        names = file.names[:1] if file.names[1:] and file.names[0].encode(errors="replace") in source else file.names
        return [(*file.path[len(root) : -1], name) for name in names]

    def placed(file: _File) -> list[_Path]:
        if file.origin == anchor.origin:
            return paths(file, anchor.root) * file.is_beside(anchor)
        roots = (file.path[:end] for end in range(len(file.path)))
        root = next((root for root in roots if (*file.origin, root) in projects), None)
        if root is None and _is_a_report(file):
            return []
        if root is not None and file.when >= main.when:  # a part of a project that lost, though it is no older
            shut_out.add(file)
        found = []
        for path in paths(file, root or ()):
            nearest = _nearest(path, place, namesakes[path[-1]])
            is_outdated = nearest and _one_ends_the_other(path, nearest) and versions[nearest][0].when >= file.when
            gaps = [] if is_outdated or file in shut_out else [path, (*place[:-1], *path)]
            found += [*([nearest] if nearest else []), *(gap for gap in gaps if gap not in versions)]
        return found

    def merit(file: _File) -> tuple[object, ...]:
        return file not in shut_out, file.when, file.is_beside(main), file.freshness

    newest_first = sorted(files, key=lambda file: (file.origin == anchor.origin, file.origin), reverse=True)
    for _, together in itertools.groupby(newest_first, key=lambda file: file.origin):
        placements = [(path, file) for file in together for path in dict.fromkeys(placed(file))]
        for path, file in placements:
            versions[path].insert(0, file)
            namesakes[path[-1]].add(path)
        for path in {path for path, _ in placements}:
            versions[path].sort(key=merit, reverse=True)
    versions[place].insert(0, main)
    return versions, place


def _nearest(stray: _Path, main: _Path, namesakes: Collection[_Path]) -> _Path | None:
    """The file of the project that one which came apart from it is a version of."""
    is_module = stray[-1].endswith(".py") and stray[-1] != "__init__.py"

    def distance(path: _Path) -> tuple[object, ...]:
        return not _one_ends_the_other(path, stray), path[:-1] != main[:-1], abs(len(path) - len(stray)), path

    if len(namesakes) > _MAX_NAMESAKES or (stray in namesakes and len(stray) > 1):
        return stray if stray in namesakes else None
    return min(
        (path for path in namesakes if is_module or _one_ends_the_other(path, stray)), key=distance, default=None
    )


def _one_ends_the_other(path: _Path, other: _Path) -> bool:
    return path[-len(other) :] == other[-len(path) :]


def _names_of(name: str, upload: Upload | None) -> Iterator[str]:
    """As `helper-2.py`, `helper (1).py` and `helper.py.txt` were all `helper.py`. Only Canvas adds `-2` to any file."""
    yield name
    is_renumbered = upload and (upload.serial or name.lower().endswith((".py", ".py.txt")))
    while upload and upload.name != "" and (found := _COPY_NUMBER.search(name)) and (is_renumbered or "(" in found[0]):
        yield (name := name[: found.start()] + name[found.end() :])
    if name.lower().endswith(".py.txt"):
        yield name[:-4]


def _is_python(file: _File) -> bool:
    return file.name.lower().endswith(".py") and not (file.entry.is_litter or file.entry.is_folder)


def _is_a_report(file: _File) -> bool:
    """Whether it came in an archive that is named as a report, and not as code."""
    archives = [*file.zips, *[file.name] * file.name.lower().endswith((".zip", *ARCHIVES))]
    return any(_REPORT.search(name) and not _CODE.search(name) for name in archives[:1])


def why_unread(name: str) -> str:
    kind = PurePosixPath(name).suffix
    return f"{name} can't be played, as {kind} files are not read: give a .py file, a folder or a zip"
