"""The time and memory that reading a class's download takes, beside those of only unzipping it.

python benchmarks/download.py [STUDENTS]

Each student has 2 MB in a download shaped like Canvas's: a zipped project with 1 MB of other files, and a report.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from colosseum_survival import portable

READ = """\
from colosseum_survival.arena.events.submissions import field_of
print(sum(entrant.bundle is not None for entrant in field_of([sys.argv[1]], sandbox=True).entrants), "agents")
"""
UNZIP = "import zipfile; zipfile.ZipFile(sys.argv[1]).extractall(sys.argv[2])"


def write_download(path: Path, students: int) -> None:
    agent = max(Path(portable.__file__).parent.glob("*.py"), key=lambda file: file.stat().st_size).read_text("utf-8")
    agent *= round(600 / agent.count("\n"))
    print(f"Each agent has {agent.count(chr(10))} lines.")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as download:
        for number in range(students):
            with zipfile.ZipFile(project := io.BytesIO(), "w") as archive:
                archive.writestr("project/agents/student_agent.py", f"{agent}\nNUMBER = {number}\n")
                for picture in range(32):
                    archive.writestr(f"project/plots/{picture}.png", os.urandom(2**15))
            download.writestr(f"student{number}_{number}_{9000 + 2 * number}_project.zip", project.getvalue())
            download.writestr(f"student{number}_{number}_{9001 + 2 * number}_report.pdf", os.urandom(2**20))


def measure(name: str, code: str, *arguments: Path) -> None:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", f"import sys\n{code}", *arguments]) as process:
        _, _, usage = os.wait4(process.pid, 0)
    seconds, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - started
    print(f"{name}: {seconds:.1f} s of processor time, {wall:.1f} s in all, {usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_download(download := Path(scratch, "class.zip"), int(sys.argv[1]) if sys.argv[1:] else 300)
        print(f"The download has {download.stat().st_size / 2**20:.0f} MB.", flush=True)
        measure("reading", READ, download)
        measure("only unzipping", UNZIP, download, Path(scratch, "unzipped"))
