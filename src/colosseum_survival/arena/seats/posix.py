"""An agent's process tree on Linux and macOS: below a warden, and paused and ended by signals."""

import contextlib
import os
import selectors
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from colosseum_survival.arena.seats import processes

assert sys.platform != "win32"

_WARDEN = str(Path(__file__).with_name("warden.py"))
_CHUNK = 2**20


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="colosseum-agent-")).resolve()


class ProcessTree:
    """A command and all that it starts. They end, and `copy` is removed, on `close` or when this process dies."""

    def __init__(self, command: list[str], cwd: Path, copy: Path, environment: dict[str, str]) -> None:
        lifeline, self._lifeline = os.pipe()
        self._warden = subprocess.Popen(
            [sys.executable, "-I", "-S", _WARDEN, str(lifeline), str(copy), *command],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=cwd,
            env=environment,
            pass_fds=[lifeline],
            start_new_session=True,  # out of reach of Ctrl-C and of the keyboard
        )
        os.close(lifeline)
        assert self._warden.stdin
        self._input = self._warden.stdin
        os.set_blocking(self._input.fileno(), False)  # an agent that never reads must not hold up the referee
        self._paused: list[int] = []
        self._selector = selectors.DefaultSelector()
        for pipe in filter(None, (self._warden.stdout, self._warden.stderr)):
            self._selector.register(pipe, selectors.EVENT_READ)

    def write(self, data: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._input.write(data)

    def read(self, seconds: float) -> tuple[bytes | None, bytes]:
        """What has come on standard output, or None at its end, and on standard error. Waits this long at most."""
        ready = {key.fileobj: os.read(key.fd, _CHUNK) for key, _ in self._selector.select(seconds)}
        answers, printed = (pipe and ready.get(pipe) for pipe in (self._warden.stdout, self._warden.stderr))
        if printed == b"" and self._warden.stderr:
            self._selector.unregister(self._warden.stderr)
        return None if answers == b"" else answers or b"", printed or b""

    def members(self) -> list[int]:
        """Parents before their children."""
        return processes.descendants(self._warden.pid)

    def pause(self, pids: list[int]) -> None:
        self._paused = pids
        processes.signal_all(pids, signal.SIGSTOP)

    def resume(self) -> None:
        processes.signal_all(self._paused, signal.SIGCONT)

    def peak_bytes(self, pids: list[int]) -> int:
        return processes.peak_bytes(pids)

    def why_it_ended(self) -> str:
        """Raises `TimeoutExpired` if it has not."""
        status = self._warden.wait(1)
        if status - 128 in signal.valid_signals():
            return f"its process was ended by signal {status - 128} ({signal.strsignal(status - 128)})"
        return f"its process exited with status {status}"

    def close(self) -> bytes:
        """Returns, when every process has gone, what was left on standard error."""
        os.close(self._lifeline)
        processes.signal_all(self.members(), signal.SIGKILL)  # in case the agent has harmed its warden
        self._warden.send_signal(signal.SIGCONT)
        if self._warden.wait() < 0:
            processes.signal_all(self._paused, signal.SIGKILL)
        printed = self.read(0)[1]
        self._selector.close()
        for pipe in filter(None, (self._input, self._warden.stdout, self._warden.stderr)):
            pipe.close()
        return printed
