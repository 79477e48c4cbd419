"""A script that stands between the referee and an agent, so that nothing of the agent outlives its game.

    python -I -S warden.py LIFELINE FOLDER COMMAND...

It runs the command. When that ends, or the pipe LIFELINE closes because the referee is done or dead, it kills every
process that the command started, removes FOLDER, and exits with the command's status (128 + N for signal N).
It starts once a game for each agent, so it imports as little as it can.
"""

import _thread
import os
import sys

_PR_SET_CHILD_SUBREAPER = 36
_ADDR_NO_RANDOMIZE = 0x0040000
_SIGKILL = 9


def main(lifeline: int, folder: str, command: list[str]) -> int:
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":
        _prepare_linux()
    agent = os.posix_spawn(command[0], command, os.environ, setpgroup=0)
    os.close(0)
    os.close(1)
    _thread.start_new_thread(_kill_when_cut, (lifeline, agent))
    while (ended := os.wait())[0] != agent:
        pass
    _kill(-agent)
    _kill_the_rest()
    _remove(folder)
    code = os.waitstatus_to_exitcode(ended[1])
    return code if code >= 0 else 128 - code


def _prepare_linux() -> None:
    import ctypes

    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # a process that loses its parent becomes ours, and can't slip away
    libc.personality(libc.personality(0xFFFFFFFF) | _ADDR_NO_RANDOMIZE)  # None and plain objects hash by address


def _kill_when_cut(lifeline: int, agent: int) -> None:
    os.read(lifeline, 1)
    _kill(-agent)
    _kill(agent)


def _kill_the_rest() -> None:
    """Each round kills our children, which makes their children ours."""
    try:
        while True:
            for child in _children():
                _kill(child)
            os.wait()
    except ChildProcessError:
        return


def _children() -> list[int]:
    os.waitpid(-1, os.WNOHANG)  # raises if there are none, which saves the search
    return [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and _parent(pid) == os.getpid()]


def _parent(pid: str) -> int | None:
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            return int(file.read().rpartition(b")")[2].split()[1])
    except (OSError, IndexError):
        return None


def _kill(pid: int) -> None:
    try:
        os.kill(pid, _SIGKILL)
    except OSError:
        return


def _remove(path: str) -> None:
    try:
        if os.path.isdir(path) and not os.path.islink(path):
            for name in os.listdir(path):
                _remove(os.path.join(path, name))
            os.rmdir(path)
        else:
            os.unlink(path)
    except OSError:
        return


if __name__ == "__main__":
    os._exit(main(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
