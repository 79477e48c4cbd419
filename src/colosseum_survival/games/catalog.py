"""The games by name."""

import re
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Any

from colosseum_survival.errors import InputError
from colosseum_survival.games.base import TextGame
from colosseum_survival.games.openspiel import OpenSpielGame, import_pyspiel
from colosseum_survival.games.own_game import is_own_game, load_own_game
from colosseum_survival.rules.errors import quoted

# A class is imported when it is asked for, since three of them need OpenSpiel.
GAMES = {
    "tictactoe": "tictactoe.TicTacToe",
    "colosseum": "colosseum.Colosseum",
    "chess": "chess.Chess",
    "checkers": "checkers.Checkers",
    "othello": "othello.Othello",
}
_ALIASES = {"draughts": "checkers", "reversi": "othello", "colosseumsurvival": "colosseum"}


def load_game(name: str) -> TextGame[Any, Any]:
    """A game by its name.

    Args:
        name: One of `GAMES`, in any letter case; one of OpenSpiel's, such as `hex(board_size=5)`; or
            `FILE.py:CLASS`, which runs that file for a `Game` that has a `start()`.

    Returns:
        The game's rules, with `start()` and `parse(text)` for its states.

    Raises:
        InputError: No game has that name, it is not one for minimax, or it needs OpenSpiel and that is not installed.
    """
    if is_own_game(name):
        return load_own_game(name)
    plain = re.sub(r"[\s_-]", "", name.lower())
    if place := GAMES.get(_ALIASES.get(plain, plain)):
        game: TextGame[Any, Any] = resolve_name(f"{__package__}.{place}")()
        return game
    short, bracket, parameters = name.strip().partition("(")
    try:
        names = {known.replace("_", ""): known for known in import_pyspiel().registered_names()}
    except InputError as error:
        raise InputError(f"{quoted(name)} is none of {', '.join(GAMES)}. If it is OpenSpiel's, {error}") from None
    if known := names.get(plain := plain.partition("(")[0].replace("connect4", "connectfour")):
        return OpenSpielGame(known + bracket + parameters)
    close = [f"did you mean {names.get(near, near)}? " for near in get_close_matches(plain, [*GAMES, *names], n=1)]
    choices = f"{', '.join(GAMES)}, OpenSpiel's games, or FILE.py:CLASS for your own"
    raise InputError(f"no game is called {quoted(short)}: {''.join(close)}choose from {choices}")
