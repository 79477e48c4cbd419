from random import Random

import pytest

from colosseum_survival import Move, Position
from colosseum_survival.arena.stats.symptoms import Symptoms

STARTS = [Position.random(size, seed) for size in (8, 12) for seed in range(20)]
WON = Position.parse(".r../..d./..r./..r.:0,0:3,3:a")


def found(choose=lambda position: Random(str(position)).choice(position.legal_moves()), time_used=0.9, info=None):
    symptoms = Symptoms()
    for position in STARTS:
        symptoms.add(position, choose(position), time_used, info(position) if info else {})
    return symptoms.found()


def test_a_sound_agent_has_none():
    assert found() == found(time_used=None, info=lambda position: {"depth": 1}) == []


def test_no_ply_is_named_for_its_sizes():
    (symptom,) = found(info=lambda position: {"depth": 0 if position.size == 12 else 2})
    assert (symptom.kind, symptom.is_blind, symptom.position.size) == ("no_ply", True, 12)
    assert symptom.text.startswith("On size 12, its search finished no ply in 20 of 20 moves.")


@pytest.mark.parametrize("order", [lambda position, move: 0, lambda position, move: move.cell != position.mover])
def test_an_agent_that_reports_nothing_shows_by_its_first_moves(order):
    (symptom,) = found(lambda position: min(position.legal_moves(), key=lambda move: order(position, move)))
    assert (symptom.kind, symptom.is_blind) == ("first_move", True)
    assert symptom.text.startswith("On sizes 8, 12, ")


def test_unused_time():
    assert [(symptom.kind, symptom.is_blind) for symptom in found(time_used=0.02)] == [("unused_time", False)]


def test_one_missed_win_is_enough_and_a_win_taken_at_once_is_no_sign():
    symptoms = Symptoms()
    for _ in range(10):
        symptoms.add(WON, Move.parse("1,1,r"), 0, {"depth": 0})
    assert symptoms.found() == []
    symptoms.add(WON, Move.parse("0,0,d"), 0, {})
    (symptom,) = symptoms.found()
    assert (symptom.kind, symptom.position) == ("missed_win", WON)
    assert "1 of 11" in symptom.text
