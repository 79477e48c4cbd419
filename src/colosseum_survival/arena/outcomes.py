"""Whether a record's result is the one that its own cells, faults and moves give."""

import contextlib
import json
from functools import lru_cache, reduce
from operator import and_
from typing import TYPE_CHECKING

from colosseum_survival.rules import MAX_SIZE, Board, Move, Position, RulesError, other
from colosseum_survival.rules.board import ROW_BITS
from colosseum_survival.rules.position import Outcome

if TYPE_CHECKING:
    from colosseum_survival.arena.records import Game

_BITS = ROW_BITS * MAX_SIZE
_ALL = (1 << _BITS) - 1
_parsed_start, _parsed_move = lru_cache(maxsize=256)(Position.parse), lru_cache(maxsize=4096)(Move.parse)


def contradiction(game: "Game", is_ours: bool) -> str | None:
    """Why the result can't be right, or None. Another program may leave out the moves, the cells and the faults."""
    winner, cells = game.winner, game.cells
    if cells and winner != (None if cells[0] == cells[1] else "a" if cells[0] > cells[1] else "b"):
        return f'"winner" is {json.dumps(winner)}, but "cells" gives A {cells[0]} and B {cells[1]}'
    if cells and not (min(cells) and sum(cells) <= game.size**2):
        return f'"cells" can\'t be {cells[0]} and {cells[1]} on a board of size {game.size}'
    if forfeits := [fault for fault in game.faults if fault.ply >= len(game.moves)]:
        ply, player, kind = forfeits[0][:3]
        if cells or winner != other(player):
            return f'{player.upper()} forfeited at ply {ply}, so "winner" must be "{other(player)}", and "cells" null'
        if game.start.endswith(player) == ply % 2 and kind not in ("load", "memory"):
            return f"{player.upper()} has a fault at ply {ply}, which is not its move"
        return None
    if game.ending:
        is_sound = not cells and (winner is None) == (game.ending == "unfinished")
        return None if is_sound else f'"winner" and "cells" are not those of a game that is {game.ending}'
    if not (game.moves or is_ours):
        return None
    outcome = _outcome(game)
    if outcome and (outcome.winner != winner or cells not in (None, outcome.cells)):
        said = f'"winner" is {json.dumps(winner)}' if outcome.winner != winner else f'"cells" is {list(cells or ())}'
        return f"{said}, but its moves give A {outcome.cells[0]} cells and B {outcome.cells[1]}"
    if not outcome and (cells or is_ours or winner is None):
        return "its moves do not end the game, and no fault forfeits it"
    return None


def _outcome(game: "Game") -> Outcome | None:
    """Only the walls and the last two moves decide it, and a replay would take ten times as long as all the reading."""
    with contextlib.suppress(RulesError):
        start = _parsed_start(game.start)
        size, right, down = start.board
        left_open = reduce(and_, map(_open_after, game.moves), right | down << _BITS)
        cells = [start.mover, start.opponent]
        for ply in range(len(game.moves))[-2:]:
            cells[ply % 2] = _parsed_move(game.moves[ply]).cell
        a, b = cells if start.turn == "a" else cells[::-1]
        return Position(Board(size, left_open & _ALL, left_open >> _BITS), a, b).outcome()
    return None


@lru_cache(maxsize=4096)
def _open_after(text: str) -> int:
    """Every edge but this move's wall: those to the right, and above them those downward."""
    move = _parsed_move(text)
    if max(move.cell) >= MAX_SIZE:
        raise RulesError("it is off the board")
    _, right, down = Board(MAX_SIZE, _ALL, _ALL).with_wall(move.cell, move.side)
    return right | down << _BITS
