"""Threads meet by chance, so here one thread finds marks that no other will ever lift."""

from hypothesis import given, settings

from colosseum_survival import Engine
from colosseum_survival.engine.alphabeta.state import MOST_DEFERRED
from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import place
from colosseum_survival.engine.common.marks import add_work
from colosseum_survival.engine.common.worker import Worker, key_of
from colosseum_survival.engine.lowlevel.jit import entry
from tests.helpers import positions


@entry
def mark_every_root_move(worker: Worker) -> None:
    root = worker.stack
    board.prepare_root(root)
    board.find_reach(root)
    board.list_moves(root)
    for index in range(root.move_count):
        add_work(worker, root, key_of(worker, root), root.moves[index], 1)


@settings(max_examples=20)
@given(positions(sizes=(4, 5)))
def test_deferred_moves_are_still_searched(position):
    expected = Engine(table_mb=1, reductions=False).search(position, depth=3)
    engine = Engine(table_mb=1, reductions=False)
    worker = engine._searchers[0].worker
    worker.shares = True
    place(worker.stack[0], position)
    mark_every_root_move(worker)
    assert engine.search(position, depth=3).score == expected.score
    if not expected.proven:
        assert engine._searchers[0].alpha_beta.frames[0].deferred_count == min(
            len(position.legal_moves()) - 1, MOST_DEFERRED
        )
