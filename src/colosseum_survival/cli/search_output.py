"""How `colosseum search` shows its answers, and plays a person."""

from collections.abc import Iterable
from typing import Any

from colosseum_survival.agents.human import ask_for_move
from colosseum_survival.cli.output import console, print_table
from colosseum_survival.cli.search_players import Played, Player
from colosseum_survival.draw.board_text import print_board
from colosseum_survival.draw.table import Table
from colosseum_survival.draw.tree_text import to_ascii
from colosseum_survival.games import TextGame, TicTacToe
from colosseum_survival.rules import Position
from colosseum_survival.search import Analysis, Game
from colosseum_survival.search.tree import json_number
from colosseum_survival.text import one_line, printable


def answer(game: TextGame[Any, Any], state: Any, found: Analysis[Any]) -> dict[str, Any]:
    """What `--json` prints. Values are for the side to move, as the engine's are."""
    value = _movers_value(game, state, found)
    line = list(found.line) if isinstance(game, TicTacToe) else game.line_names(state, found.line)
    return {
        "move": line[0] if line else None,
        "value": json_number(value),
        "proven": _proven(value) if found.complete else None,
        "line": line,
        "depth": found.depth,
        "nodes": found.nodes,
        "leaves": found.leaves,
        "cuts": found.cuts,
        "seconds": round(found.seconds, 4),
    }


def print_answers(
    game: TextGame[Any, Any], state: Any, answers: dict[str, Analysis[Any]], without: dict[str, Analysis[Any]]
) -> None:
    """A row for each algorithm, and for `full` without each switch. The words are about the last algorithm."""
    _draw(game, state)
    if game.outcome(state) is not None:
        print(f"The game is over. {_result(game, state)}")
        return
    print(f"{game.mover(state)} to move. Values are for the side to move.\n")
    rows = []
    for name, found in (answers | {f"full, no {switch}": each for switch, each in without.items()}).items():
        move, value = game.move_name(state, found.move), _movers_value(game, state, found)
        depth = "end" if found.depth is None else str(found.depth)
        rows.append([name, move, f"{value:g}", depth, f"{found.nodes:,}", f"{found.cuts:,}", f"{found.seconds:.3f}"])
    print_table(Table("Answers", ["algorithm", "move", "value", "depth", "nodes", "cuts", "seconds"], rows, (0, 1)))
    name, found = list(answers.items())[-1]
    value = _movers_value(game, state, found)
    print(f"\nBest line: {one_line(' '.join(game.line_names(state, found.line)))}")
    if found.complete:
        print(f"With best play it is a {_proven(value)}{f' for {game.mover(state)}' if value else ''}.")
    if remark := game.remark(state, found.line, found.value if found.complete and name != "mcts" else None):
        print(remark)
    if not found.complete and name != "mcts" and getattr(game.evaluate, "__func__", None) is Game.evaluate:
        print("This game has no evaluation, so the search sees only wins and losses. Try --algorithm mcts.")


def match_answer(
    game: TextGame[Any, Any], start: Any, names: tuple[str, str], match: Iterable[Played], *, quiet: bool
) -> dict[str, Any]:
    """Unless it is `quiet`, it tells each game as it ends, and then the score."""
    from colosseum_survival.arena.stats.elo import estimate_elo

    def say(text: str) -> None:
        if not quiet:
            print(text, flush=True)

    played = []
    for each in match:
        played.append(each)
        result = "Stopped, and counted as a tie," if each.outcome is None else "A tie"
        if each.outcome:
            result = f"{names[not each.points]} wins as {game.players[each.outcome < 0]}"
        say(f"Game {len(played)}: {result} after {len(each.line)} plies.")
    points = [each.points for each in played]
    pairs = [one + other for one, other in zip(points[::2], points[1::2], strict=True)]
    wins, ties, losses = map(points.count, (1, 0.5, 0))
    say(f"\n{names[0]} against {names[1]}: {wins} won, {ties} tied, {losses} lost.")
    lines = [tuple(game.line_names(start, each.line)) for each in played]
    elo = None
    if len(set(zip(lines[::2], lines[1::2], strict=True))) < len(pairs):
        say("Some pairs of games were the same, so there is no interval. A longer --opening varies them.")
    else:
        elo = estimate_elo([pairs.count(score / 2) for score in range(5)])
        ends = [f"{word} {end:+.0f}" for word, end in (("at least", elo.low), ("at most", elo.high)) if end is not None]
        say(f"With 95% confidence, its lead is {' and '.join(ends)} Elo.")
    games = [
        {"first_is_max": each.first_is_max, "points": each.points, "line": line}
        for each, line in zip(played, lines, strict=True)
    ]
    score = {"wins": wins, "ties": ties, "losses": losses}
    return {"settings": names, **score, "elo": elo and elo._asdict(), "games": games}


def play(game: TextGame[Any, Any], state: Any, analyse: Player, *, person_first: bool) -> None:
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


def _take_turn(game: TextGame[Any, Any], state: Any, turns: list[Any], analyse: Player) -> Any:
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
        picture = printable(game.picture(state))
        print(picture if screen.encoding.startswith("utf") else to_ascii(picture))
    print()


def _movers_value(game: TextGame[Any, Any], state: Any, found: Analysis[Any]) -> float:
    value = found.value if isinstance(found.value, int) else float(found.value)  # it may be NumPy's, or a Fraction
    return (value if game.max_to_move(state) else -value) or 0


def _proven(value: float) -> str:
    return "win" if value > 0 else "loss" if value < 0 else "tie"


def _result(game: TextGame[Any, Any], state: Any) -> str:
    outcome = game.outcome(state)
    return f"{game.players[outcome < 0]} wins." if outcome else "It is a tie."
