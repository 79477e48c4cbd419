"""Writing a file so that it is either whole or untouched, whatever happens to the disk or the process."""

import contextlib
import os
import shutil
from pathlib import Path

from colosseum_survival.errors import InputError


def save_file(path: Path, content: str | bytes) -> None:
    """Make or replace a file. Text is written as UTF-8. A link is followed, and the file's permissions are kept."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if is_device(path):
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"can't write {path}: {error.strerror or error}") from None


def is_device(path: Path) -> bool:
    """Such as /dev/null, /dev/stdout, NUL or a pipe, which can be written but not replaced or read back."""
    return path.parent.as_posix() in ("/dev", "/dev/fd") or (path.exists() and not path.is_file())


def _replace(path: Path, data: bytes) -> None:
    with contextlib.suppress(FileNotFoundError):
        path.open("r+b").close()  # a read-only file is refused, though its folder would let it be replaced
    draft = path.with_name(f".colosseum-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # it is new, or the disk knows no permissions
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
