"""Replaying a game into an agent, which gets the same seed and the same positions, and so makes the same mistake."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import Fault, Game
from colosseum_survival.arena.referee import judged_move
from colosseum_survival.arena.seats.course import CourseSeat, Hosting
from colosseum_survival.arena.seats.seat import Reply
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import GameOverError, Player, Position

_SIDES: tuple[Player, Player] = ("a", "b")


class Question(NamedTuple):
    """A position that the agent is to move in, and what came of it in the recorded game."""

    ply: int
    position: Position
    move: str | None = None
    fault: Fault | None = None


class Replay(NamedTuple):
    questions: list[Question]
    """The last is the move that is being looked into."""
    seed: int | None
    """None if the record does not say."""


def replay_of_moves(start: Position, moves: Sequence[str], seed: int) -> Replay:
    """For the side that is to move after `moves`."""
    positions = [start]
    for move in moves:
        positions.append(positions[-1].play(move))
    if positions[-1].is_over():
        raise GameOverError
    return Replay([Question(ply, positions[ply]) for ply in range(len(moves) % 2, len(positions), 2)], seed)


def replay_of_game(game: Game, agent: Entrant, move: int | None) -> Replay:
    """Up to `move`, counted from 1 over both sides; by default, up to the agent's first fault or its last move."""
    positions = [position for position in game.positions() if not position.is_over()]
    faults = {(fault.ply, fault.player): fault for fault in game.faults}
    if move is None:
        side = _side_of(agent, game)
        last = min((ply for ply, player in faults if player == side), default=len(game.moves) - 1)
    else:
        last = whole_number("move", move, 1, len(positions)) - 1
        side = positions[last].turn
    plies = [ply for ply, position in enumerate(positions) if position.turn == side and ply <= max(last, 1)]
    moves = dict(enumerate(game.moves))
    questions = [Question(ply, positions[ply], moves.get(ply), faults.get((ply, side))) for ply in plies]
    return Replay(questions, game.seeds and game.seeds[_SIDES.index(side)])


def sides_of(agent: Entrant, game: Game) -> list[Player]:
    """Those that it played, by the surest sign that there is. It may have been edited or renamed since."""
    digests, specs = game.digests or (None, None), game.agents or (None, None)
    signs = [(specs, agent.spec), (digests, agent.digest), ((game.a, game.b), agent.name)]
    found = ([side for side, its in zip(_SIDES, both, strict=True) if own and its == own] for both, own in signs)
    return next(filter(None, found), [])


def _side_of(agent: Entrant, game: Game) -> Player:
    files = [side for seat, side in enumerate(_SIDES) if game.had_a_process(seat)]
    sides = sides_of(agent, game) or files
    faulty = [fault.player for fault in game.faults if fault.player in sides]
    if not faulty and len(sides) != 1:
        raise InputError(f"can't tell which side of {game.a} against {game.b} is meant: give `move`, such as 1 or 2")
    return (faulty or sides)[0]


def find_game(games: Iterable[Game], number: int | None, agent: Entrant) -> tuple[int, Game]:
    """Game `number`, from 1. By default it is the first in which the agent has a fault, or else the only game."""
    count = 0
    for count, game in enumerate(games, 1):
        if count == number or (number is None and {f.player for f in game.faults}.intersection(sides_of(agent, game))):
            return count, game
    if not count:
        raise InputError("the file holds no games")
    if number is None and count == 1:
        return count, game
    missing = f"{agent.name} has no fault in these games" if number is None else f"there is no game {number}"
    raise InputError(f"{missing}: give `game`, from 1 to {count}")


def answers(
    agent: Entrant,
    replay: Replay,
    limits: Limits,
    hosting: Hosting,
    tool: Literal["profile", "post-mortem", "step"] | None,
    on_question: Callable[[Question], None],
    on_output: Callable[[str], None],
) -> Iterator[tuple[Question | None, Reply]]:
    """Each reply, with the last under `tool`. If the agent can't load, that is the one reply, to no question."""
    with contextlib.closing(agent.seat(replay.seed or 0, limits, on_output, hosting)) as seat:
        if (reply := seat.load()).fault:
            yield None, reply
            return
        for question in replay.questions:
            if question is replay.questions[-1] and isinstance(seat, CourseSeat):
                seat.tool = tool
            on_question(question)
            reply = judged_move(seat, question.position, limits.seconds(question.ply))
            yield question, reply
            if reply.fault in ("hang", "memory", "load"):
                return
