import _thread
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival import Engine, Position, rules
from colosseum_survival.engine import WON
from colosseum_survival.errors import InputError
from tests.engine.reference import final, late_positions, minimax, truth, verdict
from tests.helpers import cases, position_after, positions

EVALUATIONS = st.sampled_from(["learned", "territory"])


def timeless(result):
    return replace(result, seconds=0)


def follow(position, line):
    for move in line:
        position = position.play(move)
    return position


@settings(max_examples=40)
@given(positions(sizes=(4, 7)), st.integers(1, 4))
def test_without_reductions_the_search_is_minimax(position, depth):
    while len(position.legal_moves()) ** depth > 12_000:
        depth -= 1
    result = Engine("territory", table_mb=1, reductions=False).search(position, depth=depth)
    assert result.score == minimax(position, depth) == -minimax(position.play(result.move), depth - 1, 1)


@given(positions(), EVALUATIONS, st.sampled_from([1, 2, 30, 1000, 5000]))
def test_a_node_limit_is_kept_and_reproducible_and_the_line_is_legal(position, evaluation, nodes):
    engine = Engine(evaluation, table_mb=1)
    result = engine.search(position, nodes=nodes)
    assert result.nodes <= nodes
    assert result.line[0] == result.move
    follow(position, result.line)
    engine.clear()
    assert timeless(engine.search(position, nodes=nodes)) == timeless(result)


@given(positions(), EVALUATIONS, st.sampled_from([{"nodes": 1}, {"depth": 1}, {"seconds": 1e-9}, {"nodes": 2000}]))
def test_a_win_at_hand_is_taken_under_any_limit(position, evaluation, limit):
    wins = [move for move in position.legal_moves() if final(position.play_unchecked(move)) == -1]
    result = Engine(evaluation, table_mb=1).search(position, **limit)
    assert (result.move in wins, result.score == WON - 1) == (bool(wins), bool(wins))


@pytest.mark.parametrize("evaluation", ["learned", "territory"])
def test_a_lost_game_is_resisted_longest(evaluation):
    lost = [position for position in late_positions(120) if truth(position) < 0]
    assert len({truth(position) for position in lost}) >= 3
    for position in lost:
        result = Engine(evaluation, table_mb=1).search(position, nodes=200_000)
        assert (result.proven, truth(position.play(result.move))) == ("loss", -truth(position) + 1)


@pytest.mark.parametrize("options", [{}, {"threads": 3}, {"evaluation": "territory"}, {"reductions": False}], ids=str)
def test_proofs_agree_with_brute_force(options):
    engine = Engine(table_mb=1, **options)  # one for all, so that its table is full of other games
    for index, position in enumerate(late_positions(120)):
        expected = verdict(truth(position))
        assert engine.search(position, nodes=3 + 5 * index).proven in (None, expected)
        for result in engine.analyse(position, 3, nodes=1000):
            assert result.proven in (None, verdict(-truth(position.play(result.move))))
        result = engine.solve(position)
        assert result.proven == verdict(-truth(position.play(result.move))) == expected


@pytest.mark.parametrize("case", cases("solved.jsonl"))
def test_solved_positions(case):
    position, engine = Position.parse(case["position"]), Engine(table_mb=8)
    assert engine.search(position, nodes=20_000).proven in (None, case["result"])
    result = engine.solve(position)
    after = position.play(result.move)
    reply = verdict(final(after)) if after.is_over() else engine.solve(after).proven
    assert (result.proven, reply) == (case["result"], {"win": "loss", "tie": "tie", "loss": "win"}[case["result"]])


def test_the_search_calls_on_the_solver_to_prove_ties():
    tied = [position for position in late_positions(120) if truth(position) == 0]
    assert {Engine(table_mb=1).search(position, nodes=50_000).proven for position in tied} == {"tie"}


@pytest.mark.parametrize("evaluation", ["learned", "territory"])
@pytest.mark.parametrize("seed", range(3))
def test_threads_and_the_tables_size_leave_a_full_width_value_alone(evaluation, seed):
    position = position_after(5, seed, plies=4)
    engines = [Engine(evaluation, reductions=False, threads=n, table_mb=n) for n in (1, 4)]
    alone, together = (engine.search(position, depth=5).score for engine in engines)
    assert alone == together


@pytest.mark.parametrize("threads", [2, 8])
def test_threads_use_all_their_nodes_however_unevenly_they_run(threads):
    assert Engine(threads=threads).search(Position.random(10, seed=1), nodes=8000).nodes == 8000


def test_a_solver_out_of_nodes_says_so_and_still_moves():
    position = Position.random(9, seed=1)
    result = Engine().solve(position, nodes=5000)
    assert (result.proven, result.nodes) == (None, 5000)
    assert result.move in position.legal_moves()


def test_the_top_lines_are_minimaxs_best():
    position = Position.random(5, seed=3)
    results = Engine("territory", reductions=False).analyse(position, 6, depth=2)
    values = {move: -minimax(position.play(move), 1) for move in position.legal_moves()}
    assert [values[result.move] for result in results] == [result.score for result in results]
    assert [result.score for result in results] == sorted(values.values(), reverse=True)[:6]


@pytest.mark.parametrize("nodes", [1, 3000])
def test_there_is_a_line_for_each_move_at_most(nodes):
    position = Position.random(4, seed=1)
    assert sorted(result.move for result in Engine().analyse(position, 999, nodes=nodes)) == position.legal_moves()


def test_a_search_of_some_moves_leaves_no_trace_on_the_next():
    position = next(p for p in late_positions(120) if truth(p) > 0 and len(p.legal_moves()) > 3)
    losing = [move for move in position.legal_moves() if truth(position.play(move)) > 0]
    engine = Engine()
    result = engine.search(position, nodes=10_000, moves=losing)
    assert (result.move in losing, result.proven) == (True, "loss")
    assert engine.search(position, nodes=10_000).proven == "win"


def test_the_table_is_kept_between_searches():
    engine, position = Engine(), Position.random(8, seed=1)
    first, second = (engine.search(position, depth=7).nodes for _ in range(2))
    assert second < first


def test_progress_is_reported_and_another_thread_can_stop_the_search():
    stop, depths = threading.Event(), []

    def note(result):
        depths.append(result.depth)
        if result.depth == 3:
            stop.set()

    assert Engine().search(Position.random(12, seed=1), depth=200, stop=stop, on_progress=note).depth >= 3
    assert depths[:3] == [1, 2, 3]


def test_ctrl_c_ends_an_endless_search_and_the_engine_goes_on():
    engine, position, threads = Engine(threads=2), Position.random(12, seed=1), threading.active_count()
    presses = [_thread.interrupt_main]
    with pytest.raises(KeyboardInterrupt):
        engine.search(position, depth=200, on_progress=lambda result: result.depth > 3 and presses and presses.pop()())
    assert threading.active_count() == threads
    assert engine.search(position, depth=2).move in position.legal_moves()


@pytest.mark.parametrize(
    "limit", [{"seconds": 0}, {"seconds": float("nan")}, {"depth": 0}, {"depth": 1.5}, {"nodes": -1}, {"moves": []}]
)
def test_bad_limits_are_refused(limit):
    with pytest.raises(InputError, match=r"seconds|depth|nodes|no moves"):
        Engine().search(Position.random(6, seed=1), **limit)


@pytest.mark.parametrize("options", [{"evaluation": "luck"}, {"threads": 0}, {"table_mb": 10**9}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        Engine(**options)


def test_a_finished_game_is_refused():
    with pytest.raises(rules.GameOverError):
        Engine().search(Position.parse("x.../..../..../....:0,0:3,3:b"))


@pytest.mark.parametrize("board", [rules.Board(15, 1, 0), rules.Board(4, 0xFFFF, 0)])
def test_a_malformed_board_never_reaches_the_kernels(board):
    with pytest.raises(rules.RulesError, match=r"size|border"):
        Engine().search(Position(board, (0, 0), (0, 1)))


def test_moves_may_be_text():
    assert (
        str(Engine().search(Position.parse(".r../..d./..r./....:0,0:3,3:a"), depth=2, moves=["1 1 U"]).move) == "1,1,u"
    )


def test_narrow_numpy_integers_mean_what_they_say():
    position = Position.random(12, seed=1)
    move = position.legal_moves()[-1]
    narrow = Engine(table_mb=np.uint8(1), threads=np.uint8(1)).search(
        position, depth=np.uint8(255), nodes=np.uint8(200), moves=[rules.Move(*map(np.uint8, move))]
    )
    assert move.row >= 4  # so that its number passes 255
    assert timeless(narrow) == timeless(Engine(table_mb=1).search(position, depth=255, nodes=200, moves=[move]))


def test_a_search_that_waited_for_another_gets_all_of_its_time(monkeypatch):
    now, started, waiting = [0.0], threading.Event(), threading.Event()
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    engine, position = Engine(table_mb=1), Position.random(8, seed=1)

    def hold(_result):
        started.set()
        waiting.wait()
        now[0] += 1e9

    def moves():  # read after the limits are made, and before the wait
        yield from position.legal_moves()
        waiting.set()

    with ThreadPoolExecutor(1) as other:
        other.submit(engine.search, position, depth=1, on_progress=hold)
        started.wait()
        result = engine.search(position, 100, depth=4, moves=moves())
    assert (result.depth, result.seconds) == (4, 0)


@pytest.mark.parametrize("limit", [{"depth": 2}, {"nodes": 100}], ids=["on another thread", "on the caller's"])
def test_using_an_engine_from_its_own_progress_is_refused(limit):
    engine, position = Engine(table_mb=1), Position.random(8, seed=1)
    for use in (lambda _: engine.search(position, depth=1), lambda _: engine.clear()):
        with pytest.raises(InputError, match="on_progress"):
            engine.search(position, on_progress=use, **limit)
    assert engine.search(position, depth=1).depth == 1
