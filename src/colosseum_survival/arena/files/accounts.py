"""What became of each file of a class: the check that ends every reading of one, however its layout was guessed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from colosseum_survival.arena.files.entries import Entry
from colosseum_survival.draw.table import Table
from colosseum_survival.text import abridged

_MOST_LISTED = 100
_MOST_SHOWN = 6


class Account(NamedTuple):
    """A student's number and files. A file is named by its path in the download, and then in the student's own zip."""

    number: str = ""
    """What the download knows the student by, for a gradebook."""
    played: tuple[str, ...] = ()
    """The agent's own file first."""
    lost: tuple[str, ...] = ()
    """Other agents, and other versions of the files that played."""
    unused: tuple[str, ...] = ()

    @property
    def files(self) -> tuple[str, ...]:
        return self.played + self.lost + self.unused


def left_over(entries: Iterable[Entry], named: Iterable[str]) -> list[str]:
    """The files among `entries`, at any depth, that are not named, and are no zip with a named file inside.

    A folder of litter, or of very many files, is given whole, with a slash after it.
    """
    known = set(named)
    holders = {""} | {label[: slash.start()] for label in known for slash in re.finditer("/", label)}

    def unnamed(entry: Entry) -> list[str]:
        if not entry.is_folder:
            is_named = entry.label in known or (entry.is_zip and entry.label in holders)
            return [] if is_named else [entry.label]
        if (whole := f"{entry.label}/") in known:
            return []
        if (entry.is_litter or entry.is_link) and entry.label not in holders:
            return [whole]
        inside = [label for inner in entry.entries for label in unnamed(inner)]
        return [whole] if len(inside) > _MOST_LISTED and entry.label not in holders else inside

    return [label for entry in entries for label in unnamed(entry)]


def file_tables(accounts: Mapping[str, Account], unused: Sequence[str]) -> list[Table]:
    """Each student's files, a line each, and then those that are nobody's."""
    rows = [row for name, account in sorted(accounts.items()) for row in _rows(name, account)]
    tables = [
        Table("Files", ["Agent", "Number", "Use", "File"], rows, (0, 1, 2, 3)),
        Table("Files that are nobody's, and were not used", ["File"], [[label] for label in unused]),
    ]
    return [table for table in tables if table.rows]


def _rows(name: str, account: Account) -> Iterator[list[str]]:
    lines = [["played", label] for label in account.played] + [["lost", label] for label in account.lost]
    if len(unused := account.unused) > _MOST_SHOWN:  # the rest of a repository, most likely
        names = abridged([label.rstrip("/").rpartition("/")[2] for label in unused], _MOST_SHOWN)
        unused = (f"{len(unused):,} others: {names}",)
    for index, line in enumerate(lines + [["unused", label] for label in unused]):
        yield [*(("", "") if index else (name, account.number)), *line]
