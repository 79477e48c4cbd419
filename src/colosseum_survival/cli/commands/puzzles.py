"""`colosseum puzzles`"""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, note_torn_line, print_json, print_report
from colosseum_survival.errors import InputError

if TYPE_CHECKING:
    from colosseum_survival.studies.puzzles import Puzzle

EXAMPLE = "colosseum puzzles --agent mine.py"
_FOR_AN_AGENT, _NEW = 40, 20


def run(
    games: Annotated[Path | None, typer.Argument(help="Take the puzzles from this file of records.")] = None,
    count: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help=f"How many, from easy to hard. Default: all; {_FOR_AN_AGENT} for an agent; {_NEW} found or made.",
        ),
    ] = None,
    start: Annotated[int, typer.Option(metavar="N", min=1, help="Begin with the Nth.")] = 1,
    sizes: Annotated[str | None, typer.Option(metavar="LIST", help="Only these board sizes: 6, 6,8 or 6-9.")] = None,
    make: Annotated[bool, typer.Option("--make", help="Make new puzzles, in a second or so each.")] = False,
    agent: Annotated[str | None, typer.Option(help="Have this agent try them: a path, or a built-in agent.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes --make, and an agent's randomness. Default: new.")] = None,
    rules: shared.RulesOption = 2022,
    time: shared.TimeOption = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    jobs: shared.JobsOption = None,
    sandbox: shared.SandboxOption = None,
    show_output: shared.ShowOutputOption = False,
    json: JsonOption = False,
) -> None:
    """Practise on positions with a proven win, or see how many of them an agent solves."""
    from colosseum_survival.arena.referee import read_seed
    from colosseum_survival.studies.puzzles import try_agent
    from colosseum_survival.studies.puzzles.report import trial_report

    if games and make:
        raise InputError("--make plays games of its own: give it or a file of records, not both")
    limits = arena.Limits.of(rules, time=time, first_time=first_time, memory=memory)
    player = None if agent is None else arena.entrant(agent, sandbox=sandbox, show_output=show_output)
    seed = read_seed(seed)
    if games or make:
        puzzles = _new(games, count or _NEW, sizes, seed)
    else:
        puzzles = _shipped(count or (_FOR_AN_AGENT if player else None), sizes)
    if start > max(1, len(puzzles)):
        raise InputError(f"`start` is {start}, but the puzzles are numbered from 1 to {len(puzzles)}")
    if not puzzles and (player or not json):
        raise InputError(f"{games} has no puzzle: no position with a short win in which every move can be proven")
    if player:
        with shared.progress_bar("puzzles") as show:
            jobs = shared.jobs_to_use(jobs)
            trial = try_agent(player, puzzles[start - 1 :], limits=limits, seed=seed, jobs=jobs, on_progress=show)
        if json:
            print_json(trial.to_json())
        else:
            print_report(trial_report(trial))
    elif json:
        print_json({"puzzles": [puzzle.to_json() for puzzle in puzzles[start - 1 :]]})
    else:
        from colosseum_survival.cli.practice import play_puzzles

        if number := play_puzzles(puzzles, start):
            print(f"To go on, give the same command with --start {number}{f' --seed {seed}' * make}.")


def _shipped(count: int | None, sizes: str | None) -> list["Puzzle"]:
    from colosseum_survival.arena.limits import read_sizes
    from colosseum_survival.studies.puzzles.puzzle import shipped_puzzles, spread

    wanted = None if sizes is None else read_sizes(sizes)
    puzzles = [puzzle for puzzle in shipped_puzzles() if wanted is None or puzzle.position.size in wanted]
    if not puzzles:
        raise InputError("the shipped puzzles have sizes 6 to 9: --make makes others")
    return spread(puzzles, count or len(puzzles))


def _new(path: Path | None, count: int, sizes: str | None, seed: int) -> list["Puzzle"]:
    """From the records, or else from new games."""
    from colosseum_survival.studies.puzzles.finding import SIZES, make_puzzles, puzzles_in
    from colosseum_survival.studies.puzzles.puzzle import by_difficulty

    found: Iterable[Puzzle]
    if path:
        found = puzzles_in(arena.read_games(path, note_torn_line), sizes=sizes)
    else:
        found = make_puzzles(count, sizes=SIZES if sizes is None else sizes, seed=seed)
    puzzles: list[Puzzle] = []
    with shared.progress_bar("puzzles") as show:
        show(0, count)
        for puzzle in islice(found, count):
            puzzles.append(puzzle)
            show(len(puzzles), count)
    return by_difficulty(puzzles)
