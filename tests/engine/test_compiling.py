"""Each start is a fresh process: a cached recursive kernel can crash on the second run alone."""

import json
import os
import subprocess
import sys

import numba
import pytest

from colosseum_survival import Engine, Position
from colosseum_survival.compiling import CodeCache
from colosseum_survival.engine.lowlevel import cache, helper, jit

START = Position.random(9, seed=1)
WITH_AN_IDLE_CORE = """
from colosseum_survival import cli
from colosseum_survival.engine.lowlevel import helper
import atexit, sys

helper.free_cores = lambda: 2

@atexit.register
def name_what_this_process_compiled():
    from colosseum_survival.engine.alphabeta.search import search
    from colosseum_survival.engine.mcts.visit import visit
    print(*(it.__name__ for it in (search, visit) if it.dispatcher.stats.cache_misses), file=sys.stderr)

cli.main()
"""


def start(**environment):
    command = [sys.executable, "-c", WITH_AN_IDLE_CORE, "best", str(START), "--nodes", "20000", "--json"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ | environment)
    return json.loads(run.stdout)["line"], "Compiling" in run.stderr, run.stderr.splitlines()[-1]


def test_a_processor_without_avx2_compiles_once_and_plays_the_same(tmp_path):
    """Under the setting that coverage tools use, too. The helper compiles the best-first search."""
    line = [str(move) for move in Engine().search(START, nodes=20_000).line]
    runs = [start(NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="1", NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2)]
    assert runs == [(line, True, "search"), (line, False, "")]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-999] + bytes(500) + data[-499:]]
)
def test_a_damaged_cache_is_compiled_again(tmp_path, monkeypatch, damage):
    def double(number: int) -> int:
        return 2 * number

    def is_compiled():
        doubled = jit.entry(double)
        assert doubled(21) == 42
        return bool(doubled.dispatcher.stats.cache_misses)

    monkeypatch.setattr(cache.CACHE, "folders", [tmp_path])
    assert [is_compiled(), is_compiled()] == [True, False]
    (stored,) = tmp_path.iterdir()
    stored.write_bytes(damage(stored.read_bytes()))
    assert [is_compiled(), is_compiled()] == [True, False]


def test_each_kind_of_processor_has_its_own_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    ours = CodeCache(tmp_path).folders
    monkeypatch.setattr(numba.config, "CPU_NAME", "another")
    assert CodeCache(tmp_path).folders != ours


def test_the_cache_falls_back_to_the_users_folder_and_then_to_none(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").touch()  # nobody, not even root, can make a folder under a file
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for home, usable in ((tmp_path / "home", True), (tmp_path / "__pycache__", False)):
        for name in ("HOME", "USERPROFILE", "XDG_CACHE_HOME", "LOCALAPPDATA"):
            monkeypatch.setenv(name, str(home))
        folder = CodeCache(tmp_path).writable_folder()
        assert folder.is_relative_to(home) if usable else folder is None


def test_kernels_in_a_read_only_install_are_used(tmp_path, monkeypatch):
    def triple(number: int) -> int:
        return 3 * number

    monkeypatch.setattr(cache.CACHE, "folders", [tmp_path / "image"])
    assert jit.entry(triple).dispatcher.stats.cache_misses
    monkeypatch.setattr(cache.CACHE, "folders", [tmp_path / "home", tmp_path / "image"])
    monkeypatch.setattr(cache.CACHE, "writable_folder", lambda: tmp_path / "home")
    assert not jit.entry(triple).dispatcher.stats.cache_misses


def test_an_edit_to_any_kernel_file_changes_the_cache(tmp_path):
    before = CodeCache(tmp_path).folders
    (tmp_path / "board.py").write_text("edited")
    assert CodeCache(tmp_path).folders != before


def test_help_loads_neither_numba_nor_numpy():
    code = "import sys, colosseum_survival.cli; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_what_a_failed_helper_leaves_is_compiled_here(tmp_path, monkeypatch):
    def halve(number: int) -> int:
        return number // 2

    monkeypatch.setattr(cache.CACHE, "folders", [tmp_path])
    monkeypatch.setattr(cache, "HELPER", mine := helper.Helper())
    monkeypatch.setattr(helper, "free_cores", lambda: 2)
    with mine.compiling("no_such_module", __name__):
        assert jit.entry(halve)(42) == 21
    assert mine._process.returncode == 1
