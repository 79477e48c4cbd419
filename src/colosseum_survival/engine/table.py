"""The transposition table: buckets of two entries, which threads share without locks.

An entry is two words, `key ^ data` and `data`, so that one torn by two writers matches no key.
"""

from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.lowlevel.vectors import fold_product, word
from colosseum_survival.engine.state import DECIDED, MOVES, Node, Worker

BUCKET_WORDS = 4
LOWER, UPPER = 1, 2  # what kind of bound a value is; an exact one is both
SOLVED = 0xFC0  # from this depth up, a bound rests on finished games alone
# From the low bits up: move (10), bounds (2), depth (12), age (8), value (the rest, signed).
_BOUNDS, _DEPTH, _AGE, _VALUE = 10, 12, 24, 32


@kernel
def key_of(worker: Worker, node: Node) -> int:
    """A hash of the live edges and the pawns. It leaves out whose turn it is, as values are for the mover.

    A full-width search has keys of its own, so that it never trusts a selective one's depth.
    """
    east, south = node.east, node.south
    top = fold_product(word(east, 0) ^ 0x2D358DCCAA6C78A5, word(south, 0) ^ 0x4BB84B93962EACC9)
    middle = fold_product(word(east, 1) ^ 0x4B33A62ED433D4A3, word(south, 1) ^ 0x4D5A2DA51DE1AA47)
    bottom = fold_product(word(east, 2) ^ 0x60761D6478BD642F, word(south, 2) ^ 0x67037ED1A0B428DB)
    pawns = node.me << 16 | node.foe << 8 | node.size << 1 | worker.selective
    return fold_product(top + middle + bottom, 0x589965CC75374CC3) + fold_product(pawns + 1, 0x1D8E4E27C47D124F)


@kernel
def bucket_of(worker: Worker, key: int) -> Int64s:
    return worker.table + ((key & 0x7FFFFFFF) * worker.buckets >> 31) * BUCKET_WORDS


@kernel
def probe(worker: Worker, key: int) -> int:
    """The entry for a key, or 0."""
    bucket = bucket_of(worker, key)
    deep, recent = load_shared(bucket + 1), load_shared(bucket + 3)
    return deep if load_shared(bucket) ^ deep == key else recent if load_shared(bucket + 2) ^ recent == key else 0


@kernel
def move_in(entry: int) -> int:
    return entry & MOVES - 1


@kernel
def bounds_in(entry: int) -> int:
    return entry >> _BOUNDS & 3


@kernel
def depth_in(entry: int) -> int:
    return entry >> _DEPTH & 0xFFF


@kernel
def value_in(entry: int, ply: int) -> int:
    """The table counts a win's distance from its own position, and the search from the root."""
    value = entry >> _VALUE
    return value - ply if value >= DECIDED else value + ply if value <= -DECIDED else value


@kernel
def record(worker: Worker, key: int, ply: int, move: int, value: int, bounds: int, depth: int) -> None:
    """The first entry of a bucket keeps the deepest result of this search, and the second the latest."""
    value += ply if value >= DECIDED else -ply if value <= -DECIDED else 0
    age = worker.age & 0xFF
    entry = move | bounds << _BOUNDS | depth << _DEPTH | age << _AGE | value << _VALUE
    slot = bucket_of(worker, key)
    kept = load_shared(slot + 1)
    if depth < depth_in(kept) and kept >> _AGE & 0xFF == age and load_shared(slot) ^ kept != key:
        slot = slot + 2
    store_shared(slot, key ^ entry)
    store_shared(slot + 1, entry)
