"""A reason: its sentence, the line that bears it out, and what to mark on the board."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from colosseum_survival.reasons.tactics import replay, room
from colosseum_survival.rules import Move, Player, Position, cells_of, other

_SIDES = ("above", "right of", "below", "left of")


class Point(NamedTuple):
    """The part of a `Why` that is particular to its kind."""

    kind: str
    text: str
    threat: Move | None = None
    gap: Move | None = None
    step: int = 0
    is_own: bool = False
    """Whether the threat is the mover's."""
    contrast: str = ""
    """A last sentence, on what the better move does instead. It is left out for someone who is still trying."""


@dataclass(frozen=True, slots=True)
class Why:
    """Why `move` is good or bad in `position`. docs/review.md lists the kinds."""

    kind: str
    text: str
    position: Position
    move: Move
    line: tuple[Move, ...] = ()
    """The play after `move`. It runs to the end of the game where the result is proven."""
    better: Move | None = None
    threat: Move | None = None
    """The move that the text warns of."""
    threat_by: Player | None = None
    gap: Move | None = None
    """The open edge that the text speaks of, as a cell and a side."""
    step: int = 0
    """The text, `threat` and `gap` speak of `positions()[step]`."""

    @classmethod
    def of(cls, point: Point, position: Position, line: tuple[Move, ...], better: Move | None = None) -> "Why":
        """`line` starts with the move. Without `better`, the text leaves out the point's contrast."""
        text = f"{point.text} {point.contrast}".strip() if better else point.text
        by = None if point.threat is None else position.turn if point.is_own else other(position.turn)
        return cls(point.kind, text, position, line[0], line[1:], better, point.threat, by, point.gap, point.step)

    def positions(self) -> list[Position]:
        """`position`, the one after `move`, and then the one after each move of `line`."""
        return replay(self.position, (self.move, *self.line))

    def marks(self, step: int) -> dict[str, Move]:
        """What to point out on the board of `positions()[step]`."""
        choices = {"move": self.move, "better": self.better} if step == 0 else {}
        dangers = {"threat": self.threat, "gap": self.gap} if step == self.step else {}
        return {name: move for name, move in (choices | dangers).items() if move}

    def to_json(self) -> dict[str, Any]:
        end = self.positions()[-1]
        zones = {player: list(cells_of(zone)) for player, zone in zip("ab", end.territories(), strict=True)}
        marks = {"move": self.move, "better": self.better, "threat": self.threat, "gap": self.gap}
        return {
            "kind": self.kind,
            "text": self.text,
            "line": [str(move) for move in self.line],
            **{name: move and str(move) for name, move in marks.items()},
            "threat_by": self.threat_by,
            "step": self.step,
            "zones": zones if end.is_over() else None,
        }


def edge_of(move: Move) -> str:
    """Where a move builds, in words."""
    return f"{_SIDES[move.side]} {move.row},{move.col}"


def gap_of(move: Move) -> str:
    return f"the last gap, {edge_of(move)}"


def score_of(position: Position, player: Player) -> str:
    """The cells that are nearer to the player, and those nearer to the other."""
    own, others = room(position, player)
    return f"{own} cell{'s' * (own != 1)} to {others}"
