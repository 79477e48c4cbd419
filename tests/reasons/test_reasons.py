import json
from collections import Counter
from itertools import chain, pairwise
from random import Random

import pytest
from hypothesis import given

from colosseum_survival import IllegalMoveError, Move, Position
from colosseum_survival.reasons import Analyst, hint, retry, why_bad
from colosseum_survival.reasons.tactics import endings, safe_moves, win_at_once
from colosseum_survival.rules import GameOverError
from tests.engine.reference import late_positions, truth, verdict
from tests.helpers import position_after, positions
from tests.reasons import checks

PROVEN = {"ends_game", "last_gap", "ignored_threat", "missed_win", "allows_tie"}
WINS = {"unstoppable_threat", "chase", "no_safe_wall", "walled_in"}
POSITIONAL = {"room", "ignored_plan", "wrong_wall", "wrong_cell"}
HINTS = {"last_gap", "defence", "threat", "lost", "tie", "guards", "prepares", "quiet"}
RARE_MISTAKES = (
    "x.xx./xdrdd/rr.r./...r./r....:2,4:2,1:b 3,3,l",
    "x..../..rd./r.dr./rxr../.r.r.:1,0:1,3:b 1,2,d",
    "dddd./...rd/.rx.d/xr.x./..rr.:3,2:1,3:b 2,3,d",
)
RARE_HINT = "r..d.../..rr.../..ddd../..d.d../....x../..rx.d./..r....:0,3:4,4:a"


@given(positions(sizes=(4, 7)))
def test_the_tactics_are_those_of_brute_force(position):
    assert set(endings(position)) == {move for move in position.legal_moves() if position.play(move).is_over()}
    assert win_at_once(position) in (checks.wins_at_once(position) or [None])
    assert position.size > 5 or list(safe_moves(position)) == checks.safe(position)


def check_until_all_are_seen(whys, kinds):
    """Which positions give which kinds depends on the weights, so they are drawn until each kind has come."""
    seen = Counter()
    for why in whys:
        if seen[why.kind] < 8:
            checks.check(why)
        seen[why.kind] += 1
        if seen.total() >= 40 and kinds <= set(seen):
            return
    pytest.fail(f"too few of {kinds}: {seen}")


def random_moves(sizes, plies):
    for seed in range(2000):
        rng = Random(seed)
        position = position_after(rng.choice(sizes), seed, rng.choice(plies))
        yield position, rng.choice(position.legal_moves())


def reasons_of(moves, *, proven):
    analyst = Analyst(table_mb=2)
    for position, move in moves:
        best, played = analyst.solve(position, 5000), analyst.solve(position.play(move), 5000).before(move)
        if best.points > played.points + 0.2 and bool(played.proven) == proven:
            yield why_bad(position, analyst.completed(position, played), analyst.completed(position, best))


def test_each_proven_reason_holds_by_the_rules():
    rare = [(Position.parse(position), Move.parse(move)) for position, move in map(str.split, RARE_MISTAKES)]
    check_until_all_are_seen(reasons_of(chain(rare, random_moves((4, 5), range(4, 16))), proven=True), PROVEN | WINS)


def test_each_positional_reason_holds_by_the_rules():
    check_until_all_are_seen(reasons_of(random_moves((7,), range(6)), proven=False), POSITIONAL)


def test_each_hint_holds_by_the_rules():
    starts = chain([Position.parse(RARE_HINT)], (position_after(4 + n % 4, n, n % 13) for n in range(1000)))
    check_until_all_are_seen((hint(position, nodes=2000) for position in starts), HINTS)


def test_a_proven_line_is_the_best_play_of_both_sides_to_the_end():
    for position in late_positions(20):
        boards = hint(position).positions()
        assert boards[-1].is_over()
        assert all(verdict(truth(board)) == verdict(-truth(after)) for board, after in pairwise(boards))


def test_a_retry_accepts_just_the_moves_that_keep_the_result():
    for position in late_positions(20)[:6]:
        best = min(position.legal_moves(), key=lambda move: truth(position.play(move)))
        for move in position.legal_moves():
            attempt = retry(position, move, best)
            assert attempt.accepted == (verdict(-truth(position.play(move))) == verdict(truth(position)))
            assert attempt.why.better is None
            checks.check(attempt.why)


def test_json_and_marks():
    position = Position.parse(".r../..d./..r./..r.:0,0:3,3:a")
    why = retry(position, Move.parse("0,0,d"), Move.parse("1,1,r")).why
    answer = json.loads(json.dumps(why.to_json()))
    assert (answer["move"], answer["line"]) == ("0,0,d", [str(move) for move in why.line])
    assert why.marks(0) == {"move": Move.parse("0,0,d")}
    won = hint(position).to_json()
    assert (won["kind"], won["gap"], len(won["zones"]["a"]), len(won["zones"]["b"])) == ("last_gap", "1,1,r", 10, 6)


def test_bad_arguments():
    position = Position.parse(".r../..d./..r./..r.:0,0:3,3:a")
    with pytest.raises(GameOverError):
        hint(position.play("1,1,r"))
    with pytest.raises(IllegalMoveError):
        retry(position, Move.parse("3,3,u"), Move.parse("1,1,r"))
