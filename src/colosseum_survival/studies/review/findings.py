"""What the review of one game finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from colosseum_survival.rules import Move, Player, Position, other

if TYPE_CHECKING:
    from colosseum_survival.engine import Proof

NOTABLE = 0.1
"""A move that costs fewer expected points is not called a mistake."""

_IN_THE_GAME = 0.4  # expected points
_OPPOSITE: dict[Proof | None, Proof] = {"win": "loss", "tie": "tie", "loss": "win"}
_TRAPS = ("It ends the game, and loses.", "{winner} wins at once with {reply}.", "{winner} wins in two moves.")


class Assessment(NamedTuple):
    """A position's expected points for the side to move, and its best move, which is None once the game is over."""

    points: float
    proven: Proof | None
    move: Move | None

    def before(self, move: Move) -> Assessment:
        """The value of the move that led here, to the player who made it."""
        return Assessment(1 - self.points, _OPPOSITE.get(self.proven), move)


@dataclass(frozen=True, slots=True)
class Mistake:
    """`moves[ply]`, played in `position`, beside the best move there. Both assessments are for the mover."""

    ply: int
    position: Position
    played: Assessment
    best: Assessment
    reply: Move | None
    """The opponent's best answer."""
    trap: int | None
    """The opponent can then force a win in this many moves, 1 or 2. It is 0 if the move itself ends the game, lost."""

    @property
    def player(self) -> Player:
        return self.position.turn

    @property
    def cost(self) -> float:
        """The expected points that it gave up."""
        return self.best.points - self.played.points

    @property
    def note(self) -> str:
        """What went wrong, in a sentence or two."""
        mover, winner = self.player.upper(), other(self.player).upper()
        before = {"win": "a proven win", "tie": "a proven tie"}.get(self.best.proven or "", f"{self.best.points:.0%}")
        after = f"a proven {self.played.proven}" if self.played.proven else f"{self.played.points:.0%}"
        trap = "" if self.trap is None else " " + _TRAPS[self.trap].format(winner=winner, reply=self.reply)
        return f"{self.played.move} takes {mover} from {before} to {after}.{trap}"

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
            "note": self.note,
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
            found and (found.proven if position.turn == player else _OPPOSITE.get(found.proven))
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
