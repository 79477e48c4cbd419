"""What is plainly wrong with an agent, from its moves, its times and the figures that it reports."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from colosseum_survival.arena.command_lines import limits_of
from colosseum_survival.arena.record_keys import is_our_setup
from colosseum_survival.arena.records import Game
from colosseum_survival.reasons.tactics import lead, win_at_once
from colosseum_survival.rules import Move, Player, Position

_MANY_CHOICES = 12  # legal moves; among fewer, the first is often right
_LITTLE_TIME = 0.25  # of the limit


class _Sign(NamedTuple):
    """It is named for a size on which it showed in at least `share` of its chances, and at least `times` times."""

    share: float
    times: int
    text: str
    advice: str


_SIGNS = {
    "no_ply": _Sign(
        0.1,
        2,
        "its search finished no ply in {} moves",
        "It needs a cheaper evaluation, or a faster way to list its moves.",
    ),
    "first_move": _Sign(
        0.4,
        5,
        "it played its first legal move in {} turns",
        "An agent does that when its time is up before it has compared any.",
    ),
    "missed_win": _Sign(
        0, 1, "it missed {} wins in one move", "Before it searches, let it look for a move that ends the game won."
    ),
    "unused_time": _Sign(
        0.9,
        5,
        f"it used under {_LITTLE_TIME:.0%} of its time in {{}} moves",
        "Deepening until the time is nearly up would look further.",
    ),
}


class Symptom(NamedTuple):
    """`kind` is `no_ply`, `first_move`, `missed_win` or `unused_time`. `position` is one in which it shows."""

    kind: str
    text: str
    position: Position

    @property
    def is_blind(self) -> bool:
        """Whether the agent moves without having searched, so that little else can be read from its play."""
        return self.kind in ("no_ply", "first_move")

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "text": self.text, "position": str(self.position)}


class Symptoms:
    """Takes one agent's moves, one by one."""

    def __init__(self) -> None:
        self._chances: defaultdict[str, Counter[int]] = defaultdict(Counter)  # by kind, and then by size
        self._cases: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._examples: dict[tuple[str, int], Position] = {}

    def add(self, position: Position, move: Move, time_used: float | None, info: Mapping[str, float]) -> None:
        """Count a move that the agent chose itself, and not a random walk after a fault.

        Args:
            position: Where it was to move.
            move: Its legal move.
            time_used: The share of the time limit that it took. None for a first move, or if there was no clock.
            info: The figures that it reported for this move.
        """
        if win_at_once(position):
            after = position.play_unchecked(move)
            self._count("missed_win", position, not after.is_over() or lead(after, position.turn) <= 0)
            return  # taking a win needs neither a search nor time
        if len(legal := position.legal_moves()) < _MANY_CHOICES:
            return
        if "depth" in info:
            self._count("no_ply", position, info["depth"] < 1)
        else:  # agents list their moves either row by row, or outwards from the pawn
            self._count("first_move", position, move in (legal[0], next(x for x in legal if x.cell == position.mover)))
        if time_used is not None:
            self._count("unused_time", position, time_used < _LITTLE_TIME)

    def add_game(self, game: Game, player: Player) -> None:
        """Count a player's moves in a record, unless it is a person. Raises `RecordError` at an illegal move."""
        if game.name(player) == "human":
            return
        replaced = {fault.ply for fault in game.faults}
        times = game.times if game.times and is_our_setup(game.setup) else []
        limit = limits_of(game).time if times else inf
        for ply, (position, move) in enumerate(zip(game.positions(), game.played(), strict=False)):
            if position.turn == player and ply not in replaced:
                self.add(position, move, times[ply] / limit if 2 <= ply < len(times) else None, game.info_at(ply))

    def found(self) -> list[Symptom]:
        """The gravest first."""
        return [symptom for kind in _SIGNS if (symptom := self._symptom(kind))]

    def _count(self, kind: str, position: Position, is_case: bool) -> None:
        self._chances[kind][position.size] += 1
        if is_case:
            self._cases[kind][position.size] += 1
            self._examples.setdefault((kind, position.size), position)

    def _symptom(self, kind: str) -> Symptom | None:
        sign, chances, cases = _SIGNS[kind], self._chances[kind], self._cases[kind]
        sizes = sorted(size for size in cases if cases[size] >= max(sign.times, sign.share * chances[size]))
        if not sizes:
            return None
        share = f"{sum(cases[size] for size in sizes):,} of {sum(chances[size] for size in sizes):,}"
        where = f"size{'s' * (len(sizes) > 1)} {', '.join(map(str, sizes))}"
        return Symptom(kind, f"On {where}, {sign.text.format(share)}. {sign.advice}", self._examples[kind, sizes[0]])
