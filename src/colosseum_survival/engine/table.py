"""The transposition table: buckets of four entries, which threads share without locks.

An entry is two words, `key ^ data * _SCRAMBLE` and `data`, so that one torn by two writers matches no key. Without the
product, a tear could leave a key that differs only in its low byte, which is how a neighbour's entry is recognised.
"""

from colosseum_survival.engine.board import is_legal
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, store_shared
from colosseum_survival.engine.lowlevel.vectors import fold_product, word
from colosseum_survival.engine.state import DECIDED, MOVES, NO_LIMIT, Node, Worker

BUCKET_WORDS = 8
LOWER, UPPER = 1, 2  # what kind of bound a value is; an exact one is both
SOLVED = 0xFC0  # from this depth up, a bound rests on finished games alone
_SCRAMBLE = 0x2D358DCCAA6C78A5
# From the low bits up: move (10), bounds (2), depth (12), age (8), value (the rest, signed).
_BOUNDS, _DEPTH, _AGE, _VALUE = 10, 12, 24, 32


@kernel
def key_of(worker: Worker, node: Node) -> int:
    """A hash of the live edges and the pawns. It leaves out whose turn it is, as values are for the mover.

    The mover's cell changes only the low byte, so that positions which differ only there share a bucket.
    A full-width search has keys of its own, so that it never trusts a selective one's depth.
    """
    east, south = node.east, node.south
    top = fold_product(word(east, 0) ^ 0x2D358DCCAA6C78A5, word(south, 0) ^ 0x4BB84B93962EACC9)
    middle = fold_product(word(east, 1) ^ 0x4B33A62ED433D4A3, word(south, 1) ^ 0x4D5A2DA51DE1AA47)
    bottom = fold_product(word(east, 2) ^ 0x60761D6478BD642F, word(south, 2) ^ 0x67037ED1A0B428DB)
    rest = node.foe << 8 | node.size << 1 | worker.selective
    mixed = fold_product(top + middle + bottom, 0x589965CC75374CC3) + fold_product(rest, 0x1D8E4E27C47D124F)
    return mixed ^ node.me


@kernel
def bucket_of(worker: Worker, key: int) -> Int64s:
    return worker.table + ((key >> 33 & 0x7FFFFFFF) * worker.buckets >> 31) * BUCKET_WORDS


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
def probe(worker: Worker, node: Node, key: int) -> int:
    """What is known of a position, or 0. Needs `find_reach`.

    What follows a move does not depend on where its player came from. So the entry of a position that differs only
    in the mover's cell holds here too, as a lower bound, if its move is legal here.
    """
    bucket, borrowed = bucket_of(worker, key), 0
    for slot in range(0, BUCKET_WORDS, 2):
        entry = load_shared(bucket + (slot + 1))
        difference = load_shared(bucket + slot) ^ entry * _SCRAMBLE ^ key
        if difference == 0:
            return entry
        if difference >> 8 == 0 and bounds_in(entry) & LOWER and is_legal(node, move_in(entry)):
            borrowed = entry & ~(UPPER << _BOUNDS)
    return borrowed


@kernel
def record(worker: Worker, key: int, ply: int, move: int, value: int, bounds: int, depth: int) -> None:
    """It replaces the same position's entry, or else the shallowest, with those of earlier searches first."""
    value += ply if value >= DECIDED else -ply if value <= -DECIDED else 0
    age = worker.age & 0xFF
    entry = move | bounds << _BOUNDS | depth << _DEPTH | age << _AGE | value << _VALUE
    bucket, cheapest = bucket_of(worker, key), NO_LIMIT
    for index in range(0, BUCKET_WORDS, 2):
        old = load_shared(bucket + (index + 1))
        priority = depth_in(old) + 0x1000 * (old >> _AGE & 0xFF == age)
        cheapest = min(
            cheapest, BUCKET_WORDS * (-1 if load_shared(bucket + index) ^ old * _SCRAMBLE == key else priority) + index
        )
    slot = bucket + (cheapest & BUCKET_WORDS - 1)
    store_shared(slot, key ^ entry * _SCRAMBLE)
    store_shared(slot + 1, entry)
