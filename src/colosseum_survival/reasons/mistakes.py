"""Why a move is worse than another. The plainest cause that holds is the one that is told."""

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.positional import positional_point
from colosseum_survival.reasons.tactics import same_wall, threat, win_at_once
from colosseum_survival.reasons.why import Point, Why, gap_of, score_of
from colosseum_survival.reasons.wins import how_it_is_won
from colosseum_survival.rules import Move, Position, other


def why_bad(position: Position, played: Assessment, better: Assessment, *, tell_better: bool = True) -> Why:
    """What is wrong with the move of `played`, beside that of `better`. Both must be `Analyst.completed`.

    Without `tell_better` it speaks only of what follows the move, for someone who will try again.
    """
    analyst, line = Analyst(table_mb=2), played.line
    missed = _missed_win(position, played, better, analyst) if tell_better else None
    point = missed or _at_once(position, line[0]) or _proven(position, played, analyst)
    if point is None:
        point, line = positional_point(position, played, better, analyst)
    return Why.of(point, position, line, better.move if tell_better else None)


def _missed_win(position: Position, played: Assessment, better: Assessment, analyst: Analyst) -> Point | None:
    """A win in one is told whatever else the move does, and a longer one unless the move loses."""
    mover = position.turn.upper()
    if win := win_at_once(position):
        score = score_of(position.play_unchecked(win), position.turn)
        return Point("missed_win", f"{mover} could win at once: {win} closes {gap_of(win)}, with {score}.", gap=win)
    if better.proven == "win" and played.proven != "loss":
        return Point("missed_win", f"{mover} had a forced win. {how_it_is_won(position, better.line, analyst).text}")
    return None


def _at_once(position: Position, move: Move) -> Point | None:
    """What the rules show within a move and its reply."""
    opponent, after = other(position.turn).upper(), position.play_unchecked(move)
    if outcome := after.outcome():
        result = f"{opponent} wins" if outcome.winner else "settles for a tie"
        text = f"{move} itself closes the last gap, and {result}, {score_of(after, after.turn)}."
        return Point("ends_game", text, gap=move)
    if not (reply := win_at_once(after)):
        return None
    ends = f"{opponent} wins with {reply}, {score_of(after.play_unchecked(reply), after.turn)}"
    if (danger := threat(position)) and same_wall(danger, reply):
        text = f"{opponent} threatened to close {gap_of(reply)}, and {move} does not stop that: {ends}."
        return Point("ignored_threat", text, reply, reply, 1)
    return Point("last_gap", f"{move} lets {opponent} close {gap_of(reply)}: {ends}.", reply, reply, 1)


def _proven(position: Position, played: Assessment, analyst: Analyst) -> Point | None:
    if played.proven == "loss" and played.sequel:
        point = how_it_is_won(position.play_unchecked(played.line[0]), played.sequel, analyst)
        return point._replace(step=point.step + 1, is_own=False)
    if played.proven == "tie" and played.sequel:
        text = f"{played.move} lets {other(position.turn).upper()} force a tie, starting with {played.sequel[0]}."
        return Point("allows_tie", text, played.sequel[0], step=1)
    return None
