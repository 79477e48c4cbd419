"""Files of records: read as a stream, and appended to by one run at a time."""

from __future__ import annotations

import contextlib
import os
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Self, TypeAlias

import filelock

from colosseum_survival.arena.record_reader import BYTES, MAX_LINE, RecordReader
from colosseum_survival.arena.records import Game
from colosseum_survival.errors import InputError
from colosseum_survival.saving import is_device, save_file

FilePath: TypeAlias = str | os.PathLike[str]
_SYNC_SECONDS = 1.0
_RECORD_START = re.compile(r"(?<![^\r\n])[^\r\n#{]*\{")


def read_games(path: FilePath, on_torn_line: Callable[[int], None] | None = None) -> Iterator[Game]:
    """Read a file of records as a stream.

    Args:
        path: The file, which may still be growing.
        on_torn_line: Called with the number of the last line, if that was cut short and so is left out.

    Yields:
        Each game, in the order of the file.

    Raises:
        InputError: The file can't be read.
        RecordError: A line is not a record. The message gives its number.
    """
    try:
        with Path(path).open("rb") as stream:
            yield from (reader := RecordReader(stream, str(path)))
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from None
    if reader.torn_line and on_torn_line:
        on_torn_line(reader.torn_line)


def append_games(path: FilePath, games: Iterable[Game]) -> None:
    """Add games to a file of records, which is made if need be.

    Raises:
        InputError: The file can't be written, or another run is writing it.
        RecordError: The file holds something other than records. It is left as it was.
    """
    with RecordFile(path) as file:
        for _ in file.stored():
            pass
        for game in games:
            file.append(game)


def amend_last_game(path: Path, last: Game, amended: Game) -> None:
    """Write the last line anew, if it is still as we wrote it and no run has taken the file."""
    with contextlib.suppress(filelock.Timeout), _locked(path):
        if (data := path.read_bytes()).endswith(line := last.to_line().encode()):
            save_file(path, data.removesuffix(line) + amended.to_line().encode())


class RecordFile:
    """A locked file of records. Read all of `stored()` first; nothing in the file changes until `append`.

    The lock keeps out other runs, but not editors and sync tools, so the file is looked at before each write.
    """

    def __init__(self, path: FilePath) -> None:
        self.path = Path(path)
        self._is_regular = not is_device(self.path)
        self._encoding, self._is_torn, self._is_mended, self._synced = BYTES, False, False, 0.0
        with contextlib.ExitStack() as stack:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self._is_regular:
                    stack.enter_context(_locked(self.path))
                self._is_new = not self.path.exists()
                self._file = self.path.open("a+b" if self._is_regular else "ab", buffering=0)
            except filelock.Timeout:
                raise InputError(f"another run is writing {path}: wait for it to end, or name another file") from None
            except OSError as error:
                raise InputError(f"can't write {path}: {error.strerror or error}") from None
            self._unlock = stack.pop_all()
        self._size, self._holds_new_games = os.fstat(self._file.fileno()).st_size, False

    def stored(self) -> Iterator[Game]:
        if not self._is_regular:
            return
        with open(self._file.fileno(), "rb", closefd=False) as stream:
            stream.seek(0)
            reader = RecordReader(stream, str(self.path))
            yield from reader
        self._encoding, self._is_torn = reader.encoding, reader.torn_line is not None

    def append(self, game: Game) -> None:
        """Write one whole line, or leave the file as it was."""
        try:
            if not self._is_regular:
                self._file.write(game.to_line().encode())
                return
            self.mend()
            self._write(game.to_line().encode(self._encoding))
            self._holds_new_games = True
            self._follow()
            if time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            raise InputError(
                f"can't write {self.path}: {error.strerror}. The games in it are safe, and the same command resumes"
            ) from None

    def mend(self) -> None:
        """Drop a torn last line, and end the last whole one."""
        if self._is_mended or not self._is_regular:
            return
        self._require_unchanged()
        width = len("\n".encode(self._encoding))
        end = self._size - self._size % width
        offset = self._file.seek(max(0, end - 2 * MAX_LINE))
        tail = self._file.readall()[: end - offset]
        kept = tail.decode(self._encoding, "replace").rstrip("\0")  # a replacement is as wide as what it replaces
        if self._is_torn:
            start = [found.start() for found in _RECORD_START.finditer(kept)][-1]
            if re.search("[\r\n]", kept[start:]):  # we end no torn line, so somebody may have typed this one
                self._comment_out(offset + len(kept[:start].encode(self._encoding)))
                kept = f"{kept[:start]}# {kept[start:]}"
            else:
                kept = kept[:start]
        self._size = self._file.truncate(offset + len(kept.encode(self._encoding)))
        if not kept:
            self._encoding = BYTES
        elif not kept.endswith(("\n", "\r")):
            self._write("\n".encode(self._encoding))
        self._is_mended = True

    def _comment_out(self, offset: int) -> None:
        mark = "# ".encode(self._encoding)
        self._file.seek(offset)
        rest = self._file.readall()
        self._write(bytes(len(mark)))  # if the disk is full, this fails first
        with self.path.open("r+b") as file:
            file.seek(offset)
            file.write(mark + rest)

    def _write(self, data: bytes) -> None:
        self._require_unchanged()
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError:
            with contextlib.suppress(OSError):
                self._file.truncate(self._size)
            raise
        self._size += len(data)

    def _require_unchanged(self) -> None:
        if os.fstat(self._file.fileno()).st_size != self._size:
            raise InputError(
                f"another program changed {self.path} during the run: the same command plays the games that it lacks"
            )

    def _follow(self) -> None:
        """If the file was deleted, or replaced by an earlier copy, give it back its games. Any other is left alone."""
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(self.path.stat(), os.fstat(self._file.fileno())):
                return
        self._file.seek(0)
        ours, is_deleted = self._file.readall(), not self.path.exists()
        if not is_deleted and not ours.startswith(self.path.read_bytes()):
            rescued = self.path.with_stem(f"{self.path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}")
            save_file(rescued, ours)
            self._holds_new_games = False
            raise InputError(
                f"another program replaced {self.path} during the run. The run's games are in {rescued}, "
                "and it can resume from either file"
            )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        save_file(self.path, ours)
        with self._file:
            self._file = self.path.open("a+b", buffering=0)
        what = "deleted" if is_deleted else "replaced by an earlier copy"
        warnings.warn(f"{self.path} was {what} during the run, and has been written again in full", stacklevel=2)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._unlock, contextlib.suppress(OSError):
            try:
                if self._holds_new_games:
                    self._require_unchanged()
                    self._follow()
                os.fsync(self._file.fileno())
            finally:
                self._file.close()
            if self._is_new and not self.path.stat().st_size:
                self.path.unlink()


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Through a file beside it, since on Windows a lock on the records themselves would keep readers out."""
    folder, name = os.path.split(os.path.realpath(path))
    lock = Path(folder, f".{name}.lock")
    with filelock.FileLock(lock, timeout=0, thread_local=False):
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows removes it on release instead
                lock.unlink()
