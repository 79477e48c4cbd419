"""The files in a submission's folder or zip, within limits, and without what tools leave there."""

import contextlib
import errno
import lzma
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from colosseum_survival.arena.files.bundle import MAX_BYTES
from colosseum_survival.errors import InputError

_LITTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\0-\x1f]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))', re.IGNORECASE)
_MAX_DEPTH = 8
_MAX_FILES = 20_000
_MAX_CLASS_BYTES, _MAX_CLASS_FILES = 8 * 2**30, 500_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
_DOCUMENTS = (".doc", ".docx", ".mov", ".mp4", ".pdf", ".pptx")
"""No agent reads these, and they are most of a download, so they are unzipped as empty files."""
DAMAGED = ".damaged"
"""The ending that marks a file which could not be unzipped."""
UNREAD_KINDS = (".7z", ".bz2", ".gz", ".ipynb", ".rar", ".tar", ".tgz", ".xz", DAMAGED)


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


def may_hold_code(path: Path) -> bool:
    """False for a zip of documents alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.lower().endswith((".py", ".zip", *UNREAD_KINDS)) for name in archive.namelist())
    except _DAMAGE:
        return True


@contextlib.contextmanager
def unzipped(path: Path, *, whole_class: bool = False) -> Iterator[Path]:
    """A class may be larger than an agent, and a damaged file in it harms only the student whose file it is."""
    with tempfile.TemporaryDirectory(prefix="colosseum-zip-") as scratch:
        folder = Path(scratch, "submission")
        folder.mkdir()
        try:
            _extract(path, folder, whole_class)
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"it can't be unzipped: {getattr(error, 'strerror', None) or error}") from None
        yield folder


def _extract(path: Path, folder: Path, whole_class: bool) -> None:
    """Plain files only, and only below `folder`, whatever their names say."""
    most_bytes, most_files = (_MAX_CLASS_BYTES, _MAX_CLASS_FILES) if whole_class else (MAX_BYTES, _MAX_FILES)
    with zipfile.ZipFile(path) as archive:
        parts = {member: PurePosixPath(member.filename.replace("\\", "/")).parts for member in archive.infolist()}
        wanted = [m for m, names in parts.items() if not m.filename.endswith(("/", "\\")) and _is_plain(names)]
        unread = {member for member in wanted if member.filename.lower().endswith(_DOCUMENTS)}
        if len(wanted) > most_files or sum(m.file_size for m in wanted if m not in unread) > most_bytes:
            raise InputError(f"unzipped, it is over the limit of {most_bytes // 2**20:,} MB or {most_files:,} files")
        for member in wanted:
            target = folder.joinpath(*map(_local_name, parts[member]))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch()
            if member not in unread:
                _extract_file(archive, member, target, whole_class)


def _extract_file(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path, whole_class: bool) -> None:
    try:
        with archive.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except _DAMAGE as error:
        if not whole_class or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise
        if target.suffix.lower() in (".py", ".zip"):
            target.replace(target.with_name(target.name + DAMAGED))
        else:
            target.unlink()


def _local_name(name: str) -> str:
    """Windows forbids some names, and takes others for a drive or a device."""
    return _NOT_ON_WINDOWS.sub("_", name) if os.name == "nt" else name


def _is_plain(names: tuple[str, ...]) -> bool:
    return bool(names) and not names[0].startswith("/") and not any(map(is_litter, names))
