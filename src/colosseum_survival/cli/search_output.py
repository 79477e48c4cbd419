"""How `colosseum search` shows its answers, and plays a person."""

from collections.abc import Callable
from typing import Any

from colosseum_survival.agents.human import ask_for_move
from colosseum_survival.cli.output import console, print_table
from colosseum_survival.draw.board_text import print_board
from colosseum_survival.draw.table import Table
from colosseum_survival.draw.tree_text import to_ascii
from colosseum_survival.games import TextGame
from colosseum_survival.rules import Position
from colosseum_survival.search import Analysis


def print_answers(game: TextGame[Any, Any], state: Any, answers: dict[str, dict[str, Any]]) -> None:
    _draw(game, state)
    if game.outcome(state) is not None:
        print(f"The game is over. {_result(game, state)}")
        return
    print(f"{game.mover(state)} to move. Values are for the side to move.\n")
    rows = []
    for name, found in answers.items():
        depth = "end" if found["depth"] is None else str(found["depth"])
        counts = f"{found['nodes']:,}", f"{found['cuts']:,}", f"{found['seconds']:.3f}"
        rows.append([name, str(found["move"]), f"{found['value']:g}", depth, *counts])
    print_table(Table("Answers", ["algorithm", "move", "value", "depth", "nodes", "cuts", "seconds"], rows, (0, 1)))
    last = list(answers.values())[-1]
    print(f"\nBest line: {' '.join(map(str, last['line']))}")
    if last["proven"]:
        whose = "" if last["proven"] == "tie" else f" for {game.mover(state)}"
        print(f"With best play it is a {last['proven']}{whose}.")


def play(game: TextGame[Any, Any], state: Any, analyse: Callable[[Any], Analysis[Any]], *, person_first: bool) -> None:
    person_is_max = game.max_to_move(state) == person_first
    print(f"You are {game.players[not person_is_max]}. Type a move, or moves, hint, undo or quit.")
    turns: list[Any] = []  # the states in which the person has moved
    while game.outcome(state) is None:
        if game.max_to_move(state) != person_is_max:
            found = analyse(state)
            print(f"{game.mover(state)} plays {game.move_name(state, found.move)}, after {found.nodes:,} nodes.")
            state = game.play(state, found.move)
        elif (state := _take_turn(game, state, turns, analyse)) is None:
            return
    _draw(game, state)
    print(_result(game, state))


def _take_turn(game: TextGame[Any, Any], state: Any, turns: list[Any], analyse: Callable[[Any], Analysis[Any]]) -> Any:
    """The state after the person's move or undo, or None if they quit."""
    _draw(game, state)
    replies = {
        "hint": lambda: print(f"The search would play {game.move_name(state, analyse(state).move)}."),
        "board": lambda: _draw(game, state),
        **dict.fromkeys(("help", "moves"), lambda: print(*(game.move_name(state, move) for move in game.moves(state)))),
    }
    prompt = f"{game.mover(state)} to move: "
    while (answer := ask_for_move(prompt, lambda line: game.parse_move(state, line), replies)) == "undo":
        if turns:
            return turns.pop()
        print("You have not moved yet.")
    if answer == "quit":
        return None
    turns.append(state)
    return game.play(state, answer)


def _draw(game: TextGame[Any, Any], state: Any) -> None:
    screen = console()
    print()
    if isinstance(state, Position):
        print_board(screen, state, reach=True)
    else:
        print(game.picture(state) if screen.encoding.startswith("utf") else to_ascii(game.picture(state)))
    print()


def _result(game: TextGame[Any, Any], state: Any) -> str:
    outcome = game.outcome(state)
    return f"{game.players[outcome < 0]} wins." if outcome else "It is a tie."
