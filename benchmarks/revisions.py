"""Play the engines of two git revisions against each other.

    python benchmarks/revisions.py . main --nodes 20000 --sprt 0,10 --out test.jsonl
    python benchmarks/revisions.py HEAD:time=0.1,weights=new.npz 7d6f77f:time=0.2 --games 200 --sizes 10-12

A side is a revision, or `.` for the working tree, with any options of a `ugi:` agent after a colon. It may also be a
whole `ugi:` agent, such as the yardstick. Every option that is not listed here goes to `colosseum match`.

Each engine is copied to .revisions/ under a hash of its files, so it is compiled once and can't change in mid-match.
The hash is part of the side's name in the records, which is how a match resumes with the copies that it began with.
"""

import argparse
import hashlib
import io
import re
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from colosseum_survival import cli
from colosseum_survival.arena import read_games
from colosseum_survival.errors import InputError

ROOT = Path(__file__).resolve().parent.parent
COPIES = ROOT / ".revisions"
PACKAGE = "colosseum_survival"
UNUSED = {"agents", "arena", "cli", "rl", "studies", "web", "__pycache__"}
"""The packages above the engine. Leaving them out spares a compile when only they have changed."""
REFEREE = ["--time=120", "--load-time=600", "--memory=100000", "--on-fault=forfeit"]
"""Loose limits, so that a busy machine makes nobody late. A fault still loses."""


def files_of(revision: str) -> dict[str, bytes]:
    """The engine and all below it, by path, with a `__main__.py` that speaks UGI."""
    source = ROOT / "src"
    if revision == ".":
        paths = (path for path in (source / PACKAGE).rglob("*") if path.is_file())
        files = {name: path.read_bytes() for path in paths if is_used(name := path.relative_to(source).as_posix())}
    else:
        command = ["git", "-C", ROOT, "archive", "--end-of-options", f"{revision}:src", PACKAGE]
        if (git := subprocess.run(command, capture_output=True)).returncode:
            raise InputError(f"{revision!r} is not a revision of this project: {git.stderr.decode().strip()}")
        with tarfile.open(fileobj=io.BytesIO(git.stdout)) as tar:
            files = {item.name: tar.extractfile(item).read() for item in tar if item.isfile() and is_used(item.name)}
    files.setdefault(f"{PACKAGE}/ugi.py", (source / PACKAGE / "ugi.py").read_bytes())
    return files | {"__main__.py": f"from {PACKAGE}.ugi import main\n\nmain()\n".encode()}


def is_used(name: str) -> bool:
    return UNUSED.isdisjoint(name.split("/")[:-1])


def freeze(revision: str) -> str:
    """The name of the revision's copy, which is made if it is new."""
    files, digest = files_of(revision), hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    if not (copy := COPIES / digest.hexdigest()[:8]).exists():
        COPIES.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=COPIES) as folder:
            for name, data in files.items():
                Path(folder, "copy", name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, "copy", name).write_bytes(data)
            with suppress(OSError):  # another run has just made it
                Path(folder, "copy").rename(copy)
    return copy.name


def earlier_names(out: Path | None) -> tuple[str, str]:
    """Of the two sides, if the match has begun."""
    game = next(read_games(out), None) if out and out.is_file() else None
    return ("", "") if game is None else (game.b, game.a) if game.leg else (game.a, game.b)


def agent_for(side: str, budget: dict[str, str | None], earlier_name: str) -> str:
    revision, _, text = side.partition(":")
    options = [text] if text else []
    if not re.search(r"(?i)(^|,)\s*(time|nodes|depth)\s*=", text):
        if not any(budget.values()):
            raise InputError(f"{side} has no limit for a move: give --nodes or --time, or write {revision}:nodes=20000")
        options += [f"{key}={value}" for key, value in budget.items() if value]
    if revision == "ugi":
        return f"ugi:{','.join(options)}"
    label, copy = "worktree" if revision == "." else revision, freeze(revision)
    if (earlier := re.match(rf"{re.escape(label)}@(\w+):", earlier_name)) and earlier[1] != copy:
        if not (COPIES / (copy := earlier[1])).exists():
            raise InputError(f"{label} has changed since the match began, and {COPIES / copy} is gone")
        print(f"note: {label} has changed since the match began, which resumes with the earlier copy", file=sys.stderr)
    name = f"{label}@{copy}:{','.join(options)}".replace('"', "")
    return f'ugi:cmd="{sys.executable}" "{COPIES / copy}",name="{name}",{",".join(options)}'


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("a", help="the side under test")
    parser.add_argument("b", help="its opponent")
    parser.add_argument("--nodes", help="a move, for each side that has no limit of its own")
    parser.add_argument("--time", metavar="SECONDS", help="a move, likewise")
    parser.add_argument("--out", type=Path, metavar="FILE", help="record the games here, and resume from those in it")
    given, for_match = parser.parse_known_args()
    budget = {"nodes": given.nodes, "time": given.time}
    try:
        sides = zip((given.a, given.b), earlier_names(given.out), strict=True)
        agents = [agent_for(side, budget, earlier_name) for side, earlier_name in sides]
    except InputError as error:
        parser.exit(2, f"error: {error}\n")
    cli.main(["match", *agents, *REFEREE, *[f"--out={given.out}"] * bool(given.out), *for_match])


if __name__ == "__main__":
    main()
