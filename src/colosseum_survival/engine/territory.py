"""The territory evaluation: the cells that I reach strictly before the foe, minus the reverse."""

from colosseum_survival.engine.board import (
    beside,
    bridges,
    final_value,
    grow,
    is_legal,
    on_side,
    play,
    territories,
    wall_ends,
    with_wall,
)
from colosseum_survival.engine.lowlevel.jit import kernel
from colosseum_survival.engine.lowlevel.vectors import (
    WORDS,
    count,
    load_cells,
    lowest_bit,
    nonempty,
    only,
    store_cells,
    word,
)
from colosseum_survival.engine.state import CELL, INFINITE, Node, Worker, stopped


@kernel
def flood_from_foe(worker: Worker, node: Node) -> None:
    """Fill `worker.rings`: one flood that serves every move of this node."""
    ring, rings = only(node.foe), worker.rings
    while nonempty(node.live & ~ring):
        store_cells(rings, ring)
        ring, rings = grow(node.east, node.south, ring), rings + 16
    store_cells(rings, ring)
    store_cells(rings + 16, ring)


@kernel
def lead_from(worker: Worker, node: Node, cell: int) -> int:
    """My lead in cells if I stood on `cell` and built nothing. Needs `flood_from_foe`."""
    east, south, rings = node.east, node.south, worker.rings
    contested_too = strictly = only(cell)
    while True:
        gain = grow(east, south, contested_too) & ~(contested_too | load_cells(rings))
        if not nonempty(gain):
            return count(strictly) + count(contested_too) - node.area
        rings = rings + 16
        contested_too, strictly = contested_too | gain, strictly | gain & ~load_cells(rings)


@kernel
def value_after(worker: Worker, node: Node, move: int) -> int:
    """The value of a leaf, for the player who moved into it."""
    worker.nodes += 1
    one, another = wall_ends(node, move)
    live = node.live
    if one == another:
        if play(node, move):
            return final_value(node)
        live = (node + 1).live
    east, south = with_wall(node, move)
    mine, theirs = territories(east, south, live, only(move >> 2), only(node.foe))
    return CELL * (count(mine) - count(theirs))


@kernel
def search_last_ply(worker: Worker, node: Node, alpha: int, beta: int) -> int:
    """A search one ply deep, with the contract of `search`. The best move becomes the killer. Needs `find_reach`.

    A wall beside my own cell lies on no path by which the foe wins a cell, so it never adds to my lead. One flood
    from a cell thus bounds all four of its moves, unless one of them ends the game.
    """
    best, move = -INFINITE, node.killer
    if is_legal(node, move) and not stopped(worker):
        best = value_after(worker, node, move)
        if best >= beta:
            return best
    flood_from_foe(worker, node)
    east_bridges, south_bridges = bridges(node)
    by_a_bridge = beside(east_bridges, south_bridges)
    for index in range(WORDS):
        cells = word(node.reach, index)
        while cells and not stopped(worker):
            cell = 64 * index + lowest_bit(cells)
            cells &= cells - 1
            worker.nodes += 1
            bound = CELL * lead_from(worker, node, cell)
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
