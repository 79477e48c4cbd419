"""The list of commands, and how their errors become exit statuses."""

import copy
import gc
import importlib
import io
import re
import sys
import warnings
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from colosseum_survival.errors import ColosseumError
from colosseum_survival.text import printable

COMMANDS: dict[str, list[str]] = {
    "Play and analyse": ["play", "show", "best", "solve", "puzzles", "serve"],
    "Test agents": ["new", "match", "tournament", "report", "review", "check", "debug", "simulator", "export"],
    "Learn game search": ["tree", "search", "experiments"],
    "Measure the engine": ["bench", "perft", "ugi", "starts"],
    "Train the engine": ["train", "selfplay", "tune"],
}
_OPTION_FOR = {"seconds": "time"}
"""The arguments of Python's that a command's option has another name for."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's default, a start that imports Numba searches for garbage hundreds of times, and finds little."""


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        shown = copy.copy(self)
        shown.help, shown.epilog = _as_markup(self.help), _as_markup(self.epilog)
        shown.params = [copy.copy(param) for param in self.params]
        for param in shown.params:
            vars(param)["help"] = _as_markup(vars(param).get("help"))
        TyperCommand.format_help(shown, ctx, formatter)

    def invoke(self, ctx: Any) -> Any:
        """Bad input exits with status 2, and with a message that calls each argument by this command's flag for it."""
        flags = {str(option.name): option.opts[0] for option in self.params if option.param_type_name == "option"}
        flags |= {argument: flags[option] for argument, option in _OPTION_FOR.items() if option in flags}
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # as after `| head`, which Typer ends quietly
            raise
        except (ColosseumError, OSError) as error:
            message = error.message_with(flags) if isinstance(error, ColosseumError) else str(error)
            print(f"error: {printable(message)}", file=sys.stderr)
            raise typer.Exit(2) from None


def _as_markup(text: str | None) -> str | None:
    """Typer offers its panels only with markup, which would drop `[words]` and make an emoji of `:A:`."""
    from rich.markup import escape

    return text and re.sub(r":(?=\w+:)", ":[none][/none]", escape(text))


app = typer.Typer(
    name="colosseum",
    no_args_is_help=True,
    rich_markup_mode="rich",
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
        app.command(_name, cls=_Command, rich_help_panel=_panel, epilog=f"Example: {_module.EXAMPLE}")(_module.run)


def main(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 0 done, 1 a check found a fault, 2 bad input."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors in ("strict", "surrogateescape"):
            stream.reconfigure(errors="backslashreplace")  # a character that the terminal lacks ends nothing
    warnings.formatwarning = lambda message, *where, **more: f"warning: {printable(str(message))}\n"
    app(arguments, prog_name="colosseum")
