import json

import pytest

from colosseum_survival import Move, Position
from colosseum_survival.studies.review import Assessment, Mistake, Review
from colosseum_survival.web import reviews
from colosseum_survival.web.app import STATIC

MOVES = ["1,1,u", "2,2,u", "0,0,r", "2,3,d", "0,0,d"]  # A shuts itself in


def review_with(monkeypatch, last_chance):
    """A's first move costs 40%. Its third leaves it provably lost, where `last_chance` was to be had."""
    positions = [Position.parse("..../..../..../....:0,0:3,3:a")]
    for move in MOVES:
        positions.append(positions[-1].play(move))
    even, poor = Assessment(0.5, None, Move.parse("1,1,r")), Assessment(0.1, None, Move.parse(MOVES[0]))
    lost = Assessment(0.0, "loss", Move.parse(MOVES[4]))
    slips = (Mistake(0, positions[0], poor, even), Mistake(4, positions[4], lost, last_chance))
    behind, ahead = Assessment(0.1, None, None), Assessment(0.9, None, None)
    found = Review(tuple(positions), (even, ahead, behind, ahead, last_chance, Assessment(1.0, "win", None)), slips)
    monkeypatch.setattr(reviews, "review_game", lambda *args, **options: found)
    return {"start": str(positions[0]), "moves": MOVES}


def tags(review):
    return [(mistake["ply"], mistake["tag"]) for mistake in review["mistakes"]]


def test_a_move_that_cost_little_is_not_said_to_have_lost_the_game(ask, monkeypatch):
    review = ask("review", **review_with(monkeypatch, Assessment(0.01, None, Move.parse("1,0,d"))))
    assert tags(review) == [(0, "turning point")]
    summary = " ".join(review["summary"])
    assert "is not proven to hold" in summary
    assert "turned at move 1" in summary


@pytest.mark.parametrize(("walks", "tag"), [([], "lost the game"), ([4], "random walk")])
def test_a_move_that_gave_up_a_proven_result_lost_the_game_unless_it_replaced_a_fault(ask, monkeypatch, walks, tag):
    review = ask("review", walks=walks, **review_with(monkeypatch, Assessment(0.5, "tie", Move.parse("1,0,d"))))
    assert tags(review) == [(4, tag), (0, "")]
    assert ("random walk" in " ".join(review["summary"])) == bool(walks)


def test_mistakes_are_reported_with_their_reasons_before_the_review_ends(client):
    game = json.loads((STATIC / "sample.jsonl").read_text().splitlines()[0])
    answers = map(json.loads, client.post("/api/review", json=game).text.splitlines())
    first = next(answer for answer in answers if answer.get("mistakes"))
    assert not first["is_complete"]
    assert first["mistakes"][0]["why"]["text"]
