"""Listing a node's moves as edges, a few at a time, in the order of `movepick`."""

from colosseum_survival.engine.board.node import INFINITE, LOG_ODDS, NO_MOVE, WIN
from colosseum_survival.engine.board.rules import best_ending, find_reach, half_turn, is_legal, play
from colosseum_survival.engine.common.movepick import next_move, policy_gap, rank_moves
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.mcts import edges
from colosseum_survival.engine.mcts.edges import ending_value, move_of, new_edge, updated, value_of
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode
from colosseum_survival.engine.mcts.tree import FIRST_EDGES, MORE_EDGES


@kernel
def _loss_at_once(node: TreeNode, move: int) -> int:
    """The value of a move that loses by itself or to the reply, and else 0."""
    after = node.position + 1
    if play(node.position, move, after):
        return min(ending_value(node), 0)
    find_reach(after)
    return 2 - WIN if best_ending(after)[1] > 0 else 0


@entry
def widen(search: BestFirst, node: TreeNode) -> None:
    """List more moves, to fill the blocks of the tree that they take. Afterwards there is at least one edge.

    Under a threat most moves lose at once. Those are passed over, so the edges are the defences alone, and a forcing
    line is searched as deeply as a narrow one. Only the last resort among them is listed, once no other move is left.
    """
    worker, position = search.worker, node.position
    count = had = node.edge_count
    wanted = FIRST_EDGES if had < FIRST_EDGES else had + MORE_EDGES * (1 + had // FIRST_EDGES)
    if position.rank_count == 0:
        rank_moves(worker, position, int(worker.constants.killer_bonus * LOG_ODDS))
        position.hint, node.last_resort = NO_MOVE, updated(NO_MOVE, -INFINITE, 0.0)
    for index in range(had):
        search.listed[move_of(node.edges[index])] = True
    wary = had > 0
    while count < wanted and not node.complete:
        move = next_move(worker, position)
        edge = new_edge(move, policy_gap(position))
        if move == NO_MOVE:
            node.complete, edge = True, node.last_resort
        elif search.listed[move]:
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
        search.listed[move_of(node.edges[index])] = False
    edges.set_count(node, count)


@kernel
def expand(search: BestFirst, node: TreeNode) -> None:
    """List a new node's first moves. One that restores the board's symmetry leads, since the policy can't see that."""
    node.edge_count, node.complete, node.contempt = 0, False, 0
    if node.position.ply and (node + -1).symmetric:
        image = half_turn(node.position, (node + -1).move)
        if is_legal(node.position, image):
            node.edges[0], node.edge_count = new_edge(image, 0), 1
    widen(search, node)
