"""Why a move is worse than another when nothing is proven, from the engine's play after each, and from what-ifs."""

from dataclasses import replace

from colosseum_survival.reasons.analyst import Analyst, Assessment
from colosseum_survival.reasons.tactics import lead, passed, replay, room
from colosseum_survival.reasons.why import Point, edge_of, score_of
from colosseum_survival.reasons.wins import walled_in
from colosseum_survival.rules import Move, Position, other
from colosseum_survival.text import counted

WHAT_IF_NODES = 12_000
_ROOM_PLIES, _LINE_PLIES = 12, 24
_LASTING = 3  # of the mover's turns


def positional_point(
    position: Position, played: Assessment, better: Assessment, analyst: Analyst
) -> tuple[Point, tuple[Move, ...]]:
    """The point, and the line that shows it, which starts with the move played."""
    whole = analyst.play_on(position, played.line, _LINE_PLIES)
    line, rival = whole[:_ROOM_PLIES], analyst.play_on(position, better.line, _ROOM_PLIES)
    if point := _room(position, line, rival):
        return point, line
    estimate = f"No one threat or wall explains it, but the engine expects only {played.points:.0%} after {line[0]}."
    point = _cause(position, line, played, better, analyst) or Point("estimate", estimate)
    if (end := replay(position, whole)[-1]).is_over() and lead(end, position.turn) < 0:
        ending = f"When the engine plays on, {walled_in(end, whole[-1], position.turn)}"
        return point._replace(text=f"{point.text} {ending}"), whole
    return point, line


def _room(position: Position, line: tuple[Move, ...], rival: tuple[Move, ...]) -> Point | None:
    """Room swings by many cells from one move to the next, so a loss of it counts only if it is large and lasts."""
    me, mover = position.turn, position.turn.upper()
    turns = list(zip(replay(position, line)[2::2], replay(position, rival)[2::2], strict=False))
    for at, (here, there) in enumerate(turns[: 1 - _LASTING]):
        is_large = lead(there, me) - lead(here, me) >= position.size
        if is_large and all(lead(one, me) < min(0, lead(another, me)) for one, another in turns[at:]):
            later, (own, others) = f" and {2 * at} more moves" if at else "", room(here, me)
            text = (
                f"{line[0]} gives up room. After {line[1]}{later}, {mover} reaches {counted(own, 'cell')} first and "
                f"{other(me).upper()} {others}, and {mover} stays behind."
            )
            return Point("room", text, step=2 * at + 2, contrast=f"With {rival[0]} it would be {score_of(there, me)}.")
    return None


def _cause(
    position: Position, line: tuple[Move, ...], played: Assessment, better: Assessment, analyst: Analyst
) -> Point | None:
    """What makes the best answer strong: it was so already, or the walk made it so, or the wall did.

    The answer is tried after a pass, after the walk alone, and after the whole move. It is strong where it leaves the
    mover nearer to the value of the move played than to that of the better one.
    """
    if len(line) < 2:
        return None
    move, reply = line[:2]
    mover, opponent, middle = position.turn.upper(), other(position.turn).upper(), (played.points + better.points) / 2

    def after_reply(start: Position) -> float | None:
        is_legal = reply in start.legal_moves()
        return analyst.search(start.play_unchecked(reply), WHAT_IF_NODES).points if is_legal else None

    moved = position.play_unchecked(move)
    if (points := after_reply(moved)) is None or points >= middle:
        return None
    if (unmoved := after_reply(passed(position))) is not None and unmoved < middle:
        is_stopped = reply not in position.play_unchecked(better.line[0]).legal_moves()
        text = f"{opponent} was already threatening {reply}, and {move} does not meet that."
        contrast = f"{better.move} {'prevents' if is_stopped else 'prepares for'} {reply}."
        return Point("ignored_plan", text, reply, step=1, contrast=contrast)
    walked = unmoved if move.cell == position.mover else after_reply(replace(moved, board=position.board))
    if walked is not None and walked >= middle:
        text = (
            f"The wall {edge_of(move)} helps {opponent}, who answers {reply}. "
            f"Without that wall, the same answer would leave {mover} {walked:.0%}."
        )
        return Point("wrong_wall", text, reply, step=1)
    stood, went = (f"{row},{col}" for row, col in (position.mover, move.cell))
    if unmoved is None:
        text = f"On {stood}, {mover}'s pawn kept {opponent} from {reply}. Walking to {went} lets it through."
    else:
        text = (
            f"The pawn is badly placed on {went}, where {opponent} answers {reply}. "
            f"With the pawn still on {stood}, the same answer would leave {mover} {unmoved:.0%}."
        )
    return Point("wrong_cell", text, reply, step=1)
