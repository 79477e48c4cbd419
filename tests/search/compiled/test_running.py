"""The compiled search finds what the plain one does, and stops and fails as it does."""

import _thread
import os
import runpy
import subprocess
import sys
import threading
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival.search import SearchError, search
from tests.search.compiled.maze import At, Kind, Maze
from tests.search.oracle import MIXES, check_every_mix, oracle

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "connect4.py"
seeds = st.integers(0, 10**6)


@settings(max_examples=15)
@given(seeds, st.sampled_from([1, 2, 3, 4, 6, None]), st.booleans(), st.booleans())
def test_every_mix_of_options_agrees_with_minimax(seed, depth, hurried, cycles):
    game = Maze()
    game.prefers_fast_wins = hurried
    check_every_mix(game, At(0, seed, int(cycles and depth is not None)), depth, compiled=True)


@settings(max_examples=60)
@given(seeds, st.integers(1, 8), st.sampled_from(MIXES), st.sampled_from([0.0001, 16]))
def test_it_visits_what_the_plain_search_does_and_takes_the_first_of_equal_moves(seed, depth, options, megabytes):
    game, root = Maze(), At(0, seed)
    plain, compiled = (
        search(game, root, depth, seed=seed, compiled=on, megabytes=megabytes, **options) for on in (False, True)
    )
    assert (compiled.move, compiled.value) == (plain.move, plain.value)
    if megabytes > 1 and options.get("pruning", True):
        counts = [(found.line, found.nodes, found.leaves, found.cuts) for found in (plain, compiled)]
        assert counts[0] == counts[1]


def test_a_deadline_stops_it_inside_a_depth():
    found = search(Maze(), At(0, 1, Kind.NEVER_ENDS), seconds=0.2, pruning=False, compiled=True)
    assert len(found.line) == found.depth
    assert search(Maze(), At(0, 1, Kind.NEVER_ENDS), seconds=0, compiled=True).move is not None


def test_ctrl_c_stops_it_and_leaves_no_thread_running():
    root, before = At(0, 1, Kind.NEVER_ENDS), set(threading.enumerate())
    search(Maze(), root, 1, compiled=True)
    threading.Timer(0.5, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(Maze(), root, 200, pruning=False, compiled=True)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    ("kind", "depth", "error", "cause"),
    [
        (Kind.DIVIDES_BY_ZERO, 3, ZeroDivisionError, "by zero"),
        (Kind.OVERFLOWS, 3, SearchError, r"not the same when compiled: evaluate\(At\(.* overflow"),
        (Kind.NEVER_ENDS, None, SearchError, "limit the search's depth"),
        (Kind.IS_STUCK, 8, SearchError, r"At\(room=500.* a move that passes"),
    ],
)
def test_a_fault_in_the_game_is_named_every_time(kind, depth, error, cause):
    for _ in range(2):
        with pytest.raises(error, match=cause):
            search(Maze(), At(0, 1, kind), depth, pruning=False, compiled=True)


def test_connect_four_endings_are_solved_with_the_fastest_win():
    game, rng = runpy.run_path(str(EXAMPLE))["ConnectFour"](), Random(1)
    game.prefers_fast_wins, results = True, []
    while len(results) < 20:
        state = game.start()
        while state[2] < 32 and (safe := [m for m in game.moves(state) if game.outcome(game.play(state, m)) is None]):
            state = game.play(state, rng.choice(safe))
        if state[2] == 32:
            winner, value, tiebreak = oracle(game)(state, None, 0)
            found = search(game, state, compiled=True)
            assert (found.value, len(found.line), found.complete) == (
                value,
                1000 - abs(tiebreak) if winner else 10,
                True,
            )
            results.append(winner)
    assert {-1, 1} <= set(results)


def test_the_manual_shows_the_example_that_is_shipped():
    assert f"```python\n{EXAMPLE.read_text('utf-8')}```" in (ROOT / "docs" / "search-library.md").read_text("utf-8")


SECOND_PROCESS = f"""
import runpy, sys
from colosseum_survival.search import SearchError, search
game = runpy.run_path({str(EXAMPLE)!r})["ConnectFour"]()
plain = search(game, game.start(), 6)
assert "numba" not in sys.modules
from colosseum_survival.search.compiled import building, running
from tests.search.compiled.maze import At, Kind, Maze
building._compile = None
assert search(game, game.start(), 6, compiled=True).line == plain.line
assert search(Maze(), At(0, 5), compiled=True).line == search(Maze(), At(0, 5)).line

running._STUCK_SECONDS = 0.2  # last, and in a process of its own, since it leaves a thread in the loop
try:
    search(Maze(), At(0, 5, Kind.LOOPS_ON_OVERFLOW), 1, compiled=True)
except SearchError as error:
    print(error)
"""


def test_a_second_process_compiles_nothing_loads_numba_only_when_asked_and_survives_an_endless_loop():
    game = runpy.run_path(str(EXAMPLE))["ConnectFour"]()
    search(game, game.start(), 1, compiled=True)
    search(Maze(), At(0, 5), 1, compiled=True)
    said = subprocess.check_output([sys.executable, "-c", SECOND_PROCESS], env=os.environ | {"PYTHONPATH": str(ROOT)})
    assert b"never answers" in said


def test_the_command_compiles_a_game_of_ones_own(colosseum):
    answer = colosseum("search", f"{EXAMPLE}:ConnectFour", "4455", "--compiled", "--time", 60, "--json").json
    assert (answer["move"], answer["proven"], len(answer["line"])) == ("3", "win", 3)
