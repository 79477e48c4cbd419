"""Why a text is not a tree."""

from colosseum_survival.errors import InputError


class TreeError(InputError):
    """A text or a request does not give a tree."""


class TooLargeError(TreeError):
    """The tree is past a limit."""


class ChanceError(TreeError):
    """The tree is one for expectiminimax."""

    def __str__(self) -> str:
        return f"{self.args[0]}, and alpha-beta is for trees without chance nodes: every node must be MAX's or MIN's"
