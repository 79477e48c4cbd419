"""`colosseum search`"""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.errors import InputError

if TYPE_CHECKING:
    from colosseum_survival.games import TextGame
    from colosseum_survival.search import Analysis

EXAMPLE = "colosseum search tictactoe x...o...x --compare"
_PLAY_SECONDS = 1.0


def run(
    game: Annotated[str, typer.Argument(help="tictactoe, colosseum, chess, checkers or othello.")],
    state: Annotated[
        str | None,
        typer.Argument(help="Nine of x, o and .; a position; a FEN; or the moves so far. Default: the start."),
    ] = None,
    depth: Annotated[
        int | None, typer.Option(help="Plies to look ahead. Default: a few, or all of tic-tac-toe.")
    ] = None,
    time: Annotated[float | None, typer.Option(metavar="SECONDS", help="Deepen for this long.")] = None,
    algorithm: Annotated[
        Literal["minimax", "alphabeta", "ordered", "full"],
        typer.Option(case_sensitive=False, help="ordered tries good moves first; full adds deepening and a table."),
    ] = "full",
    compare: Annotated[bool, typer.Option("--compare", help="Set the four algorithms side by side.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play against the search, from this state.")] = False,
    second: Annotated[bool, typer.Option("--second", help="With --play, let the search move first.")] = False,
    seed: Annotated[int, typer.Option(help="Picks Colosseum's start.")] = 0,
    json: JsonOption = False,
) -> None:
    """Run minimax and alpha-beta on a real game, or play against them."""
    from colosseum_survival.agents.base import require_positive
    from colosseum_survival.cli import search_output
    from colosseum_survival.games import load_game
    from colosseum_survival.search import ALGORITHMS, SearchError, search

    require_positive(time=time)
    if (play and (compare or json)) or (second and not play):
        raise InputError("--play goes with neither --compare nor --json, and --second only with --play")
    rules = load_game(game)
    start = rules.start(seed) if state is None else rules.parse(state)
    if depth is None and time is None:
        depth, time = (None, _PLAY_SECONDS) if play and rules.default_depth else (rules.default_depth, None)

    def analyse(here: Any, name: str = algorithm) -> "Analysis[Any]":
        try:
            return search(rules, here, depth, seconds=time, **ALGORITHMS[name])
        except SearchError as error:
            raise InputError(str(error)) from None

    if play:
        search_output.play(rules, start, analyse, person_first=not second)
        return
    answers = {name: _answer(rules, start, analyse(start, name)) for name in (ALGORITHMS if compare else [algorithm])}
    if json:
        compared = {"algorithms": [{"name": name} | answer for name, answer in answers.items()]} if compare else {}
        print_json(answers[algorithm] | compared)
    else:
        search_output.print_answers(rules, start, answers)


def _answer(game: "TextGame[Any, Any]", state: Any, found: "Analysis[Any]") -> dict[str, Any]:
    """Values are for the side to move, as the engine's are."""
    from colosseum_survival.games import TicTacToe

    value = (found.value if game.max_to_move(state) else -found.value) or 0
    line = list(found.line) if isinstance(game, TicTacToe) else game.line_names(state, found.line)
    return {
        "move": line[0] if line else None,
        "value": value,
        "proven": ("win" if value > 0 else "loss" if value < 0 else "tie") if found.complete else None,
        "line": line,
        "depth": found.depth,
        "nodes": found.nodes,
        "leaves": found.leaves,
        "cuts": found.cuts,
        "seconds": round(found.seconds, 4),
    }
