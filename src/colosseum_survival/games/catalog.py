"""The games by name."""

import re
from pkgutil import resolve_name
from typing import Any

from colosseum_survival.errors import InputError
from colosseum_survival.games.base import TextGame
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
        name: One of `GAMES`, in any letter case.

    Returns:
        The game's rules, with `start()` and `parse(text)` for its states.

    Raises:
        InputError: No game has that name, or it needs OpenSpiel and that is not installed.
    """
    plain = re.sub(r"[\s_-]", "", name.lower())
    if (place := GAMES.get(_ALIASES.get(plain, plain))) is None:
        raise InputError(f"no game is called {quoted(name)}: choose from {', '.join(GAMES)}")
    game: TextGame[Any, Any] = resolve_name(f"{__package__}.{place}")()
    return game
