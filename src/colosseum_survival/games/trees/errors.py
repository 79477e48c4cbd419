"""Why a text is not a tree."""

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted


class TreeError(InputError):
    """A text or a request does not give a tree."""


class TooLargeError(TreeError):
    """The tree is past a limit."""


class LineError(TreeError):
    """A line is in no notation."""

    def __str__(self) -> str:
        return (
            f"can't read {quoted(self.args[0], 60)}, which is in no notation that is known: write the tree in one "
            "bracket, like [[3, 12], [2, 4]], or in lines like `A: B C` and `D = 3`, and start any other line with #"
        )


class ChanceError(TreeError):
    """The tree is one for expectiminimax."""

    def __str__(self) -> str:
        return f"{self.args[0]}, and alpha-beta is for trees without chance nodes: every node must be MAX's or MIN's"
