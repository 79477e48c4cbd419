"""`colosseum simulator`"""

import contextlib
import sys
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import ForceOption, JsonOption, console, note, print_json, print_report
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Position
from colosseum_survival.saving import clear_outputs
from colosseum_survival.text import one_line

if TYPE_CHECKING:
    from colosseum_survival.arena import Entrant, Limits, MatchResult, Progress
    from colosseum_survival.cli.simulator import Display

EXAMPLE = "colosseum simulator --player_1 student_agent --player_2 random_agent --autoplay --autoplay_runs 100"
_MAX_DELAY = 3600


def _flag(name: str, help: str) -> Any:
    """Spelled with underscores, as the course spells it."""
    return typer.Option(f"--{name}", help=help)


def run(
    player_1: Annotated[str, _flag("player_1", "The registered name of who moves first.")] = "random_agent",
    player_2: Annotated[str, _flag("player_2", "That of its opponent.")] = "random_agent",
    board_size: Annotated[int | None, _flag("board_size", "The size of every game.")] = None,
    board_size_min: Annotated[int, _flag("board_size_min", "Otherwise, the smallest size.")] = 6,
    board_size_max: Annotated[int, _flag("board_size_max", "And the largest, which is played too.")] = 12,
    display: Annotated[bool, _flag("display", "Draw the board after each move.")] = False,
    display_delay: Annotated[float, _flag("display_delay", "Seconds to wait after each drawing.")] = 0.4,
    display_save: Annotated[bool, _flag("display_save", "Save a picture of each position.")] = False,
    display_save_path: Annotated[Path, _flag("display_save_path", "The folder for the pictures.")] = Path("plots"),
    autoplay: Annotated[bool, _flag("autoplay", "Play many games, swapping colours.")] = False,
    autoplay_runs: Annotated[int, _flag("autoplay_runs", "How many.")] = 1000,
    seed: Annotated[int | None, typer.Option(help="Fixes the starts and all randomness. Default: new.")] = None,
    rules: shared.RulesOption = 2022,
    time: shared.TimeOption = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    on_fault: shared.OnFaultOption = "random",
    jobs: shared.JobsOption = None,
    sandbox: shared.SandboxOption = None,
    show_output: Annotated[bool, typer.Option("--show-output", help="Show what agents print in autoplay too.")] = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Run the course's simulator.py commands under our referee, in a project's folder."""
    from colosseum_survival.arena import Limits
    from colosseum_survival.arena.referee import read_seed
    from colosseum_survival.cli.simulator import Display, registered_agent

    limits = Limits.of(rules, time=time, first_time=first_time, memory=memory, on_fault=on_fault)
    sizes = _sizes(board_size, board_size_min, board_size_max)
    if not 0 <= display_delay <= _MAX_DELAY:
        raise InputError(f"--display_delay must be from 0 to {_MAX_DELAY} seconds, not {display_delay}")
    seed = read_seed(seed)
    is_heard = show_output or not autoplay
    both = [registered_agent(name, Path(), sandbox=sandbox, show_output=is_heard) for name in (player_1, player_2)]
    if autoplay:
        if display or display_save:
            note("note: autoplay draws and saves no boards")
        _autoplay(both, autoplay_runs, sizes, seed, limits, shared.jobs_to_use(jobs), json)
    else:
        pictures = Display((player_1, player_2), display_save_path if display_save else None, display_delay * display)
        clear_outputs(pictures.outputs(), force=force)
        _one_game(both, Position.random(Random(seed).choice(sizes), seed, rules), seed, limits, display, pictures, json)


def _sizes(only: int | None, smallest: int, largest: int) -> tuple[int, ...]:
    from colosseum_survival.arena.limits import read_sizes

    if only is None and smallest > largest:
        raise InputError(f"--board_size_min, {smallest}, is above --board_size_max, {largest}")
    return read_sizes(range(smallest, largest + 1) if only is None else only, "board_size")


def _one_game(
    both: "list[Entrant]", start: Position, seed: int, limits: "Limits", draws: bool, pictures: "Display", json: bool
) -> None:
    from colosseum_survival.cli.exhibition import Exhibition

    for player in both:
        player.require_loads(limits)
    a, b = (player if player.timed else None for player in both)
    with contextlib.redirect_stdout(sys.stderr if json else sys.stdout):
        exhibition = Exhibition(
            {"a": a, "b": b}, start, limits, seed, console(), draws=draws or None in (a, b), on_position=pictures
        )
        game = exhibition.play()
        if game.cells:
            print("Run finished. Player A: {}, Player B: {}".format(*game.cells))
    if json:
        print_json(exhibition.to_json(game))


def _autoplay(
    both: "list[Entrant]", runs: int, sizes: tuple[int, ...], seed: int, limits: "Limits", jobs: int, json: bool
) -> None:
    from colosseum_survival.arena.events.event import Event
    from colosseum_survival.arena.events.match import play_match
    from colosseum_survival.arena.events.schedule import MAX_GAMES
    from colosseum_survival.arena.reports.text import match_report

    whole_number("autoplay_runs", runs, 1, MAX_GAMES)
    with shared.progress_bar("games") as show:

        def on_progress(progress: "Progress") -> None:
            show(progress.done, progress.total, shared.score_so_far(progress))

        event = Event("match", seed=seed, sizes=sizes, limits=limits, jobs=jobs, on_progress=on_progress)
        result = play_match(event, both, runs)
    if json:
        print_json(result.to_json())
    else:
        print_report(match_report(result))
        _print_percentages(result)


def _print_percentages(result: "MatchResult") -> None:
    """In the course's words, for scripts that read them. A tie is a win for neither."""
    print()
    for letter, name in zip("AB", (result.first, result.second), strict=True):
        score = result.tally.agents[name].score
        print(f"Player {letter} win percentage: {round(score.wins / score.games, 4)} ({one_line(name)})")
