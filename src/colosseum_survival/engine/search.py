"""Principal-variation alpha-beta, which spends its depth on the moves and positions that are in doubt."""

from colosseum_survival.engine import table
from colosseum_survival.engine.appraisal import appraise, memo_of
from colosseum_survival.engine.board import best_ending, final_value, play, settle, survey
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.lowlevel.vectors import highest_bit
from colosseum_survival.engine.movepick import credit, doubt, first_move, is_allowed, next_move
from colosseum_survival.engine.network import SURE
from colosseum_survival.engine.sharing import mark, puts_off, take_up
from colosseum_survival.engine.state import DECIDED, INFINITE, LOG_ODDS, NO_MOVE, WIN, Node, Worker, stopped
from colosseum_survival.engine.territory import search_last_ply, value_after

PLY = 16  # depth is counted in sixteenths

# In sixteenths of a ply, tuned in self-play.
_CUT_PER_DOUBLING = 7  # of the number of moves tried before
_CUT_PER_DOUBT = 13  # for a move that the policy finds e times less likely than its favourite
_CUT_PER_SURPLUS = 12  # for a position whose odds are e times what is needed
_CUT_PER_SAFETY = 28  # for a surplus as large as the change that the network expects from a search
_GRACE = 4  # how far a move's cut may exceed the depth before it is dropped


@kernel
def _lead_with(node: Node, move: int, value: int) -> int:
    """The node's line becomes this move, then its child's line. Gives the value back."""
    child = node + 1
    node.line[0], node.line_length, node.value = move, child.line_length + 1, value
    for index in range(child.line_length):
        node.line[index + 1] = child.line[index]
    return value


@kernel
def _is_enough(worker: Worker, known: int, ply: int, depth: int, beta: int) -> bool:
    """Whether a table entry settles a null-window search."""
    value = table.value_in(known, ply)
    if not table.bounds_in(known) & (table.LOWER if value >= beta else table.UPPER):
        return False
    if not worker.selective:
        return table.depth_in(known) == depth
    return table.depth_in(known) >= depth or (value >= DECIDED if value >= beta else value <= -DECIDED)


@kernel
def _hint(node: Node, remembered: int, tying: int) -> int:
    """At the root, the killer is the last iteration's best move."""
    return node.killer if node.ply == 0 and node.killer else remembered or tying


@kernel
def _reduction(worker: Worker, node: Node, earlier: int, in_line: bool) -> int:
    """The depth that a move loses for coming late, and for being unlikely."""
    if not (worker.selective and earlier):
        return 0
    doublings = highest_bit(earlier)
    lateness = LOG_ODDS * (doublings - 1) + (LOG_ODDS * earlier >> doublings)  # log2, drawn with straight lines
    cut = (_CUT_PER_DOUBLING * lateness + _CUT_PER_DOUBT * doubt(node)) // LOG_ODDS + 1
    return 3 * cut // 4 if in_line else cut


@kernel
def _is_pruned(worker: Worker, node: Node, depth: int, cut: int, best: int) -> bool:
    """Whether to drop this move and all later ones. A side that seems lost tries them all, so that proofs hold."""
    if not (worker.selective and worker.learned) or (node.ply == 0 and depth <= PLY):
        return False
    return cut > depth + _GRACE and best > -DECIDED


@kernel
def _is_shared(worker: Worker, depth: int, tried: int) -> bool:
    """Threads all search a node's first move, which may make the others needless, and all that is near the leaves."""
    return worker.shares != 0 and tried > 0 and depth > 2 * PLY


@kernel
def _next(worker: Worker, node: Node, key: int, depth: int, tried: int, best: int, in_line: bool) -> tuple[int, int]:
    """The next move to search, with the depth that it loses; or `NO_MOVE`."""
    while node.taken_up == 0:
        move = next_move(worker, node)
        cut = _reduction(worker, node, tried + node.put_off_count, in_line)
        if move == NO_MOVE or _is_pruned(worker, node, depth, cut, best):
            break
        if not (_is_shared(worker, depth - cut, tried) and puts_off(worker, node, key, move, cut)):
            return move, cut
    return take_up(node)


@entry
def search(worker: Worker, node: Node, depth: int, alpha: int, beta: int) -> int:
    """The value for the side to move: at most the result if that is <= alpha, at least it if >= beta, else exact.

    Such a bound is a proof when it says "at least `DECIDED`" or "at most `-DECIDED`". Once the worker is `stopped`
    the result means nothing, but the root's `line` and `value` still hold its best move so far.
    """
    child, in_line = node + 1, beta - alpha > 1
    if node.ply == 0:
        settle(node)
    node.line_length = child.line_length = 0
    worker.nodes += not stopped(worker)
    if alpha >= WIN - node.ply - 1:  # a faster win is known
        return alpha
    if depth <= PLY and node.ply and not worker.learned:
        survey(node)
        value = search_last_ply(worker, node, alpha, beta)
        return _lead_with(node, node.killer, value) if in_line and value > alpha else value

    key, guess, node.quiet = table.key_of(worker, node), 0, False
    prefetch(memo_of(worker, key))
    if depth > 0:
        prefetch(table.bucket_of(worker, key))
    survey(node)
    if worker.learned:
        guess, sureness = appraise(worker, node, key)
        if worker.selective and not in_line and guess > beta:
            depth -= (_CUT_PER_SURPLUS * SURE + _CUT_PER_SAFETY * sureness) * (guess - beta) // (SURE * LOG_ODDS)
        if depth <= 0 and guess >= beta:
            return guess
    ending, margin = (NO_MOVE, -1) if node.quiet else best_ending(node)
    if margin > 0 and is_allowed(worker, node, ending):
        return _lead_with(node, ending, WIN - node.ply - 1)
    if depth <= 0:
        return max(guess, 0) if margin == 0 else guess

    known = table.probe(worker, node, key)
    if not in_line and _is_enough(worker, known, node.ply, depth, beta):
        return table.value_in(known, node.ply)

    best, best_move, first_alpha, tried = -INFINITE, table.move_in(known), alpha, 0
    move, cut = first_move(worker, node, _hint(node, best_move, ending if guess <= 0 else NO_MOVE)), 0
    node.put_off_count = node.taken_up = 0
    while alpha < beta:
        if tried or move == NO_MOVE:
            move, cut = _next(worker, node, key, depth, tried, best, in_line)
            if move == NO_MOVE:
                break
        if best == -INFINITE:
            node.line[0] = move
        if stopped(worker):
            return 0
        if play(node, move):
            worker.nodes += 1
            value, child.line_length = final_value(node), 0
        elif depth <= PLY and not worker.learned:
            value = value_after(worker, node, move)
        else:
            shared = _is_shared(worker, depth - cut, tried)
            if shared:
                mark(worker, key, move, True)
            value = -search(worker, child, depth - PLY - cut, -alpha - 1, -alpha) if tried else INFINITE
            if shared:
                mark(worker, key, move, False)
            if value > alpha and (not tried or value < beta or (cut and depth > PLY)) and not stopped(worker):
                value = -search(worker, child, depth - PLY, -beta, -alpha)
        if stopped(worker):
            return 0
        best, tried = max(best, value), tried + 1
        if value <= alpha:
            credit(worker, node, move, -4 * depth)
            continue
        alpha, best_move = value, move
        if in_line:
            _lead_with(node, move, value)

    if best >= beta:
        credit(worker, node, best_move, 20 * depth)
        node.killer = best_move
    if node.ply:  # the root may have had moves barred
        bounds = table.LOWER * (best > first_alpha) | table.UPPER * (best < beta)
        table.record(worker, key, node.ply, best_move, best, bounds, min(depth, table.SOLVED - 1))
    return best
