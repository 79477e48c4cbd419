"""The record that a compiled search works in, and the buckets of its table."""

import numpy as np

from colosseum_survival.search.score import MAX_DEPTH
from colosseum_survival.search.workspace import Switches

MAX_WORDS = 256
"""The most numbers in a state or a key."""
MAX_MOVES = 4096
"""In one state."""
STACK = 64 * MAX_MOVES
"""The most moves in all the states of one line."""
TOO_MANY_MOVES = f"a compiled game may have up to {MAX_MOVES:,} moves in a state, and {STACK:,} along a line"
MAX_LISTS = 4
"""That a game's `moves` or `play` may keep in the record."""
HISTORY = 8191
"""Moves that are equal modulo this prime share their history."""
NO_MOVE = -(2**63)

SLOTS = 4
"""In a bucket of the table."""
BUCKET = np.dtype(
    [
        ("locks", "u8", SLOTS),  # the key's hash, or 0 in an empty slot
        ("costs", "u1", SLOTS),  # the bits in the count of nodes
        ("flags", "u1", SLOTS),
        ("winners", "i2", SLOTS),
        ("tiebreaks", "i2", SLOTS),
        ("depths", "i2", SLOTS),
        ("values", "f8", SLOTS),
        ("moves", "i8", SLOTS),
    ],
    align=True,
)
BUCKET_BYTES = BUCKET.itemsize
"""Two cache lines, of which a probe that misses reads only the first."""

LIST = np.dtype([("size", "i8"), ("items", "i8", MAX_MOVES)], align=True)

TREE = np.dtype(
    [
        # As in `SearchTree` and `Workspace`.
        *((name, "?") for name in (*Switches._fields, "has_quiescence", "prefers_fast_wins")),
        ("has_hints", "?"),
        ("depth", "f8"),
        *((name, "i8") for name in ("nodes", "leaves", "cuts", "estimates", "next_poll", "no_move")),
        ("killers", "i8", MAX_DEPTH),
        ("mate_killers", "i8", MAX_DEPTH),
        # The table's address, the buckets that it has now and may grow to, and the slots that are taken.
        *((name, "i8") for name in ("table", "buckets", "most_buckets", "filled")),
        # The state that is asked about, and afterwards the one that the game's code saw last.
        ("state", "i8", MAX_WORDS),
        ("key_words", "i8", MAX_WORDS),
        # A ply's moves are `stack[tops[ply] : tops[ply + 1]]`, and its best line is `lines[ply, ply : ends[ply]]`.
        ("tops", "i8", MAX_DEPTH + 1),
        ("ends", "i8", MAX_DEPTH + 1),
        ("hints", "f8", MAX_MOVES),
        ("merits", "f8", MAX_MOVES),
        ("histories", "f8", (2, HISTORY)),
        ("lines", "i8", (MAX_DEPTH + 1, MAX_DEPTH + 1)),
        ("stack", "i8", STACK),
        ("address_of_lists", "i8"),
        ("lists", "i8", MAX_LISTS * LIST.itemsize // 8),
    ],
    align=True,
)
