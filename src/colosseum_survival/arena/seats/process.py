"""An agent's process: started, spoken to in lines of text, paused, measured and ended."""

import os
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.record_keys import FaultKind
from colosseum_survival.arena.seats import clock, sandbox
from colosseum_survival.arena.seats.info import INFO_LINE, LAST_LINES
from colosseum_survival.arena.seats.seat import MEGABYTE
from colosseum_survival.errors import InputError

if sys.platform == "win32":
    from colosseum_survival.arena.seats.windows import ProcessTree, new_folder
else:
    from colosseum_survival.arena.seats.posix import ProcessTree, new_folder

T = TypeVar("T")
_POLL_SECONDS = 0.02
_MAX_MESSAGE = 100_000
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class ProcessFaultError(Exception):
    """The process is of no more use."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        self.kind, self.detail = kind, detail


class AgentProcess:
    """Runs only between a request and its answer, and leaves nothing behind, even if the referee is killed.

    Its working folder is a fresh copy of a bundle, or else a folder as it stands, which rules out the sandbox.
    """

    def __init__(
        self,
        command: list[str],
        files: Bundle | Path,
        memory_limit: float,
        *,
        sandboxed: bool,
        on_output: Callable[[str], None] | None,
        variables: dict[str, str],
        also_shown: Sequence[Path] = (),
    ) -> None:
        if sandboxed:
            sandbox.require()  # this may be a cluster's worker, where a broken sandbox would pass for the agent's fault
        self.memory, self.has_children = 0.0, False
        self._memory_limit, self._on_output, self._sandboxed = memory_limit, on_output, sandboxed
        self.info_lines: deque[str] = deque(maxlen=LAST_LINES)
        """Those that it printed during the last request."""
        self._lines: deque[bytes] = deque()
        self._unfinished, self._printed = b"", b""
        environment = sandbox.environment() if sandboxed else _inherited_environment()
        environment |= dict.fromkeys(_THREAD_LIMITS, "1") | variables
        copy = new_folder()
        try:
            if isinstance(files, Bundle):
                files.write_to(copy)
            cwd = copy if isinstance(files, Bundle) else files
            wrapped = sandbox.wrap(command, copy, also_shown) if sandboxed else command
            self._tree = ProcessTree(wrapped, cwd, copy, environment)
        except BaseException as error:
            shutil.rmtree(copy, ignore_errors=True)
            if isinstance(error, OSError):  # such as a full disk, which is no fault of the agent's
                raise InputError(f"can't start {command[0]} in {copy}: {error.strerror}") from None
            raise

    def request(self, message: str, read: Callable[[bytes], T | None], patience: float) -> tuple[T, float]:
        """Send a message, and give each line that comes to `read`, until that finds the answer in one.

        Returns the answer and the seconds that it took. Raises `ProcessFaultError` if none comes.
        """
        self.info_lines.clear()
        self._tree.write(os.fsencode(message + "\n"))
        self._tree.resume()
        started = clock.now()
        answer = self._await_answer(read, started + patience)
        spent = clock.now() - started
        self._tree.pause(members := self._members())
        self._pass_on(b"", is_last=True)
        self.has_children = len(members) > 1
        self._weigh(members)
        return answer, spent

    def _await_answer(self, read: Callable[[bytes], T | None], deadline: float) -> T:
        next_look, is_overdue = clock.now() + _POLL_SECONDS, False
        while (answer := self._take_answer(read)) is None:
            if is_overdue:
                raise ProcessFaultError("hang", "")
            if (now := clock.now()) > next_look:
                self._weigh(self._members())
                next_look = now + _POLL_SECONDS
            is_overdue = now > deadline
            self._listen(0 if is_overdue else _POLL_SECONDS)
        return answer

    def _listen(self, seconds: float) -> None:
        answers, printed = self._tree.read(seconds)
        self._pass_on(printed)
        if answers is None:
            try:
                raise ProcessFaultError("crash", self._tree.why_it_ended())
            except subprocess.TimeoutExpired:
                raise ProcessFaultError("crash", "it closed its line to the referee") from None
        *lines, unfinished = (self._unfinished + answers).split(b"\n")
        self._lines.extend(filter(None, lines))
        self._unfinished = unfinished[:_MAX_MESSAGE]

    def _take_answer(self, read: Callable[[bytes], T | None]) -> T | None:
        while self._lines:
            if (answer := read(self._lines.popleft())) is not None:
                return answer
        return None

    def _members(self) -> list[int]:
        return self._tree.members()[sandbox.GUARD_PROCESSES * self._sandboxed :]

    def _weigh(self, members: list[int]) -> None:
        scratch = sandbox.scratch_bytes(members[0]) if self._sandboxed and members else 0
        self.memory = max(self.memory, (self._tree.peak_bytes(members) + scratch) / MEGABYTE)
        if self.memory > self._memory_limit:
            detail = f"it held {self.memory:.0f} MB, and the limit is {self._memory_limit:g} MB"
            raise ProcessFaultError("memory", detail)

    def _pass_on(self, printed: bytes, *, is_last: bool = False) -> None:
        """Hand over the whole lines that have come. This is on the agent's clock, so they are searched in bulk."""
        data = self._printed + printed
        end = len(data) if is_last or len(self._printed) > _MAX_MESSAGE else data.rfind(b"\n") + 1
        text, self._printed = data[:end].decode(errors="replace"), data[end:]
        if "info" in text.lower():
            self.info_lines += INFO_LINE.findall(text)
        if self._on_output and text:
            for line in text.removesuffix("\n").split("\n"):
                self._on_output(line.rstrip("\r"))

    def close(self) -> None:
        """Returns when every process of the agent has gone."""
        self._pass_on(self._tree.close(), is_last=True)


def _inherited_environment() -> dict[str, str]:
    """Ours, with Python's search path made good for another working folder, and for a package that is not installed."""
    paths = [Path(path).absolute() for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    if (source := Path(__file__).resolve().parents[3]).name not in ("site-packages", "dist-packages"):
        paths.append(source)
    return dict(os.environ) | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
