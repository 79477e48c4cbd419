"""What the search asks of a network. It is only for annotations, so export leaves this module out."""

from typing import Protocol

from colosseum_survival.portable.arrays import Array
from colosseum_survival.portable.batch import Batch


class Evaluator(Protocol):
    """The search gets the value of every new position, and later the policy of those that it expands."""

    def note_length(self, size: int) -> int:
        """How many 16-bit numbers the tree is to keep with each position, from `value` for `policy`."""
        ...

    def value(self, batch: Batch) -> tuple[Array, Array, Array]:
        """The log-odds of each mover's expected points, how far a search is expected to change those, and the notes.

        The notes have a column for each board. No game is over.
        """
        ...

    def policy(self, batch: Batch, notes: Array) -> tuple[Array, Array, Array]:
        """Every legal move, board by board: which board it is of, its number, and its logit."""
        ...
