"""The processes below one, and their memory. The referee asks at every move, so Linux's /proc is read directly."""

import contextlib
import os
import re
import sys

_HAS_PROC = sys.platform == "linux" and os.access(f"/proc/self/task/{os.getpid()}/children", os.R_OK)
_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)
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
    """The most that these processes are known to have held: all together now, or on Linux any one at its peak."""
    if not _HAS_PROC:
        return sum(map(_resident_bytes, pids))
    peak = max((_kilobytes(_MEMORY, f"/proc/{pid}/status") for pid in pids), default=0)
    if len(pids) > 1:  # by shares, since a forked child holds the same pages as its parent
        peak = max(peak, sum(_kilobytes(_SHARE, f"/proc/{pid}/smaps_rollup") for pid in pids))
    return 1024 * peak


def _resident_bytes(pid: int) -> int:
    import psutil

    try:
        return psutil.Process(pid).memory_info().rss
    except psutil.Error:
        return 0


def _kilobytes(field: re.Pattern[bytes], path: str) -> int:
    found = field.search(_read(path))
    return int(found[1]) if found else 0


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.readall()
    except _GONE:
        return b""
