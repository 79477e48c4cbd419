"""The solver's parts against the rules, and its proofs against a search that skips nothing."""

from functools import cache
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from colosseum_survival import Engine, Position
from colosseum_survival.engine import WON
from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import NO_LIMIT, NO_MOVE, decode, encode
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.solver import moves, numbers
from colosseum_survival.engine.solver.prove import prove
from colosseum_survival.engine.solver.state import Solver
from tests.engine.proof_check import proof_holds
from tests.engine.reference import children, final, late_positions, open_edges, truth, verdict
from tests.helpers import position_after, positions

OPPOSITE = {"win": "loss", "tie": "tie", "loss": "win"}


@entry
def list_safe_moves(solver: Solver, goal: int) -> None:
    board.prepare_root(solver.worker.stack)
    board.find_reach(solver.worker.stack)
    moves.list_safe_moves(solver, solver.worker.stack, goal)
    moves.sort_by_policy(solver, solver.worker.stack)


@entry
def packed(proof: float, disproof: float) -> tuple[float, float]:
    both = numbers.unsolved(proof, disproof)
    return numbers.proof_of(both), numbers.disproof_of(both)


def searcher_at(position, nodes=NO_LIMIT, table_mb=1):
    searcher = Engine(table_mb=table_mb)._searchers[0]
    searcher.start(position, nodes)
    return searcher


@cache
def brute_force(position):
    """Alpha-beta at full width, deeper than the game can last. It never calls the solver."""
    if position.is_over():
        return verdict(final(position))
    return verdict(Engine("territory", table_mb=8, reductions=False).search(position, depth=open_edges(position)).score)


@cache
def middle_games():
    """Of all three results, and too large for the depth-first search alone."""
    found = (position_after(4 + seed % 3, seed, 1 + 11 * (seed % 3) + seed % 2) for seed in range(400))
    open_games = [position for position in found if 17 <= open_edges(position) <= 21]
    return [position for position in open_games if Engine(table_mb=1).solve(position).nodes > 1000][:30]


@given(positions(), st.sampled_from([0, 1]))
def test_the_safe_moves_are_those_after_which_the_opponent_cannot_reach_its_goal_at_once(position, goal):
    def reaches(at, least):
        return any(final(child) is not None and -final(child) >= least for child in children(at))

    assume(len(position.legal_moves()) < 45 and not reaches(position, goal))
    searcher = searcher_at(position)
    list_safe_moves(searcher.solver, goal)
    frame, after = searcher.solver.frames[0], {move: position.play(move) for move in position.legal_moves()}
    safe = [move for move in after if not after[move].is_over() and not reaches(after[move], 1 - goal)]
    assert sorted(map(decode, frame.moves[: frame.count])) == sorted(safe)
    assert frame.gaps[: frame.count] == sorted(frame.gaps[: frame.count])


def test_no_safe_move_is_passed_over_in_any_position_of_many_games():
    searcher = searcher_at(Position.random(6, 0))
    solver, root = searcher.solver, searcher.worker.stack[0]
    for seed in range(150):
        position, rng = Position.random(4 + seed % 4, seed), Random(seed)
        while not position.is_over():
            legal, goal = position.legal_moves(), rng.randrange(2)
            searcher.start(position, NO_LIMIT)
            list_safe_moves(solver, goal)
            safe = {move for move in map(encode, legal) if moves.refutation(solver, root, move, goal) == NO_MOVE}
            assert set(solver.frames[0].moves[: solver.frames[0].count]) == safe, position
            position = position.play(decode(rng.choice(sorted(safe))) if safe else legal[0])


def test_a_foe_that_must_leave_the_room_to_shut_its_door_can_be_stopped():
    position = Position.parse("..r.../..xdd./....r./r.r.../..r.../..r...:2,3:3,2:a")
    assert prove(searcher_at(position).solver, NO_MOVE, 1) > 0


@given(st.floats(1, 1e25), st.floats(1, 1e25))
def test_numbers_survive_packing(proof, disproof):
    assert packed(proof, disproof) == pytest.approx((proof, disproof), rel=0.01)


@pytest.mark.parametrize(("threads", "buckets"), [(1, None), (1, 16), (2, 16), (8, 16), (8, None)])
def test_no_proof_is_false_with_any_threads_or_table(threads, buckets):
    engine = Engine(table_mb=1, threads=threads)  # one for all, so that its table is full of other games
    for searcher in engine._searchers:
        searcher._table.buckets = buckets or searcher._table.buckets
    assert {brute_force(position) for position in middle_games()} == set(OPPOSITE)
    for position in middle_games():
        result = engine.solve(position)
        assert result.proven == OPPOSITE[brute_force(position.play(result.move))] == brute_force(position)


def test_proofs_from_real_games_hold_under_the_plain_rules():
    """Brute force reaches only cramped boards. These are open ones, where the solver passes over most moves."""
    engine, results = Engine(table_mb=1), set()
    for seed in range(24):
        position = Position.random(5 + seed % 2, seed)
        while not (result := engine.solve(position, nodes=3000)).proven:
            position = position.play(result.move)
        assert proof_holds(position, result.proven), position
        assert result.proven in results or not any(proof_holds(position, it) for it in {*OPPOSITE} - {result.proven})
        results.add(result.proven)
    assert results == set(OPPOSITE)


@pytest.mark.parametrize("goal", [0, 1])
def test_each_move_is_judged_rightly_and_the_game_ends_as_soon_as_a_proof_says(goal):
    for position in late_positions(60):
        searcher = searcher_at(position)
        for move in [None, *position.legal_moves()]:
            score = -truth(position.play(move)) if move else truth(position)
            plies = prove(searcher.solver, encode(move) if move else NO_MOVE, goal)
            assert (plies > 0, plies < 0) == (score >= goal, score < goal)
            if (plies > 0) == (goal == 1):
                assert abs(plies) >= WON - abs(score) + bool(move)


def test_a_proof_that_is_cut_short_says_nothing_and_the_next_goes_on_from_it():
    position = Position.parse("..dd../..xrd./.rdd../r.dxr./rrx.../......:4,1:4,3:a")
    whole = searcher_at(position, table_mb=32)
    assert prove(whole.solver, NO_MOVE, 0) > 0
    parts = searcher_at(position, whole.nodes // 2, table_mb=32)
    assert (prove(parts.solver, NO_MOVE, 0), parts.nodes) == (0, whole.nodes // 2)
    parts.start(position, NO_LIMIT)
    assert prove(parts.solver, NO_MOVE, 0) > 0
    assert parts.nodes < whole.nodes
