"""`colosseum play`"""

import contextlib
import shlex
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, console, print_json
from colosseum_survival.cores import free_cores
from colosseum_survival.errors import InputError
from colosseum_survival.rules import GameOverError, Position
from colosseum_survival.text import counted, printable

if TYPE_CHECKING:
    from colosseum_survival.cli.exhibition import Exhibition

EXAMPLE = "colosseum play human engine --size 8"
_SIZE = 6  # a whole game between engines is over in seconds


def run(
    a: Annotated[
        str, typer.Argument(help="Who moves first: human, a built-in agent, or a course agent's path.")
    ] = "human",
    b: Annotated[str, typer.Argument(help="Its opponent.")] = "engine",
    size: Annotated[int | None, typer.Option(help=f"The board's size, 4 to 12. Default: {_SIZE}.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the start and all randomness. Default: new.")] = None,
    position: Annotated[str | None, typer.Option(help="Start here, and not from a random start.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Add the game's record to this file.")] = None,
    rules: shared.RulesOption = 2022,
    time: Annotated[
        float | None, shared.limit(help="Time a move, the first too. Default: 1 if built in, 2 for a course agent.")
    ] = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    on_fault: shared.OnFaultOption = "random",
    sandbox: shared.SandboxOption = None,
    show_output: shared.ShowOutputOption = False,
    json: JsonOption = False,
) -> None:
    """Play one game in the terminal, or watch one."""
    from colosseum_survival.agents.human import is_at_a_terminal
    from colosseum_survival.arena.command_lines import sandbox_option
    from colosseum_survival.arena.referee import read_seed
    from colosseum_survival.cli.exhibition import Exhibition, player

    limits = arena.Limits.of(rules, time=time, first_time=first_time, memory=memory, on_fault=on_fault)
    seed = read_seed(seed)
    start = (
        Position.random(_SIZE if size is None else size, seed, rules) if position is None else _given(position, size)
    )
    if out:
        _add_record(out, None)  # a file that won't do is refused before the game, not after it
    entrants = [arena.entrant(agent, sandbox=sandbox, show_output=show_output) for agent in (a, b)]
    if any(made.kind == "human" for made in entrants):
        entrants = list(map(_on_free_cores, entrants))
    first, second = (player(made, limits, clock_built_ins=time is not None) for made in entrants)
    with contextlib.redirect_stdout(sys.stderr if json else sys.stdout):
        exhibition = Exhibition({"a": first, "b": second}, start, limits, seed, console())
        kept = [f"--{name}={value}" for name, value in (("time", time), ("out", out)) if value]
        game = _play(exhibition, out, shlex.join(["colosseum", "play", a, b, *kept, *sandbox_option(sandbox)]))
    if json:
        print_json(exhibition.to_json(game))
    elif game.moves and game.ending != "unfinished" and (None in (first, second) or is_at_a_terminal()):
        _offer_review(game)


def _on_free_cores(made: "arena.Entrant") -> "arena.Entrant":
    """The engine at full strength takes them, unless its options fix its threads or make its play repeatable."""
    from colosseum_survival.agents.levels import FULL_STRENGTH
    from colosseum_survival.agents.registry import make_agent, options_of

    if made.kind != "engine" or not made.spec:
        return made
    options = options_of(made.spec)
    if options.get("level", FULL_STRENGTH) < FULL_STRENGTH or options.keys() & {"threads", "depth", "nodes"}:
        return made
    from colosseum_survival.engine import table_mb_for

    threads = free_cores()
    added = f"threads={threads}" + f",table_mb={table_mb_for(threads)}" * ("table_mb" not in options)
    return replace(made, make=partial(make_agent, f"engine:{made.spec.partition(':')[2]},{added}"))


def _offer_review(game: "arena.Game") -> None:
    from colosseum_survival.agents.human import confirm
    from colosseum_survival.cli.practice import retry_mistakes
    from colosseum_survival.cli.review_output import print_review, reviewed
    from colosseum_survival.studies.review.report import to_retry

    if confirm("Review the game?"):
        print()
        print_review(game, review := reviewed(game))
        if (mistakes := to_retry(game, review)) and confirm(f"\nTry {counted(len(mistakes), 'mistake')} again?"):
            retry_mistakes(mistakes)


def _given(text: str, size: int | None) -> Position:
    position = Position.parse(text)
    if size not in (None, position.size):
        raise InputError(f"--size is {size}, but --position has size {position.size}: leave --size out")
    if position.is_over():
        raise GameOverError
    return position


def _play(exhibition: "Exhibition", out: Path | None, command: str) -> "arena.Game":
    """However the game is broken off, keep its moves, and say how to resume it."""
    game = None
    try:
        return (game := exhibition.play())
    finally:
        game = game or exhibition.so_far()
        if out and (game.moves or game.ending != "unfinished"):
            _add_record(out, game)
            print(f"The record is in {printable(str(out))}.")
        if game.ending == "unfinished":
            print(f"\nThe game is not over. To resume it:\n  {printable(command)} --position {exhibition.position}")


def _add_record(path: Path, game: "arena.Game | None") -> None:
    from colosseum_survival.arena.record_file import RecordFile

    with RecordFile(path) as file:
        next_pair = 0
        for stored in file.stored():
            if stored.setup:
                raise InputError(
                    f"{path} holds a match or a tournament, which this game would spoil: name another file"
                )
            next_pair = max(next_pair, stored.pair + 1)
        if game:
            game.pair = next_pair
            file.append(game)
