import struct
from types import SimpleNamespace

import pytest

from colosseum_survival.arena.seats import processes
from colosseum_survival.cores import cores, fastest_in, free_cores, linux_cores
from tests.arena.helpers import write


@pytest.mark.parametrize(
    ("allowed", "expected"), [(range(8), [0, 2]), ({0, 1}, [0]), ({1, 3, 4}, [1, 3]), ({4, 5}, [4, 5])]
)
def test_intels_efficiency_cores_and_second_threads_are_left_out(tmp_path, allowed, expected):
    write(tmp_path / "cpu_atom/cpus", "4-6,7\n")
    for cpu, siblings in enumerate(["0-1", "0-1", "2,3", "2,3", "4", "5", "6", "7"]):
        write(tmp_path / f"system/cpu/cpu{cpu}/topology/thread_siblings_list", f"{siblings}\n")
    assert linux_cores(set(allowed), tmp_path) == expected


def test_a_containers_quota_bounds_the_cores(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda seen: 1)
    assert len(cores()) == 1


def test_on_macos_memory_is_the_footprint_at_its_peak(monkeypatch):
    def proc_pid_rusage(pid, flavour, usage):
        struct.pack_into("16x7QQ160xQ", usage, 0, *[1] * 7, 30 * pid, 50 * pid)
        return 0

    monkeypatch.setattr(processes, "_HAS_PROC", False)
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("ctypes.CDLL", lambda name: SimpleNamespace(proc_pid_rusage=proc_pid_rusage))
    assert (processes.peak_bytes([2]), processes.peak_bytes([2, 2])) == (100, 120)


def test_arms_little_cores_are_left_out(tmp_path):
    for cpu, capacity in enumerate([414, 414, 870, 1024]):
        write(tmp_path / f"system/cpu/cpu{cpu}/cpu_capacity", f"{capacity}\n")
    assert linux_cores({0, 1, 2, 3}, tmp_path) == [2, 3]


@pytest.mark.parametrize(("classes", "expected"), [([1, 1, 0, 0, 0], 2), ([0] * 4, 4), ([], 0)])
def test_windows_efficiency_cores_are_left_out(classes, expected):
    assert fastest_in(b"".join(struct.pack("<IIBB38x", 0, 48, 1, kind) for kind in classes)) == expected


@pytest.mark.parametrize(("loads", "free"), [([3, 0, 0, 0], 4), ([100, 0, 90, 10], 2), ([100] * 4, 1)])
def test_the_free_cores_are_those_that_other_work_leaves(monkeypatch, loads, free):
    monkeypatch.setattr("colosseum_survival.cores.cores", lambda: [0, 1, 2, 3])
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1, 2, 3}, raising=False)
    monkeypatch.setattr("psutil.cpu_percent", lambda *_, **__: loads)
    assert free_cores() == free


def test_a_search_takes_only_a_part_of_a_very_large_machine(monkeypatch):
    monkeypatch.setattr("colosseum_survival.cores.cores", lambda: list(range(384)))
    assert free_cores() == 32
