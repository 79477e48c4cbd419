"""The best-first search's nodes, in a hash table that threads share without locks.

So the tree is kept between searches, transpositions share a node, and memory is bounded. A node that gets replaced
costs little, since it is soon rebuilt from its children.

A node is its header and its edges, in blocks of one cache line: a tag and seven words. A tag holds a checksum of the
key and of all the node's words so far, so a node that is half written, or a mix of two writes, reads as absent.
"""

from colosseum_survival.engine.board.node import MOVES, NO_LIMIT
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int64s, load_shared, prefetch, store_shared
from colosseum_survival.engine.lowlevel.vectors import fold_product
from colosseum_survival.engine.mcts.edges import set_count
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode, side_at

_BLOCK, _PAYLOAD = 8, 7
FIRST_EDGES, MORE_EDGES = _PAYLOAD - 1, _PAYLOAD  # in the first block, and in each later one
BUCKET_WORDS = 4 * _BLOCK
_NEXT_BLOCK = 0x1E3779B97F4A7C15  # added to the key
# A tag, from the low bits up: log2 of the node's weight (5), age (5), checksum (38), the key's low bits (16).
_AGE, _CHECKSUM, _KEY = 5, 10, 48
_DOUBLINGS_PER_AGE = 3
# A header: the count of edges (9), `complete` (1), the child's killer (10), `confidence` (12), `contempt` (2),
# `static` (the rest).
_COMPLETE, _KILLER, _CONFIDENCE, _CONTEMPT, _STATIC = 9, 10, 20, 32, 34


@kernel
def _bucket_of(search: BestFirst, key: int) -> Int64s:
    return search.tree + ((key >> 33 & 0x7FFFFFFF) * search.buckets >> 31) * BUCKET_WORDS


@kernel
def _checksum(so_far: int, key: int, words: Int64s) -> int:
    for index in range(_PAYLOAD):
        so_far += words[index] * (0x2D358DCCAA6C78A5 + index * 0x0BB84B93962EACCA) ^ words[index] >> 32
    return fold_product(so_far ^ key, 0x589965CC75374CC3)


@kernel
def _identity(key: int, checksum: int) -> int:
    return key << _KEY | (checksum & (1 << _KEY - _CHECKSUM) - 1) << _CHECKSUM


@kernel
def fetch(search: BestFirst, key: int) -> None:
    for block in range(0, BUCKET_WORDS, _BLOCK):
        prefetch(_bucket_of(search, key) + block)


@kernel
def load(search: BestFirst, node: TreeNode, key: int, ply: int) -> bool:
    """Fill the node's edges and what its header holds, or say that it is absent.

    So is one whose values hold the contempt of a search for the other side.
    """
    done, count, checksum = 0, 0, 0
    while done <= count:
        bucket, words, found = _bucket_of(search, key), node.header + done, -1
        for block in range(0, BUCKET_WORDS, _BLOCK):
            if (load_shared(bucket + block) ^ key << _KEY) >> _KEY == 0:
                found = block
        if found < 0:
            return False
        for index in range(_PAYLOAD):
            words[index] = load_shared(bucket + (found + 1 + index))
        checksum = _checksum(checksum, key, words)
        if (load_shared(bucket + found) ^ _identity(key, checksum)) >> _CHECKSUM:
            return False
        done, count, key = done + _PAYLOAD, node.header[0] & (1 << _COMPLETE) - 1, key + _NEXT_BLOCK
    header = node.header[0]
    node.complete, (node.position + 1).killer = header >> _COMPLETE & 1, header >> _KILLER & MOVES - 1
    node.confidence, node.static = header >> _CONFIDENCE & 0xFFF, header >> _STATIC
    node.contempt = header >> _CONTEMPT & 3
    set_count(node, count)
    return node.contempt != side_at(ply + 1)


@kernel
def store(search: BestFirst, node: TreeNode, key: int, weight: float) -> None:
    """Each block replaces its own earlier self, or else the lightest, with those of earlier searches made lighter."""
    header = node.edge_count | node.complete << _COMPLETE | (node.position + 1).killer << _KILLER
    node.header[0] = header | node.confidence << _CONFIDENCE | node.contempt << _CONTEMPT | node.static << _STATIC
    age, checksum = search.worker.age & 31, 0
    for done in range(0, node.edge_count + 1, _PAYLOAD):
        bucket, words, cheapest = _bucket_of(search, key), node.header + done, NO_LIMIT
        for block in range(0, BUCKET_WORDS, _BLOCK):
            tag = load_shared(bucket + block)
            priority = 200 + (tag & 31) - _DOUBLINGS_PER_AGE * (age - (tag >> _AGE) & 31) if tag else 1
            cheapest = min(cheapest, BUCKET_WORDS * (priority if (tag ^ key << _KEY) >> _KEY else 0) + block)
        slot, checksum = bucket + (cheapest & BUCKET_WORDS - 1), _checksum(checksum, key, words)
        store_shared(slot, _identity(key, checksum) | age << _AGE | min(31, int(log2(weight + 1.0))))
        for index in range(_PAYLOAD):
            store_shared(slot + (1 + index), words[index])
        key += _NEXT_BLOCK


@kernel
def clear(search: BestFirst) -> None:
    for block in range(0, search.buckets * BUCKET_WORDS, _BLOCK):
        search.tree[block] = 0
