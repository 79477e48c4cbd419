"""A learner's try at a position, and the verdict on it."""

from threading import Event
from typing import Any, NamedTuple

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.hints import why_good
from colosseum_survival.reasons.mistakes import why_bad
from colosseum_survival.reasons.why import Why
from colosseum_survival.rules import Move, Position

_NODES, _SOLVER_NODES = 60_000, 300_000
_AS_GOOD = 0.05  # expected points


class Attempt(NamedTuple):
    """If the move is not accepted, `why.line` refutes it, and nothing in `why` gives the answer away."""

    accepted: bool
    why: Why
    reply: Move | None = None
    """In a puzzle, the engine's defence to an accepted move. None once the game is over."""

    def to_json(self) -> dict[str, Any]:
        return {"accepted": self.accepted, "why": self.why.to_json(), "reply": self.reply and str(self.reply)}


def retry(position: Position, move: Move, better: Move, *, stop: Event | None = None) -> Attempt:
    """Judge another try at the position of a mistake.

    Args:
        position: Where the mistake was made.
        move: The new try.
        better: The review's move. Any that is worth within 5% of a point of it is accepted too.
        stop: Another thread can cut the searches short by setting this.

    Raises:
        IllegalMoveError: One of the moves can't be played.
    """
    analyst = Analyst(stop=stop)
    tried = _assess(position, move, analyst)
    best = tried if move == better else _assess(position, better, analyst)
    is_lost = tried.proven == "loss" and best.proven != "loss"
    if tried.points >= best.points - _AS_GOOD and not is_lost:
        return Attempt(True, why_good(position, tried))
    return Attempt(False, why_bad(position, tried, best, tell_better=False))


def _assess(position: Position, move: Move, analyst: Analyst) -> Assessment:
    found = analyst.search(after := position.play(move), _NODES)
    if not found.proven and (exact := analyst.solve(after, _SOLVER_NODES)).proven:
        found = exact
    return analyst.completed(position, found.before(move))
