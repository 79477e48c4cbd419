"""The review of one game, and its reasons, in the terminal."""

from colosseum_survival.arena.records import Game
from colosseum_survival.cli.output import console, print_report
from colosseum_survival.cli.refereeing import progress_bar
from colosseum_survival.draw.board_text import marks_legend, print_board, result_text
from colosseum_survival.reasons import Why
from colosseum_survival.studies.review import Review, review_game
from colosseum_survival.studies.review.chart import chart_text
from colosseum_survival.studies.review.game import start_of
from colosseum_survival.studies.review.report import game_report


def reviewed(game: Game, number: int = 1, nodes: int | None = None) -> Review:
    """With a progress bar."""
    start = start_of(game, number)
    with progress_bar("positions") as show:

        def on_progress(so_far: Review) -> None:
            if not so_far.complete:
                show(sum(map(bool, so_far.assessments)), len(so_far.positions))

        return review_game(start, game.moves, nodes=nodes, on_progress=on_progress)


def print_review(game: Game, review: Review, count: int = 5) -> None:
    print_report(game_report(game, review, count))
    screen = console()
    screen.print("\nProspects", style="bold")
    screen.print(chart_text(review, screen.width, screen.encoding), soft_wrap=True)
    if key := review.turning_point or next(iter(review.mistakes(1)), None):
        choice = f"{key.player.upper()} played {key.played.move}, and {key.best.move} is better"
        screen.print(f"\nBefore move {key.ply + 1}: {choice}", style="bold", soft_wrap=True)
        print_marked(key.why, 0)
        print(f"{key.position}\n")
        print_why(key.why)


def print_why(why: Why) -> None:
    """The line, and the board at its end if the game ends there, or else where the reason shows."""
    positions = why.positions()
    step = len(positions) - 1 if positions[-1].is_over() else max(1, why.step)
    moves = [str(move) for move in (why.move, *why.line)]
    console().print(f"After {' '.join(moves[:step])}", style="bold")
    print_marked(why, step)


def print_marked(why: Why, step: int) -> None:
    position, marks = why.positions()[step], why.marks(step)
    last_move = (None, why.move, *why.line)[step]
    print_board(
        console(), position, last_move=last_move, marks=marks, territory=why.kind == "room" and step == why.step
    )
    if outcome := position.outcome():
        print(result_text(outcome))
    if marks:
        console().print(f"{marks_legend(marks)}.", style="dim", soft_wrap=True)
