"""Writing files: which ones an output may replace, and how a file stays whole whatever happens to the disk."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.errors import InputError

_HEAD_BYTES = 1 << 16


class Output(NamedTuple):
    """A file that a run is going to write."""

    path: Path
    suffixes: tuple[str, ...]
    """Those of its format, in lower case, as in `(".csv",)`."""
    signature: str | None = None
    """A regular expression that is found near the start of such a file if we wrote it, in any release."""
    named: bool = True
    """Whether the user asked for this very file to be replaced. A default name, or one made from another, is not."""


def clear_outputs(outputs: Iterable[Output], inputs: Iterable[Path | None] = (), force: bool = False) -> None:
    """Before any work, refuse outputs that would destroy something, and make the folders for the rest.

    An output never replaces one of `inputs`, a file in a folder among them, or another output. Without `force`, it
    replaces only a file that has its suffix and was named. An earlier output of ours is no input, and is replaced.
    """
    sources = [source for source in inputs if source and os.path.exists(source)]  # noqa: PTH110 (it may be any text)
    files: dict[Path, Output] = {}
    for output in outputs:
        if output.path.is_dir():
            raise InputError(f"can't write {output.path}: it is a folder")
        if not is_device(output.path):
            if (real := Path(os.path.realpath(output.path))) in files:
                raise InputError(f"two outputs would both go to {output.path}: name another file for one of them")
            files[real] = output
            if real.exists():
                _require_replaceable(real, output, sources, force)
    for real, output in files.items():
        try:
            output.path.parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=real.parent).close()
        except OSError as error:
            raise InputError(f"can't write {output.path}: {error.strerror}") from None


def _require_replaceable(real: Path, output: Output, inputs: list[Path], force: bool) -> None:
    with real.open("rb") as file:
        is_ours = output.signature and re.search(output.signature, file.read(_HEAD_BYTES).decode(errors="replace"))
    places = [real] if is_ours else [real, *real.parents]
    if any(place.samefile(source) for source in inputs for place in places):
        raise InputError(f"won't write over {output.path}, which this run reads: name another file")
    if force or is_ours:
        return
    if real.suffix.lower() not in output.suffixes:
        raise InputError(
            f"won't write over {output.path}, which is not a {output.suffixes[0]} file: "
            "give the output a name of its own, or use `force` to replace that file"
        )
    if not output.named:
        raise InputError(f"{output.path} exists already: name another output, or use `force` to replace that file")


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
