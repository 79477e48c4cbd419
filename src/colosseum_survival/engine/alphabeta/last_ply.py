"""The last ply of a search by territory, in which one flood rules out most of the moves."""

from colosseum_survival.engine.board.node import CELL, INFINITE
from colosseum_survival.engine.board.rules import (
    beside,
    bridges,
    final_value,
    is_legal,
    on_side,
    play,
    wall_ends,
    with_wall,
)
from colosseum_survival.engine.board.territory import flood_from_foe, lead_from, territories
from colosseum_survival.engine.common.worker import SearchNode, Worker, stopped
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.memory import Int16s
from colosseum_survival.engine.lowlevel.vectors import WORDS, count, lowest_bit, nonempty, only, word


@kernel
def value_after(worker: Worker, node: SearchNode, move: int) -> int:
    """The value of a leaf, for the player who moved into it."""
    worker.nodes += 1
    one, another = wall_ends(node, move)
    live = node.live
    if one == another:
        if play(node, move, node + 1):
            return final_value(node, node + 1)
        live = (node + 1).live
    east, south = with_wall(node, move)
    mine, theirs = territories(east, south, live, only(move >> 2), only(node.foe))
    return CELL * (count(mine) - count(theirs))


@kernel
def search_last_ply(worker: Worker, node: SearchNode, alpha: int, beta: int, rings: Int16s) -> int:
    """A search one ply deep, with the contract of `search`. The best move becomes the killer. Needs `find_reach`.

    A wall beside my own cell lies on no path by which the foe wins a cell, so it never adds to my lead. One flood
    from a cell thus bounds all four of its moves, unless one of them ends the game.
    """
    best, move = -INFINITE, node.killer
    if is_legal(node, move) and not stopped(worker):
        best = value_after(worker, node, move)
        if best >= beta:
            return best
    flood_from_foe(node, rings)
    east_bridges, south_bridges = bridges(node)
    by_a_bridge = beside(east_bridges, south_bridges)
    for index in range(WORDS):
        cells = word(node.reach, index)
        while cells and not stopped(worker):
            cell = 64 * index + lowest_bit(cells)
            cells &= cells - 1
            worker.nodes += 1
            bound = CELL * lead_from(node, rings, cell)
            if bound > 0 and nonempty(by_a_bridge & only(cell)):
                bound = INFINITE
            if bound <= max(alpha, best):
                best = max(best, bound)
                continue
            for side in range(4):
                if best < bound and nonempty(on_side(node.east, node.south, side) & only(cell)) and not stopped(worker):
                    value = value_after(worker, node, 4 * cell + side)
                    if value > best:
                        best, node.killer = value, 4 * cell + side
                        if best >= beta:
                            return best
    return best
