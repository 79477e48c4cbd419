"""What each key of a record may hold, so that a typo is named rather than misread.

The schemas are those of pydantic's core, which loads in a fifth of the time that its models take.
"""

import difflib
import functools
from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as schema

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


def _rule(allowed: schema.CoreSchema, words: str) -> tuple[_Test, str]:
    return SchemaValidator(allowed, {"strict": True}).isinstance_python, words


def _object(**fields: schema.CoreSchema) -> schema.CoreSchema:
    """A key that may be null may be left out."""
    return schema.typed_dict_schema(
        {key: schema.typed_dict_field(of, required=of["type"] != "nullable") for key, of in fields.items()}, strict=True
    )


def _couple(of: schema.CoreSchema) -> schema.CoreSchema:
    return _list(of, min_length=2, max_length=2)


def _is_name(value: Any) -> bool:
    """Not for pydantic, which can't measure text that came from a file's name and is not Unicode."""
    return type(value) is str and value != ""


def _is_fault_cost(value: Any) -> bool:
    """Any other word stands for "random", which renaming the agent of that name in an editor replaces too."""
    return _is_name(value) and (value == "forfeit" or not _is_misspelt(value, "forfeit"))


_list, _or_null, _one_of = (
    functools.partial(schema.list_schema, strict=True),
    schema.nullable_schema,
    schema.literal_schema,
)
_TEXT, _TRUTH, _PLAYER = schema.str_schema(strict=True), schema.bool_schema(strict=True), _one_of(["a", "b"])
_COUNT, _AMOUNT = schema.int_schema(ge=0, strict=True), schema.float_schema(ge=0, lt=1e12)
_FIGURE = schema.float_schema(ge=-MAX_FIGURE, le=MAX_FIGURE)
_ACCOUNT = _object(name=_TEXT, number=_TEXT, played=_list(_TEXT), lost=_list(_TEXT), unused=_list(_TEXT))
_EXCLUSION = _object(name=_TEXT, reason=_or_null(_TEXT), agent=_or_null(_TEXT), sandboxed=_TRUTH)
_LIMIT = _rule(schema.float_schema(gt=0, allow_inf_nan=False), "a number above 0")

_KEYS: _Rules = {
    "format": _rule(_COUNT, "a whole number"),
    "pair": _rule(_COUNT, "a whole number from 0"),
    "leg": _rule(schema.int_schema(ge=0, le=1), "0 or 1"),
    "a": (_is_name, "a name"),
    "b": (_is_name, "a name"),
    "start": (_is_name, "a position"),
    "moves": _rule(_list(_TEXT), 'a list such as ["3,4,u"]'),
    "cells": _rule(_or_null(_couple(_COUNT)), "two whole numbers, or null"),
    "winner": _rule(_or_null(_PLAYER), '"a", "b" or null'),
    "faults": _rule(_or_null(_list(schema.dict_schema())), "a list of objects"),
    "setup": _rule(schema.any_schema(), "anything"),
}
_EXTRA_KEYS: _Rules = {
    "times": _rule(_list(_AMOUNT), "a list of seconds"),
    "memory": _rule(_couple(_AMOUNT), "two numbers of megabytes"),
    **dict.fromkeys(("digests", "code"), _rule(_couple(_or_null(_TEXT)), "two fingerprints or nulls")),
    "seeds": _rule(_couple(_COUNT), "two whole numbers"),
    "agents": _rule(_couple(_or_null(_TEXT)), "two names or nulls"),
    "sandboxed": _rule(_TRUTH, "true or false"),
    "output": _rule(_list(_object(ply=_COUNT, player=_PLAYER, text=_TEXT)), "a list of what agents printed"),
    "excluded": _rule(_list(_EXCLUSION), "a list of exclusions"),
    "info": _rule(schema.dict_schema(_TEXT, _list(_or_null(_FIGURE))), "lists of numbers and nulls, by name"),
    "ending": _rule(_one_of([*get_args(Ending)]), '"resigned" or "unfinished"'),
    "roster": _rule(_object(accounts=_list(_ACCOUNT), unused=_list(_TEXT)), 'the "accounts" and "unused" files'),
}
_FAULT_KEYS: _Rules = {
    "ply": _rule(_COUNT, "a whole number from 0"),
    "player": _rule(_PLAYER, '"a" or "b"'),
    "kind": _rule(_one_of([*FAULT_KINDS]), f"one of {', '.join(FAULT_KINDS)}"),
}
_EXTRA_FAULT_KEYS: _Rules = {"detail": _rule(_TEXT, "text"), "seconds": _rule(_AMOUNT, "a time")}
_SETUP_KEYS: _Rules = {
    "event": _rule(_one_of(["match", "tournament"]), '"match" or "tournament"'),
    "seed": _rule(schema.int_schema(), "a whole number"),
    "sizes": _rule(_list(_one_of([*range(MIN_SIZE, MAX_SIZE + 1)])), f"a list of sizes from {MIN_SIZE} to {MAX_SIZE}"),
    "rules": _rule(_one_of([2022, 2023]), "2022 or 2023"),
    **dict.fromkeys(("time", "first_time", "memory", "grace"), _LIMIT),
    "on_fault": (_is_fault_cost, '"random" or "forfeit"'),
}
_EXTRA_SETUP_KEYS: _Rules = {"starts": _rule(_object(count=_COUNT, digest=_TEXT), 'a "count" and a "digest"')}
