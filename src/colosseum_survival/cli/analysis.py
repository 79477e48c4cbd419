"""What the commands that ask the engine share: their options, a progress line, and results in words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from colosseum_survival.cli.output import console
from colosseum_survival.rules import Position

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Result

PositionArgument = Annotated[str, typer.Argument(help="ROWS:A:B:TURN.")]
EvaluationOption = Annotated[
    Literal["learned", "territory"], typer.Option(case_sensitive=False, help="What judges the leaves.")
]
_VERBS = {"win": "wins", "tie": "ties", "loss": "loses"}


class Limits(NamedTuple):
    """As `Engine.search` names them."""

    seconds: float | None
    depth: int | None
    nodes: int | None

    @property
    def are_repeatable(self) -> bool:
        """Whether one thread would give the same answer each time, if the clock did not cut it short."""
        return self.depth is not None or self.nodes is not None


def as_json(results: "list[Result]") -> dict[str, Any]:
    """The best, with all of them as `lines`."""
    return results[0].to_json() | {"lines": [result.to_json() for result in results]}


def verdict(position: Position, result: "Result") -> str:
    """A proof in words, or else the points that the side to move can expect. Territory has only its lead in cells."""
    if result.proven:
        return f"{position.turn.upper()} {_VERBS[result.proven]}"
    return f"{result.score:+.0f} cells" if result.points is None else f"{result.points:.0%}"


def line_text(result: "Result") -> str:
    return " ".join(map(str, result.line))


def effort(result: "Result") -> str:
    return f"depth {result.depth}, {result.nodes:,} nodes, {result.seconds:.2f} s"


@contextmanager
def thinking(engine: "Engine", position: Position) -> Iterator[Callable[["Result"], None]]:
    """Gives a function that notes the best result so far. A terminal shows it live, and a log every few seconds."""
    from rich.live import Live

    screen, so_far, logged = console(stderr=True), "", 0.0

    def note(result: "Result") -> None:
        nonlocal so_far, logged
        so_far = f"; so far {result.move} ({verdict(position, result)}) at depth {result.depth}"
        if not screen.is_terminal and result.seconds > logged + 2:
            logged = result.seconds
            screen.print(status(), soft_wrap=True)

    def status() -> str:
        return f"{engine.nodes:,} nodes{so_far}"

    if screen.is_terminal:
        with Live(get_renderable=status, console=screen, transient=True, redirect_stdout=False):
            yield note
    else:
        yield note
