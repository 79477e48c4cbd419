"""The methods of `Workspace` that need Python's containers, written again over the arrays of one record.

`self` is a record of `memory.TREE`, which also has `game`, these methods, and `SearchTree.visit`.
"""

from math import inf
from typing import Any

import numpy as np

from colosseum_survival.search.compiled.lowlevel import as_state, bucket_at, copy_record, load_state, words_of
from colosseum_survival.search.compiled.memory import (
    BUCKET_BYTES,
    HISTORY,
    MAX_MOVES,
    NO_MOVE,
    SLOTS,
    STACK,
    TOO_MANY_MOVES,
)
from colosseum_survival.search.compiled.short_lists import items_of
from colosseum_survival.search.game import SearchError
from colosseum_survival.search.score import MAX_DEPTH, MINUS_INFINITY, Score
from colosseum_survival.search.search_tree import OutOfTimeError
from colosseum_survival.search.searcher import alphabeta
from colosseum_survival.search.table import Entry
from colosseum_survival.search.workspace import FEW_MOVES

_AT_LEAST, _AT_MOST, _ESTIMATED = 1, 2, 4


class Methods:
    # The game, with one type for each answer.

    def max_to_move(self: Any, state: Any) -> bool:
        return bool(self.game.max_to_move(state))

    def outcome(self: Any, state: Any) -> float | None:
        outcome = self.game.outcome(state)
        return None if outcome is None else outcome + 0.0

    def evaluate(self: Any, state: Any) -> float:
        return float(self.game.evaluate(state))

    def quiesce(self: Any, state: Any, value: float, alpha: float, beta: float) -> float:
        return float(self.game.quiesce(state, value, alpha, beta))

    def play(self: Any, state: Any, move: int) -> Any:
        """The states are noted so that, if the game raises, Python can be asked why."""
        _copy(words_of(state), self.state)
        child = as_state(self, self.game.play(self.address_of_lists, state, move))
        _copy(words_of(child), self.state)
        return child

    def key(self: Any, state: Any) -> Any:
        """A hash of 64 bits, by SplitMix64's mixer."""
        lock = np.uint64(0)
        for word in words_of(self.game.key(state)):
            lock += np.uint64(word) + np.uint64(0x9E3779B97F4A7C15)
            lock = (lock ^ lock >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
            lock = (lock ^ lock >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
            lock ^= lock >> np.uint64(31)
        return lock

    def moves(self: Any, state: Any, ply: int) -> Any:
        return self.list_moves(state, ply) if ply else self.stack[: self.tops[1]]

    def list_moves(self: Any, state: Any, ply: int) -> Any:
        start = end = self.tops[ply]
        for move in items_of(self.game.moves(self.address_of_lists, state)):
            if end - start == MAX_MOVES or end == STACK:
                raise SearchError(TOO_MANY_MOVES)
            self.stack[end] = move
            end += 1
        if end == start:
            raise SearchError("it has no outcome and no moves")
        self.tops[ply + 1] = end
        return self.stack[start:end]

    def refuse_value(self: Any, state: Any, value: float) -> None:
        raise SearchError("its value can't be compared")

    def poll(self: Any) -> None:
        """The thread that watches the clock makes a poll due only to stop the search."""
        raise OutOfTimeError

    # The table. A new entry takes the place of the one in its bucket that cost least.

    def look_up(self: Any, key: Any) -> Entry:
        bucket = self.bucket(key)
        for at in range(SLOTS):
            if bucket.locks[at] == key:
                score = np.int64(bucket.winners[at]), bucket.values[at], np.int64(bucket.tiebreaks[at])
                depth, flags = np.int64(bucket.depths[at]), bucket.flags[at]
                at_least, at_most = bool(flags & _AT_LEAST), bool(flags & _AT_MOST)
                return score, at_least, at_most, depth, bool(flags & _ESTIMATED), bucket.moves[at], 0  # type: ignore[return-value]
        return MINUS_INFINITY, False, False, -1, True, NO_MOVE, 0

    def store(self: Any, key: Any, entry: Entry) -> None:
        if self.filled > self.buckets and self.buckets < self.most_buckets:
            self.grow()
        bucket, at = self.bucket(key), 0
        for slot in range(SLOTS):
            if bucket.locks[slot] == key:
                at = slot
                break
            if bucket.costs[slot] < bucket.costs[at]:
                at = slot
        self.filled += bucket.locks[at] == 0
        score, at_least, at_most, depth, estimated, bucket.moves[at], nodes = entry
        bucket.locks[at], bucket.costs[at], bucket.depths[at] = key, nodes.bit_length(), min(depth, MAX_DEPTH + 1)
        bucket.winners[at], bucket.values[at], bucket.tiebreaks[at] = score
        bucket.flags[at] = at_least * _AT_LEAST + at_most * _AT_MOST + estimated * _ESTIMATED

    def bucket(self: Any, key: Any) -> Any:
        return bucket_at(self.table + BUCKET_BYTES * (np.int64(key) & self.buckets - 1))

    def grow(self: Any) -> None:
        """Double the table in place. It starts small, so that a small search touches little memory."""
        half = BUCKET_BYTES * self.buckets
        for address in range(self.table, self.table + half, BUCKET_BYTES):
            low, high = bucket_at(address), bucket_at(address + half)
            copy_record(low, high)
            for at in range(SLOTS):
                stale = low if np.int64(low.locks[at]) & self.buckets else high
                stale.locks[at] = stale.costs[at] = 0
        self.buckets *= 2

    # The order of moves.

    def bring_forward(self: Any, moves: Any, place: int, move: int) -> int:
        for found in range(place, len(moves)):
            if moves[found] == move:
                for at in range(found, place, -1):
                    moves[at] = moves[at - 1]
                moves[place] = move
                return place + 1
        return place

    def sort_moves(self: Any, state: Any, maximizing: bool, moves: Any, start: int) -> None:
        """An insertion sort."""
        hints, merits = self.hints, self.merits
        for index in range(start, len(moves)):
            move, at = moves[index], index
            hint = float(self.game.hint(state, move)) if self.has_hints else 0.0
            is_first_of_few = index == start and len(moves) <= FEW_MOVES
            merit = inf if is_first_of_few else self.histories[int(maximizing), move % HISTORY]
            while at > start and (hint > hints[at - 1] or (hint == hints[at - 1] and merit > merits[at - 1])):
                moves[at], hints[at], merits[at] = moves[at - 1], hints[at - 1], merits[at - 1]
                at -= 1
            moves[at], hints[at], merits[at] = move, hint, merit

    def reward(self: Any, maximizing: bool, move: int, depth: float) -> None:
        self.histories[int(maximizing), move % HISTORY] += depth * depth if depth < inf else 1

    def extend_line(self: Any, ply: int, move: int, goes_on: bool) -> None:
        self.lines[ply, ply], self.ends[ply] = move, self.ends[ply + 1] if goes_on else ply + 1
        for later in range(ply + 1, self.ends[ply]):
            self.lines[ply, later] = self.lines[ply + 1, later]

    # What Python calls.

    def search(self: Any, alpha: Score, beta: Score) -> Score:
        """Numba would compile `alphabeta` a second time for a literal 0 or False."""
        return alphabeta(self, load_state(self), alpha, beta, np.int64(0), np.bool_(False))  # type: ignore[arg-type]

    def answer(self: Any, choice: int) -> Score:
        """Whose turn it is in `state`, its outcome or estimate, and the key's length; the first is -1 at the end.

        The moves, the key and the state after the move numbered `choice` are left in the record.
        """
        state = load_state(self)
        outcome = self.outcome(state)
        if outcome is not None:
            return -1, outcome + 0.0, 0
        value = self.quiesce(state, self.evaluate(state), -inf, inf)
        moves, key = self.list_moves(state, np.int64(0)), words_of(self.game.key(state))
        _copy(key, self.key_words)
        self.play(state, moves[choice % len(moves)])
        return int(self.max_to_move(state)), value, len(key)


def _copy(words: Any, array: Any) -> None:
    for index, word in enumerate(words):
        array[index] = word
