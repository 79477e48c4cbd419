"""Principal-variation alpha-beta."""

from colosseum_survival.engine import table
from colosseum_survival.engine.board import best_ending, final_value, play, settle, survey
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.movepick import next_move, rank_moves, reward
from colosseum_survival.engine.state import DECIDED, INFINITE, NO_MOVE, WIN, Node, Worker, stopped
from colosseum_survival.engine.territory import search_last_ply, value_after


@kernel
def extend_line(node: Node, move: int) -> None:
    """The node's line becomes this move, then its child's line."""
    child = node + 1
    node.line[0], node.line_length = move, child.line_length + 1
    for index in range(child.line_length):
        node.line[index + 1] = child.line[index]


@entry
def search(worker: Worker, node: Node, depth: int, alpha: int, beta: int) -> int:
    ply, child, in_line = node.ply, node + 1, beta - alpha > 1
    if ply == 0:
        settle(node)
    node.line_length = child.line_length = 0
    if not stopped(worker):
        worker.nodes += 1
    elif ply:
        return 0
    if ply and WIN - ply - 1 <= alpha:
        return alpha
    if ply and depth <= 1:
        value = search_last_ply(worker, node, alpha, beta)
        if in_line and value > alpha:
            node.line[0], node.line_length = node.killer, 1
        return value
    key = table.key_of(node)
    found = table.probe(worker, key)
    if not in_line and (table.depth_in(found) >= depth if worker.selective else table.depth_in(found) == depth):
        value = table.value_in(found, ply)
        if table.bounds_in(found) & (table.LOWER if value >= beta else table.UPPER):
            return value
    survey(node)
    ending, margin = best_ending(node)
    if margin > 0 and not (ply == 0 and worker.barred[ending]):
        node.line[0], node.line_length = ending, 1
        if ply == 0:
            worker.root_move, worker.root_value = ending, WIN - 1
        return WIN - ply - 1
    hint = worker.root_move if ply == 0 and worker.root_move else table.move_in(found)
    best, best_move, first_alpha, tried, ranked = -INFINITE, hint, alpha, 0, False
    move = hint
    while alpha < beta:
        if tried or move == NO_MOVE or (ply == 0 and worker.barred[move]):
            if not ranked:
                rank_moves(worker, node)
                ranked = True
            move = next_move(node)
            if move == NO_MOVE:
                break
            if move == hint or (ply == 0 and worker.barred[move]):
                move = NO_MOVE
                continue
        if ply == 0 and not tried:
            worker.root_move = move
        if stopped(worker):
            return 0
        if play(node, move):
            worker.nodes += 1
            value, child.line_length = final_value(node), 0
        elif depth == 1:
            value, child.line_length = value_after(worker, node, move), 0
        else:
            cut = (
                1 + (depth >= 4 and tried >= 16)
                if worker.selective and depth >= 3 and tried >= 4 and abs(alpha) < DECIDED
                else 0
            )
            value = -search(worker, child, depth - 1 - cut, -alpha - 1, -alpha) if tried else INFINITE
            if value > alpha and (not tried or cut or value < beta):
                value = -search(worker, child, depth - 1, -beta, -alpha)
        if stopped(worker):
            return 0
        tried += 1
        best = max(best, value)
        if value > alpha:
            alpha, best_move = value, move
            if in_line:
                extend_line(node, move)
            if ply == 0:
                worker.root_move, worker.root_value = move, value
    if best >= beta:
        reward(worker, node, best_move, depth)
    bounds = table.LOWER * (best > first_alpha) | table.UPPER * (best < beta)
    if ply:
        table.record(worker, key, ply, best_move, best, bounds, depth)
    return best
