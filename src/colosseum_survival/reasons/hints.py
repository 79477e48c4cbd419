"""Why the engine's move is good."""

from threading import Event

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.positional import WHAT_IF_NODES
from colosseum_survival.reasons.tactics import is_safe, passed, safe_moves, threat
from colosseum_survival.reasons.why import Point, Why, gap_of, score_of
from colosseum_survival.reasons.wins import how_it_is_won
from colosseum_survival.rules import GameOverError, Position, other

HINT_NODES = 200_000
_SWING = 0.1  # expected points


def hint(position: Position, *, nodes: int = HINT_NODES, threads: int = 1, stop: Event | None = None) -> Why:
    """The engine's move, and why it is good. With one thread, the same arguments always give the same hint.

    Args:
        position: A game that is not over.
        nodes: The effort of the search, for each thread.
        threads: How many search together, which gives a better move in the same time.
        stop: Another thread can cut the search short by setting this.

    Raises:
        GameOverError: The pawns are already separated.
    """
    if position.is_over():
        raise GameOverError
    analyst = Analyst(stop=stop, threads=threads)
    best = analyst.search(position, nodes * threads)
    if best.proven and (line := analyst.play_out(position, best.proven)):
        best = best._replace(move=line[0], sequel=line[1:])
    return why_good(position, best)


def why_good(position: Position, choice: Assessment) -> Why:
    """What the move of `choice` achieves. It must be `Analyst.completed`, and the best move or as good."""
    analyst, is_won = Analyst(table_mb=2), choice.proven == "win"
    point = how_it_is_won(position, choice.line, analyst) if is_won else _point(position, choice, analyst)
    return Why.of(point, position, choice.line)


def _point(position: Position, choice: Assessment, analyst: Analyst) -> Point:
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
        return Point("threat", text, closing, closing, 1, is_own=True)
    if choice.proven == "tie":
        return Point("tie", f"{move} keeps a tie, which is the result of the best play by both.")
    return _quiet_point(position, choice, analyst)


def _quiet_point(position: Position, choice: Assessment, analyst: Analyst) -> Point:
    """What either side would do if the other passed shows what the move prepares, and what it guards against."""
    move, mover, opponent = choice.line[0], position.turn.upper(), other(position.turn).upper()
    plan = analyst.search(passed(position.play_unchecked(move)), WHAT_IF_NODES)
    danger = analyst.search(passed(position), WHAT_IF_NODES)
    gain, loss = plan.points - choice.points, choice.points - (1 - danger.points)
    if loss >= max(gain, _SWING):
        text = (
            f"{opponent} threatens {danger.move}, which would leave {mover} {danger.before(move).words} if it "
            f"could pass. {move} meets that, and keeps {choice.points:.0%}."
        )
        return Point("guards", text, danger.move)
    if gain >= _SWING:
        text = (
            f"{move} prepares {plan.move}, which would take {mover} from {choice.points:.0%} to {plan.words} "
            f"if {opponent} could pass."
        )
        return Point("prepares", text, plan.move, step=1, is_own=True)
    text = f"Neither side would gain much from a second move in a row. {move} keeps {mover} at {choice.points:.0%}."
    return Point("quiet", text)
