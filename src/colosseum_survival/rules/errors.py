"""One exception for each way that a move or a position can be wrong."""

from colosseum_survival.errors import ColosseumError


class RulesError(ColosseumError):
    """Something breaks the rules or the notation. The message says what, and is fit to show as it is."""


class NotationError(RulesError):
    """A text is not a move or a position."""


class IllegalMoveError(RulesError):
    """A move can't be played in this position."""


class OffBoardError(IllegalMoveError):
    """The cell is not on the board."""


class TooFarError(IllegalMoveError):
    """The cell is beyond a turn's steps even on an empty board."""


class BehindWallError(IllegalMoveError):
    """The cell is near enough, but walls or the opponent are in the way."""


class OccupiedError(IllegalMoveError):
    """The opponent stands on the cell."""


class WallExistsError(IllegalMoveError):
    """That side of the cell already has a wall, or is the border."""


class GameOverError(IllegalMoveError):
    """The pawns are already separated."""

    def __init__(self, message: str = "the game is over: the pawns are already separated") -> None:
        super().__init__(message)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text for a message: in quotes, shortened, with control characters spelled out."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
