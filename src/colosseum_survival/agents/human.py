"""The agent `human`: a person at the terminal."""

import contextlib
import sys
from typing import Literal

from rich.console import Console

from colosseum_survival.draw.board_text import print_board
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Move, NotationError, Position, RulesError

HELP = """\
A move is a row, a column and a side: 3,4,u walks to row 3, column 4, and builds a wall above that cell.
The sides are u, r, d and l. You may stay where you are, or walk to any marked cell.
The game ends when no path joins the pawns, and the larger zone wins.
You can also type hint, undo, board or quit."""


class HumanAgent:
    """Reads moves from standard input. Whatever is not a legal move is explained, and asked for again."""

    def __init__(self, seed: int | None = None) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        if sys.stdin and sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (it gives `input` arrow keys and a history)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        print_board(self._console, position, reach=True)
        while (answer := self.ask(position)) == "undo":
            self._console.print("Moves can be taken back only in `colosseum play`.")
        if answer == "quit":
            raise InputError("the human player left the game")
        return answer

    def ask(self, position: Position) -> Move | Literal["undo", "quit"]:
        """A legal move, or a request that only the keeper of the game can meet. The end of the input is "quit"."""
        while True:
            match line := self._read(f"{position.turn.upper()} to move (row,col,side, or help): "):
                case "quit" | "q" | "exit":
                    return "quit"
                case "undo" | "back":
                    return "undo"
                case "hint" | "h":
                    self._console.print(f"The engine would play {_hint(position)}.")
                case "board" | "show":
                    print_board(self._console, position, reach=True)
                    self._console.print(str(position))
                case "help" | "?" | "":
                    self._console.print(HELP)
                case _:
                    if move := self._legal_move(position, line):
                        return move

    def _read(self, prompt: str) -> str:
        try:
            line = input(prompt) if sys.stdin else "quit"
        except EOFError:
            self._console.print()
            return "quit"
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            self._console.print()  # no terminal has echoed the end of the line
        return line.strip("\ufeff \t\r").lower()

    def _legal_move(self, position: Position, line: str) -> Move | None:
        try:
            position.play(move := Move.parse(line))
        except RulesError as error:
            advice = "Try again, or type help." if isinstance(error, NotationError) else "Try again."
            self._console.print(f"{error}. {advice}", style="yellow")
            return None
        return move


def _hint(position: Position) -> Move:
    from colosseum_survival.engine import Engine

    return Engine().search(position).move
