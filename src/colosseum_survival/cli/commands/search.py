"""`colosseum search`"""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Annotated, Literal

import typer

from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.errors import InputError, whole_number

EXAMPLE = "colosseum search tictactoe x...o...x --compare"
_PLAY_SECONDS, _MATCH_SECONDS = 1.0, 0.05
_GAMES, _OPENING = 10, 2
_MATCH = "A match"


def run(
    game: Annotated[
        str,
        typer.Argument(help="tictactoe, colosseum, chess, checkers, othello, a game of OpenSpiel's, or FILE.py:CLASS."),
    ],
    state: Annotated[
        str | None,
        typer.Argument(help="A position or the moves so far, or a file that holds them. Default: the start."),
    ] = None,
    depth: Annotated[
        int | None, typer.Option(help="Plies to look ahead. Default: a few, or to the end if that is near.")
    ] = None,
    time: Annotated[float | None, typer.Option(metavar="SECONDS", help="Search for this long.")] = None,
    iterations: Annotated[int | None, typer.Option(help="Playouts, for mcts.")] = None,
    algorithm: Annotated[
        Literal["minimax", "alphabeta", "ordered", "full", "mcts"],
        typer.Option(
            case_sensitive=False,
            help="ordered tries good moves first; full adds deepening and a table; mcts is Monte Carlo tree search.",
        ),
    ] = "full",
    compiled: Annotated[
        bool, typer.Option("--compiled", help="Compile your own game with the search, to run at about C's speed.")
    ] = False,
    megabytes: Annotated[float | None, typer.Option(help="The most that the table may take. Default: 256.")] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Set four algorithms side by side, and full without each addition.")
    ] = False,
    play: Annotated[bool, typer.Option("--play", help="Play against the search, from this state.")] = False,
    second: Annotated[bool, typer.Option("--second", help="With --play, let the search move first.")] = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="SETTING", help="The opponent, such as mcts:time=0.1.", rich_help_panel=_MATCH),
    ] = None,
    games: Annotated[
        int | None, typer.Option(help=f"In pairs, with the sides swapped. Default: {_GAMES}.", rich_help_panel=_MATCH)
    ] = None,
    opening: Annotated[
        int | None, typer.Option(metavar="PLIES", help="Random moves that begin each pair.", rich_help_panel=_MATCH)
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Picks among equally good moves, and the playouts and Colosseum's start.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Run minimax, alpha-beta or Monte Carlo tree search on a real game, or play against them."""
    from colosseum_survival.cli import search_output
    from colosseum_survival.cli.search_players import ADDITIONS, SearchLimits, Setting, play_match
    from colosseum_survival.cli.sources import read_state
    from colosseum_survival.games import load_game
    from colosseum_survival.games.own_game import failures_of, is_own_game
    from colosseum_survival.search import ALGORITHMS

    if (play and (compare or json)) or (second and not play):
        raise InputError("--play goes with neither --compare nor --json, and --second only with --play")
    if (against is not None and (play or compare)) or (against is None and (games, opening) != (None, None)):
        raise InputError("--against goes with neither --play nor --compare, and --games and --opening only with it")
    if compare and algorithm == "mcts":
        raise InputError("--compare is for minimax and alpha-beta. To set mcts beside them, use --against")
    if algorithm == "mcts" and (compiled or megabytes is not None):
        raise InputError("--compiled and --megabytes are for minimax and alpha-beta, and not for mcts")
    if compiled and not is_own_game(game):
        raise InputError("--compiled is for a game of your own, given as FILE.py:CLASS")
    options = {"compiled": compiled} | ({} if megabytes is None else {"megabytes": megabytes})
    setting = Setting(algorithm, SearchLimits(depth=depth, time=time, iterations=iterations), options)

    with failures_of(game), redirect_stdout(sys.stderr if json else sys.stdout):  # a user's game may print
        rules = load_game(game)
        start = read_state(rules, state, seed)
        is_large = bool(rules.default_depth or rules.default_seconds)
        if play:
            player = (setting.timed(_PLAY_SECONDS) if is_large else setting).player(rules, seed)
            search_output.play(rules, start, player, person_first=not second)
            return
        if against is not None:
            rival = replace(Setting.parse(against), options=options)
            first, other = (s.timed(_MATCH_SECONDS) if is_large else s for s in (setting, rival))
            pairs = (whole_number("games", _GAMES if games is None else games) + 1) // 2
            usual = _OPENING if state is None and rules.default_depth else 0
            plies = whole_number("opening", usual if opening is None else opening, low=0)
            played = play_match(rules, start, (first, other), pairs, plies, seed or 0)
            answer = search_output.match_answer(rules, start, (str(first), str(other)), played, quiet=json)
        else:
            names = ALGORITHMS if compare else [algorithm]
            found = {name: replace(setting, algorithm=name).player(rules, seed)(start) for name in names}
            without = {name: setting.without(name).player(rules, seed)(start) for name in ADDITIONS if compare}
            answer = search_output.answer(rules, start, found[algorithm])
            for key, group in (("algorithms", found), ("without", without)) if compare else ():
                answer[key] = [{"name": name} | search_output.answer(rules, start, group[name]) for name in group]
            if not json:
                search_output.print_answers(rules, start, found, without)
    if json:
        print_json(answer)
