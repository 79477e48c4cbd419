"""Principal-variation alpha-beta, which reduces the moves and positions that the networks find unpromising."""

from colosseum_survival.engine.alphabeta import table
from colosseum_survival.engine.alphabeta.last_ply import search_last_ply, value_after
from colosseum_survival.engine.alphabeta.parallel import defer, is_shared, next_deferred
from colosseum_survival.engine.alphabeta.reductions import is_pruned, move_reduction, node_reduction
from colosseum_survival.engine.alphabeta.state import PLY, AlphaBeta, Frame
from colosseum_survival.engine.board.node import DECIDED, INFINITE, NO_MOVE, WIN
from colosseum_survival.engine.board.rules import best_ending, final_value, find_reach, play, prepare_root
from colosseum_survival.engine.common.marks import add_work, work_on
from colosseum_survival.engine.common.movepick import first_move, is_allowed, next_move, update_history
from colosseum_survival.engine.common.worker import SearchNode, Worker, key_of, stopped
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.nn.cache import cache_entry_of, evaluate


@kernel
def _update_line(frame: Frame, move: int, value: int) -> int:
    """The frame's line becomes this move, then its child's line. Gives the value back."""
    child = frame + 1
    frame.line[0], frame.line_length, frame.value = move, child.line_length + 1, value
    for index in range(child.line_length):
        frame.line[index + 1] = child.line[index]
    return value


@kernel
def _is_table_cutoff(worker: Worker, known: int, ply: int, depth: int, beta: int) -> bool:
    """Whether a table entry settles a null-window search."""
    value = table.value_in(known, ply)
    if not table.bounds_in(known) & (table.LOWER if value >= beta else table.UPPER):
        return False
    if not worker.selective:
        return table.depth_in(known) == depth
    return table.depth_in(known) >= depth or (value >= DECIDED if value >= beta else value <= -DECIDED)


@kernel
def _hint(node: SearchNode, remembered: int, tying: int) -> int:
    """At the root, the killer is the last iteration's best move."""
    return node.killer if node.ply == 0 and node.killer else remembered or tying


@kernel
def _next(
    state: AlphaBeta, node: SearchNode, key: int, depth: int, tried: int, best: int, is_pv: bool
) -> tuple[int, int]:
    """The next move to search, with its reduction; or `NO_MOVE`. Moves that another thread is busy with come last."""
    worker, frame = state.worker, state.frames + node.ply
    while frame.deferred_given == 0:
        move = next_move(worker, node)
        reduction = move_reduction(worker, node, tried + frame.deferred_count, is_pv)
        if move == NO_MOVE or is_pruned(worker, node, depth, reduction, best):
            break
        is_busy = is_shared(worker, depth - reduction, tried) and work_on(worker, node, key, move) > 0
        if not (is_busy and defer(frame, move, reduction)):
            return move, reduction
    return next_deferred(frame)


@entry
def search(state: AlphaBeta, node: SearchNode, depth: int, alpha: int, beta: int) -> int:
    """The value for the side to move: at most the result if that is <= alpha, at least it if >= beta, else exact.

    Such a bound is a proof when it says "at least `DECIDED`" or "at most `-DECIDED`". Once the worker is `stopped`
    the result means nothing, but the `line` and `value` of the root's frame still hold its best move so far.
    """
    # Step 1. Enter the node.
    worker, frame, child, is_pv = state.worker, state.frames + node.ply, node + 1, beta - alpha > 1
    if node.ply == 0:
        prepare_root(node)
    frame.line_length = (frame + 1).line_length = 0
    worker.nodes += not stopped(worker)

    # Step 2. Mate-distance pruning: a faster win is known.
    if alpha >= WIN - node.ply - 1:
        return alpha

    # Step 3. The territory evaluation has a faster search of its own for the last ply.
    if depth <= PLY and node.ply and not worker.learned:
        find_reach(node)
        value = search_last_ply(worker, node, alpha, beta, state.rings)
        return _update_line(frame, node.killer, value) if is_pv and value > alpha else value

    # Step 4. Static evaluation. A node far above beta is reduced, perhaps to a leaf.
    key, static, node.quiet = key_of(worker, node), 0, False
    prefetch(cache_entry_of(worker, key))
    if depth > 0:
        prefetch(table.bucket_of(state.table, key))
    find_reach(node)
    if worker.learned:
        static, confidence = evaluate(worker, node, key)
        if worker.selective and not is_pv and static > beta:
            depth -= node_reduction(worker, static - beta, confidence)
        if depth <= 0 and static >= beta:
            return static

    # Step 5. A move that ends the game: a win is taken, and a tie is the least that a leaf is worth.
    ending, margin = (NO_MOVE, -1) if node.quiet else best_ending(node)
    if margin > 0 and is_allowed(worker, node, ending):
        return _update_line(frame, ending, WIN - node.ply - 1)
    if depth <= 0:
        return max(static, 0) if margin == 0 else static

    # Step 6. Transposition table cutoff.
    known = table.probe(state.table, node, key)
    if not is_pv and _is_table_cutoff(worker, known, node.ply, depth, beta):
        return table.value_in(known, node.ply)

    best, best_move, first_alpha, tried = -INFINITE, table.move_in(known), alpha, 0
    move, reduction = first_move(worker, node, _hint(node, best_move, ending if static <= 0 else NO_MOVE)), 0
    frame.deferred_count = frame.deferred_given = 0
    while alpha < beta:
        # Step 7. Pick a move. Late and unlikely moves are reduced, or pruned with all that follow.
        if tried or move == NO_MOVE:
            move, reduction = _next(state, node, key, depth, tried, best, is_pv)
            if move == NO_MOVE:
                break
        if best == -INFINITE:
            frame.line[0] = move
        if stopped(worker):
            return 0

        # Step 8. Search it: with a null window and its reduction, then in full if it beats alpha.
        if play(node, move, child):
            worker.nodes += 1
            value, (frame + 1).line_length = final_value(node, child), 0
        elif depth <= PLY and not worker.learned:
            value = value_after(worker, node, move)
        else:
            shared = is_shared(worker, depth - reduction, tried)
            if shared:
                add_work(worker, node, key, move, 1)
            value = -search(state, child, depth - PLY - reduction, -alpha - 1, -alpha) if tried else INFINITE
            if shared:
                add_work(worker, node, key, move, -1)
            if value > alpha and (not tried or value < beta or (reduction and depth > PLY)) and not stopped(worker):
                value = -search(state, child, depth - PLY, -beta, -alpha)
        if stopped(worker):
            return 0

        # Step 9. Keep the best move.
        best, tried = max(best, value), tried + 1
        if value <= alpha:
            update_history(worker, node, move, -4 * depth)
            continue
        alpha, best_move = value, move
        if is_pv:
            _update_line(frame, move, value)

    # Step 10. Remember the result, in the history, the killer and the table.
    if best >= beta:
        update_history(worker, node, best_move, 20 * depth)
        node.killer = best_move
    if node.ply:  # the root may have had moves barred
        bounds = table.LOWER * (best > first_alpha) | table.UPPER * (best < beta)
        table.record(state.table, key, node.ply, worker.age, best_move, best, bounds, min(depth, table.MOST_DEPTH))
    return best
