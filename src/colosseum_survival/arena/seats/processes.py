"""The processes below one, and their memory. The referee asks at every move, so Linux's /proc is read directly."""

import contextlib
import ctypes
import os
import re
import sys

_HAS_PROC = sys.platform == "linux" and os.access(f"/proc/self/task/{os.getpid()}/children", os.R_OK)
_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
_RUSAGE_INFO_V4, _PHYS_FOOTPRINT, _LIFETIME_MAX_PHYS_FOOTPRINT = 4, 9, 30
"""The last two are places in macOS's `rusage_info_v4`, in words of eight bytes."""
_MEMORY = re.compile(rb"VmHWM:\s*(\d+)")
_SHARE = re.compile(rb"\nPss:\s*(\d+)")


def descendants(pid: int) -> list[int]:
    """Children first, then their children, and so on."""
    if not _HAS_PROC:
        import psutil

        try:
            return [child.pid for child in psutil.Process(pid).children(recursive=True)]
        except psutil.Error:
            return []
    tree = [pid]
    for member in tree:
        with contextlib.suppress(*_GONE):
            for thread in os.listdir(f"/proc/{member}/task"):  # noqa: PTH208
                tree += map(int, _read(f"/proc/{member}/task/{thread}/children").split())
    return tree[1:]


def signal_all(pids: list[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(*_GONE):
            os.kill(pid, number)


def peak_bytes(pids: list[int]) -> int:
    """The most that these processes are known to have held: all together now, or any one at its peak."""
    if not _HAS_PROC:
        held = [_footprint(pid) for pid in pids]
        return max([sum(now for now, _ in held), *(peak for _, peak in held)])
    peak = max((_kilobytes(_MEMORY, f"/proc/{pid}/status") for pid in pids), default=0)
    if len(pids) > 1:  # by shares, since a forked child holds the same pages as its parent
        peak = max(peak, sum(_kilobytes(_SHARE, f"/proc/{pid}/smaps_rollup") for pid in pids))
    return 1024 * peak


def _footprint(pid: int) -> tuple[int, int]:
    """The bytes that it holds, and the most that it has held. On macOS psutil has neither, as memory is compressed."""
    import psutil

    usage = (ctypes.c_uint64 * 64)()
    if sys.platform == "darwin" and ctypes.CDLL(None).proc_pid_rusage(pid, _RUSAGE_INFO_V4, usage) == 0:
        return usage[_PHYS_FOOTPRINT], usage[_LIFETIME_MAX_PHYS_FOOTPRINT]
    try:
        return psutil.Process(pid).memory_info().rss, 0
    except psutil.Error:
        return 0, 0


def _kilobytes(field: re.Pattern[bytes], path: str) -> int:
    found = field.search(_read(path))
    return int(found[1]) if found else 0


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()
    except _GONE:
        return b""
