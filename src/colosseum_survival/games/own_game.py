"""A user's own game, from `FILE.py:CLASS`."""

import contextlib
import traceback
from collections.abc import Iterator
from typing import Any

from colosseum_survival.errors import ColosseumError, InputError
from colosseum_survival.games.base import TextGame
from colosseum_survival.games.loading import failure, load_name, split_target
from colosseum_survival.games.transcripts import plain, words_of
from colosseum_survival.search.game import OPTIONAL, REQUIRED, Game

_EXAMPLE = "FILE.py:CLASS, such as nim.py:Nim"
_REQUIRED = ("start", *REQUIRED)
_OPTIONAL = (*OPTIONAL, "parse", "picture", "default_depth")


class _OwnGame(TextGame[Any, Any]):
    """What the commands need beyond a `Game` and its `start()`."""

    players = ("MAX", "MIN")
    default_depth = None
    default_seconds = 2.0

    def parse(self, text: str) -> Any:
        """Moves whose names are single characters need no spaces between them: `4453`."""
        start, words = self.start(), words_of(plain(text))
        names = [self.move_name(start, move) for move in self.moves(start)] if self.outcome(start) is None else []
        is_run_together = len(words) == 1 and all(len(name) == 1 for name in names)
        return self.replay(start, list(words[0]) if is_run_together else words)

    def picture(self, state: Any) -> str:
        return str(state)


def load_own_game(target: str) -> TextGame[Any, Any]:
    path, name = split_target(target, _EXAMPLE)
    made = load_name(path, name)
    lacking = [method for method in _REQUIRED if getattr(made, method, None) in (None, getattr(Game, method, None))]
    if lacking:
        raise InputError(f"{name} has no {'(), '.join(lacking)}(): a game needs {'(), '.join(_REQUIRED)}()")
    try:
        game = made()
    except Exception as error:
        raise InputError(f"can't make {name}() with no arguments: it {failure(error, str(path))}") from None
    if isinstance(game, TextGame):
        return game
    members: dict[str, Any] = {key: getattr(game, key) for key in (*_REQUIRED, *_OPTIONAL) if hasattr(game, key)}
    members["start"] = lambda self, seed=None: game.start() if callable(game.start) else game.start
    adapted: TextGame[Any, Any] = type(name, (_OwnGame,), members)()
    return adapted


@contextlib.contextmanager
def failures_of(target: str) -> Iterator[None]:
    """An exception that comes out of the user's game becomes an error that names its line."""
    try:
        yield
    except Exception as error:
        file = str(split_target(target, _EXAMPLE)[0]) if is_own_game(target) else ""
        is_theirs = any(frame.filename == file for frame in traceback.extract_tb(error.__traceback__))
        if isinstance(error, ColosseumError) or not (is_theirs or (file and isinstance(error, TypeError))):
            raise
        raise InputError(f"{target} {failure(error, file)}") from None


def is_own_game(name: str) -> bool:
    return ".py" in name.lower()
