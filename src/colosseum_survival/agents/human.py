"""The agent `human`: a person at the terminal."""

import contextlib
import sys
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

from rich.console import Console

from colosseum_survival.cores import free_cores
from colosseum_survival.draw.board_text import print_board
from colosseum_survival.errors import ColosseumError, InputError
from colosseum_survival.reasons import Why, hint
from colosseum_survival.rules import Move, Position
from colosseum_survival.text import printable

M = TypeVar("M")
_SYNONYMS = {"q": "quit", "exit": "quit", "back": "undo", "h": "hint", "show": "board", "?": "help", "": "help"}
MOVE_HELP = """\
A move is a row, a column and a side: 3,4,u walks to row 3, column 4, and builds a wall above that cell.
The sides are u, r, d and l. You may stay where you are, or walk to any marked cell.
The game ends when no path joins the pawns, and the larger zone wins."""
HELP = f"{MOVE_HELP}\nYou can also type hint, undo, board, resign or quit."


class HumanAgent:
    """Reads moves from standard input. Whatever is not a legal move is explained, and asked for again."""

    def __init__(self, seed: int | None = None) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def choose(self, position: Position, seconds: float | None = None) -> Move:
        print_board(self._console, position, reach=True)
        while (answer := self.ask(position)) == "undo":
            self._console.print("Moves can be taken back only in `colosseum play`.")
        if isinstance(answer, str):
            raise InputError("the human player left the game")
        return answer

    def ask(self, position: Position) -> Move | Literal["undo", "resign", "quit"]:
        """A legal move, or a request that only whoever runs the game can meet."""

        def legal_move(line: str) -> Move | Literal["resign"]:
            if line.lower() == "resign":
                return "resign"
            position.play(move := Move.parse(line))
            return move

        def show_board() -> None:
            print_board(self._console, position, reach=True)
            print(position)

        replies = {
            "hint": lambda: print(hint_text(hint(position, threads=free_cores()))),
            "board": show_board,
            "help": lambda: print(HELP),
        }
        return ask_for_move(f"{position.turn.upper()} to move (row,col,side, or help): ", legal_move, replies)


def ask_for_move(
    prompt: str, read_move: Callable[[str], M], replies: Mapping[str, Callable[[], None]]
) -> M | Literal["undo", "quit"]:
    """Ask, in any game, until `read_move` takes a line. The words in `replies`, such as "hint", are answered there."""
    while True:
        line = _read_line(prompt)
        match word := _SYNONYMS.get(line.lower(), line.lower()):
            case "undo" | "quit":
                return word
            case _ if word in replies:
                replies[word]()
            case _:
                try:
                    return read_move(line)
                except ColosseumError as error:
                    Console().out(f"{printable(str(error))}. Try again, or type help.", style="yellow", highlight=False)


def confirm(question: str) -> bool:
    """Enter alone means yes."""
    return _read_line(f"{question} [Y/n] ").lower() in ("", "y", "yes")


def is_at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _read_line(prompt: str) -> str:
    """The end of the input is "quit"."""
    if is_terminal := is_at_a_terminal():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` arrow keys and a history)
    try:
        line = input(prompt) if sys.stdin else "quit"
    except EOFError:
        print()
        return "quit"
    if not is_terminal:
        print()  # no terminal has echoed the end of the line
    return line.strip("\ufeff \t\r")


def hint_text(why: Why) -> str:
    return f"The engine would play {why.move}. {why.text}"
