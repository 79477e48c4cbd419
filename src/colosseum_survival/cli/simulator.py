"""What `colosseum simulator` needs beyond the referee: agents by their registered names, and a picture a move."""

import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from colosseum_survival.agents import BUILT_IN, is_built_in
from colosseum_survival.arena.entrants import Entrant, entrant
from colosseum_survival.arena.files.projects import find_registered
from colosseum_survival.arena.seats.ugi_program import is_ugi
from colosseum_survival.draw.board_svg import board_svg
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, Position
from colosseum_survival.rules.errors import quoted
from colosseum_survival.saving import Output, save_file


def registered_agent(name: str, project: Path, *, sandbox: bool | None = None, show_output: bool = False) -> Entrant:
    """The agent that the project registers under this name. Built-in agents and paths are taken too."""
    name, registered = name.strip(), find_registered(project)
    if name == "human_agent":  # the project's own would have no keyboard
        return entrant("human", name)
    if name in registered:
        made = entrant(registered[name], name, sandbox=sandbox, show_output=show_output)
        assert made.bundle
        return replace(made, bundle=replace(made.bundle, registered_name=name))
    if name == "random_agent":
        return entrant("random", name)
    if is_built_in(name) or is_ugi(name) or (name and Path(name).exists()):
        return entrant(name, sandbox=sandbox, show_output=show_output)
    if not (project / "agents").is_dir():
        raise InputError(f"no agent is registered as {quoted(name)}: run this in the project's folder, beside agents/")
    known = ", ".join(sorted({*registered, "random_agent", "human_agent"}))
    raise InputError(f"no agent is registered as {quoted(name)}: choose from {known}, or our {', '.join(BUILT_IN)}")


@dataclass
class Display:
    """Called for each position of a game, to save its picture in `folder` and then wait `delay` seconds."""

    names: tuple[str, str]
    folder: Path | None
    delay: float

    @property
    def _stem(self) -> str:
        return "_".join(re.sub(r"[^\w.=-]", "-", name)[:80] for name in self.names)

    def outputs(self) -> list[Output]:
        """The files already there that its pictures may replace."""
        paths = self.folder.glob(f"{self._stem}_[0-9]*.svg") if self.folder else ()
        return [Output(path, (".svg",), r"<title>[.rdx/]+:\d+,\d+:\d+,\d+:[ab]</title>", named=False) for path in paths]

    def __call__(self, number: int, position: Position, last_move: Move | None) -> None:
        if self.folder:
            self.folder.mkdir(parents=True, exist_ok=True)
            save_file(self.folder / f"{self._stem}_{number}.svg", board_svg(position, last_move=last_move))
        if not position.is_over():
            time.sleep(self.delay)
