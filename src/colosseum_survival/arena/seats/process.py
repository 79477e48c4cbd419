"""An agent's process: started, spoken to in lines of text, paused, measured and ended."""

import contextlib
import os
import selectors
import signal
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.records import FaultKind
from colosseum_survival.arena.seats import process_tree, sandbox
from colosseum_survival.arena.seats.seat import MEGABYTE
from colosseum_survival.errors import InputError

T = TypeVar("T")
_WARDEN = str(Path(__file__).with_name("warden.py"))
_POLL_SECONDS = 0.02
_MAX_MESSAGE = 100_000
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class ProcessFaultError(Exception):
    """The process is of no more use."""

    def __init__(self, kind: FaultKind, detail: str) -> None:
        self.kind, self.detail = kind, detail


class AgentProcess:
    """Runs below a warden, and only between a request and its answer.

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
    ) -> None:
        if os.name != "posix":
            raise InputError("course agents and UGI engines run on Linux and macOS only: on Windows, use WSL")
        if sandboxed:
            sandbox.require()  # this may be a cluster's worker, where a broken sandbox would pass for the agent's fault
        self.memory = 0.0
        self._memory_limit, self._on_output = memory_limit, on_output
        self._guards = sandbox.GUARD_PROCESSES if sandboxed else 0
        self._paused: list[int] = []
        self._lines: deque[bytes] = deque()
        self._unfinished, self._printed = b"", b""
        self._start(command, files, sandboxed, variables)
        assert self._warden.stdin
        assert self._warden.stdout
        self._input, self._answers = self._warden.stdin, self._warden.stdout
        os.set_blocking(self._input.fileno(), False)  # an agent that never reads must not hold up the referee
        self._selector = selectors.DefaultSelector()
        for pipe in filter(None, (self._answers, self._warden.stderr)):
            self._selector.register(pipe, selectors.EVENT_READ)

    def _start(self, command: list[str], files: Bundle | Path, sandboxed: bool, variables: dict[str, str]) -> None:
        copy = Path(tempfile.mkdtemp(prefix="colosseum-agent-")).resolve()
        command = sandbox.wrap(command, copy) if sandboxed else command
        environment = sandbox.environment() if sandboxed else _inherited_environment()
        lifeline, self._lifeline = os.pipe()
        self._warden = subprocess.Popen(
            [sys.executable, "-I", "-S", _WARDEN, str(lifeline), str(copy), *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if self._on_output else subprocess.DEVNULL,
            cwd=copy if isinstance(files, Bundle) else files,
            env=environment | dict.fromkeys(_THREAD_LIMITS, "1") | variables,
            pass_fds=[lifeline],
            start_new_session=True,  # out of reach of Ctrl-C and of the keyboard
        )
        os.close(lifeline)
        try:
            if isinstance(files, Bundle):
                files.write_to(copy)
        except BaseException:
            os.close(self._lifeline)
            raise

    def request(self, message: str, read: Callable[[bytes], T | None], patience: float) -> tuple[T, float]:
        """Send a message, and give each line that comes to `read`, until that finds the answer in one.

        Returns the answer and the seconds that it took. Raises `ProcessFaultError` if none comes.
        """
        with contextlib.suppress(BrokenPipeError):
            self._input.write(os.fsencode(message + "\n"))
        process_tree.signal_all(self._paused, signal.SIGCONT)
        started = time.perf_counter()
        answer = self._await_answer(read, started + patience)
        spent = time.perf_counter() - started
        self._paused = self._members()
        process_tree.signal_all(self._paused, signal.SIGSTOP)
        self._weigh(self._paused)
        return answer, spent

    @property
    def has_children(self) -> bool:
        return len(self._paused) > 1

    def _await_answer(self, read: Callable[[bytes], T | None], deadline: float) -> T:
        next_look = time.perf_counter() + _POLL_SECONDS
        while (answer := self._take_answer(read)) is None:
            is_overdue = time.perf_counter() > deadline
            ready = [key.fileobj for key, _ in self._selector.select(0 if is_overdue else _POLL_SECONDS)]
            if self._warden.stderr in ready:
                self._pass_on_output()
            if self._answers in ready:
                self._read_answers()
                if (answer := self._take_answer(read)) is not None:
                    break
            if is_overdue:
                raise ProcessFaultError("hang", "")
            if time.perf_counter() > next_look:
                self._weigh(self._members())
                next_look = time.perf_counter() + _POLL_SECONDS
        return answer

    def _read_answers(self) -> None:
        data = self._answers.read(_MAX_MESSAGE)
        if not data:
            raise ProcessFaultError("crash", self._why_it_ended())
        *lines, unfinished = (self._unfinished + data).split(b"\n")
        self._lines.extend(filter(None, lines))
        self._unfinished = unfinished[:_MAX_MESSAGE]

    def _take_answer(self, read: Callable[[bytes], T | None]) -> T | None:
        while self._lines:
            if (answer := read(self._lines.popleft())) is not None:
                return answer
        return None

    def _why_it_ended(self) -> str:
        try:
            status = self._warden.wait(1)
        except subprocess.TimeoutExpired:
            return "it closed its line to the referee"
        if status - 128 in signal.valid_signals():
            return f"its process was ended by signal {status - 128} ({signal.strsignal(status - 128)})"
        return f"its process exited with status {status}"

    def _members(self) -> list[int]:
        return process_tree.descendants(self._warden.pid)[self._guards :]

    def _weigh(self, members: list[int]) -> None:
        self.memory = max(self.memory, process_tree.peak_bytes(members) / MEGABYTE)
        if self.memory > self._memory_limit:
            detail = f"it held {self.memory:.0f} MB, and the limit is {self._memory_limit:g} MB"
            raise ProcessFaultError("memory", detail)

    def _pass_on_output(self) -> bool:
        """Hand over the whole lines that have come. False once there can be no more."""
        assert self._warden.stderr
        assert self._on_output
        data = self._warden.stderr.read(_MAX_MESSAGE)
        *lines, self._printed = (self._printed + data).split(b"\n")
        if self._printed and (not data or len(self._printed) > _MAX_MESSAGE):
            lines, self._printed = [*lines, self._printed], b""
        for line in lines:
            self._on_output(line.decode(errors="replace").rstrip("\r"))
        return bool(data)

    def close(self) -> None:
        """Returns when every process of the agent has gone."""
        os.close(self._lifeline)
        process_tree.signal_all(self._members(), signal.SIGKILL)  # in case the agent has harmed its warden
        self._warden.send_signal(signal.SIGCONT)
        if self._warden.wait() < 0:
            process_tree.signal_all(self._paused, signal.SIGKILL)
        while any(key.fileobj is self._warden.stderr for key, _ in self._selector.select(0)) and self._pass_on_output():
            pass
        self._selector.close()
        for pipe in filter(None, (self._input, self._answers, self._warden.stderr)):
            pipe.close()


def _inherited_environment() -> dict[str, str]:
    """Ours, with Python's search path made good for another working folder, and for a package that is not installed."""
    paths = [Path(path).absolute() for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    if (source := Path(__file__).resolve().parents[3]).name not in ("site-packages", "dist-packages"):
        paths.append(source)
    return dict(os.environ) | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
