"""The list of commands, and how their errors become exit statuses."""

import importlib
import io
import sys
from typing import Annotated

import typer

from colosseum_survival.cli.output import printable
from colosseum_survival.errors import InputError
from colosseum_survival.rules import RulesError

COMMANDS: dict[str, list[str]] = {
    "Play and analyse": ["play", "show", "best", "solve", "serve"],
    "Test agents": ["match", "tournament", "report", "review", "check", "simulator", "export"],
    "Learn game search": ["tree", "search", "experiments"],
    "Measure the engine": ["bench", "perft"],
}

app = typer.Typer(
    name="colosseum",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"colosseum {version('colosseum-survival')}")
        raise typer.Exit


@app.callback()
def _colosseum(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Play Colosseum Survival, test agents against each other, and learn alpha-beta."""


for _panel, _names in COMMANDS.items():
    for _name in _names:
        _module = importlib.import_module(f"{__package__}.commands.{_name}")
        app.command(_name, rich_help_panel=_panel, epilog=f"Example: {_module.EXAMPLE}")(_module.run)


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 0 done, 1 a check found a fault, 2 bad input."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="backslashreplace")  # a character that the terminal lacks ends nothing
    try:
        app(arguments, prog_name="colosseum")
    except (InputError, RulesError, OSError) as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
