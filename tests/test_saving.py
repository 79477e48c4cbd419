import os
import re
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from colosseum_survival.errors import InputError
from colosseum_survival.saving import save_file

RECORDS = Path(__file__).parent / "samples" / "tournament-format-1.jsonl"


@pytest.mark.parametrize(
    "arguments",
    [
        ["export", "--force", "--out", "mine.py"],
        ["show", ".r../..d./..r./..r.:0,0:3,3:a", "--out", "mine.svg"],
        ["report", RECORDS, "--csv", "mine.csv"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_full_disk_leaves_the_users_file_as_it_was(tmp_path, arguments):
    (mine := tmp_path / arguments[-1]).write_text("a week of work")
    run = subprocess.run(
        [sys.executable, "-B", "-m", "colosseum_survival", *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (run.returncode, run.stderr) == (2, f"error: can't write {mine.name}: File too large\n")
    assert mine.read_text() == "a week of work"
    assert list(tmp_path.iterdir()) == [mine]


def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    save_file(link, "Zoë\n")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"Zo\xc3\xab\n", 0o600)


def test_a_pipe_is_written_and_not_replaced():
    reading, writing = os.pipe()
    save_file(Path(f"/dev/fd/{writing}"), b"page")
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        assert pipe.read() == b"page"


@pytest.mark.parametrize(("name", "reason"), [(".", "Is a directory"), ("missing/file", "No such file")])
def test_the_error_names_the_users_path_and_not_the_draft(tmp_path, name, reason):
    with pytest.raises(InputError, match=re.escape(f"can't write {tmp_path / name}: {reason}")):
        save_file(tmp_path / name, "")
