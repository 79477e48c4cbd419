"""Files and folders, on disk or in a zip, behind one interface. Nothing is unzipped, so a name can do no harm."""

from __future__ import annotations

import contextlib
import fnmatch
import lzma
import os
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

from colosseum_survival.errors import InputError

_LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_MAX_DEPTH = 24
_SPOOLED_BYTES = 2 * 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


@dataclass(eq=False)
class Entry:
    """As it stands, a folder that is held in memory."""

    name: str
    label: str
    """Its path from the folder or zip that the user named, and through any zips inside that."""
    disk: Path
    """Where it lies, or the outermost zip that it is in."""
    is_folder: bool = True
    _held: list[Entry] = field(default_factory=list, repr=False)

    @property
    def entries(self) -> list[Entry]:
        """What a folder holds. A zip may hold two things of one name."""
        return self._held

    @cached_property
    def by_name(self) -> dict[str, Entry]:
        """Of two namesakes, the folder, or else the later."""
        return {entry.name: entry for entry in sorted(self.entries, key=lambda entry: entry.is_folder)}

    @property
    def is_link(self) -> bool:
        return False

    @property
    def is_litter(self) -> bool:
        """Left by a tool, rather than written by a student; or too deep to be anyone's work."""
        return self.name.startswith(".") or self.name in _LITTER or self.label.count("/") >= _MAX_DEPTH

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")

    @property
    def size(self) -> int:
        return 0

    def open(self) -> IO[bytes]:
        raise IsADirectoryError(self.label)

    def read(self) -> bytes:
        try:
            with self.open() as file:
                return file.read(self.size + 1)
        except _DAMAGE as error:
            why = f"can't be read: {error.strerror}" if isinstance(error, OSError) and error.strerror else "is damaged"
            raise InputError(f"{self.name} {why}") from None

    def label_of(self, name: str) -> str:
        return f"{self.label}/{name}" if self.label else name

    def walk(self, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Entry]]:
        """Each file in a folder, after its path from there. Litter and links come too, but are not entered."""
        for entry in self.entries:
            if entry.is_folder and not (entry.is_litter or entry.is_link):
                yield from entry.walk((*path, entry.name))
            else:
                yield (*path, entry.name), entry

    def matching(self, pattern: Sequence[str]) -> list[tuple[tuple[str, ...], Entry]]:
        """What lies at a path below this folder, where a part may be a pattern of `glob`."""
        found: list[tuple[tuple[str, ...], Entry]] = [((), self)]
        for part in pattern:
            found = [((*path, name), entry) for path, folder in found for name, entry in folder._like(part)]
        return found

    def _like(self, pattern: str) -> list[tuple[str, Entry]]:
        if "*" not in pattern and "[" not in pattern:
            return [(pattern, entry)] if (entry := self._named(pattern)) else []
        names = fnmatch.filter(self.by_name, pattern)
        return [(name, self.by_name[name]) for name in names if pattern.startswith(".") or not name.startswith(".")]

    def _named(self, name: str) -> Entry | None:
        return self.by_name.get(name)

    def put(self, path: Sequence[str], entry: Entry) -> None:
        """Into a folder in memory, making the folders on the way."""
        name, *rest = path
        inner = self.by_name.get(name)
        if not (inner and inner.is_folder):
            inner = self.by_name[name] = Entry(name, self.label_of(name), self.disk) if rest else entry
            self._held.append(inner)
        elif not rest:
            self._held.append(entry)
        if rest:
            inner.put(rest, entry)

    @contextlib.contextmanager
    def unzipped(self) -> Iterator[Entry]:
        """A zip as a folder."""
        with contextlib.ExitStack() as stack:
            try:
                archive = stack.enter_context(zipfile.ZipFile(stack.enter_context(self._seekable())))
            except _DAMAGE as error:
                raise InputError(
                    f"{self.name} can't be unzipped: {getattr(error, 'strerror', None) or error}"
                ) from None
            top = Entry(self.name, self.label, self.disk)
            for member in archive.infolist():
                if parts := _parts_of(member):
                    label = top.label_of("/".join(parts))
                    top.put(parts, _Zipped(parts[-1], label, self.disk, False, archive=archive, member=member))
            yield top

    def _seekable(self) -> contextlib.AbstractContextManager[IO[bytes]]:
        return self.open()


class OnDisk(Entry):
    @classmethod
    def at(cls, path: Path, label: str = "") -> OnDisk:
        return cls(path.name, label, path, os.path.isdir(path))  # noqa: PTH112 (pathlib raises on a name too long)

    @cached_property
    def entries(self) -> list[Entry]:
        """Without devices, pipes and links that lead nowhere. A folder that may not be read is empty."""
        with contextlib.suppress(OSError), os.scandir(self.disk) as listing:
            names = sorted(item.name for item in listing if _is_plain(item))
            return [OnDisk.at(self.disk / name, self.label_of(name)) for name in names]
        return []

    def _named(self, name: str) -> Entry | None:
        """The disk is asked, since it may not tell capitals apart, and the folder may be large."""
        path = os.path.join(self.disk, name)  # noqa: PTH118 (this is asked for every string of a source)
        return OnDisk.at(Path(path), self.label_of(name)) if self.is_folder and _is_plain(path) else None

    @property
    def is_link(self) -> bool:
        return self.disk.is_symlink()

    @property
    def size(self) -> int:
        return self.disk.stat().st_size

    def open(self) -> IO[bytes]:
        return self.disk.open("rb")


@dataclass(eq=False, kw_only=True)
class _Zipped(Entry):
    archive: zipfile.ZipFile
    member: zipfile.ZipInfo

    @property
    def size(self) -> int:
        return self.member.file_size

    def open(self) -> IO[bytes]:
        return self.archive.open(self.member)

    @contextlib.contextmanager
    def _seekable(self) -> Iterator[IO[bytes]]:
        """To seek back in a member is to inflate it again from its start."""
        with tempfile.SpooledTemporaryFile(_SPOOLED_BYTES) as copy:
            with self.open() as source:
                shutil.copyfileobj(source, copy, 2**20)
            yield copy


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Entry]:
    """What the user named, with a zip as a folder."""
    entry = OnDisk.at(Path(os.path.abspath(path)))  # noqa: PTH100 (a link keeps its own name)
    entry.disk = path.resolve()
    with entry.unzipped() if entry.is_zip else contextlib.nullcontext(entry) as top:
        yield top


def _is_plain(path: str | os.PathLike[str]) -> bool:
    return os.path.isfile(path) or os.path.isdir(path)  # noqa: PTH112, PTH113


def _parts_of(member: zipfile.ZipInfo) -> list[str]:
    """Empty for a folder. Many zips hold names in UTF-8 without saying so, which Python reads as a DOS code page."""
    name = member.filename.replace("\\", "/")
    with contextlib.suppress(UnicodeError):
        name = name.encode("cp437").decode()
    parts = [part for part in unicodedata.normalize("NFC", name).split("/") if part not in ("", ".", "..")]
    return [] if name.endswith("/") else parts[: _MAX_DEPTH + 2]
