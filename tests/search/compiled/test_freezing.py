"""Compiled code is kept by a fingerprint, which must change with all that the code does or reads, and with no more."""

import sys
from types import ModuleType

import pytest

from colosseum_survival.search.compiled.freezing import survey

HELPERS = """
SCALE = 2
def scaled(number): return SCALE * number
"""
GAME = """
import numpy as np
from functools import cache
from types import SimpleNamespace
import helpers_of_a_game as helpers

TABLE, ROWS, PAIRS = np.arange(3000), [[1, 2], [3]], ((1, 2), (3, 4))
width = unread = 5

def adder(amount):
    return lambda number: number + amount

add = adder(7)

@cache
def inner(number, bonus=11, *, more=12):
    return [TABLE[number] + ROWS[1][0] + PAIRS[0][0] + bonus + more for _ in range(13)][0]

def outer(game, number):
    return inner(number) + game.passed_on

class Base:
    inherited = 17
    @staticmethod
    def static(): return 18

class Game(Base):
    def __init__(self):
        self.width, self.passed_on, self.idle = 19, 20, 21
        self.rules, self.weights = SimpleNamespace(height=22), np.array([23, 0], np.int64)
    @property
    def area(self): return self.width * 24
    def helper(self, number): return min(number, 25)
    def evaluate(self, state):
        parts = self.area, self.rules.height, self.weights[0], self.inherited, self.static(), self.helper(state[0])
        return sum(parts) + outer(self, 1) + add(1) + helpers.scaled(1)
"""


def fingerprint(monkeypatch, old="", new=""):
    helpers, names = ModuleType("helpers_of_a_game"), {}
    monkeypatch.setitem(sys.modules, helpers.__name__, helpers)
    assert old in HELPERS + GAME
    exec(HELPERS.replace(old, new) if old else HELPERS, vars(helpers))
    exec(GAME.replace(old, new) if old else GAME, names)
    return survey(names["Game"](), {"evaluate"}).fingerprint


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *((str(number), "99") for number in (7, 11, 12, 13, 17, 18, 19, 20, 22, 23, 24, 25)),
        ("19", "19.0"),
        ("SCALE = 2", "SCALE = 3"),
        ("SCALE * number", "SCALE + number"),
        ("np.arange(3000)", "np.arange(3000) * (np.arange(3000) != 1500)"),
        ("np.arange(3000)", "np.arange(3000).reshape(-1, 2)"),
        ("np.int64", "np.uint64"),
        ("[[1, 2], [3]]", "[[1], [2, 3]]"),
        ("(3, 4))", "(3, 5))"),
        ("min(", "max("),
    ],
)
def test_any_change_that_the_code_can_see_is_noticed(monkeypatch, old, new):
    assert fingerprint(monkeypatch, old, new) != fingerprint(monkeypatch)


@pytest.mark.parametrize(
    ("old", "new"), [("21", "99"), ("unread = 5", "unread = 6"), ("class Base", "# A note\nclass Base")]
)
def test_what_the_code_does_not_read_costs_no_compile(monkeypatch, old, new):
    assert fingerprint(monkeypatch, old, new) == fingerprint(monkeypatch)
