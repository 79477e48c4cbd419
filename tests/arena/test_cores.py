import struct

import pytest

from colosseum_survival.arena.events.cores import fastest_in, linux_cores
from tests.arena.helpers import write


@pytest.mark.parametrize(
    ("allowed", "expected"), [(range(8), [0, 2]), ({0, 1}, [0]), ({1, 3, 4}, [1, 3]), ({4, 5}, [4, 5])]
)
def test_intels_efficiency_cores_and_second_threads_are_left_out(tmp_path, allowed, expected):
    write(tmp_path / "cpu_atom/cpus", "4-6,7\n")
    for cpu, siblings in enumerate(["0-1", "0-1", "2,3", "2,3", "4", "5", "6", "7"]):
        write(tmp_path / f"system/cpu/cpu{cpu}/topology/thread_siblings_list", f"{siblings}\n")
    assert linux_cores(set(allowed), tmp_path) == expected


def test_arms_little_cores_are_left_out(tmp_path):
    for cpu, capacity in enumerate([414, 414, 870, 1024]):
        write(tmp_path / f"system/cpu/cpu{cpu}/cpu_capacity", f"{capacity}\n")
    assert linux_cores({0, 1, 2, 3}, tmp_path) == [2, 3]


@pytest.mark.parametrize(("classes", "expected"), [([1, 1, 0, 0, 0], 2), ([0] * 4, 4), ([], 0)])
def test_windows_efficiency_cores_are_left_out(classes, expected):
    assert fastest_in(b"".join(struct.pack("<IIBB38x", 0, 48, 1, kind) for kind in classes)) == expected
