"""Whether a record's result is the one that its own cells, faults and moves give."""

import json
from functools import cache, lru_cache, reduce
from operator import and_
from typing import TYPE_CHECKING

from colosseum_survival.rules import MAX_SIZE, Board, Move, Player, RulesError, other
from colosseum_survival.rules.board import ROW_BITS

if TYPE_CHECKING:
    from colosseum_survival.arena.records import Game

_BITS = ROW_BITS * MAX_SIZE
_ALL = (1 << _BITS) - 1
_RIGHT, _DOWN = str.maketrans(".rdx", "0101"), str.maketrans(".rdx", "0011")
_empty, _parsed_move = cache(Board.empty), lru_cache(maxsize=4096)(Move.parse)


def contradiction(game: "Game", is_ours: bool) -> str | None:
    """Why the result can't be right, or None. Another program may leave out the moves, the cells and the faults."""
    winner, cells = game.winner, game.cells
    if cells and winner != _winner(cells):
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
    last = _last_cells(game)
    if last and (_winner(last) != winner or cells not in (None, last)):
        said = f'"winner" is {json.dumps(winner)}' if _winner(last) != winner else f'"cells" is {list(cells or ())}'
        return f"{said}, but its moves give A {last[0]} cells and B {last[1]}"
    if not last and (cells or is_ours or winner is None):
        return "its moves do not end the game, and no fault forfeits it"
    return None


def _winner(cells: tuple[int, int]) -> Player | None:
    return None if cells[0] == cells[1] else "a" if cells[0] > cells[1] else "b"


def _last_cells(game: "Game") -> tuple[int, int] | None:
    """None if the game is not over. Only the walls and the last two moves decide it, and a replay is far slower."""
    try:
        rows, *pawns, turn = game.start.split(":")
        size, right, down = _empty(game.size)
        marks = rows.replace("/", "." * (ROW_BITS - size))[::-1]  # a character for each bit of a set of cells
        right, down = right & ~int(marks.translate(_RIGHT), 2), down & ~int(marks.translate(_DOWN), 2)
        left_open = reduce(and_, map(_open_after, game.moves), right | down << _BITS)
        places = [_parsed_move(f"{pawn},u").cell for pawn in pawns]
        for ply in range(len(game.moves))[-2:]:
            places[(ply + (turn == "b")) % 2] = _parsed_move(game.moves[ply]).cell
    except ValueError:
        return None
    a, b = map(Board(size, left_open & _ALL, left_open >> _BITS).zone, places)
    return None if a == b else (a.bit_count(), b.bit_count())


@lru_cache(maxsize=4096)
def _open_after(text: str) -> int:
    """Every edge but this move's wall: those to the right, and above them those downward."""
    move = _parsed_move(text)
    if max(move.cell) >= MAX_SIZE:
        raise RulesError("it is off the board")
    _, right, down = Board(MAX_SIZE, _ALL, _ALL).with_wall(move.cell, move.side)
    return right | down << _BITS
