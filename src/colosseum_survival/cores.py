"""How many things this machine can do at once, all at the same speed."""

import ctypes
import os
import struct
import subprocess
import sys
from pathlib import Path

_DEVICES = Path("/sys/devices")
_LEAST_CAPACITY = 2 / 3
"""Of the fastest core's. Arm's efficiency cores have half or less."""
_WATCH = 0.04  # seconds
MOST_THREADS = 32
"""That one search takes unasked."""


def cores() -> list[int]:
    """One processor for each core that this process may use, without efficiency cores if there are others.

    There are no more of them than a container's quota can keep busy.
    """
    import loky

    if sys.platform == "linux":
        found = linux_cores(os.sched_getaffinity(0))
    elif sys.platform == "darwin":
        found = list(range(_apple_count()))
    elif sys.platform == "win32":
        found = list(range(_windows_count()))
    else:
        found = []
    return (found or list(range(loky.cpu_count(only_physical_cores=True))))[: loky.cpu_count()]


def free_cores() -> int:
    """How many of those are idle, by a glance at them. It is from 1 to `MOST_THREADS`."""
    import psutil

    if (count := len(cores())) == 1:
        return 1
    loads = psutil.cpu_percent(_WATCH, percpu=True)
    ours = os.sched_getaffinity(0) if sys.platform == "linux" else range(len(loads))
    busy = sum(load / 100 for cpu, load in enumerate(loads) if cpu in ours)
    return max(1, min(count - round(busy), MOST_THREADS))


def linux_cores(allowed: set[int], devices: Path = _DEVICES) -> list[int]:
    def read(name: str) -> str:
        return (devices / name).read_text().strip() if (devices / name).exists() else ""

    allowed = allowed - _listed(read("cpu_atom/cpus")) or allowed  # Intel's efficiency cores
    capacity = {cpu: int(read(f"system/cpu/cpu{cpu}/cpu_capacity") or 1) for cpu in allowed}
    fast = sorted(cpu for cpu in allowed if capacity[cpu] >= _LEAST_CAPACITY * max(capacity.values()))
    siblings = {cpu: _listed(read(f"system/cpu/cpu{cpu}/topology/thread_siblings_list")) for cpu in fast}
    return [cpu for cpu in fast if not any(other < cpu and other in fast for other in siblings[cpu])]


def _listed(text: str) -> set[int]:
    """From Linux's `0-3,8`."""
    ranges = [item.split("-") for item in text.split(",") if item]
    return {cpu for ends in ranges for cpu in range(int(ends[0]), int(ends[-1]) + 1)}


def _apple_count() -> int:
    """0 on a Mac whose system is too old to tell the kinds apart."""
    answer = subprocess.run(["/usr/sbin/sysctl", "-n", "hw.perflevel0.physicalcpu"], capture_output=True)
    return int(answer.stdout.strip() or 0)


def _windows_count() -> int:
    table, size = ctypes.create_string_buffer(2**17), ctypes.c_uint32(2**17)
    is_read = vars(ctypes)["windll"].kernel32.GetLogicalProcessorInformationEx(0, table, ctypes.byref(size))
    return fastest_in(table.raw[: size.value]) if is_read else 0


def fastest_in(table: bytes) -> int:
    """Count the cores of the highest efficiency class, which are the fastest, in Windows' table of them."""
    classes, offset = [], 0
    while offset < len(table):
        _, size, _, efficiency_class = struct.unpack_from("<IIBB", table, offset)
        classes.append(efficiency_class)
        offset += size
    return classes.count(max(classes, default=0))
