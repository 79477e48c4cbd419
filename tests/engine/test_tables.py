"""What one thread reads while another writes. Each mix of two writes is made here by hand."""

from itertools import product

import numpy as np

from colosseum_survival import Engine, Position
from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.board import rules as board
from colosseum_survival.engine.board.node import WIN, encode, place
from colosseum_survival.engine.common.worker import key_of
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.mcts import tree
from colosseum_survival.engine.mcts.state import BestFirst
from colosseum_survival.engine.solver.state import Solver

POSITION = Position.random(6, seed=1)


@entry
def record(solver: Solver, move: int, value: int, bounds: int) -> None:
    board.prepare_root(solver.worker.stack)
    table.record(solver.table, key_of(solver.worker, solver.worker.stack), 0, 0, move, value, bounds, 16)


@entry
def probe(solver: Solver) -> int:
    board.find_reach(solver.worker.stack)
    return table.probe(solver.table, solver.worker.stack, key_of(solver.worker, solver.worker.stack))


@entry
def store(search: BestFirst, count: int, edge: int) -> None:
    node = search.path
    node.edge_count = count
    for index in range(count):
        node.edges[index] = edge + index
    tree.store(search, node, 12345, 1.0)


@entry
def load(search: BestFirst) -> bool:
    return tree.load(search, search.path, 12345, 0)


def mixes(part, write_one, write_another, read):
    """What is read when each word that the writes differ in comes from one or the other."""
    engine = Engine(table_mb=1)
    memory, search = engine._table, getattr(engine._searchers[0], part)
    place(engine._searchers[0].worker.stack[0], POSITION)
    write_one(search)
    one = memory.copy()
    write_another(search)
    differing, another = np.flatnonzero(memory != one), memory.copy()
    for sources in product((0, 1), repeat=len(differing)):
        memory[differing] = np.where(sources, another[differing], one[differing])
        yield len(set(sources)) == 1, read(search)


def test_a_torn_entry_is_not_taken_for_a_neighbours():
    first, second = map(encode, POSITION.legal_moves()[:2])
    writes = (lambda solver, move=move: record(solver, move, WIN - 3, table.LOWER) for move in (first, second))
    found = list(mixes("solver", *writes, probe))
    assert len(found) == 4
    assert all(bool(known) == is_whole for is_whole, known in found)


def test_a_node_that_mixes_two_writes_reads_as_absent():
    found = list(mixes("best_first", lambda search: store(search, 8, 100), lambda search: store(search, 8, 200), load))
    assert len(found) == 2**10  # eight edges, and the tags of two blocks
    assert all(loaded == is_whole for is_whole, loaded in found)
