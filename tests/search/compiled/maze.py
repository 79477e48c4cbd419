"""One game that holds countless random graphs, since each game costs a compile. It uses much of what may be used."""

from enum import IntEnum
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from colosseum_survival.search import Game

VALUES = [-3, -2, -1, 0, 0, 0.5, 1, 1, 2, 3, inf, -inf]
STEPS = [[1], [2, 1], [3, 1, 2], [1, 5, 3], [9, 8, 7, 6, 5, 4, 3, 2, 1, 10]]


class Kind(IntEnum):
    FORWARD = 0
    CYCLES = 1
    DIVIDES_BY_ZERO = 2
    OVERFLOWS = 3
    NEVER_ENDS = 4
    IS_STUCK = 5
    LOOPS_ON_OVERFLOW = 6


class At(NamedTuple):
    room: int
    seed: int
    kind: int = Kind.FORWARD


def mixer(multiplier):
    @cache
    def mixed(number, rounds):
        return number if rounds == 0 else mixed((number * multiplier + 12345 >> 7) % 1_000_003, rounds - 1)

    return mixed


mix = mixer(48271)


class Maze(Game):
    size = 14

    def __init__(self):
        self.hints = np.array([0, 2, 1, 1], np.int8)

    @property
    def last(self):
        return self.size - 1

    def dice(self, state, salt, sides=12):
        return mix(state.seed * 997 + state.room * 31 + salt, 2 + salt % 2) % sides

    def max_to_move(self, state):
        return self.dice(state, 0, sides=2) == 0

    def moves(self, state):
        if state.kind == Kind.IS_STUCK and state.room == 500:
            return [0][:0]
        rooms = [state.room + step for step in STEPS[self.dice(state, 1, len(STEPS))]]
        if state.kind >= Kind.NEVER_ENDS:
            return [3 * state.room % 1_000_003 + step for step in (1, 2, 3)]
        if state.kind == Kind.CYCLES:
            return [room % self.size for room in rooms]
        return [room for room in rooms if room < self.size]

    def play(self, state, move):
        return At(move, state.seed, state.kind)

    def outcome(self, state):
        ends = [state.room == self.last, state.room > 2 and self.dice(state, 2) < 2]
        return VALUES[self.dice(state, 3)] if any(ends) and state.kind < Kind.NEVER_ENDS else None

    def evaluate(self, state):
        bits = (state.room + 2) << 62 if state.kind == Kind.LOOPS_ON_OVERFLOW else 0
        while bits:
            bits >>= 1
        if state.kind == Kind.OVERFLOWS:
            return float((state.room << 62) % 7)
        return VALUES[self.dice(state, 4)] if state.kind != Kind.DIVIDES_BY_ZERO else 1 / (state.room // 2 - 1)

    def hint(self, state, move):
        return self.hints[move % len(self.hints)]
