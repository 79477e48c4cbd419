"""Games whose every move is known to be right or wrong, by brute force or by the solver, whatever the weights."""

from functools import cache

from colosseum_survival import Engine, Move, Position
from colosseum_survival.arena import Game
from tests.engine.reference import truth

TRAPS = {
    (0, "tie"): "d.r./r..d/d.rd/r...:0,2:2,0:a 0,0,r",
    (1, "tie"): "d.r./r..d/d.rd/r...:0,2:2,0:a 0,1,r 1,1,u",
    (1, "win"): "r.x.d/dxdr./ddrx./x.r../.r.r.:2,0:4,3:b 2,2,d 2,1,r",
    (2, "tie"): "d.r./r..d/d.rd/r...:0,2:2,0:a 0,1,d 2,2,u 1,2,r 1,1,r",
    (3, "tie"): "ddd./.r../drx./....:0,2:1,0:a 0,1,l 2,1,u 0,2,l 3,1,l 0,3,l 3,3,u",
}


@cache
def solver():
    return Engine(table_mb=4)


def perfect_moves(position):
    moves = []
    while not position.is_over():
        moves.append(solver().solve(position).move)
        position = position.play(moves[-1])
    return moves


def quickest_moves(position):
    """By brute force: the winner hurries, and the loser holds out."""
    moves = []
    while not position.is_over():
        moves.append(min(position.legal_moves(), key=lambda move: truth(position.play(move))))
        position = position.play(moves[-1])
    return moves


def record(start, moves, names=("student", "rival"), **fields):
    """The first of `names` is the side to move at the start."""
    end = start
    for move in moves:
        end = end.play(move)
    a, b = names if start.turn == "a" else reversed(names)
    winner, cells = end.outcome() or ("b" if start.turn == "a" else "a", None)
    return Game(a, b, str(start), [str(move) for move in moves], cells, winner, **fields)


def trap(moves_deep, *, from_won=False):
    """A start that is won, or else tied, and a game that the first move loses to a win in just so many moves."""
    start, *moves = TRAPS[moves_deep, "win" if from_won else "tie"].split()
    return Position.parse(start), [Move.parse(move) for move in moves]


def planted(text):
    """A won game, played perfectly but for one losing move by the winner: its start, its moves, and that move's ply."""
    start = Position.parse(text)
    line = perfect_moves(start)
    for ply in (4, 2, 0):
        if ply >= len(line):
            continue
        position = start
        for move in line[:ply]:
            position = position.play(move)
        for move in position.legal_moves():
            if not (after := position.play(move)).is_over() and solver().solve(after).proven == "win":
                return start, [*line[:ply], move, *perfect_moves(after)], ply
    raise LookupError(text)
