"""The commands that reproduce faults, written so that they can be pasted into a shell."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Sequence

from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_keys import RecordError
from colosseum_survival.arena.records import Fault, Game

UNKNOWN_AGENT = "AGENT"
"""Stands for the path in records that don't hold it."""


def command_line(*words: object) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["colosseum", *map(str, words)])


def as_argument(path: str | os.PathLike[str]) -> str:
    """A path that can't be taken for an option."""
    return f"./{path}" if os.fspath(path).startswith("-") else os.fspath(path)


def limit_options(limits: Limits) -> list[str]:
    """The options that give these limits, but for the cost of a fault."""
    usual = Limits.of(limits.rules, time=None if limits.time == Limits().time else limits.time)
    options = [f"--rules={limits.rules}"] * (limits.rules != Limits().rules)
    options += [f"--time={limits.time:g}"] * (limits.time != Limits().time)
    for name in ("first_time", "memory", "grace", "load_time"):
        if (value := getattr(limits, name)) != getattr(usual, name):
            options.append(f"--{name.replace('_', '-')}={value:g}")
    return options


def sandbox_option(sandboxed: bool | None) -> list[str]:
    """None leaves the choice to the command."""
    return [] if sandboxed is None else ["--sandbox" if sandboxed else "--no-sandbox"]


def debug_position(agent: str, start: str, moves: Sequence[str], seed: int, options: Iterable[str]) -> str:
    """For the side that moves first from `start`, when it is to move after `moves`."""
    later = ["--moves", " ".join(moves)] * bool(moves)
    return command_line("debug", agent, "--position", start, *later, *[f"--seed={seed}"] * bool(seed), *options)


def debug_fault(game: Game, fault: Fault, file: str | None = None, number: int = 1) -> str | None:
    """For game `number` of `file`. Without a file the command holds the game. None for an agent that has no name there.

    Such an agent is one of Python's own, or another program's.
    """
    seat = "ab".index(fault.player)
    agent = game.agents[seat] if game.agents else UNKNOWN_AGENT if game.had_a_process(seat) else None
    if agent is None:
        return None
    sandbox = sandbox_option(game.sandboxed)
    if file:
        move = ["--move", fault.ply + 1] * (fault.ply > 0 or fault.kind not in ("load", "memory"))
        return command_line("debug", agent, as_argument(file), "--game", number, *move, *sandbox)
    first = 0 if game.start.endswith(fault.player) else 1
    try:
        start = str(game.positions()[min(first, fault.ply)])
    except (RecordError, IndexError):
        return None
    options = [*limit_options(limits_of(game)), *sandbox]
    return debug_position(agent, start, game.moves[first : fault.ply], game.seeds[seat] if game.seeds else 0, options)


def limits_of(game: Game) -> Limits:
    """Those that it was played under, as far as its record says."""
    return Limits(**{name: value for name, value in (game.setup or {}).items() if name in vars(Limits())})
