"""How a proven win comes about."""

from collections.abc import Sequence
from statistics import fmean

from colosseum_survival.reasons.analyst import Analyst
from colosseum_survival.reasons.tactics import passed, replay, safe_moves, threat
from colosseum_survival.reasons.why import Point, gap_of, score_of
from colosseum_survival.rules import Move, Player, Position, cells_of, other
from colosseum_survival.text import counted

_PASS_NODES = 20_000
_PASSES = 3  # how many of the loser's last quiet turns are tried for zugzwang
_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "around the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


def how_it_is_won(start: Position, line: Sequence[Move], analyst: Analyst) -> Point:
    """From the play of a proven win for the side to move. The point's `step` counts the moves of `line`."""
    positions, first = replay(start, line), line[0]
    winner, loser = start.turn.upper(), other(start.turn).upper()
    if not positions[-1].is_over():
        return Point("forced_win", f"{winner} can force a win with {first}.")
    ends = f"{winner} wins, {score_of(positions[-1], start.turn)}"
    if len(line) == 1:
        return Point("last_gap", f"{first} closes {gap_of(first)}, and {ends}.", gap=first)

    threats = {step: threat(positions[step]) for step in range(1, len(line), 2)}
    quiet = [step for step, move in threats.items() if move is None]
    if not quiet and (closing := threats[1]) and not any(safe_moves(positions[max(threats)])):
        if len(threats) == 1:
            text = f"{first} threatens to close {gap_of(closing)}, and no move saves {loser}: {ends}."
            return Point("unstoppable_threat", text, closing, closing, 1, is_own=True)
        text = (
            f"{first} threatens to close {gap_of(closing)}. {loser} is chased by {len(threats)} threats in a row, "
            f"and has no answer to the last: {ends}."
        )
        return Point("chase", text, closing, closing, 1, is_own=True)

    for step in reversed(quiet[-_PASSES:]):
        if analyst.solve(passed(positions[step]), _PASS_NODES).proven in ("tie", "loss"):
            later = f" and {counted(step - 1, 'more move')}" if step > 1 else ""
            count = len(positions[step].legal_moves())
            choices = f"each of its {count} moves" if count > 1 else "its only move"
            text = (
                f"{loser} runs out of safe walls first. After {first}{later} it would hold if it could pass, "
                f"but {choices} loses: {ends}."
            )
            return Point("no_safe_wall", text, step=step)
    text = f"{winner} closes in with {first}, and wins by force {counted(len(line) - 1, 'move')} later."
    ending = walled_in(positions[-1], line[-1], other(start.turn))
    return Point("walled_in", f"{text} {ending}", gap=line[-1], step=len(line) - 1)


def walled_in(end: Position, last: Move, loser: Player) -> str:
    """Where a game leaves its loser."""
    rows, cols = zip(*cells_of(end.board.zone(end.a if loser == "a" else end.b)), strict=True)
    row, col = (int(3 * (fmean(places) + 0.5) / end.size) for places in (rows, cols))
    return f"{last} walls {loser.upper()} in {_PLACES[row][col]}, with {score_of(end, loser)}."
