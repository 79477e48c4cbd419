"""The transposition table, which the solver uses too: buckets of four entries, which threads share without locks.

An entry is two words, `key ^ data * _SCRAMBLE` and `data`, so that one torn by two writers matches no key. Without the
product, a tear could leave a key that differs only in its low byte, which is how a neighbour's entry is recognised.
"""

from colosseum_survival.engine.board.node import DECIDED, MOVES, NO_LIMIT, Node
from colosseum_survival.engine.board.rules import is_legal
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, Struct, load_shared, store_shared, struct

BUCKET_WORDS = 8
LOWER, UPPER = 1, 2  # what kind of bound a value is; an exact one is both
MOST_DEPTH = 0xFFF
_SCRAMBLE = 0x2D358DCCAA6C78A5
# From the low bits up: move (10), bounds (2), depth (12), age (8), value (the rest, signed).
_BOUNDS, _DEPTH, _AGE, _VALUE = 10, 12, 24, 32


@struct
class Table(Struct):
    entries: Int64s
    buckets: int


@kernel
def bucket_of(table: Table, key: int) -> Int64s:
    return table.entries + ((key >> 33 & 0x7FFFFFFF) * table.buckets >> 31) * BUCKET_WORDS


@kernel
def move_in(entry: int) -> int:
    return entry & MOVES - 1


@kernel
def bounds_in(entry: int) -> int:
    return entry >> _BOUNDS & 3


@kernel
def depth_in(entry: int) -> int:
    return entry >> _DEPTH & MOST_DEPTH


@kernel
def value_in(entry: int, ply: int) -> int:
    """The table counts a win's distance from its own position, and the search from the root."""
    value = entry >> _VALUE
    return value - ply if value >= DECIDED else value + ply if value <= -DECIDED else value


@kernel
def probe(table: Table, node: Node, key: int) -> int:
    """What is known of a position, or 0. Needs `find_reach`.

    What follows a move does not depend on where its player came from. So the entry of a position that differs only
    in the mover's cell holds here too, as a lower bound, if its move is legal here.
    """
    bucket, borrowed = bucket_of(table, key), 0
    for slot in range(0, BUCKET_WORDS, 2):
        entry = load_shared(bucket + (slot + 1))
        difference = load_shared(bucket + slot) ^ entry * _SCRAMBLE ^ key
        if difference == 0:
            return entry
        if difference >> 8 == 0 and bounds_in(entry) & LOWER and is_legal(node, move_in(entry)):
            borrowed = entry & ~(UPPER << _BOUNDS)
    return borrowed


@kernel
def own_entry(table: Table, key: int) -> int:
    """What `probe` gives, but never a borrowed entry. So it needs no position."""
    bucket = bucket_of(table, key)
    for slot in range(0, BUCKET_WORDS, 2):
        entry = load_shared(bucket + (slot + 1))
        if load_shared(bucket + slot) ^ entry * _SCRAMBLE == key:
            return entry
    return 0


@kernel
def record(table: Table, key: int, ply: int, age: int, move: int, value: int, bounds: int, depth: int) -> None:
    """It replaces the same position's entry, or else the shallowest, with those of earlier searches first."""
    value += ply if value >= DECIDED else -ply if value <= -DECIDED else 0
    age &= 0xFF
    entry = move | bounds << _BOUNDS | depth << _DEPTH | age << _AGE | value << _VALUE
    bucket, cheapest = bucket_of(table, key), NO_LIMIT
    for index in range(0, BUCKET_WORDS, 2):
        old = load_shared(bucket + (index + 1))
        priority = depth_in(old) + 0x1000 * (old >> _AGE & 0xFF == age)
        cheapest = min(
            cheapest, BUCKET_WORDS * (-1 if load_shared(bucket + index) ^ old * _SCRAMBLE == key else priority) + index
        )
    slot = bucket + (cheapest & BUCKET_WORDS - 1)
    store_shared(slot, key ^ entry * _SCRAMBLE)
    store_shared(slot + 1, entry)
