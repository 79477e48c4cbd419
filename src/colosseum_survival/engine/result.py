"""What a search found."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from colosseum_survival.rules import Move

Proof: TypeAlias = Literal["win", "tie", "loss"]
WON = 1000
"""A win in n plies scores `WON - n`, and a loss the opposite."""


@dataclass(frozen=True, slots=True)
class Result:
    """`score` and `proven` are for the side to move. `line` starts with `move`."""

    move: Move
    score: float
    depth: int
    nodes: int
    seconds: float
    line: tuple[Move, ...]
    proven: Proof | None

    def to_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "score": self.score,
            "depth": self.depth,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "line": [str(move) for move in self.line],
            "proven": self.proven,
        }
