"""Listing a node's moves as edges, a few at a time, in the order of `movepick`."""

from colosseum_survival.engine import edges
from colosseum_survival.engine.board import best_ending, find_reach, half_turn, is_legal, play
from colosseum_survival.engine.edges import ending_value, move_of, new_edge, updated, value_of
from colosseum_survival.engine.lowlevel.jit import kernel, subroutine
from colosseum_survival.engine.movepick import next_move, policy_gap, rank_moves
from colosseum_survival.engine.state import INFINITE, LOG_ODDS, NO_MOVE, WIN, Node, Worker
from colosseum_survival.engine.tree import FIRST_EDGES, MORE_EDGES


@kernel
def _loss_at_once(node: Node, move: int) -> int:
    """The value of a move that loses by itself or to the reply, and else 0."""
    if play(node, move):
        return min(ending_value(node), 0)
    find_reach(node + 1)
    return 2 - WIN if best_ending(node + 1)[1] > 0 else 0


@subroutine
def widen(worker: Worker, node: Node) -> None:
    """List more moves, to fill the blocks of the tree that they take. Afterwards there is at least one edge.

    Under a threat most moves lose at once. Those are passed over, so the edges are the defences alone, and a forcing
    line is searched as deeply as a narrow one. Only the last resort among them is listed, once no other move is left.
    """
    count = had = node.edge_count
    wanted = FIRST_EDGES if had < FIRST_EDGES else had + MORE_EDGES * (1 + had // FIRST_EDGES)
    if node.rank_count == 0:
        rank_moves(worker, node, int(worker.constants.killer_bonus * LOG_ODDS))
        node.hint, node.last_resort = NO_MOVE, updated(NO_MOVE, -INFINITE, 0.0)
    for index in range(had):
        worker.listed[move_of(node.edges[index])] = True
    wary = had > 0
    while count < wanted and not node.complete:
        move = next_move(worker, node)
        edge = new_edge(move, policy_gap(node))
        if move == NO_MOVE:
            node.complete, edge = True, node.last_resort
        elif worker.listed[move]:
            continue
        elif wary or count == 0:
            value = _loss_at_once(node, move)
            if value:
                wary = True
                if value > value_of(node.last_resort):
                    node.last_resort = updated(edge, value, 1.0)
                continue
        if move_of(edge) != NO_MOVE:
            node.edges[count] = edge
            count += 1
    for index in range(had):
        worker.listed[move_of(node.edges[index])] = False
    edges.set_count(node, count)


@kernel
def expand(worker: Worker, node: Node) -> None:
    """List a new node's first moves. One that restores the board's symmetry leads, since the policy can't see that."""
    node.edge_count, node.complete = 0, False
    if node.ply and (node + -1).symmetric:
        image = half_turn(node, (node + -1).move)
        if is_legal(node, image):
            node.edges[0], node.edge_count = new_edge(image, 0), 1
    widen(worker, node)
