"""Whether a position is a puzzle: a short forced win, in which the result of every move is proven."""

from typing import NamedTuple

from colosseum_survival.reasons import Analyst
from colosseum_survival.reasons.analyst import LONGEST_WIN
from colosseum_survival.reasons.tactics import safe_moves
from colosseum_survival.rules import Move, Position
from colosseum_survival.studies.puzzles.puzzle import Puzzle

_LENGTH_NODES = 300_000
_MOVE_NODES, _PUZZLE_NODES = 100_000, 400_000  # for the proofs of one move, and of them all


class Win(NamedTuple):
    move: Move
    length: int


def quickest_win(position: Position, analyst: Analyst) -> Win | None:
    """The shortest forced win, if it is within reach."""
    from colosseum_survival.engine import WON

    result = analyst.full_width(position, LONGEST_WIN, _LENGTH_NODES)
    return Win(result.move, int(WON - result.score) // 2 + 1) if result.proven == "win" else None


def proven_puzzle(position: Position, quickest: Win, analyst: Analyst, share: float) -> Puzzle | None:
    """None if more than this share of the legal moves win, or if some move's result is too dear to prove."""
    choices, solutions = list(safe_moves(position)), [quickest.move]
    most, limit = max(1, share * len(position.legal_moves())), analyst.nodes + _PUZZLE_NODES
    for move in choices:
        if move != quickest.move:
            answer = analyst.solve(position.play_unchecked(move), _MOVE_NODES).proven
            if answer == "loss":
                solutions.append(move)
            if answer is None or len(solutions) > most or analyst.nodes > limit:
                return None
    return Puzzle(position, tuple(solutions), quickest.length, len(choices))
