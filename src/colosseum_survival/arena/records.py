"""The record of a game, and its line of JSON. docs/records.md describes the format."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from colosseum_survival.arena.outcomes import contradiction
from colosseum_survival.arena.record_keys import FORMAT, Ending, FaultKind, RecordError, checked, is_our_setup
from colosseum_survival.arena.seeds import game_seed, seat_seeds
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE, Move, Player, Position, RulesError
from colosseum_survival.rules.errors import quoted

LOCAL = "local-"
"""Begins the fingerprint of an agent that plays in the referee's own process."""
FIRST_RELEASE = "first release"
"""Stands for the `code` of both agents in its records, since its built-in agents were not those of the next."""
_EXTRAS = (
    "ending",
    "times",
    "memory",
    "digests",
    "code",
    "info",
    "seeds",
    "agents",
    "sandboxed",
    "output",
    "excluded",
    "roster",
    "setup",
)
"""The keys that are written only if they have a value."""
_PLAIN_START = re.compile(
    "(?:"
    + "|".join(f"(?:[.rdx]{{{n}}}/){{{n - 1}}}[.rdx]{{{n}}}" for n in range(MIN_SIZE, MAX_SIZE + 1))
    + r"):\d\d?,\d\d?:\d\d?,\d\d?:[ab]"
)


class Fault(NamedTuple):
    """What a player did wrong at `moves[ply]`. `detail` is its traceback, or why the move was illegal."""

    ply: int
    player: Player
    kind: FaultKind
    detail: str = ""
    seconds: float = 0.0


class Output(NamedTuple):
    """What a player printed while it chose `moves[ply]`. What it printed while loading comes with ply 0."""

    ply: int
    player: Player
    text: str


class Exclusion(NamedTuple):
    """Why an entrant of a tournament could not play, and what names it on the command line, if it could be read."""

    name: str
    reason: str | None
    """None takes back an exclusion that an earlier record holds."""
    agent: str | None = None
    sandboxed: bool = False


@dataclass(slots=True)
class Game:
    """A game, field for field as it is stored. `start` and `moves` are text; `positions` replays them."""

    a: str
    b: str
    start: str
    moves: list[str]
    cells: tuple[int, int] | None
    """The cells of A's zone and B's, or None after a forfeit."""
    winner: Player | None
    faults: tuple[Fault, ...] = ()
    pair: int = 0
    leg: int = 0
    times: list[float] | None = None
    """The seconds that each of `moves` took."""
    memory: tuple[float, float] | None = None
    """The peak megabytes of the process that A ran in, and B."""
    digests: tuple[str | None, str | None] | None = None
    """Fingerprints of what decides A's play and B's, beyond their names."""
    setup: dict[str, Any] | None = None
    """The seed, sizes and limits of the match or tournament."""
    seeds: tuple[int, int] | None = None
    """The seed that A was given, and B."""
    agents: tuple[str | None, str | None] | None = None
    """In a game with faults, what names A and B on the command line."""
    sandboxed: bool | None = None
    """Whether those with faults were in the sandbox. False if it was declined, and None if nobody chose."""
    output: tuple[Output, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    """What has changed, since the file's earlier games, in who is left out of the tournament."""
    roster: dict[str, Any] | None = None
    """Which files of a class play, if that has changed since the file's earlier games."""
    ending: Ending | None = None
    """Of a game that a person gave up or left. One that is unfinished has no winner, and is no tie."""
    code: tuple[str | None, str | None] | None = None
    """Fingerprints of the code that plays for A and for B, where `digests` does not cover it."""
    info: dict[str, list[float | None]] = field(default_factory=dict)
    """The figures of the agents' searches: by name, a number or None for each of `moves`."""

    @property
    def size(self) -> int:
        return self.start.count("/") + 1

    def name(self, player: Player) -> str:
        """The name of the agent that played "a" or "b"."""
        return self.a if player == "a" else self.b

    def points(self, player: Player) -> float:
        """The player's points: 1 for a win, a half for a tie and 0 for a loss."""
        return 0.5 if self.winner is None else float(self.winner == player)

    def had_a_process(self, seat: int) -> bool:
        """Whether A, in seat 0, or B was a course agent or a UGI program."""
        digest = self.digests[seat] if self.digests else None
        return digest is not None and not digest.startswith(LOCAL)

    def info_at(self, ply: int) -> dict[str, float]:
        """The figures that were given for `moves[ply]`, with `branching`, the number of legal moves. Or none."""
        return {
            name: value for name, column in self.info.items() for value in column[ply : ply + 1] if value is not None
        }

    def played(self) -> list[Move]:
        """`moves`, parsed."""
        return [Move.parse(move) for move in self.moves]

    def positions(self) -> list[Position]:
        """The start, then the position after each move. Raises `RecordError` at a move that is not legal."""
        positions = [_start(self.start)]
        for ply, move in enumerate(self.moves):
            try:
                positions.append(positions[-1].play(move))
            except RulesError as error:
                raise RecordError(f"the move at ply {ply}, {quoted(move)}, can't be played: {error}") from None
        return positions

    def contradiction(self) -> str | None:
        """Why the result is not the one that the cells, the faults and the moves' walls give, or None."""
        if why := contradiction(self, is_our_setup(self.setup)):
            try:
                self.positions()
            except RecordError as error:
                return str(error)
        return why

    def to_json(self) -> dict[str, Any]:
        rows = {"output": [x._asdict() for x in self.output], "excluded": [x._asdict() for x in self.excluded]}
        ours = {key: rows.get(key, getattr(self, key)) for key in _EXTRAS}
        return {
            "format": FORMAT,
            "pair": self.pair,
            "leg": self.leg,
            "a": self.a,
            "b": self.b,
            "start": self.start,
            "moves": self.moves,
            "cells": self.cells and list(self.cells),
            "winner": self.winner,
            "faults": [fault._asdict() for fault in self.faults],
        } | {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in ours.items()
            if value or value is False
        }

    def to_line(self) -> str:
        """One line of ASCII, with its line end."""
        return json.dumps(self.to_json(), allow_nan=False, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, record: Any, *, verify: bool = True) -> Game:
        """Read a record that `json.loads` gave. Unknown keys are ignored.

        Args:
            record: The record.
            verify: Whether to refuse a result that has a `contradiction`.

        Raises:
            RecordError: A key is missing or has the wrong type, the result is contradicted, or the format is newer
                than this version's.
        """
        sound = checked(record)
        start, get = sound["start"], sound.get
        game = cls(
            sound["a"],
            sound["b"],
            start if _PLAIN_START.fullmatch(start) else str(_start(start)),
            sound["moves"],
            _couple(get("cells")),
            sound["winner"],
            tuple(Fault(**fault) for fault in sound["faults"]),
            get("pair", 0),
            get("leg", 0),
            get("times") or None,
            _couple(get("memory")),
            _couple(get("digests")),
            sound["setup"],
            _couple(get("seeds")),
            _couple(get("agents")),
            get("sandboxed"),
            tuple(Output(*map(row.get, Output._fields)) for row in get("output", ())),
            tuple(Exclusion(*map(row.get, Exclusion._fields)) for row in get("excluded", ())),
            get("roster"),
            get("ending"),
            _couple(get("code")),
            get("info", {}),
        )
        if game.seeds is None and is_our_setup(game.setup):
            _migrate_from_first_release(game)
        if verify and (why := game.contradiction()):
            raise RecordError(why)
        return game


def _migrate_from_first_release(game: Game) -> None:
    """It recorded no seeds, which all followed from the run's as they do in a round robin."""
    assert game.setup
    game.code = FIRST_RELEASE, FIRST_RELEASE
    game.seeds = seat_seeds(game_seed(game.setup["event"], game.setup["seed"], game.a, game.b, game.pair, game.leg))


def _start(text: str) -> Position:
    try:
        return Position.parse(text)
    except RulesError as error:
        raise RecordError(f'"start" is not a position: {error}') from None


def _couple(value: Any) -> Any:
    return None if value is None else tuple(value)
