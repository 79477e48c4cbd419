"""Why the engine's move is good."""

from threading import Event

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.tactics import is_safe, safe_moves, threat
from colosseum_survival.reasons.why import Point, Why, gap_of, score_of
from colosseum_survival.reasons.wins import how_it_is_won
from colosseum_survival.rules import GameOverError, Position, other

HINT_NODES = 200_000


def hint(position: Position, *, nodes: int = HINT_NODES, stop: Event | None = None) -> Why:
    """The engine's move, and why it is good. The same arguments always give the same hint.

    Args:
        position: A game that is not over.
        nodes: The effort of the search.
        stop: Another thread can cut the search short by setting this.

    Raises:
        GameOverError: The pawns are already separated.
    """
    if position.is_over():
        raise GameOverError
    analyst = Analyst(stop=stop)
    best = analyst.search(position, nodes)
    if best.proven and (line := analyst.play_out(position, best.proven)):
        best = best._replace(move=line[0], sequel=line[1:])
    return why_good(position, best)


def why_good(position: Position, choice: Assessment) -> Why:
    """What the move of `choice` achieves. It must be `Analyst.completed`, and the best move or as good."""
    is_won = choice.proven == "win"
    point = how_it_is_won(position, choice.line, Analyst(table_mb=2)) if is_won else _point(position, choice)
    return Why.of(point, position, choice.line)


def _point(position: Position, choice: Assessment) -> Point:
    move, mover, opponent = choice.line[0], position.turn.upper(), other(position.turn).upper()
    after = position.play_unchecked(move)
    if choice.proven == "loss":
        hope = "at least does not lose at once" if is_safe(position, move) else "is as good as any"
        return Point("lost", f"{mover} loses against the best play, whatever it does. {move} {hope}.")
    if after.is_over():
        return Point("tie", f"{move} closes {gap_of(move)}, for a tie: {score_of(after, position.turn)}.", gap=move)
    if (danger := threat(position)) and is_safe(position, move):
        count, total = sum(1 for _ in safe_moves(position)), len(position.legal_moves())
        among = f"one of {count} moves, out of {total}, that stop it" if count > 1 else "the only move that stops it"
        text = f"{opponent} threatens to win by closing {gap_of(danger)}. {move} is {among}."
        return Point("defence", text, danger, danger)
    if closing := threat(after):
        count = sum(1 for _ in safe_moves(after))
        text = (
            f"{move} threatens to win by closing {gap_of(closing)}. "
            f"{count} of {opponent}'s {len(after.legal_moves())} moves would stop that."
        )
        return Point("threat", text, closing, closing, 1)
    if choice.proven == "tie":
        return Point("tie", f"{move} keeps a tie, which is the result of the best play by both.")
    text = (
        f"After {move}, {mover} is nearer to {score_of(after, position.turn)}, against {score_of(position, position.turn)} "
        f"now, and can expect {choice.points:.0%} of the points."
    )
    return Point("room", text, step=1)
