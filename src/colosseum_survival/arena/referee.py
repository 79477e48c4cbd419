"""One game. The referee owns the rules and the clock, and decides what each fault costs."""

import contextlib
import math
import secrets
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant
from colosseum_survival.arena.files.names import distinct_names
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_keys import MAX_FIGURES
from colosseum_survival.arena.records import Fault, Game, Output
from colosseum_survival.arena.seats.info import Info
from colosseum_survival.arena.seats.seat import Reply, Seat
from colosseum_survival.arena.seeds import derive_seed, seat_seeds
from colosseum_survival.errors import whole_number
from colosseum_survival.rules import GameOverError, IllegalMoveError, Move, Player, Position, Side, other, random_walk

_REPLACEABLE = ("illegal", "crash", "late")
_MAX_OUTPUT = 4000


class Turn(NamedTuple):
    """A move that stood, and the position after it. With a `fault`, it is the random walk that took its place."""

    ply: int
    player: Player
    move: Move
    position: Position
    seconds: float
    fault: Fault | None


def read_seed(seed: int | None) -> int:
    """The seed that was given, or a new one."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, -math.inf)


def play_game(
    a: AgentLike,
    b: AgentLike,
    start: Position,
    *,
    limits: Limits | None = None,
    seed: int | None = None,
    on_move: Callable[[Turn], None] | None = None,
) -> Game:
    """Referee one game.

    Args:
        a: Player A, as any agent that `entrant` takes.
        b: Player B.
        start: The position to play from.
        limits: The clock, the memory and the cost of a fault. By default they are those of 2022.
        seed: Fixes both agents' randomness and the random walks. By default it is new.
        on_move: Called with a `Turn` after each move, on nobody's clock. A fault that loses ends the game without it.

    Returns:
        The game's record. Whatever an agent does wrong is among its `faults`, and is never raised.

    Raises:
        GameOverError: The pawns of `start` are already separated.
        InputError: `a` or `b` is not an agent.
    """
    if start.is_over():
        raise GameOverError
    return referee_game(entrant(a), entrant(b), start, limits or Limits(), read_seed(seed), on_move)


def referee_game(
    first: Entrant,
    second: Entrant,
    start: Position,
    limits: Limits,
    seed: int,
    on_move: Callable[[Turn], None] | None = None,
    label: str = "",
) -> Game:
    """`play_game` once its arguments are read. `label` says which game it is, beside what an agent prints."""
    name_a, name_b = first.name, second.name
    if name_a == name_b and first.path != second.path:
        name_a, name_b = distinct_names([first.claim, second.claim], {})
    game = Game(name_a, name_b, str(start), [], None, None, times=[], seeds=(seeds := seat_seeds(seed)))
    printed: dict[tuple[int, Player], str] = {}
    seats: dict[Player, Seat] = {
        "a": first.seat(seeds[0], limits, _listener(first, "a", game, printed, label)),
        "b": second.seat(seeds[1], limits, _listener(second, "b", game, printed, label)),
    }
    with contextlib.ExitStack() as stack:
        for seat in seats.values():
            stack.callback(seat.close)
        if _load(game, seats):
            _play(game, start, seats, limits, Random(derive_seed(seed, "walks")), on_move)
    game.memory = round(seats["a"].memory, 1), round(seats["b"].memory, 1)
    game.digests = (first.digest, second.digest) if first.digest or second.digest else None
    game.code = (first.code, second.code) if first.code or second.code else None
    game.output = tuple(Output(ply, player, text) for (ply, player), text in printed.items())
    if game.faults:
        game.agents = first.spec, second.spec
        choices = [(first if fault.player == "a" else second).sandboxed for fault in game.faults]
        game.sandboxed = max((choice for choice in choices if choice is not None), default=None)
    return game


def _listener(
    agent: Entrant, player: Player, game: Game, printed: dict[tuple[int, Player], str], label: str
) -> Callable[[str], None] | None:
    """What takes each line that the agent prints. Of a long output, the record keeps both ends."""

    def listen(line: str) -> None:
        ply, half = len(game.moves), _MAX_OUTPUT // 2
        if agent.show_output:
            agent.print(line, label and f", {label}, move {ply + 1}")
        if agent.save_output:
            text = f"{printed.get((ply, player), '')}{line}\n"
            printed[ply, player] = text if len(text) <= _MAX_OUTPUT else f"{text[:half]}\n[...]\n{text[-half:]}"

    return listen if agent.show_output or agent.save_output else None


def _load(game: Game, seats: dict[Player, Seat]) -> bool:
    for player, seat in seats.items():
        if (reply := seat.load()).fault:
            game.faults, game.winner = (Fault(0, player, reply.fault, reply.detail),), other(player)
            return False
    return True


def _play(
    game: Game,
    position: Position,
    seats: dict[Player, Seat],
    limits: Limits,
    walks: Random,
    on_move: Callable[[Turn], None] | None,
) -> None:
    assert game.times is not None
    while (outcome := position.outcome()) is None:
        ply, player = len(game.moves), position.turn
        reply = judged_move(seats[player], position, limits.seconds(ply))
        seconds = round(reply.seconds, 4)
        fault = Fault(ply, player, reply.fault, reply.detail, seconds) if reply.fault else None
        if fault:
            game.faults += (fault,)
            if fault.kind not in _REPLACEABLE or limits.on_fault == "forfeit":
                game.winner = other(player)
                return
        move = reply.move if reply.move and not fault else random_walk(position, walks)
        _keep_info(game, position, reply.info)
        position = position.play_unchecked(move)
        game.moves.append(str(move))
        game.times.append(seconds)
        if on_move:
            on_move(Turn(ply, player, move, position, reply.seconds, fault))
    game.winner, game.cells = outcome


def _keep_info(game: Game, position: Position, info: Info) -> None:
    """For the move that is about to be added. Each side has its own share of the names."""
    if info:
        figures = {"own_branching" if name == "branching" else name: value for name, value in info.items()}
        reach, ply = position.reach(), len(game.moves)
        info = {"branching": sum((reach & cells).bit_count() for cells in position.board.open_sides())} | figures
        if news := [name for name in info if name not in game.info]:
            own = sum(any(value is not None for value in column[ply % 2 :: 2]) for column in game.info.values())
            game.info |= {name: [None] * ply for name in news[: max(0, MAX_FIGURES + 1 - own)]}
    for name, column in game.info.items():
        column.append(info.get(name))


def judged_move(seat: Seat, position: Position, seconds: float) -> Reply:
    """Ask for a move. The reply has either a fault, or a legal move that came in time."""
    reply = seat.ask(position, seconds)
    if reply.fault or reply.move is None:
        return reply
    row, col, side = reply.move
    try:
        position.play(reply.move)
    except IllegalMoveError as error:
        return reply._replace(move=None, fault="illegal", detail=f"it returned (({row}, {col}), {side}): {error}")
    if seat.timed and reply.seconds > seconds:
        detail = f"it took {reply.seconds:.3f} s, and the limit is {seconds:g} s"
        return reply._replace(move=None, fault="late", detail=detail)
    return reply._replace(move=Move(row, col, Side(side)))
