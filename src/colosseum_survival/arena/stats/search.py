"""How deep and how wide an agent searches, by the board's size and the phase of the game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from colosseum_survival.arena.record_keys import MAX_FIGURES
from colosseum_survival.arena.records import Game
from colosseum_survival.rules import Position

PHASES = {"opening": "Opening", "middle": "Middle game", "ending": "Ending"}
_MOST_NAMES = 4 * MAX_FIGURES
_FIRST_NAMES = ("depth", "nodes", "branching", "effective_branching", "seconds")


def phase_of(position: Position) -> str:
    """By the walls for each cell of the board: the middle game runs from a third to two thirds."""
    return next(phase for phase, _, end in _plies_of_phases(str(position)) if end)


def _plies_of_phases(start: str) -> Iterator[tuple[str, int, int]]:
    """Each phase, its first ply from this start, and the ply after its last."""
    cells = (start.count("/") + 1) ** 2
    walls = start.count("r") + start.count("d") + 2 * start.count("x")
    ends = [max(0, -(-thirds * cells // 3) - walls) for thirds in (0, 1, 2, 9)]
    return zip(PHASES, ends, ends[1:], strict=False)


@dataclass(slots=True)
class Figure:
    """One name's numbers, over so many moves."""

    moves: int = 0
    total: float = 0.0
    min: float = inf
    max: float = -inf

    @property
    def mean(self) -> float:
        return self.total / self.moves

    def add(self, moves: int, total: float, least: float, most: float) -> None:
        self.moves, self.total = self.moves + moves, self.total + total
        if least < self.min:
            self.min = least
        if most > self.max:
            self.max = most

    def to_json(self) -> dict[str, float]:
        return {"mean": self.mean, "min": self.min, "max": self.max, "moves": self.moves}


class SearchStats:
    """Over the moves for which an agent gave figures. It is false if there are none."""

    def __init__(self) -> None:
        self._figures: defaultdict[str, defaultdict[tuple[int, str], Figure]] = defaultdict(
            partial(defaultdict, Figure)
        )

    def __bool__(self) -> bool:
        return bool(self._figures)

    def add(self, game: Game, first_ply: int) -> None:
        """Take in every other move of a game, from this one."""
        columns: dict[str, Sequence[float | None]] = {name: both[first_ply::2] for name, both in game.info.items()}
        if not any(reported := columns.get("branching", ())):
            return
        if "depth" in columns and (nodes := columns.get("finished_nodes") or columns.get("nodes")):
            effective = list(map(_effective_branching, columns["depth"], nodes))
            columns.setdefault("effective_branching", effective)
        times = zip((game.times or [])[first_ply::2], reported, strict=False)
        columns.setdefault("seconds", [seconds if moves else None for seconds, moves in times])
        size, phases = game.size, _plies_of_phases(game.start)
        spans = [(phase, (first - first_ply + 1) // 2, (end - first_ply + 1) // 2) for phase, first, end in phases]
        for name, column in columns.items():
            if name in self._figures or len(self._figures) < _MOST_NAMES:
                for phase, first, end in spans:
                    if numbers := [number for number in column[first:end] if number is not None]:
                        self._figures[name][size, phase].add(len(numbers), sum(numbers), min(numbers), max(numbers))

    @property
    def sizes(self) -> list[int]:
        return sorted({size for places in self._figures.values() for size, _ in places})

    def over(self, size: int | None = None, phase: str | None = None) -> dict[str, Figure]:
        """By name, on one size or all, and in one phase or all. The usual names come first."""
        merged: defaultdict[str, Figure] = defaultdict(Figure)
        for name in dict.fromkeys((*_FIRST_NAMES, *self._figures)):
            for (its_size, its_phase), figure in self._figures.get(name, {}).items():
                if size in (None, its_size) and phase in (None, its_phase):
                    merged[name].add(figure.moves, figure.total, figure.min, figure.max)
        return dict(merged)

    def to_json(self) -> dict[str, Any]:
        def named(size: int, phase: str | None = None) -> dict[str, Any]:
            return {name: figure.to_json() for name, figure in self.over(size, phase).items()}

        by_phase = {str(n): {phase: found for phase in PHASES if (found := named(n, phase))} for n in self.sizes}
        return {"search": {str(size): named(size) for size in self.sizes}, "search_by_phase": by_phase}


def _effective_branching(depth: float | None, nodes: float | None) -> float | None:
    """The branching of a uniform tree of this depth that has as many leaves as the search had nodes."""
    return float(nodes ** (1 / depth)) if depth and nodes and depth >= 1 and nodes >= 1 else None
