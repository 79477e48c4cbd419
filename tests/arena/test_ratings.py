import itertools
import math
from random import Random

import pytest

from colosseum_survival.arena import elo_of, score_of
from colosseum_survival.arena.stats.ratings import rate
from colosseum_survival.arena.stats.tally import Tally
from tests.arena.helpers import record


def simulated(strengths, pairs, rng, *, pairings=None, ties=0.0, lopsided=0.0):
    """Games in which each agent expects the score that its strength gives, whatever the ties and the starts."""
    tally = Tally()
    for (one, another), pair in itertools.product(pairings or itertools.combinations(strengths, 2), range(pairs)):
        chance = score_of(strengths[one] - strengths[another])
        room = 2 * min(chance, 1 - chance)
        first = rng.random()
        is_lopsided = rng.random() < lopsided  # the start favours one colour, so the two games go opposite ways
        for leg, draw in enumerate((first, 1 - first if is_lopsided else rng.random())):
            winner = None if abs(draw - chance) < ties * room / 2 else "ab"[leg ^ (draw > chance)]
            tally.add(record(*(one, another)[:: -1 if leg else 1], winner, pair, leg))
    return tally


def test_known_strengths_are_recovered():
    strengths = {"w": -250, "x": -50, "y": 0, "z": 300}
    ratings = rate(simulated(strengths, 600, Random(1), ties=0.2))
    assert {name: rating.elo for name, rating in ratings.items()} == pytest.approx(strengths, abs=15)


@pytest.mark.parametrize(
    "kind",
    [{}, {"ties": 0.4, "lopsided": 0.5}, {"pairings": [("0", str(n)) for n in range(1, 6)]}],
    ids=["coin tosses", "ties and lopsided starts", "gauntlet"],
)
def test_the_intervals_cover_the_truth_about_95_times_in_100(kind):
    rng, covered = Random(2), []
    for _ in range(120):
        drawn = [rng.gauss(0, 150) for _ in range(6)]
        strengths = {str(number): elo - sum(drawn) / 6 for number, elo in enumerate(drawn)}
        ratings = rate(simulated(strengths, 10, rng, **kind))
        covered += [abs(ratings[name].elo - elo) < ratings[name].margin for name, elo in strengths.items()]
    assert 0.925 < sum(covered) / len(covered) < 0.975


def test_two_agents_differ_by_the_elo_of_their_match():
    ratings = rate(Tally(record("x", "y", ["a", "a", None, None][n % 4], n) for n in range(400)))
    assert ratings["x"].elo - ratings["y"].elo == pytest.approx(elo_of(0.75), abs=1)


def test_ratings_are_finite_for_perfect_scores_and_for_agents_that_never_met():
    ladder = [
        record(one, another, "a", pair) for one, another in itertools.combinations("pqrst", 2) for pair in range(99)
    ]
    ratings = rate(Tally([*ladder, record("far", "away", None)]))
    assert all(math.isfinite(figure) for rating in ratings.values() for figure in rating)
    assert sorted("tsrqp", key=lambda name: -ratings[name].elo) == list("pqrst")
    assert ratings["far"].margin > 400
