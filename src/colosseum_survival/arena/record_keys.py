"""What each key of a record may hold, so that a typo is named rather than misread."""

import difflib
import functools
import math
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args

from colosseum_survival.errors import InputError
from colosseum_survival.rules import MAX_SIZE, MIN_SIZE
from colosseum_survival.rules.errors import quoted

FORMAT = 1
MAX_FIGURES, MAX_FIGURE = 16, 1e18
"""How many names an agent may give numbers to in a game, and how large these may be."""
FaultKind: TypeAlias = Literal["illegal", "crash", "late", "hang", "memory", "load"]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)
Ending: TypeAlias = Literal["resigned", "unfinished"]
_Test: TypeAlias = Callable[[Any], bool]
_Rules: TypeAlias = dict[str, tuple[_Test, str]]
"""For each key, a test of its value, and what the test asks for."""


class RecordError(InputError):
    """A text is not a game's record."""


def checked(record: Any) -> dict[str, Any]:
    """The keys that we know, with sound values. Raises `RecordError`.

    Another program may use the names of our extra keys for things of its own. Its setup would not look like ours, and
    of its record, the extras that we can't read are dropped.
    """
    if type(record) is not dict:
        raise RecordError("a record must be a JSON object")
    _check_format(record)
    setup = record["setup"] if type(record.get("setup")) is dict else None
    is_ours = is_our_setup(setup)
    sound = _read(record, "the record", _KEYS, _EXTRA_KEYS, ("a", "b", "start", "moves", "winner"), is_ours)
    sound["faults"] = [
        _read(fault, "a fault", _FAULT_KEYS, _EXTRA_FAULT_KEYS, tuple(_FAULT_KEYS), is_ours)
        for fault in sound.get("faults") or ()
    ]
    if setup and is_ours:
        setup = setup | _read(setup, 'the record\'s "setup"', _SETUP_KEYS, _EXTRA_SETUP_KEYS, tuple(_SETUP_KEYS), True)
    if any(len(column) != len(sound["moves"]) for column in sound.get("info", {}).values()):
        if is_ours:
            raise RecordError('each list in "info" must have a number or null for each move')
        del sound["info"]
    sound["setup"] = setup
    return sound


def is_our_setup(setup: dict[str, Any] | None) -> bool:
    return setup is not None and len(setup.keys() & _SETUP_KEYS) > len(_SETUP_KEYS) / 2


def _check_format(record: dict[str, Any]) -> None:
    version = record.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise RecordError(f'"format" must be {FORMAT}, not {quoted(str(version))}')
    if version > FORMAT:
        raise RecordError(f"the record has format {version}, and this version reads {FORMAT}: upgrade colosseum")


def _read(
    found: dict[str, Any], holder: str, rules: _Rules, extras: _Rules, needed: tuple[str, ...], is_ours: bool
) -> dict[str, Any]:
    sound = {}
    for key, value in found.items():
        if not (rule := rules.get(key) or extras.get(key)):
            _refuse_misspelling(key, found, holder, rules | extras if is_ours else rules)
        elif rule[0](value):
            sound[key] = value
        elif type(value) is str and rule[0](word := value.strip().lower()):
            sound[key] = word
        elif key in rules or (is_ours and value is not None):
            raise RecordError(f'"{key}" must be {rule[1]}, not {quoted(str(value))}')
    for key in needed:
        if key not in found:
            raise RecordError(f'{holder} has no "{key}"')
    return sound


def _refuse_misspelling(key: str, found: dict[str, Any], holder: str, rules: _Rules) -> None:
    for known, (test, _) in rules.items():
        if known not in found and _is_misspelt(key, known) and test(found[key]):
            raise RecordError(f'{holder} has {quoted(key)} and no "{known}": is that misspelt?')


@functools.lru_cache(maxsize=4096)
def _is_misspelt(key: str, known: str) -> bool:
    key = key.strip().lower()
    return len(key) < 20 and (sorted(key) == sorted(known) or difflib.SequenceMatcher(a=key, b=known).ratio() >= 0.8)


def _rows_of(**tests: _Test) -> _Test:
    """The test of a list of objects, given a test for each of their keys."""

    def is_row(row: Any) -> bool:
        return type(row) is dict and all(test(row.get(key)) for key, test in tests.items())

    return lambda rows: type(rows) is list and all(map(is_row, rows))


def _is_player(value: Any) -> bool:
    return value in ("a", "b")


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


def _is_info(value: Any) -> bool:
    def is_column(column: Any) -> bool:
        is_numbers = type(column) is list and set(map(type, column)) <= {float, int, type(None)}
        return is_numbers and sum(map(abs, filter(None, column))) <= MAX_FIGURE * len(column)

    return type(value) is dict and all(map(is_column, value.values()))


def _is_limit(value: Any) -> bool:
    return type(value) in (float, int) and 0 < value < math.inf


def _is_fault_cost(value: Any) -> bool:
    """Any other word stands for "random", which renaming the agent of that name in an editor replaces too."""
    return _is_name(value) and (value == "forfeit" or not _is_misspelt(value, "forfeit"))


def _are_sizes(value: Any) -> bool:
    return type(value) is list and all(size in range(MIN_SIZE, MAX_SIZE + 1) for size in value)


def _are_starts(value: Any) -> bool:
    return type(value) is dict and _is_count(value.get("count")) and _is_name(value.get("digest"))


def _are_texts(value: Any) -> bool:
    return type(value) is list and set(map(type, value)) <= {str}


def _is_roster(value: Any) -> bool:
    lists = dict.fromkeys(("played", "lost", "unused"), _are_texts)
    are_accounts = _rows_of(name=_is_name, number=lambda number: type(number) is str, **lists)
    return type(value) is dict and are_accounts(value.get("accounts")) and _are_texts(value.get("unused"))


def _is_couple_of(value: Any, test: _Test) -> bool:
    return type(value) is list and len(value) == 2 and test(value[0]) and test(value[1])


_KEYS: _Rules = {
    "format": (_is_count, "a whole number"),
    "pair": (_is_count, "a whole number from 0"),
    "leg": (lambda leg: type(leg) is int and leg in (0, 1), "0 or 1"),
    "a": (_is_name, "a name"),
    "b": (_is_name, "a name"),
    "start": (_is_name, "a position"),
    "moves": (_are_texts, 'a list such as ["3,4,u"]'),
    "cells": (lambda cells: cells is None or _is_couple_of(cells, _is_count), "two whole numbers, or null"),
    "winner": (lambda winner: winner in ("a", "b", None), '"a", "b" or null'),
    "faults": (lambda faults: faults is None or _rows_of()(faults), "a list of objects"),
    "setup": (lambda setup: True, "anything"),
}
_EXTRA_KEYS: _Rules = {
    "times": (lambda times: times == [] or _are_times(times), "a list of seconds"),
    "memory": (lambda memory: _is_couple_of(memory, _is_amount), "two numbers of megabytes"),
    **dict.fromkeys(
        ("digests", "code"), (lambda both: _is_couple_of(both, _is_text_or_null), "two fingerprints or nulls")
    ),
    "seeds": (lambda seeds: _is_couple_of(seeds, _is_count), "two whole numbers"),
    "agents": (lambda agents: _is_couple_of(agents, _is_text_or_null), "two names or nulls"),
    "sandboxed": (_is_truth, "true or false"),
    "output": (_rows_of(ply=_is_count, player=_is_player, text=_is_name), "a list of what agents printed"),
    "excluded": (
        _rows_of(name=_is_name, reason=_is_text_or_null, agent=_is_text_or_null, sandboxed=_is_truth),
        "a list of exclusions",
    ),
    "info": (_is_info, "lists of numbers and nulls, by name"),
    "ending": (lambda ending: ending in get_args(Ending), '"resigned" or "unfinished"'),
    "roster": (_is_roster, 'the "accounts" of a class and its "unused" files'),
}
_FAULT_KEYS: _Rules = {
    "ply": (_is_count, "a whole number from 0"),
    "player": (_is_player, '"a" or "b"'),
    "kind": (lambda kind: kind in FAULT_KINDS, f"one of {', '.join(FAULT_KINDS)}"),
}
_EXTRA_FAULT_KEYS: _Rules = {"detail": (lambda detail: type(detail) is str, "text"), "seconds": (_is_amount, "a time")}
_SETUP_KEYS: _Rules = {
    "event": (lambda event: event in ("match", "tournament"), '"match" or "tournament"'),
    "seed": (lambda seed: type(seed) is int, "a whole number"),
    "sizes": (_are_sizes, f"a list of sizes from {MIN_SIZE} to {MAX_SIZE}"),
    "rules": (lambda rules: rules in (2022, 2023), "2022 or 2023"),
    **dict.fromkeys(("time", "first_time", "memory", "grace"), (_is_limit, "a number above 0")),
    "on_fault": (_is_fault_cost, '"random" or "forfeit"'),
}
_EXTRA_SETUP_KEYS: _Rules = {"starts": (_are_starts, 'a "count" and a "digest"')}
