"""Practice in the terminal: puzzles, and second tries at the mistakes of a game."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from colosseum_survival.agents.human import MOVE_HELP, ask_for_move, confirm, hint_text
from colosseum_survival.cli.output import console
from colosseum_survival.cli.review_output import print_marked, print_why
from colosseum_survival.draw.board_text import legend, print_board, result_text
from colosseum_survival.reasons import Attempt, Why, why_good
from colosseum_survival.rules import Move, Position
from colosseum_survival.studies.puzzles import Puzzle, attempt, solution
from colosseum_survival.studies.review import Mistake
from colosseum_survival.text import counted

_Left: TypeAlias = Literal["skip", "quit"]
_HELP = f"""{MOVE_HELP}
You can also type hint, solution, board, skip or quit. After a wrong move or the solution, type line to see more."""


def play_puzzles(puzzles: Sequence[Puzzle], start: int) -> int | None:
    """From the puzzle with this number. Gives the number of the one at which the person left, if they did."""
    screen, results, left_at = console(), list[bool](), None
    screen.print(legend(screen, reach=True), style="dim", soft_wrap=True)
    for number, puzzle in enumerate(puzzles[start - 1 :], start):
        task = f"{puzzle.position.turn.upper()} to move, and win in {counted(puzzle.length, 'move')}"
        source = f" It is from game {puzzle.game}, before move {puzzle.ply + 1}." if puzzle.ply is not None else ""
        screen.print(f"\nPuzzle {number} of {len(puzzles)}: {task}.{source}", style="bold", soft_wrap=True)
        exercise = _Exercise(attempt, solution)
        if (end := _play_out(exercise, puzzle.position)) == "quit":
            left_at = number
            break
        results.append(end != "skip" and not exercise.was_helped)
    print(f"\nYou solved {sum(results)} of {counted(len(results), 'puzzle')} at the first try, without help.")
    return left_at


def _play_out(exercise: "_Exercise", position: Position) -> _Left | None:
    last_move = None
    while (outcome := position.outcome()) is None:
        if isinstance(found := exercise.ask(position, last_move), str):
            return found
        position = position.play(last_move := found.why.move)
        if found.reply:
            position = position.play(last_move := found.reply)
            print(f"Good. The engine answers {found.reply}.")
    print_board(console(), position, last_move=last_move)
    console().print(f"Solved. {result_text(outcome)}", style="bold green", soft_wrap=True)
    return None


def retry_mistakes(mistakes: Sequence[Mistake]) -> None:
    """In the order of play."""
    for mistake in sorted(mistakes, key=lambda mistake: mistake.ply):
        task = f"Move {mistake.ply + 1}: {mistake.player.upper()} played {mistake.played.move}. Find a better one."
        console().print(f"\n{task}", style="bold", soft_wrap=True)
        found = _retry(mistake)
        if found == "quit":
            return
        if not isinstance(found, str):
            console().print(f"Good. {found.why.text}", style="bold green", soft_wrap=True)


def _retry(mistake: Mistake) -> Attempt | _Left:
    exercise = _Exercise(lambda _, move: mistake.retry(move), lambda position: why_good(position, mistake.best))
    return exercise.ask(mistake.position)


class _Exercise:
    """Asks until a move is accepted. A wrong one is refuted on the board."""

    def __init__(self, judge: Callable[[Position, Move], Attempt], solve: Callable[[Position], Why]) -> None:
        self._judge, self._solve = judge, solve
        self._shown: Why | None = None
        self.was_helped = False

    def ask(self, position: Position, last_move: Move | None = None) -> Attempt | _Left:
        def read(line: str) -> Move | Literal["skip"]:
            if line.lower() in ("skip", "next"):
                return "skip"
            position.play(move := Move.parse(line))
            return move

        def show_board() -> None:
            print_board(console(), position, last_move=last_move, reach=True)
            print(position)

        replies = {
            "hint": lambda: print("Look for a wall beside {},{}.".format(*self._help(position).move.cell)),
            "solution": lambda: self._show_solution(position),
            "line": self._step_through,
            "board": show_board,
            "help": lambda: print(_HELP),
        }
        show_board()
        while True:
            answer = ask_for_move(f"{position.turn.upper()} to move (row,col,side, or help): ", read, replies)
            if answer == "undo":
                print("A wrong move is taken back for you.")
            elif isinstance(answer, str):
                return answer
            elif (verdict := self._judge(position, answer)).accepted:
                return verdict
            else:
                self._shown, self.was_helped = verdict.why, True
                console().print(f"No. {verdict.why.text}", style="yellow", soft_wrap=True)
                print_why(verdict.why)
                print("Try again. You can type board to see the position, or line to step through that play.")

    def _help(self, position: Position) -> Why:
        self.was_helped = True
        return self._solve(position)

    def _show_solution(self, position: Position) -> None:
        self._shown = why = self._help(position)
        print(hint_text(why))
        print("Play it, or type line to step through what follows.")

    def _step_through(self) -> None:
        if (why := self._shown) is None:
            print("There is a line after a wrong move, and after the solution.")
            return
        moves = why.move, *why.line
        for step, (before, move) in enumerate(zip(why.positions(), moves, strict=False), 1):
            if step > 1 and not confirm("Go on?"):
                return
            print(f"{step} of {len(moves)}: {before.turn.upper()} plays {move}")
            print_marked(why, step)
