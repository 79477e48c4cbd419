"""What one thread reads while another writes. Each mix of two writes is made here by hand."""

from itertools import product

import numpy as np

from colosseum_survival import Engine, Position
from colosseum_survival.engine import board, table, tree
from colosseum_survival.engine.lowlevel.jit import entry
from colosseum_survival.engine.state import WIN, Worker, encode, place

POSITION = Position.random(6, seed=1)


@entry
def record(worker: Worker, move: int, value: int, bounds: int) -> None:
    board.prepare_root(worker.stack)
    table.record(worker, table.key_of(worker, worker.stack), 0, move, value, bounds, 16)


@entry
def probe(worker: Worker) -> int:
    board.find_reach(worker.stack)
    return table.probe(worker, worker.stack, table.key_of(worker, worker.stack))


@entry
def store(worker: Worker, count: int, edge: int) -> None:
    node = worker.stack
    node.edge_count = count
    for index in range(count):
        node.edges[index] = edge + index
    tree.store(worker, node, 12345, 1.0)


@entry
def load(worker: Worker) -> bool:
    return tree.load(worker, worker.stack, 12345)


def mixes(write_one, write_another, read):
    """What is read when each word that the writes differ in comes from one or the other."""
    engine = Engine(table_mb=1)
    memory, worker = engine._table, engine._searchers[0].worker
    place(worker.stack[0], POSITION)
    write_one(worker)
    one = memory.copy()
    write_another(worker)
    differing, another = np.flatnonzero(memory != one), memory.copy()
    for sources in product((0, 1), repeat=len(differing)):
        memory[differing] = np.where(sources, another[differing], one[differing])
        yield len(set(sources)) == 1, read(worker)


def test_a_torn_entry_is_not_taken_for_a_neighbours():
    first, second = map(encode, POSITION.legal_moves()[:2])
    writes = (lambda worker, move=move: record(worker, move, WIN - 3, table.LOWER) for move in (first, second))
    found = list(mixes(*writes, probe))
    assert len(found) == 4
    assert all(bool(known) == is_whole for is_whole, known in found)


def test_a_node_that_mixes_two_writes_reads_as_absent():
    found = list(mixes(lambda worker: store(worker, 8, 100), lambda worker: store(worker, 8, 200), load))
    assert len(found) == 2**10  # eight edges, and the tags of two blocks
    assert all(loaded == is_whole for is_whole, loaded in found)
