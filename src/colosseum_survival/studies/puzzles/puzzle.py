"""A puzzle, and the set that ships."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from colosseum_survival.rules import Move, Position


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The side to move can force a win with each of `solutions`, and with no other move. The first is the quickest."""

    position: Position
    solutions: tuple[Move, ...]
    length: int
    """The fewest moves of its own in which the side to move wins against any defence."""
    choices: int
    """How many moves lose neither by themselves nor to the reply."""
    game: int | None = None
    """Of a puzzle from records: which of the games it is from, counted from 1."""
    ply: int | None = None
    played: Move | None = None

    @property
    def difficulty(self) -> tuple[int, float]:
        """Longer wins are harder. So are those with more plausible moves for each solution."""
        return self.length, self.choices / len(self.solutions)

    def to_json(self) -> dict[str, Any]:
        source = {"game": self.game, "ply": self.ply, "played": str(self.played)} if self.played else {}
        return {
            "position": str(self.position),
            "solutions": [str(move) for move in self.solutions],
            "length": self.length,
            "choices": self.choices,
        } | source


def by_difficulty(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: puzzle.difficulty)


def spread(puzzles: Sequence[Puzzle], count: int) -> list[Puzzle]:
    """So many of the puzzles, at even steps through them all."""
    count = min(count, len(puzzles))
    return [puzzles[(2 * number + 1) * len(puzzles) // (2 * count)] for number in range(count)]


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The puzzles that come with the package, easiest first. docs/puzzles.md has the command that made them."""
    stored = json.loads(files(__package__).joinpath("shipped.json").read_bytes())["puzzles"]
    return tuple(
        Puzzle(Position.parse(x["position"]), tuple(map(Move.parse, x["solutions"])), x["length"], x["choices"])
        for x in stored
    )
