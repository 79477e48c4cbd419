"""What became of each file of a class: the check that ends every reading of one, however its layout was guessed."""

from typing import NamedTuple


class Account(NamedTuple):
    """A student's number and files. A file is named by its path in the download, and then in the student's own zip."""

    number: str = ""
    """What the download knows the student by, for a gradebook."""
    played: tuple[str, ...] = ()
    """The agent's own file first."""
    lost: tuple[str, ...] = ()
    """Other agents, and other versions of the files that played."""
    unused: tuple[str, ...] = ()
