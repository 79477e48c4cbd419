"""The textbook's alpha-beta with its additions: a transposition table, move ordering and principal-variation search.

This one source runs as Python and is compiled. So it keeps to what Numba takes, and leaves all storage to `tree`.
"""

from colosseum_survival.search.game import M, S
from colosseum_survival.search.score import INFINITY, MINUS_INFINITY, Score, delayed, just_above, just_below
from colosseum_survival.search.workspace import Workspace

FEW_MOVES = 8
"""Among so few, history makes a better guess than the killer."""


def alphabeta(tree: Workspace[S, M], state: S, alpha: Score, beta: Score, ply: int, scouting: bool) -> Score:
    """A state's score, which is exact between `alpha` and `beta`, and a bound outside them.

    The line that leads to it is left in `tree`, unless this is only `scouting`: asking, with a null window, whether a
    move is any better than the best so far.
    """
    # 1. Stop at a leaf.
    if not scouting:
        tree.clear_line(ply)
    leaf = tree.leaf_value(state, ply, alpha, beta)
    if leaf is not None:
        return leaf

    # 2. Probe the table. An estimate from another depth is not used, so that the value stays exactly minimax's. Nor is
    #    a score inside the window, which would come without its line. The root's moves may be a chosen few, so it
    #    stays out of the table.
    depth, uses_table, table_move = tree.depth - ply, tree.has_table and ply > 0, tree.no_move
    if uses_table:
        key = tree.key(state)
        known, at_least, at_most, searched, estimated, table_move, _ = tree.look_up(key)
        if searched == depth or (searched < depth and not estimated):
            known = delayed(known, ply if tree.prefers_fast_wins else 0)
            if (at_least and known >= beta) or (at_most and known <= alpha):
                tree.estimates += estimated
                return max(alpha, min(known, beta)) if tree.fail_hard else known

    # 3. Put first the moves that are likely to cut: one that wins on the spot, the table's, and the killer, which is
    #    the move that was last best at this ply.
    maximizing, moves = tree.max_to_move(state), tree.moves(state, ply)
    unsorted = 0 if tree.ordering and ply > 0 else len(moves)
    if unsorted == 0:
        if tree.mate_killers[ply] != tree.no_move and _mate_killer_wins(tree, state, maximizing, moves, ply):
            unsorted = tree.bring_forward(moves, unsorted, tree.mate_killers[ply])
        unsorted = tree.bring_forward(moves, unsorted, table_move)
        if len(moves) > FEW_MOVES or not tree.history:
            unsorted = tree.bring_forward(moves, unsorted, tree.killers[ply])

    floor, ceiling, nodes, estimates = alpha, beta, tree.nodes, tree.estimates
    best, best_move = MINUS_INFINITY if maximizing else INFINITY, moves[0]
    for tried in range(len(moves)):
        # 4. If none of those has cut, sort the rest: by the game's hints, and then by history.
        if tried == unsorted:
            tree.sort_moves(state, maximizing, moves, tried)
        move, estimates_before = moves[tried], tree.estimates
        child = tree.play(state, move)

        # 5. Search the move. The first is likely the best, so for a later one a scout first tries to show that it is no
        #    better. That costs less than its score would, and only if it fails is the move searched in full.
        scout = tried > 0 and not scouting and tree.pvs and depth > 1
        if scout:
            low, high = (alpha, just_above(alpha)) if maximizing else (just_below(beta), beta)
            score = alphabeta(tree, child, low, high, ply + 1, scout)
        if not scout or alpha < score < beta:
            score = alphabeta(tree, child, alpha, beta, ply + 1, scouting)

        # 6. Keep the best, narrow the window, and cut once it has closed.
        if score > best if maximizing else score < best:
            best, best_move = score, move
            if not scouting:
                tree.extend_line(ply, move)
            if tree.pruning and maximizing and score > alpha:
                alpha = score
            elif tree.pruning and not maximizing and score < beta:
                beta = score
            if alpha > beta if tree.strict else alpha >= beta:
                tree.cuts += tried + 1 < len(moves)
                tree.estimates -= estimates_before - estimates  # the bound rests on this move alone
                break
    if tree.fail_hard:
        best = max(floor, min(best, ceiling))

    # 7. Remember the result. If no move came into the window, none is known to be the best.
    at_least, at_most = best > floor, best < ceiling
    if tree.ordering and (at_least if maximizing else at_most):
        tree.killers[ply] = table_move = best_move
        if best[2] == (-ply - 1 if maximizing else ply + 1):
            tree.mate_killers[ply] = best_move
        if tree.history:
            tree.reward(maximizing, best_move, depth)
    if uses_table:
        known, estimated = delayed(best, -ply if tree.prefers_fast_wins else 0), tree.estimates > estimates
        tree.store(key, (known, at_least, at_most, depth, estimated, table_move, tree.nodes - nodes))
    return best


def _mate_killer_wins(tree: Workspace[S, M], state: S, maximizing: bool, moves: list[M], ply: int) -> bool:
    """Whether the move that last won on the spot at this ply does so here too. If not, it is forgotten."""
    move = tree.mate_killers[ply]
    if move in moves:
        outcome = tree.outcome(tree.play(state, move))
        if outcome is not None and (outcome > 0 if maximizing else outcome < 0):
            return True
        tree.nodes += 1
        tree.mate_killers[ply] = tree.no_move
    return False
