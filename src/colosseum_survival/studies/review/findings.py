"""What the review of one game finds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from colosseum_survival.reasons import Assessment, Attempt, Why, retry, why_bad
from colosseum_survival.reasons.analyst import OPPOSITE
from colosseum_survival.reasons.tactics import replay, safe_moves, win_at_once
from colosseum_survival.rules import Move, Player, Position, other

if TYPE_CHECKING:
    from colosseum_survival.engine import Proof

NOTABLE = 0.1
"""A move that costs fewer expected points is not called a mistake."""

_IN_THE_GAME = 0.4  # expected points
_TRAPS = ("It ends the game, and loses.", "{winner} wins at once with {reply}.", "{winner} wins in two moves.")


@dataclass(frozen=True)
class Mistake:
    """`moves[ply]`, played in `position`, beside the best move there. Both assessments are for the mover."""

    ply: int
    position: Position
    played: Assessment
    best: Assessment

    @cached_property
    def why(self) -> Why:
        """The reason, with the line that punishes the move. Finding it takes some hundredths of a second."""
        return why_bad(self.position, self.played, self.best)

    @property
    def player(self) -> Player:
        return self.position.turn

    @property
    def reply(self) -> Move | None:
        """The opponent's best answer."""
        return next(iter(self.played.sequel), None)

    @property
    def trap(self) -> int | None:
        """The opponent can then force a win in this many moves, 1 or 2. It is 0 if the move ends the game, lost."""
        if self.played.proven != "loss":
            return None
        after, *answered = replay(self.position, self.played.line[:2])[1:]
        if after.is_over():
            return 0
        return 1 if win_at_once(after) else 2 if answered and not any(safe_moves(answered[0])) else None

    @property
    def cost(self) -> float:
        """The expected points that it gave up."""
        return self.best.points - self.played.points

    @property
    def change(self) -> str:
        """What it cost, in a sentence."""
        return f"{self.played.move} takes {self.player.upper()} from {self.best.words} to {self.played.words}."

    @property
    def note(self) -> str:
        """`change`, and the trap if it is one."""
        trap = "" if self.trap is None else " " + _TRAPS[self.trap]
        return self.change + trap.format(winner=other(self.player).upper(), reply=self.reply)

    @property
    def caveat(self) -> str:
        """Where the move is proven to lose and the position is not proven, a sentence that says so."""
        is_unsure = self.played.proven == "loss" and not self.best.proven
        return f"{self.best.move} looks better, but is not proven to hold." if is_unsure else ""

    def retry(self, move: Move | str) -> Attempt:
        """Judge another try at this position. Raises `RulesError` if the move can't be read or played."""
        move = Move.parse(move) if isinstance(move, str) else move
        if move == self.played.move:
            return Attempt(False, why_bad(self.position, self.played, self.best, tell_better=False))
        return retry(self.position, move, self.best.line[0])

    def to_json(self) -> dict[str, Any]:
        return {
            "ply": self.ply,
            "player": self.player,
            "position": str(self.position),
            "move": str(self.played.move),
            "better": str(self.best.move),
            "reply": self.reply and str(self.reply),
            "before": round(self.best.points, 3),
            "after": round(self.played.points, 3),
            "cost": round(self.cost, 3),
            "proven_before": self.best.proven,
            "proven_after": self.played.proven,
            "trap": self.trap,
            "change": self.change,
            "note": self.note,
            "why": self.why.to_json(),
        }


@dataclass(frozen=True, slots=True)
class Review:
    """A review works back from the end. Until it is `complete`, the first `assessments` are None."""

    positions: tuple[Position, ...]
    """The start, then the position after each move."""
    assessments: tuple[Assessment | None, ...]
    slips: tuple[Mistake, ...]
    """Every move that had a better one, however slightly, in the order of play."""

    @property
    def complete(self) -> bool:
        return self.assessments[0] is not None

    def prospects(self, player: Player = "a") -> list[float | None]:
        """The player's expected points in each of `positions`."""
        return [
            found and (found.points if position.turn == player else 1 - found.points)
            for position, found in zip(self.positions, self.assessments, strict=True)
        ]

    def proofs(self, player: Player = "a") -> list[Proof | None]:
        """The player's result with perfect play from each of `positions`, where that is proven."""
        return [
            found and (found.proven if position.turn == player else OPPOSITE.get(found.proven))
            for position, found in zip(self.positions, self.assessments, strict=True)
        ]

    @property
    def loser(self) -> Player | None:
        """Who lost on the board. In a game that broke off, who was provably lost by then."""
        return "a" if (last := self.proofs()[-1]) == "loss" else "b" if last == "win" else None

    @property
    def losing_move(self) -> Mistake | None:
        """The move after which the loser was provably lost, and stayed so. None if that held from the start.

        Unless its `best` is proven too, the game may have been lost earlier, beyond the solver's reach.
        """
        return next((slip for slip in reversed(self.slips) if slip.player == self.loser), None)

    @property
    def turning_point(self) -> Mistake | None:
        """The loser's costliest move since it last had an even game, or nearly."""
        if self.loser is None:
            return None
        prospects = enumerate(self.prospects(self.loser))
        since = max((ply for ply, points in prospects if (points or 0) >= _IN_THE_GAME), default=0)
        slips = [slip for slip in self.slips if slip.player == self.loser and slip.ply >= since]
        return max(slips, key=lambda slip: slip.cost, default=None)

    def mistakes(self, count: int | None = 5) -> list[Mistake]:
        """The costliest moves, worst first. Of two as bad, the later mattered more."""
        notable = [slip for slip in self.slips if slip.cost >= NOTABLE]
        return sorted(notable, key=lambda slip: (-slip.cost, -slip.ply))[:count]

    def to_json(self, count: int | None = 5) -> dict[str, Any]:
        """`prospects` and `proven` take A's view."""
        losing, turning = self.losing_move, self.turning_point
        return {
            "prospects": [points and round(points, 3) for points in self.prospects()],
            "proven": self.proofs(),
            "mistakes": [mistake.to_json() for mistake in self.mistakes(count)],
            "loser": self.loser,
            "losing_move": losing and losing.to_json(),
            "turning_point": turning and turning.to_json(),
        }
