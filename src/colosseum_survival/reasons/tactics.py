"""What the rules alone say of a position: gaps, threats, safe moves and room."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from colosseum_survival.rules import Move, Player, Position, Side, cells_of, other
from colosseum_survival.rules.board import ROW_BITS


def replay(position: Position, line: Iterable[Move]) -> list[Position]:
    """The position, and then the one after each move of a legal line."""
    return list(accumulate(line, Position.play_unchecked, initial=position))


def passed(position: Position) -> Position:
    """As if the side to move could pass."""
    return replace(position, turn=other(position.turn))


def room(position: Position, player: Player) -> tuple[int, int]:
    """How many cells are nearer to this player, and how many to the other. At the end, these are the zones."""
    a, b = (cells.bit_count() for cells in position.territories())
    return (a, b) if player == "a" else (b, a)


def lead(position: Position, player: Player) -> int:
    own, others = room(position, player)
    return own - others


def endings(position: Position) -> Iterator[Move]:
    """The moves that close the last gap."""
    _, right, down = position.board
    # A path can go round any edge of an open square of four cells, which rules out most edges without a flood.
    squares = right & right >> ROW_BITS & down & down >> 1
    narrow = position.board._replace(
        open_right=right & ~(squares | squares << ROW_BITS), open_down=down & ~(squares | squares << 1)
    )
    reach = position.reach()
    for side, cells in zip(Side, narrow.open_sides(), strict=True):
        for cell in cells_of(reach & cells):
            if not position.board.with_wall(cell, side).joins(cell, position.opponent):
                yield Move(*cell, side)


def win_at_once(position: Position) -> Move | None:
    """The move that ends the game with the largest lead for the side to move, if there is one."""
    leads = {move: lead(position.play_unchecked(move), position.turn) for move in endings(position)}
    return max((move for move in leads if leads[move] > 0), key=leads.__getitem__, default=None)


def threat(position: Position) -> Move | None:
    """The move with which the opponent would win at once, if it were its turn."""
    return win_at_once(passed(position))


def is_safe(position: Position, move: Move) -> bool:
    """Whether a move loses neither by itself nor to the reply."""
    after = position.play_unchecked(move)
    return lead(after, position.turn) >= 0 if after.is_over() else win_at_once(after) is None


def safe_moves(position: Position) -> Iterator[Move]:
    return (move for move in position.legal_moves() if is_safe(position, move))


def same_wall(one: Move, another: Move) -> bool:
    """Whether two moves build on one edge, from either side of it."""
    return {one.cell, one.side.beyond(one.cell)} == {another.cell, another.side.beyond(another.cell)}
