"""Best-first search: Monte Carlo tree search by PUCT, with the value network in place of playouts, and with proofs.

A visit stays in a node until it has added a share of that node's weight, rather than walk down from the root for each
leaf. No move is ever pruned, so with enough time every trap is seen.
"""

from math import sqrt

from colosseum_survival.engine import edges, puct, table, tree, tree_parallel
from colosseum_survival.engine.board import best_ending, find_reach, is_symmetric, play, prepare_root
from colosseum_survival.engine.edges import NONE, ending_value, move_of, updated, value_of, weight_of
from colosseum_survival.engine.expansion import expand, widen
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.movepick import is_allowed, update_history
from colosseum_survival.engine.nn.cache import cache_entry_of, evaluate
from colosseum_survival.engine.puct import ONE
from colosseum_survival.engine.state import DECIDED, WIN, Node, Worker, stopped
from colosseum_survival.engine.tree import FIRST_EDGES
from colosseum_survival.engine.tree_parallel import add_virtual_visits, is_merged, virtual_visits, with_virtual_visits

_LEAST_ROOT_BUDGET, _ROOT_SHARE = 8.0, 1 / 16  # of the nodes so far


@kernel
def _key_of(worker: Worker, node: Node) -> int:
    """A root with some moves barred is a node of its own, which shares the children."""
    return table.key_of(worker, node) ^ (0 if node.ply else worker.barred_key)


@kernel
def _leaf(worker: Worker, child: Node) -> tuple[int, float]:
    """The value of a position for the player who moved into it, and its weight."""
    key = table.key_of(worker, child)
    prefetch(cache_entry_of(worker, key))
    find_reach(child)
    log_odds, confidence = evaluate(worker, child, key)
    margin = -1 if child.quiet else best_ending(child)[1]
    value = -puct.squashed(worker, max(log_odds, 0) if margin == 0 else log_odds)
    return 2 - WIN if margin > 0 else value, puct.leaf_weight(worker, puct.error_of(value, confidence))


@kernel
def _with_contempt(worker: Worker, child: Node, value: int) -> int:
    """From a symmetric position either side can copy its way to a tie, so the side at the root steers clear of one."""
    if abs(value) >= DECIDED or not is_symmetric(child):
        return value
    contempt = int(worker.constants.symmetry_contempt * ONE)
    return max(-ONE, value - contempt) if child.ply & 1 else min(value + contempt, ONE)


@kernel
def _update_histories(worker: Worker, node: Node, best: int, added: float) -> None:
    constants, amount = worker.constants, log2(added + 1.0) + 2
    update_history(worker, node, move_of(node.edges[best]), int(constants.history_bonus * amount))
    for index in range(min(node.edge_count, FIRST_EDGES)):
        if index != best and weight_of(node.edges[index]):
            update_history(worker, node, move_of(node.edges[index]), -int(constants.history_malus * amount))


@entry
def visit(worker: Worker, node: Node, budget: float, had: float, value: int) -> int:
    """Add about `budget` to a node's weight, and give its value for the side to move. Needs `find_reach`.

    `had` and `value` are what the edge into it knew. `node.added` gets the weight that the edge gains. A proof counts
    its distance from this node. The node must have no win at hand, unless it is a root at which that is barred.
    """
    # Step 1. Find the node in the tree, or expand it.
    constants, child, key = worker.constants, node + 1, _key_of(worker, node)
    node.rank_count, node.symmetric = 0, is_symmetric(node)
    is_shared = is_merged(worker, node, had)
    if not (tree_parallel.reload(worker, node, key) if is_shared else tree.load(worker, node, key)):
        log_odds, node.confidence = evaluate(worker, node, key)
        node.static = puct.squashed(worker, log_odds)
        expand(worker, node)
    if value_of(node.edges[0]) >= DECIDED:
        node.added, node.killer = budget, move_of(node.edges[0])
        return value_of(node.edges[0])
    node.error, weight = puct.error_of(node.static, node.confidence), edges.total_weight(node)
    if node.ply == 0:
        value = puct.backup(worker, node)[0]

    # Step 2. If another path or another thread has done the work, the edge only needs to catch up.
    added = budget if node.ply and weight > had + budget / 2 else 0.0

    decay, exploration = puct.prior_decay(worker, weight), puct.exploration(worker, node, value, weight)
    priors, winner, refuted = edges.total_prior(node, decay), NONE, False
    while (added < budget or refuted) and not stopped(worker):
        # Step 3. Select an edge by PUCT. List more moves if the next would be chosen.
        first_play, scale = puct.first_play_value(worker, node, value), exploration * sqrt(weight + 1.0) / priors
        forced, next_prior = constants.forced_share * weight / priors, edges.last_prior(node, decay)
        pick, urgency = edges.most_urgent(node, decay, scale, forced, first_play, constants.virtual_weight)
        if is_shared and pick != NONE and virtual_visits(worker, node, key, move_of(node.edges[pick])):
            busy = with_virtual_visits(worker, node, key)
            pick, urgency = edges.most_urgent(busy, decay, scale, forced, first_play, constants.virtual_weight)
        is_next = forced * next_prior > 1 or first_play + scale * next_prior / constants.virtual_weight > urgency
        if is_next and not node.complete and weight_of(node.edges[node.edge_count - 1]):
            widen(worker, node)
            priors = edges.total_prior(node, decay)
            continue
        if pick == NONE:
            break
        edge = node.edges[pick]
        node.move, before = move_of(edge), weight_of(edge)
        more = max(constants.least_budget, min(budget - added, constants.budget_share * before))

        # Step 4. Value the move: by the rules if it ends the game, by the network if it is new, or else by a visit.
        worker.nodes += 1
        if play(node, node.move):
            result = ending_value(node)
        elif before == 0:
            result, more = _leaf(worker, child)
            result = _with_contempt(worker, child, puct.discounted(worker, result, value, weight))
        else:
            tree.fetch(worker, table.key_of(worker, child))
            find_reach(child)
            others = add_virtual_visits(worker, node, key, int(more)) if is_shared else 0
            result = -visit(worker, child, more, before + others, -value_of(edge))
            if is_shared:
                add_virtual_visits(worker, node, key, -int(more))
            result = _with_contempt(worker, child, result + (result <= -DECIDED) - (result >= DECIDED))
            more = child.added
        added, weight = added + more, weight + more

        # Step 5. Update the edge. Other threads may have worked on the node meanwhile, and need to see this work.
        if is_shared and before:
            if tree_parallel.merge(worker, node, key):
                winner = 0
                break
            edge = node.edges[pick]
            result = value_of(edge) if abs(value_of(edge)) >= DECIDED else result
            node.edges[pick] = updated(edge, result, weight_of(edge) + more)
            weight, priors = edges.total_weight(node), edges.total_prior(node, decay)
            if result < DECIDED and added < budget:
                tree.store(worker, node, key, weight)
        else:
            node.edges[pick] = updated(edge, result, before + more)

        # Step 6. A win ends the visit. A loss prolongs it, until some move stands or none is left.
        refuted = result <= -DECIDED
        if result >= DECIDED:
            winner = pick
            break
        if refuted:
            priors = edges.total_prior(node, decay)
            value = puct.backup(worker, node)[0] if before else value

    # Step 7. Back the value up, and remember the best move for the node's siblings.
    value, best = puct.backup(worker, node) if winner == NONE else (value_of(node.edges[winner]), winner)
    node.killer, node.added = move_of(node.edges[best]), added
    if value > -DECIDED and (weight > 2 or winner != NONE):
        _update_histories(worker, node, best, added)

    # Step 8. Store the node. A proven one keeps only its best move.
    if abs(value) >= DECIDED:
        node.edges[0], node.complete = node.edges[best], True
        edges.set_count(node, 1)
    tree.store(worker, node, key, weight)
    return value


@kernel
def _follow(worker: Worker, root: Node) -> None:
    """Extend the root's line with the best moves that the tree has."""
    node, root.line_ends = root, False
    while not play(node, root.line[root.line_length - 1]):
        node = node + 1
        find_reach(node)
        move, margin = best_ending(node)
        if margin <= 0:
            if not tree.load(worker, node, table.key_of(worker, node)):
                return
            node.error = puct.error_of(node.static, node.confidence)
            move = move_of(node.edges[puct.choice(worker, node)])
        root.line[root.line_length], root.line_length = move, root.line_length + 1
    root.line_ends = True


@entry
def grow(worker: Worker, root: Node, nodes: int) -> int:
    """Search until the worker has so many nodes, or is `stopped`, or has a proof. Gives the root's value.

    The root's `line` starts with the move to play, and its `value` is that move's. Both values are in log-odds.
    """
    prepare_root(root)
    find_reach(root)
    ending, margin = best_ending(root)
    if margin > 0 and is_allowed(worker, root, ending):
        worker.nodes += not stopped(worker)
        root.line[0], root.line_length, root.value = ending, 1, WIN - 1
        return root.value
    value = 0
    while True:
        value = visit(worker, root, max(_LEAST_ROOT_BUDGET, _ROOT_SHARE * worker.nodes), 0.0, value)
        if abs(value) >= DECIDED or worker.nodes >= nodes or stopped(worker):
            break
    if not root.complete and value_of(root.edges[edges.highest(root)]) <= -DECIDED:  # stopped in mid-refutation
        widen(worker, root)
        value = puct.backup(worker, root)[0]
    edge = root.edges[puct.choice(worker, root)]
    root.line[0], root.line_length = move_of(edge), 1
    root.value = puct.log_odds_of(worker, value_of(edge) if weight_of(edge) else value)
    _follow(worker, root)
    return puct.log_odds_of(worker, value)
