"""An agent's process tree on Windows: in a job object, which the system empties when this process dies."""

import sys

assert sys.platform == "win32"

import _winapi
import contextlib
import ctypes
import functools
import msvcrt
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from ctypes import wintypes
from pathlib import Path
from typing import Any

import psutil

_PIPE_BYTES = 2**20
_MAX_PROCESSES = 256
_END_SECONDS = 10.0
_CREATE_SUSPENDED, _PIPE_NOWAIT = 0x4, 0x1
_QUERY, _SET_QUOTA_AND_TERMINATE = 0x1000, 0x101
_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9
_LIMIT_PROCESSES, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x8, 0x400, 0x2000
_REMOVE_AT_END_OF_INPUT = """\
import os, shutil, sys, time
sys.stdin.read()
for _ in range(100):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    time.sleep(0.1) if os.path.exists(sys.argv[1]) else sys.exit()
"""

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with names only for the fields that we set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("rest", ctypes.c_size_t * 12),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", wintypes.DWORD), ("listed", wintypes.DWORD), ("pids", ctypes.c_size_t * _MAX_PROCESSES))


def _call(function: str, handle: int, *arguments: Any) -> None:
    if not getattr(_kernel, function)(wintypes.HANDLE(handle), *arguments):
        raise ctypes.WinError(ctypes.get_last_error())


@contextlib.contextmanager
def _opened(pid: int, rights: int) -> Iterator[int]:
    handle = _winapi.OpenProcess(rights, False, pid)
    try:
        yield handle
    finally:
        _winapi.CloseHandle(handle)


def _program_of(pid: int) -> str:
    """Not psutil's `name`, which Wine can't give."""
    path, size = ctypes.create_unicode_buffer(2**15), wintypes.DWORD(2**15)
    with _opened(pid, _QUERY) as handle:
        _call("QueryFullProcessImageNameW", handle, 0, path, ctypes.byref(size))
    return Path(path.value).name.lower()


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=_swept_folder()[0])).resolve()


@functools.cache
def _swept_folder() -> tuple[str, subprocess.Popen[bytes]]:
    """A folder, and the process that will remove it when this one ends, however that comes."""
    folder = tempfile.mkdtemp(prefix="colosseum-agents-")
    return folder, subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _REMOVE_AT_END_OF_INPUT, folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path(folder).parent,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )


def _pipe() -> tuple[int, int]:
    """Far larger than the default, since standard error is only emptied between waits."""
    reading, writing = _winapi.CreatePipe(None, _PIPE_BYTES)
    return msvcrt.open_osfhandle(reading, os.O_NOINHERIT), msvcrt.open_osfhandle(writing, os.O_NOINHERIT)


class ProcessTree:
    """The counterpart of `posix.ProcessTree`. Pipes can't be selected here, so a thread waits for the answers."""

    def __init__(self, command: list[str], cwd: Path, copy: Path, environment: dict[str, str]) -> None:
        self._copy, self._job = copy, _kernel.CreateJobObjectW(None, None)
        limits = _Limits(flags=_KILL_ON_CLOSE | _NO_CRASH_DIALOG | _LIMIT_PROCESSES, processes=_MAX_PROCESSES)
        _call("SetInformationJobObject", self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        (its_input, self._input), (self._printed, its_errors) = _pipe(), _pipe()
        never_wait = ctypes.byref(wintypes.DWORD(_PIPE_NOWAIT))  # an agent that never reads must not hold us up
        _call("SetNamedPipeHandleState", msvcrt.get_osfhandle(self._input), never_wait, None, None)
        try:
            self._root = subprocess.Popen(
                command,
                bufsize=0,
                stdin=its_input,
                stdout=subprocess.PIPE,
                stderr=its_errors,
                cwd=cwd,
                env=environment,
                creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,  # a hidden console gets no Ctrl-C
            )
        finally:
            os.close(its_input)
            os.close(its_errors)
        with _opened(self._root.pid, _SET_QUOTA_AND_TERMINATE) as handle:
            _call("AssignProcessToJobObject", self._job, wintypes.HANDLE(handle))
        self._paused = [psutil.Process(self._root.pid)]
        self.resume()
        # A virtual environment's python.exe only starts the real one.
        self._has_launcher = Path(command[0]).parent.parent.joinpath("pyvenv.cfg").exists()
        self._known: dict[int, psutil.Process | None] = {}
        self._answers: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._reader = threading.Thread(target=self._read_answers, daemon=True)
        self._reader.start()

    def _read_answers(self) -> None:
        assert self._root.stdout
        with self._root.stdout as pipe:
            while data := pipe.read(2**16):
                self._answers.put(data)
        self._answers.put(b"")

    def write(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            os.write(self._input, data)

    def read(self, seconds: float) -> tuple[bytes | None, bytes]:
        try:
            answers = self._answers.get(timeout=seconds) or None
        except queue.Empty:
            answers = b""
            if self._root.poll() is not None:  # its children may hold the pipe open
                _call("TerminateJobObject", self._job, 1)
        try:
            waiting = _winapi.PeekNamedPipe(msvcrt.get_osfhandle(self._printed), 0)[-2]
        except OSError:
            waiting = 0
        return answers, os.read(self._printed, int(waiting)) if waiting else b""

    def _pids(self) -> list[int]:
        found = _Members()
        _call("QueryInformationJobObject", self._job, _PROCESS_ID_LIST, ctypes.byref(found), ctypes.sizeof(found), None)
        return list(found.pids[: found.listed])

    def members(self) -> list[int]:
        self._known = {pid: self._known[pid] if pid in self._known else self._member(pid) for pid in self._pids()}
        return [pid for pid, process in self._known.items() if process]

    def _member(self, pid: int) -> psutil.Process | None:
        """None for what Windows adds by itself, which is not the agent's to answer for."""
        with contextlib.suppress(psutil.Error, OSError):
            if not (self._has_launcher and pid == self._root.pid) and _program_of(pid) != "conhost.exe":
                return psutil.Process(pid)
        return None

    def pause(self, pids: list[int]) -> None:
        self._paused = list(filter(None, map(self._known.get, pids)))
        for process in self._paused:
            with contextlib.suppress(psutil.Error):
                process.suspend()

    def resume(self) -> None:
        while self._paused:
            with contextlib.suppress(psutil.Error):
                self._paused.pop().resume()

    def peak_bytes(self, pids: list[int]) -> int:
        """All together now, or any one at its peak."""
        now, peak = 0, 0
        for process in filter(None, map(self._known.get, pids)):
            with contextlib.suppress(psutil.Error):
                memory = process.memory_info()
                now, peak = now + memory.rss, max(peak, memory.peak_wset)
        return max(now, peak)

    def why_it_ended(self) -> str:
        status = self._root.wait(1)
        return f"its process exited with status {status if status < 2**16 else format(status, '#x')}"

    def close(self) -> bytes:
        _call("TerminateJobObject", self._job, 1)
        self._root.wait()
        printed, deadline = self.read(0)[1], time.monotonic() + _END_SECONDS
        while (self._reader.is_alive() or self._pids()) and time.monotonic() < deadline:
            printed += self.read(0.001)[1]
        _winapi.CloseHandle(self._job)
        os.close(self._input)
        os.close(self._printed)
        shutil.rmtree(self._copy, ignore_errors=True)
        return printed
