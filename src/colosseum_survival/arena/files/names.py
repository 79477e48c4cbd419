"""Distinct, readable names for agents, nearly all of whose files are called student_agent.py."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.arena.files.projects import STUDENT_AGENT


class Claim(NamedTuple):
    """An agent's own choice of name, where it lies, and the digest of its files."""

    name: str
    path: Path | None
    digest: str | None

    def choices(self) -> list[str]:
        names = names_for(self.path) if self.path else []
        return names if self.name in names[:1] else [self.name]


def names_for(path: Path) -> list[str]:
    """What an agent at this path may be called, from the shortest name to the longest."""
    *folders, file = Path(os.path.abspath(path)).parts[1:] or ("agent",)  # noqa: PTH100 (a link keeps its own name)
    stem = re.sub(r"(?i)(?<=.)\.(py|zip)$", "", file)
    words = [word for word in (*folders, stem) if word != "agents"] or [stem]
    if words[-1].lower() == STUDENT_AGENT:  # it tells no two apart, so the longer names leave it out
        return [words[-1], *_endings(words[:-1])]
    is_bare = words[-1] != stem or stem == file
    return [words[-1], *[file] * (not is_bare), *_endings(words)[1:]]  # alice.zip may lie beside alice.py


def _endings(words: list[str]) -> list[str]:
    return ["/".join(words[-length:]) for length in range(1, len(words) + 1)]


def distinct_names(claims: Sequence[Claim], known: Mapping[str, str | None]) -> list[str]:
    """For each, the shortest name that no other would take; failing that, its name and a number, as in `random#2`.

    An agent in `known`, which maps names to digests, keeps its name, so that a newcomer can't take it away.
    """
    choices = [claim.choices() for claim in claims]
    wanted = Counter(name for names in choices for name in names)
    numbered = sorted((name for name in known if "#" in name), key=lambda name: (len(name), name))
    given: dict[int, str] = {}
    taken: set[str] = set()

    def give(index: int, options: Iterable[str]) -> None:
        if index not in given and (name := next((name for name in options if name not in taken), None)):
            given[index] = name
            taken.add(name)

    for index, (claim, names) in enumerate(zip(claims, choices, strict=True)):
        former = [*reversed(names), *(name for name in numbered if name.rpartition("#")[0] == names[0])]
        give(index, [name for name in former if name in known and known[name] == claim.digest])
    for index, names in enumerate(choices):
        give(index, [name for name in names if wanted[name] == 1])
    for index, names in enumerate(choices):
        give(index, (f"{names[0]}#{number}" if number > 1 else names[0] for number in count(1)))
    return [given[index] for index in range(len(claims))]
