"""benchmarks/revisions.py, in a small repository whose engine is a mock, so that nothing is compiled."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from colosseum_survival.arena import read_games
from tests.arena.helpers import write

ROOT = Path(__file__).parents[1]
ENGINE = """
from types import SimpleNamespace
WON = 1000
class Engine:
    def clear(self):
        pass
    def search(self, position, seconds, nodes, **options):
        move = position.legal_moves()[{choice}]
        return SimpleNamespace(move=move, line=[move], score=0, depth=1, nodes=nodes, seconds=1, proven=None)
"""
pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="there is no git")


@pytest.fixture
def repository(tmp_path):
    """Its one commit has no UGI, and plays the first legal move. Its working tree plays the last."""
    package, source = tmp_path / "src" / "colosseum_survival", ROOT / "src" / "colosseum_survival"
    shutil.copytree(source / "rules", package / "rules")
    for name in ("errors.py", "text.py"):
        shutil.copy(source / name, package)
    write(package / "__init__.py", "")
    write(package / "engine.py", ENGINE.format(choice=0))
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m first"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    shutil.copy(source / "ugi.py", package)
    write(package / "engine.py", ENGINE.format(choice=-1))
    write(tmp_path / "benchmarks" / "revisions.py", (ROOT / "benchmarks" / "revisions.py").read_text("utf-8"))
    return tmp_path


def revisions(repository, arguments):
    command = [sys.executable, "benchmarks/revisions.py", *arguments.split(), "--jobs=1", "--out=games.jsonl"]
    return subprocess.run(command, cwd=repository, capture_output=True, text=True)


def test_each_side_plays_its_own_code_even_after_an_edit(repository):
    assert revisions(repository, ". HEAD:nodes=5 --nodes 9 --games 2").returncode == 0
    write(repository / "src" / "colosseum_survival" / "engine.py", "raise SystemExit")
    assert "worktree has changed" in revisions(repository, ". HEAD:nodes=5 --nodes 9 --games 4").stderr
    games = list(read_games(repository / "games.jsonl"))
    assert [(game.pair, game.leg, game.faults) for game in games] == [(0, 0, ()), (0, 1, ()), (1, 0, ()), (1, 1, ())]
    for game in games:
        choice, budget = (-1, ":nodes=9") if game.a.startswith("worktree@") else (0, ":nodes=5")
        assert game.a.endswith(budget)
        assert game.played()[0] == game.positions()[0].legal_moves()[choice]
    assert "can't resume" in revisions(repository, ". HEAD:nodes=6 --nodes 9 --games 6").stderr


@pytest.mark.parametrize(("arguments", "why"), [(". nowhere --nodes 9", "not a revision"), (". HEAD", "no limit")])
def test_a_bad_side_is_refused(repository, arguments, why):
    run = revisions(repository, arguments)
    assert (run.returncode, why in run.stderr) == (2, True)
