import copy

import pytest
from hypothesis import given, settings

from colosseum_survival import Engine, Move, Position
from colosseum_survival.engine import WON
from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import decode, encode, place
from colosseum_survival.engine.common.worker import SearchNode, Worker
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.errors import InputError
from tests.engine.reference import final, late_positions, truth, verdict
from tests.helpers import cases, position_after, positions


@entry
def is_symmetric(node: SearchNode) -> bool:
    board.prepare_root(node)
    return board.is_symmetric(node)


@entry
def half_turn(node: SearchNode, move: int) -> int:
    return board.half_turn(node, move)


@pytest.mark.parametrize("case", [case for case in cases("traps.jsonl") if case["plies"] <= 8])
def test_a_short_trap_is_seen(case):
    assert Engine().search(Position.parse(case["position"]), nodes=200_000, moves=[case["losing"]]).score < -6


@settings(max_examples=40)
@given(positions())
def test_a_move_that_loses_at_once_is_played_only_when_all_do(position):
    def loses_at_once(move):
        after = position.play_unchecked(move)
        if after.is_over():
            return final(after) == 1
        return Engine("territory", table_mb=1).search(after, depth=1).proven == "win"

    if loses_at_once(Engine(table_mb=1).search(position, nodes=300).move):
        assert all(map(loses_at_once, position.legal_moves()))


def test_the_line_of_a_proof_ends_the_game_as_its_score_says():
    decided = [position for position in late_positions(120) if truth(position) > 0]
    assert len(decided) >= 5
    for position in decided:
        result, end = Engine(table_mb=1).search(position, nodes=50_000), position
        for move in result.line:
            end = end.play(move)
        assert (result.proven, end.outcome().winner, len(result.line)) == ("win", position.turn, WON - result.score)
        assert result.score <= truth(position)


def test_each_move_alone_gets_its_own_result():
    for position in late_positions(120)[:30]:
        engine = Engine(table_mb=1)
        for move in position.legal_moves():
            expected = verdict(-truth(position.play(move)))
            assert engine.search(position, nodes=5000, moves=[move]).proven == (None if expected == "tie" else expected)


def test_the_tree_is_kept_between_searches():
    case = next(case for case in cases("traps.jsonl") if case["plies"] == 6)
    engine, position = Engine(), Position.parse(case["position"]).play(case["losing"])
    first, second = (engine.search(position, nodes=10**6) for _ in range(2))
    assert (first.proven, second.proven, second.nodes < 10 < first.nodes) == ("win", "win", True)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_tree_that_overflows_its_table_still_proves(threads):
    position = Position.random(4, seed=3)
    expected = Engine("territory").solve(position).proven
    engine = Engine(table_mb=1, threads=threads)
    engine.search(position_after(9, 1, 10), nodes=100_000)
    assert engine.solve(position).proven == expected


@pytest.mark.parametrize("size", [6, 7, 12])
def test_a_start_is_symmetric_and_so_is_a_copied_move_and_nothing_else(size):
    root, start = Worker.new().stack[0], Position.random(size, seed=1)

    def symmetric(position):
        place(root, position)
        return is_symmetric(root)

    assert symmetric(start)
    move = start.legal_moves()[0]
    after = start.play(move)
    copies = [reply for reply in after.legal_moves() if symmetric(after.play(reply))]
    assert copies == [decode(half_turn(root, encode(move)))]


def test_a_table_that_does_not_fit_is_refused(monkeypatch):
    def zeros(*_):
        raise MemoryError

    monkeypatch.setattr("numpy.zeros", zeros)
    with pytest.raises(InputError, match="`table_mb` is too large"):
        Engine(table_mb=60_000)


def test_a_search_for_one_side_leaves_no_contempt_for_the_other():
    """With A's contempt, B would think well of copying A's move."""
    copies = 0
    for seed in range(40):
        engine, start = Engine(table_mb=2), Position.random(6 + seed % 7, seed)
        images = {move: Move(*start.board.half_turn(move.cell), move.side.opposite) for move in start.legal_moves()}
        copyable = [move for move, image in images.items() if image in start.play(move).legal_moves()]
        move = engine.search(start, nodes=10_000, moves=copyable).move
        copies += engine.search(start.play(move), nodes=300).move == images[move]
    assert copies <= 1


def test_a_copy_of_an_engine_has_its_settings():
    engine, start = Engine("territory", table_mb=1), Position.random(6, seed=1)
    assert copy.deepcopy(engine).search(start, depth=3).line == engine.search(start, depth=3).line
