from colosseum_survival import Position
from colosseum_survival.studies.review import Assessment, Review
from colosseum_survival.studies.review.chart import chart_text


def review_of(prospects):
    return Review((Position.random(6, 1),) * len(prospects), tuple(Assessment(p, None, None) for p in prospects), ())


def test_bars_rise_for_a_and_fall_for_b():
    assert chart_text(review_of([0.5, 0.56, 1, 0.25, 0.31, 0]), encoding="ascii").plain.splitlines() == [
        "A wins      ##",
        "            ##",
        "            ##",
        "          ..##",
        "  even  ------------",
        "              ######",
        "              ##''##",
        "                  ##",
        "B wins            ##",
        "  move  0",
    ]


def test_a_long_game_fits_the_terminal_and_keeps_its_peaks():
    lines = chart_text(review_of([0.5] * 101 + [1] + [0.5] * 150), width=60).plain.splitlines()
    assert max(map(len, lines)) <= 60
    assert lines[0].count("█") == 1
