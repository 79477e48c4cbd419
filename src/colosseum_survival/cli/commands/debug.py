"""`colosseum debug`"""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from colosseum_survival import arena
from colosseum_survival.cli.output import JsonOption, console, note, note_torn_line, print_json
from colosseum_survival.cli.trials import Conditions, with_conditions
from colosseum_survival.errors import InputError
from colosseum_survival.rules import Position
from colosseum_survival.text import one_line, printable

if TYPE_CHECKING:
    from colosseum_survival.arena.check.replay import Question, Replay
    from colosseum_survival.arena.seats.seat import Reply

EXAMPLE = "colosseum debug agents/student_agent.py games.jsonl --game 3 --pdb"
_SIZE = 8


@with_conditions
def run(
    agent: Annotated[str, typer.Argument(help="A course agent's file, folder or zip.")],
    games: Annotated[Path | None, typer.Argument(help="A file of records.")] = None,
    game: Annotated[
        int | None, typer.Option(metavar="N", help="The game, from 1. Default: the first with a fault of this agent.")
    ] = None,
    move: Annotated[
        int | None, typer.Option(metavar="M", help="Stop at this move of the game, from 1. Default: the first fault.")
    ] = None,
    position: Annotated[str | None, typer.Option(help="Ask for a move here, in place of a recorded game.")] = None,
    moves: Annotated[str | None, typer.Option(help="Replay these moves from --position first: '3,4,u 2,2,l'.")] = None,
    seed: Annotated[int | None, typer.Option(help="The agent's seed. Default: that of the game, or 0.")] = None,
    pdb: Annotated[bool, typer.Option("--pdb", help="Open Python's debugger at the fault.")] = False,
    profile: Annotated[bool, typer.Option("--profile", help="Show where the last move's time goes.")] = False,
    *,
    conditions: Conditions,
    json: JsonOption = False,
) -> None:
    """Replay a game into an agent, with the same seed, up to its fault. Its limits are the game's, unless given."""
    from colosseum_survival.arena.check.replay import answers, replay_of_moves
    from colosseum_survival.arena.events.event import private_paths, require_agents
    from colosseum_survival.arena.seats.course import Hosting
    from colosseum_survival.arena.seats.interpreter import find_interpreter

    rules, given, python, sandbox = conditions
    player = arena.entrant(agent, sandbox=sandbox, rivals=private_paths([agent], games, sandbox))
    require_agents([player])
    if pdb and profile:
        raise InputError("give --pdb or --profile, not both")
    if (pdb or profile or python) and not player.bundle:
        raise InputError(f"--pdb, --profile and --python are for a course agent, and {player.name} is not one")
    if (position, moves) != (None, None) if games else (game, move) != (None, None) or (moves and not position):
        raise InputError("give a file of records with --game and --move, or else --position with --moves")
    if games:
        replay, limits = _recorded(player, games, game, move, rules)
    else:
        start = Position.random(_SIZE, 0, rules) if position is None else Position.parse(position)
        replay, limits = replay_of_moves(start, (moves or "").split(), 0), arena.Limits(rules)
    limits = replace(limits, **given)
    if seed is not None:
        replay = replay._replace(seed=seed)
    elif replay.seed is None:
        note("note: the record has no seed, so the agent's random numbers differ from the game's")

    screen = _Screen(json)
    hosting = Hosting(find_interpreter(python), keyboard=screen.prompt)
    tool = "profile" if profile else _debugger_for(replay) if pdb else None
    replies = []
    for question, reply in answers(player, replay, limits, hosting, tool, screen.ask, screen.output):
        if screen.has_quit and (tool == "step" or reply.detail.endswith("BdbQuit")):
            note("Stopped in the debugger.")
            return
        screen.answer(question, reply)
        replies.append((question, reply))
    question, reply = replies[-1]
    verdict = _verdict(question, reply, tool)
    if json:
        rows = [_row(question, reply) for question, reply in replies]
        print_json({"name": player.name, "seed": replay.seed, "verdict": verdict, "moves": rows} | rows[-1])
    else:
        console().print(f"\n{verdict}", style="bold", soft_wrap=True)
    raise typer.Exit(1 if reply.fault else 0)


def _recorded(
    player: "arena.Entrant", path: Path, number: int | None, move: int | None, rules: int
) -> "tuple[Replay, arena.Limits]":
    from colosseum_survival.arena.check.replay import find_game, replay_of_game
    from colosseum_survival.arena.command_lines import limits_of

    number, game = find_game(arena.read_games(path, note_torn_line), number, player)
    replay = replay_of_game(game, player, move)
    note(f"Game {number}: {game.a} against {game.b}.")
    side = replay.questions[-1].position.turn
    if game.digests and player.digest != game.digests["ab".index(side)]:
        note(f"note: these are not the files that played {side.upper()} ({game.name(side)}) in that game")
    return replay, limits_of(game) if game.setup else arena.Limits(rules)


def _debugger_for(replay: "Replay") -> Literal["post-mortem", "step"]:
    """A move that is known to return leaves no traceback to open."""
    _, _, move, fault = replay.questions[-1]
    returns = fault.kind in ("illegal", "late") if fault else move is not None
    return "step" if returns else "post-mortem"


class _Screen:
    """With `--json`, standard output holds only that."""

    def __init__(self, json: bool) -> None:
        self._console = console(stderr=json)
        self.has_quit = False

    def prompt(self, text: str) -> str:
        print(printable(text), end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline() or "EOF"  # as Python's debugger spells it
        self.has_quit = line.strip() in ("q", "quit", "exit", "EOF")
        return line.rstrip("\r\n")

    def ask(self, question: "Question") -> None:
        self._console.print(f"Move {question.ply + 1}: {question.position}", style="dim", soft_wrap=True)

    def output(self, line: str) -> None:
        print(printable(line), file=self._console.file, flush=True)

    def answer(self, question: "Question | None", reply: "Reply") -> None:
        if reply.fault:
            self._console.print(f"  {reply.fault} fault:", style="bold", soft_wrap=True)
            for line in printable(reply.detail).splitlines():
                self._console.print(f"  {line}", style="yellow", soft_wrap=True)
        else:
            differs = question and question.move not in (None, str(reply.move)) and not question.fault
            remark = f", but in the game {one_line(str(question.move))}" if question and differs else ""
            self._console.print(f"  It plays {reply.move} in {reply.seconds:.3f} s{remark}.", soft_wrap=True)


def _verdict(question: "Question | None", reply: "Reply", tool: str | None) -> str:
    if question is None:
        return "It can't load."
    where, before = f"at move {question.ply + 1}", question.fault
    if reply.fault:
        is_same = before and before.kind == reply.fault
        return f"The {reply.fault} fault {where} {'is reproduced' if is_same else 'is shown above'}."
    if before:
        return f"The {before.kind} fault {where} did not come again: it is fixed, or depends on the clock."
    return f"No fault {where}." + " To stop in such a move, call breakpoint() in it." * (tool == "post-mortem")


def _row(question: "Question | None", reply: "Reply") -> dict[str, object]:
    asked = {"move": question and question.ply + 1, "position": question and str(question.position)}
    played = {"played": reply.move and str(reply.move), "recorded": question and question.move}
    return asked | played | {"seconds": reply.seconds, "fault": reply.fault, "detail": reply.detail}
