"""The files in a submission's folder or zip, within limits, and without what tools leave there."""

import contextlib
import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from colosseum_survival.arena.files.bundle import MAX_BYTES
from colosseum_survival.errors import InputError

_LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_MAX_DEPTH = 8
_MAX_FILES = 20_000


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name was left by a tool, rather than written by a student."""
    return name.startswith(".") or name in _LITTER


def files_in(top: Path) -> list[Path]:
    found: list[Path] = []
    for folder, folders, names in os.walk(top):
        is_deep = len(Path(folder).relative_to(top).parts) >= _MAX_DEPTH
        folders[:] = [] if is_deep else sorted(name for name in folders if not is_litter(name))
        found += (path for name in sorted(names) if not is_litter(name) and (path := Path(folder, name)).is_file())
        if len(found) > _MAX_FILES:
            raise InputError(f"it holds more than {_MAX_FILES:,} files: name the agent's own file")
    return found


@contextlib.contextmanager
def unzipped(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="colosseum-zip-") as scratch:
        folder = Path(scratch, "submission")
        folder.mkdir()
        try:
            _extract(path, folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, UnicodeError) as error:
            raise InputError(f"it can't be unzipped: {error}") from None
        yield folder


def _extract(path: Path, folder: Path) -> None:
    """Plain files only, and only below `folder`, whatever their names say."""
    with zipfile.ZipFile(path) as archive:
        parts = {member: PurePosixPath(member.filename.replace("\\", "/")).parts for member in archive.infolist()}
        wanted = [m for m, names in parts.items() if not m.filename.endswith(("/", "\\")) and _is_plain(names)]
        if len(wanted) > _MAX_FILES or sum(member.file_size for member in wanted) > MAX_BYTES:
            raise InputError(f"unzipped, it is over the limit of {MAX_BYTES // 2**20} MB or {_MAX_FILES:,} files")
        for member in wanted:
            target = folder.joinpath(*parts[member])
            target.parent.mkdir(parents=True, exist_ok=True)
            with archive.open(member) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)


def _is_plain(names: tuple[str, ...]) -> bool:
    return bool(names) and not names[0].startswith("/") and not any(map(is_litter, names))
