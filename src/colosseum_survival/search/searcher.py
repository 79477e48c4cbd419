"""The textbook's alpha-beta with its additions: a transposition table, move ordering and principal-variation search.

This one source runs as Python and is compiled. So it keeps to what Numba takes, and leaves all storage to `tree`.
"""

from colosseum_survival.search.game import M, S
from colosseum_survival.search.score import (
    INFINITY,
    MINUS_INFINITY,
    NO_LEAF,
    Score,
    clamped,
    delayed,
    just_above,
    just_below,
)
from colosseum_survival.search.workspace import FEW_MOVES, Workspace


def alphabeta(tree: Workspace[S, M], state: S, alpha: Score, beta: Score, ply: int, scouting: bool) -> Score:
    """The score of a state that is not a leaf. It is exact between `alpha` and `beta`, and a bound outside them.

    The line that leads to it is left in `tree`, unless this is only `scouting`: asking, with a null window, whether a
    move is any better than the best so far.
    """
    # 1. Probe the table. An estimate from another depth is not used, so that the value stays exactly minimax's. Nor is
    #    a score inside the window, which would come without its line. The root's moves may be a chosen few, so it
    #    stays out of the table, as do the states just above the leaves, which cost little more to search than to find.
    depth, table_move, uses_table = tree.depth - ply, tree.no_move, tree.has_table and 0 < ply < tree.depth - 1
    if uses_table:
        key = tree.key(state)
        known, at_least, at_most, searched, estimated, table_move, _ = tree.look_up(key)
        if searched == depth or (not estimated and searched < depth):
            if known[0] and tree.prefers_fast_wins:
                known = delayed(known, ply)
            if (at_least and known >= beta) or (at_most and known <= alpha):
                tree.estimates += estimated
                return clamped(known, alpha, beta) if tree.fail_hard else known

    # 2. Put first the moves that are likely to cut: one that wins on the spot, the table's, and the killer, which is
    #    the move that was last best at this ply. The root's moves come in order.
    maximizing, moves = tree.max_to_move(state), tree.moves(state, ply)
    unsorted = count = len(moves)
    if tree.ordering and ply > 0 and count > 1:
        unsorted, mate_killer = 0, tree.mate_killers[ply]
        if mate_killer is not tree.no_move and mate_killer in moves and _mate_killer_wins(tree, state, maximizing, ply):
            unsorted = tree.bring_forward(moves, unsorted, mate_killer)
        if table_move is not tree.no_move:
            unsorted = tree.bring_forward(moves, unsorted, table_move)
        if (count > FEW_MOVES or not tree.history) and tree.killers[ply] is not tree.no_move:
            unsorted = tree.bring_forward(moves, unsorted, tree.killers[ply])

    floor, ceiling, nodes, estimates = alpha, beta, tree.nodes, tree.estimates
    best, best_move = MINUS_INFINITY if maximizing else INFINITY, moves[0]
    for tried in range(count):
        # 3. If none of those has cut, sort the rest: by the game's hints, and then by history.
        if tried == unsorted:
            tree.sort_moves(state, maximizing, moves, tried)
        move, estimates_before = moves[tried], tree.estimates
        child = tree.play(state, move)

        # 4. Score the move. The first is likely the best, so for a later one a scout first tries to show that it is no
        #    better. Only if it fails is the move searched in full. Near the leaves, a scout would save nothing.
        score = tree.visit(child, ply + 1, alpha, beta)
        goes_on = score[0] == NO_LEAF
        if goes_on:
            scout = not scouting and tried > 0 and depth > 2 and tree.pvs
            if scout:
                low, high = (alpha, just_above(alpha)) if maximizing else (just_below(beta), beta)
                score = alphabeta(tree, child, low, high, ply + 1, scout)
            if not scout or alpha < score < beta:
                score = alphabeta(tree, child, alpha, beta, ply + 1, scouting)

        # 5. Keep the best, narrow the window, and cut once it has closed.
        if score > best if maximizing else score < best:
            best, best_move = score, move
            if not scouting:
                tree.extend_line(ply, move, goes_on)
            if tree.pruning and (score > alpha if maximizing else score < beta):
                alpha, beta = (score, beta) if maximizing else (alpha, score)
                if alpha > beta if tree.strict else alpha >= beta:
                    tree.cuts += tried + 1 < count
                    tree.estimates -= estimates_before - estimates  # the bound rests on this move alone
                    break
    if tree.fail_hard:
        best = clamped(best, floor, ceiling)

    # 6. Remember the result. If no move came into the window, none is known to be the best.
    at_least, at_most = best > floor, best < ceiling
    if tree.ordering and (at_least if maximizing else at_most):
        tree.killers[ply] = table_move = best_move
        if best[0] and best[2] == (-ply - 1 if maximizing else ply + 1):
            tree.mate_killers[ply] = best_move
        if tree.history:
            tree.reward(maximizing, best_move, depth)
    if uses_table:
        known = delayed(best, -ply) if best[0] and tree.prefers_fast_wins else best
        tree.store(key, (known, at_least, at_most, depth, tree.estimates > estimates, table_move, tree.nodes - nodes))
    return best


def _mate_killer_wins(tree: Workspace[S, M], state: S, maximizing: bool, ply: int) -> bool:
    """Whether the move that last won on the spot at this ply does so here too. If not, it is forgotten."""
    outcome = tree.outcome(tree.play(state, tree.mate_killers[ply]))
    if outcome is not None and (outcome > 0 if maximizing else outcome < 0):
        return True
    tree.nodes += 1
    tree.mate_killers[ply] = tree.no_move
    return False
