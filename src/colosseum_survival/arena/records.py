"""The record of a game, and its line of JSON. docs/records.md describes the format."""

from __future__ import annotations

import difflib
import functools
import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from colosseum_survival.errors import InputError
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE, Move, Player, Position, RulesError
from colosseum_survival.rules.errors import quoted

FORMAT = 1
LOCAL = "local-"
"""Begins the fingerprint of an agent that plays in the referee's own process."""
FaultKind: TypeAlias = Literal["illegal", "crash", "late", "hang", "memory", "load"]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)
_Rules: TypeAlias = dict[str, tuple[Callable[[Any], bool], str]]
"""For each key, a test of its value, and what the test asks for."""
_PLAIN_START = re.compile(
    "(?:"
    + "|".join(f"(?:[.rdx]{{{n}}}/){{{n - 1}}}[.rdx]{{{n}}}" for n in range(MIN_SIZE, MAX_SIZE + 1))
    + r"):\d\d?,\d\d?:\d\d?,\d\d?:[ab]"
)


class RecordError(InputError):
    """A text is not a game's record."""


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
    """A finished game, field for field as it is stored. `start` and `moves` are text; `positions` replays them."""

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
    sandboxed: bool = False
    output: tuple[Output, ...] = ()
    excluded: tuple[Exclusion, ...] = ()
    """What has changed, since the file's earlier games, in who is left out of the tournament."""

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

    def to_json(self) -> dict[str, Any]:
        extras = {"times": self.times, "memory": self.memory, "digests": self.digests, "setup": self.setup}
        extras |= {"seeds": self.seeds, "agents": self.agents}
        lists = {"output": [x._asdict() for x in self.output], "excluded": [x._asdict() for x in self.excluded]}
        ours: dict[str, Any] = extras | lists | {"sandboxed": self.sandboxed}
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
        } | {key: list(value) if isinstance(value, tuple) else value for key, value in ours.items() if value}

    def to_line(self) -> str:
        """One line of ASCII, with its line end."""
        return json.dumps(self.to_json(), allow_nan=False, separators=(",", ":")) + "\n"

    @classmethod
    def from_json(cls, record: Any) -> Game:
        """Read a record that `json.loads` gave. Unknown keys are ignored, and the moves are not replayed.

        Raises:
            RecordError: A key is missing or has the wrong type, or the format is newer than this version's.
        """
        if type(record) is not dict:
            raise RecordError("a record must be a JSON object")
        _check_format(record)
        start, get = record.get("start", ""), record.get
        setup = get("setup") if type(get("setup")) is dict else None
        # Another program may use the names of our extra keys for things of its own. Its setup would not look like ours.
        is_ours = setup is not None and len(setup.keys() & _SETUP_KEYS) > len(_SETUP_KEYS) / 2
        _check_keys(record, _OUR_KEYS if is_ours else _KEYS, ("a", "b", "start", "moves", "winner"), "the record")
        if setup and is_ours:
            _check_keys(setup, _SETUP_KEYS, _SETUP_NEEDS, 'the record\'s "setup"')
        extra = (record if is_ours else {k: get(k) for k, (test, _) in _EXTRA_KEYS.items() if test(get(k))}).get
        return cls(
            record["a"],
            record["b"],
            start if _PLAIN_START.fullmatch(start) else str(_start(start)),
            record["moves"],
            _couple(get("cells")),
            record["winner"],
            tuple(map(_fault, get("faults") or ())),
            get("pair", 0),
            get("leg", 0),
            extra("times") or None,
            _couple(extra("memory")),
            _couple(extra("digests")),
            setup,
            _couple(extra("seeds")),
            _couple(extra("agents")),
            bool(extra("sandboxed")),
            tuple(Output(*map(row.get, Output._fields)) for row in extra("output") or ()),
            tuple(Exclusion(*map(row.get, Exclusion._fields)) for row in extra("excluded") or ()),
        )


def _check_format(record: dict[str, Any]) -> None:
    version = record.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise RecordError(f'"format" must be {FORMAT}, not {quoted(str(version))}')
    if version > FORMAT:
        raise RecordError(f"the record has format {version}, and this version reads {FORMAT}: upgrade colosseum")


def _check_keys(found: dict[str, Any], rules: _Rules, needed: tuple[str, ...], holder: str) -> None:
    for key, value in found.items():
        if key in rules:
            if not rules[key][0](value):
                raise RecordError(f'"{key}" must be {rules[key][1]}, not {quoted(str(value))}')
        elif meant := [k for k in rules if k not in found and _is_misspelt(key, k) and rules[k][0](value)]:
            raise RecordError(f'{holder} has {quoted(key)} and no "{meant[0]}": is that misspelt?')
    for key in needed:
        if key not in found:
            raise RecordError(f'{holder} has no "{key}"')


@functools.lru_cache(maxsize=4096)
def _is_misspelt(key: str, known: str) -> bool:
    key = key.strip().lower()
    return len(key) < 20 and (sorted(key) == sorted(known) or difflib.SequenceMatcher(a=key, b=known).ratio() >= 0.8)


def _start(text: str) -> Position:
    try:
        return Position.parse(text)
    except RulesError as error:
        raise RecordError(f'"start" is not a position: {error}') from None


def _fault(fault: Any) -> Fault:
    if type(fault) is not dict or not _is_count(fault.get("ply")) or fault.get("player") not in ("a", "b"):
        raise RecordError(f'a fault must have a "ply" from 0 and a "player", a or b, not {quoted(str(fault))}')
    if fault.get("kind") not in FAULT_KINDS:
        kinds = ", ".join(FAULT_KINDS)
        raise RecordError(f'a fault\'s "kind" must be one of {kinds}, not {quoted(str(fault.get("kind")))}')
    seconds = fault["seconds"] if _is_amount(fault.get("seconds")) else 0.0
    return Fault(fault["ply"], fault["player"], fault["kind"], str(fault.get("detail") or ""), seconds)


def _couple(value: Any) -> Any:
    return None if value is None else tuple(value)


def _rows_of(kind: Any, *tests: Callable[[Any], bool]) -> Callable[[Any], bool]:
    """The test of a list of objects that have the fields of this kind of tuple, given a test for each field."""

    def is_row(row: Any) -> bool:
        return type(row) is dict and all(test(row.get(name)) for test, name in zip(tests, kind._fields, strict=True))

    return lambda rows: type(rows) is list and all(map(is_row, rows))


def _or_null(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: value is None or test(value)


def _is_truth(value: Any) -> bool:
    return type(value) is bool


def _is_text_or_null(value: Any) -> bool:
    return value is None or type(value) is str


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_amount(value: Any) -> bool:
    return type(value) in (float, int) and 0 <= value < 1e12


def _is_name(value: Any) -> bool:
    return type(value) is str and value != ""


def _are_times(value: Any) -> bool:
    """A list of amounts, tested without a call for each, as a report reads millions. The sum finds a NaN."""
    is_numbers = type(value) is list and set(map(type, value)) <= {float, int}
    return is_numbers and bool(value) and min(value) >= 0 and _is_amount(max(value)) and _is_amount(sum(value))


def _is_limit(value: Any) -> bool:
    return type(value) in (float, int) and 0 < value < math.inf


def _is_fault_cost(value: Any) -> bool:
    """Any other word stands for "random", which renaming the agent of that name in an editor replaces too."""
    return _is_name(value) and (value == "forfeit" or not _is_misspelt(value, "forfeit"))


def _are_sizes(value: Any) -> bool:
    return type(value) is list and all(size in range(MIN_SIZE, MAX_SIZE + 1) for size in value)


def _are_starts(value: Any) -> bool:
    return type(value) is dict and _is_count(value.get("count")) and _is_name(value.get("digest"))


def _is_couple_of(value: Any, test: Callable[[Any], bool]) -> bool:
    return type(value) is list and len(value) == 2 and test(value[0]) and test(value[1])


_KEYS: _Rules = {
    "format": (_is_count, "a whole number"),
    "pair": (_is_count, "a whole number from 0"),
    "leg": (lambda leg: type(leg) is int and leg in (0, 1), "0 or 1"),
    "a": (_is_name, "a name"),
    "b": (_is_name, "a name"),
    "start": (_is_name, "a position"),
    "moves": (lambda moves: type(moves) is list and set(map(type, moves)) <= {str}, 'a list such as ["3,4,u"]'),
    "cells": (lambda cells: cells is None or _is_couple_of(cells, _is_count), "two whole numbers, or null"),
    "winner": (lambda winner: winner in ("a", "b", None), '"a", "b" or null'),
    "faults": (lambda faults: faults is None or type(faults) is list, "a list"),
    "setup": (lambda setup: True, "anything"),
}
_EXTRA_KEYS: _Rules = {
    "times": (lambda times: times == [] or _are_times(times), "a list of seconds"),
    "memory": (lambda memory: _is_couple_of(memory, _is_amount), "two numbers of megabytes"),
    "digests": (lambda digests: _is_couple_of(digests, _is_text_or_null), "two fingerprints or nulls"),
    "seeds": (lambda seeds: _is_couple_of(seeds, _is_count), "two whole numbers"),
    "agents": (lambda agents: _is_couple_of(agents, _is_text_or_null), "two names or nulls"),
    "sandboxed": (_is_truth, "true or false"),
    "output": (_rows_of(Output, _is_count, ("a", "b").__contains__, _is_name), "a list of what agents printed"),
    "excluded": (_rows_of(Exclusion, _is_name, _is_text_or_null, _is_text_or_null, _is_truth), "a list of exclusions"),
}
_OUR_KEYS = _KEYS | {key: (_or_null(test), wanted) for key, (test, wanted) in _EXTRA_KEYS.items()}
_SETUP_KEYS: _Rules = {
    "event": (lambda event: event in ("match", "tournament"), '"match" or "tournament"'),
    "seed": (lambda seed: type(seed) is int, "a whole number"),
    "sizes": (_are_sizes, f"a list of sizes from {MIN_SIZE} to {MAX_SIZE}"),
    "rules": (lambda rules: rules in (2022, 2023), "2022 or 2023"),
    **dict.fromkeys(("time", "first_time", "memory", "grace"), (_is_limit, "a number above 0")),
    "on_fault": (_is_fault_cost, '"random" or "forfeit"'),
    "starts": (_are_starts, 'a "count" and a "digest"'),
}
_SETUP_NEEDS = tuple(key for key in _SETUP_KEYS if key != "starts")
