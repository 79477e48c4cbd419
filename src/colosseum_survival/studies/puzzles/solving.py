"""Playing a puzzle out. Both functions take any position on the way, so a caller keeps no state but the position."""

from threading import Event

from colosseum_survival.reasons import Analyst, Assessment, Attempt, Why, why_bad, why_good
from colosseum_survival.rules import GameOverError, Move, Position
from colosseum_survival.studies.puzzles.proving import quickest_win


def attempt(position: Position, move: Move | str, *, stop: Event | None = None) -> Attempt:
    """Judge a move in a won position. It is accepted unless it is proven to give the win away.

    Args:
        position: A puzzle's position, or one that accepted moves and their replies have led to.
        move: The try.
        stop: Another thread can cut the searches short by setting this.

    Returns:
        The verdict, with the engine's defence or its refutation. The puzzle is solved once an accepted move, or the
        reply to it, ends the game.

    Raises:
        RulesError: The move can't be read or played.
    """
    move = Move.parse(move) if isinstance(move, str) else move
    after, analyst = position.play(move), Analyst(stop=stop)
    tried = analyst.completed(position, analyst.prove(after).before(move))
    if tried.proven in ("tie", "loss"):
        return Attempt(False, why_bad(position, tried, analyst.prove(position), tell_better=False))
    return Attempt(True, why_good(position, tried), next(iter(tried.sequel), None))


def solution(position: Position, *, stop: Event | None = None) -> Why:
    """The quickest win from a puzzle's position, or from one on the way, with its reason and its line.

    Raises:
        GameOverError: The pawns are already separated.
    """
    if position.is_over():
        raise GameOverError
    analyst = Analyst(stop=stop)
    win = quickest_win(position, analyst)
    best = Assessment(1.0, "win", win.move) if win else analyst.prove(position)
    return why_good(position, analyst.completed(position, best))
