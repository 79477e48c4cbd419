"""`colosseum review`"""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli.output import (
    ForceOption,
    JsonOption,
    note,
    note_torn_line,
    print_json,
    print_report,
)
from colosseum_survival.cli.refereeing import progress_bar
from colosseum_survival.errors import InputError
from colosseum_survival.saving import clear_outputs
from colosseum_survival.text import one_line

EXAMPLE = "colosseum review games.jsonl --game 3 --plot game.svg"


def run(
    games: Annotated[Path, typer.Argument(help="A file of records.")],
    game: Annotated[int | None, typer.Option(metavar="N", help="Review this game of the file, counted from 1.")] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose losses to review.", show_default="the first named")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many of a game's worst moves to list.")] = 5,
    most: Annotated[int, typer.Option(min=1, help="Of more losses than this, review a sample.")] = 100,
    nodes: Annotated[
        int | None, typer.Option(min=1, help="The effort for each move.", show_default="up to 40,000; in a match 5,000")
    ] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also save a plot: .svg, .png or .pdf.")] = None,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try one game's mistakes again, and find better moves.")
    ] = False,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Find the move that lost a game and why, or how an agent tends to lose over a whole match."""
    if game is not None and agent is not None:
        raise InputError("--game reviews one game, and --agent a whole match: give one of them")
    if retry and json:
        raise InputError("--retry asks for your moves, and --json only prints: give one of them")
    if plot:
        from colosseum_survival.draw.plots import plot_output

        clear_outputs([plot_output(plot)], [games], force)
    records = arena.read_games(games, note_torn_line)
    first = list(islice(records, 2))
    if not first:
        raise InputError(f"{games} holds no games")
    if game is None and (agent is not None or len(first) > 1):
        if retry:
            raise InputError("--retry takes one game: name it with --game")
        _review_match(chain(first, records), agent, most, nodes, plot, json)
    else:
        number = 1 if game is None else game
        _review_game(_numbered(chain(first, records), number), number, top, nodes, plot, json, retry)
    if plot:
        note(f"Wrote {plot}")


def _numbered(games: Iterator["arena.Game"], number: int) -> "arena.Game":
    count = 0
    for count, game in enumerate(games, 1):
        if count == number:
            return game
    raise InputError(f"there is no game {number}: the file's games are numbered from 1 to {count}")


def _review_game(
    game: "arena.Game", number: int, top: int, nodes: int | None, plot: Path | None, json: bool, retry: bool
) -> None:
    from colosseum_survival.cli.review_output import print_review, reviewed
    from colosseum_survival.studies.review.report import symptoms_in, to_retry

    review = reviewed(game, number, nodes)
    if plot:
        from colosseum_survival.studies.review.plots import plot_game

        plot_game(game, review, plot, top)
    if json:
        symptoms = {player: [x.to_json() for x in found] for player, found in symptoms_in(game).items()}
        players = {"game": number, "a": game.a, "b": game.b, "winner": game.winner, "symptoms": symptoms}
        print_json(players | review.to_json(top))
    elif not retry:
        print_review(game, review, top)
    elif mistakes := to_retry(game, review, top):
        from colosseum_survival.cli.practice import retry_mistakes

        retry_mistakes(mistakes)
    else:
        print("There is no mistake to try again.")


def _review_match(
    games: Iterator["arena.Game"], agent: str | None, most: int, nodes: int | None, plot: Path | None, json: bool
) -> None:
    from colosseum_survival.studies.review.habits import NODES, review_match
    from colosseum_survival.studies.review.report import habits_report

    with progress_bar("losses") as show:
        habits = review_match(games, agent, nodes=nodes or NODES, most=most, on_progress=show)
    if json:
        print_json(habits.to_json())
    else:
        print_report(habits_report(habits))
        rival = f", and --agent {one_line(habits.opponents[0])} an opponent's losses" if habits.opponents else ""
        print(f"\n--game N reviews one game{rival}.")
    if plot:
        from colosseum_survival.studies.review.plots import plot_habits

        plot_habits(habits, plot)
