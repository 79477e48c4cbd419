"""What the commands share in writing their answers."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from colosseum_survival.text import printable as printable

if TYPE_CHECKING:
    from rich.console import Console

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def console(*, stderr: bool = False) -> "Console":
    """A console that takes strings as they are, never as markup. Progress belongs on `stderr`."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_json(answer: dict[str, Any]) -> None:
    print(json.dumps(answer, allow_nan=False))
