import itertools
import math
from random import Random

import numpy as np
import pytest

from colosseum_survival.arena import Sprt, elo_of, estimate_elo, score_of
from colosseum_survival.arena.stats.elo import is_clear
from colosseum_survival.errors import InputError
from tests.helpers import cases

RATINGS = cases("ratings.json")


@pytest.mark.parametrize("case", RATINGS["elo"])
def test_elo_agrees_with_fastchess(case):
    estimate = estimate_elo(case["pairs"])
    assert (round(estimate.elo, 2), round(estimate.margin, 2)) == (case["elo"], case["margin"])
    assert round(estimate.los, 4) == case["los"]


@pytest.mark.parametrize("case", RATINGS["sprt"])
def test_llr_agrees_with_fastchess(case):
    test = Sprt(*case["bounds"])
    assert round(test.llr(case["pairs"]), 2) == case["llr"]
    assert test.decision(case["pairs"]) == "H0"


def test_every_small_result_gives_finite_figures_that_mirror():
    for pairs in filter(any, itertools.product((0, 1, 40), repeat=5)):
        elo, margin, los, low, high = estimate_elo(pairs)
        assert all(map(math.isfinite, (elo, margin, los, low or 0, high or 0, Sprt(0, 10).llr(pairs))))
        assert margin > 0
        assert (-math.inf if low is None else low) < elo < (math.inf if high is None else high)
        assert estimate_elo(pairs[::-1])[:3] == pytest.approx((-elo, margin, 1 - los), abs=1e-6)


def test_a_sweep_gives_a_bound_that_grows_with_the_games():
    short, long = estimate_elo([0, 0, 0, 0, 10]), estimate_elo([0, 0, 0, 0, 175])
    assert short.high is long.high is None
    assert 0 < short.low < long.low
    assert score_of(long.low) ** 175 == pytest.approx(0.025, abs=0.005)


def test_a_few_pairs_that_agree_are_no_proof():
    assert estimate_elo([0, 0, 1, 2, 0]).low < 0
    assert not is_clear([0, 0, 1, 2, 0])
    assert is_clear([0, 0, 10, 20, 0])


def test_the_interval_covers_the_truth():
    rng, chances, covered = Random(1), [0.15, 0.05, 0.45, 0.05, 0.3], 0
    for _ in range(1000):
        draws = rng.choices(range(5), chances, k=100)
        estimate = estimate_elo([draws.count(points) for points in range(5)])
        covered += estimate.low < elo_of(0.575) < estimate.high
    assert 925 <= covered <= 970


@pytest.mark.parametrize(("win", "tie"), [(0.5, 0), (0.375, 0.25), (0.1, 0.8), (0.7, 0.1), (0.3, 0.68)])
@pytest.mark.parametrize("count", [5, 7, 10, 14])
def test_the_interval_is_honest_on_few_pairs(win, tie, count):
    """Exactly, over every result."""
    chances, truth, covered = np.convolve(*[[1 - win - tie, tie, win]] * 2), elo_of(win + tie / 2), 0
    for draws in itertools.combinations_with_replacement(np.flatnonzero(chances), count):
        pairs = [draws.count(points) for points in range(5)]
        *_, low, high = estimate_elo(pairs)
        if (low is None or low <= truth) and (high is None or truth <= high):
            covered += math.factorial(count) / math.prod(map(math.factorial, pairs)) * math.prod(chances**pairs)
    assert covered >= 0.94


def test_level_pairs_follow_the_rule_of_three():
    level, nearly = estimate_elo([0, 0, 50, 0, 0]), estimate_elo([0, 0, 49, 1, 0])
    assert score_of(level.high) == pytest.approx(0.5 + 3 / 50 / 2, abs=0.002)
    assert level.margin < nearly.margin < 1.2 * level.margin


def test_the_likelihood_of_superiority_agrees_with_the_interval():
    for pairs in filter(any, itertools.product((0, 1, 6), repeat=5)):
        estimate = estimate_elo(pairs)
        assert (estimate.los > 0.975) == ((estimate.low or 0) > 0)


@pytest.mark.parametrize(("lead", "answer"), [(0, "H0"), (80, "H1")])
def test_the_sequential_test_is_seldom_wrong(lead, answer):
    rng, test, right = Random(2), Sprt(0, 80), 0
    for _ in range(60):
        pairs = [0] * 5
        while not (decision := test.decision(pairs)):
            for _ in range(4):
                pairs[2 * sum(rng.random() < score_of(lead) for _ in "ab")] += 1
        right += decision == answer
    assert right >= 54


@pytest.mark.parametrize("text", ["0,10", " 0, 10 ", "[0 10]", "0.0;1e1"])
def test_bounds_are_read_as_people_type_them(text):
    assert Sprt.parse(text) == Sprt(0, 10)


@pytest.mark.parametrize("text", ["", "10", "10,0", "0,0", "a,b", "0,nan", "0,inf", "0,5,10"])
def test_bad_bounds_are_refused(text):
    with pytest.raises(InputError, match="`sprt`"):
        Sprt.parse(text)
