"""Best-first search: Monte Carlo tree search by PUCT, with the value network in place of playouts, and with proofs.

A visit stays in a node until it has added a share of that node's weight, rather than walk down from the root for each
leaf. No move is ever pruned, so with enough time every trap is seen.
"""

from math import sqrt

from colosseum_survival.engine.board.node import DECIDED, WIN
from colosseum_survival.engine.board.rules import best_ending, find_reach, is_symmetric, play, prepare_root
from colosseum_survival.engine.common.marks import add_work, work_on
from colosseum_survival.engine.common.movepick import is_allowed, update_history
from colosseum_survival.engine.common.worker import SearchNode, Worker, key_of, stopped
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import prefetch
from colosseum_survival.engine.mcts import edges, parallel, puct, tree
from colosseum_survival.engine.mcts.edges import NONE, ending_value, move_of, updated, value_of, weight_of
from colosseum_survival.engine.mcts.expansion import expand, widen
from colosseum_survival.engine.mcts.puct import ONE
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode, side_at
from colosseum_survival.engine.mcts.tree import FIRST_EDGES
from colosseum_survival.engine.nn.cache import cache_entry_of, evaluate

_LEAST_ROOT_BUDGET, _ROOT_SHARE = 8.0, 1 / 16  # of the nodes so far
_FIRST_ITERATION, _LONGEST_ITERATION = 64, 500_000  # nodes, which double in between


@kernel
def _key_of(worker: Worker, node: SearchNode) -> int:
    """A root with some moves barred is a node of its own, which shares the children."""
    return key_of(worker, node) ^ (0 if node.ply else worker.barred_key)


@kernel
def _leaf(worker: Worker, child: SearchNode) -> tuple[int, float]:
    """The value of a position for the player who moved into it, and its weight."""
    key = key_of(worker, child)
    prefetch(cache_entry_of(worker, key))
    find_reach(child)
    log_odds, confidence = evaluate(worker, child, key)
    margin = -1 if child.quiet else best_ending(child)[1]
    value = -puct.squashed(worker.constants, max(log_odds, 0) if margin == 0 else log_odds)
    return 2 - WIN if margin > 0 else value, puct.leaf_weight(worker.constants, puct.error_of(value, confidence))


@kernel
def _with_contempt(worker: Worker, node: TreeNode, value: int) -> int:
    """From a symmetric position either side can copy its way to a tie, so the side at the root steers clear of one."""
    child = node.position + 1
    if abs(value) >= DECIDED or not is_symmetric(child):
        return value
    contempt, node.contempt = int(worker.constants.symmetry_contempt * ONE), side_at(node.position.ply)
    return max(-ONE, value - contempt) if child.ply & 1 else min(value + contempt, ONE)


@kernel
def _update_histories(worker: Worker, node: TreeNode, best: int, added: float) -> None:
    constants, amount = worker.constants, log2(added + 1.0) + 2
    update_history(worker, node.position, move_of(node.edges[best]), int(constants.history_bonus * amount))
    for index in range(min(node.edge_count, FIRST_EDGES)):
        if index != best and weight_of(node.edges[index]):
            update_history(worker, node.position, move_of(node.edges[index]), -int(constants.history_malus * amount))


@entry
def visit(search: BestFirst, node: TreeNode, budget: float, had: float, value: int) -> int:
    """Add about `budget` to a node's weight, and give its value for the side to move. Needs `find_reach`.

    `had` and `value` are what the edge into it knew. `node.added` gets the weight that the edge gains. A proof counts
    its distance from this node. The node must have no win at hand, unless it is a root at which that is barred.
    """
    # Step 1. Find the node in the tree, or expand it.
    worker, position, after, child = search.worker, node.position, node.position + 1, node + 1
    constants, ply, key = worker.constants, position.ply, _key_of(worker, position)
    position.rank_count, node.symmetric = 0, is_symmetric(position)
    is_shared = parallel.is_merged(worker, node, had)
    if not (parallel.reload(search, node, key, ply) if is_shared else tree.load(search, node, key, ply)):
        log_odds, node.confidence = evaluate(worker, position, key)
        node.static = puct.squashed(constants, log_odds)
        expand(search, node)
    if value_of(node.edges[0]) >= DECIDED:
        node.added, position.killer = budget, move_of(node.edges[0])
        return value_of(node.edges[0])
    node.error, weight = puct.error_of(node.static, node.confidence), edges.total_weight(node)
    if ply == 0:
        value = puct.backup(constants, node)[0]

    # Step 2. If another path or another thread has done the work, the edge only needs to catch up.
    added = budget if ply and weight > had + budget / 2 else 0.0

    decay, exploration = puct.prior_decay(constants, weight), puct.exploration(constants, node, value, weight)
    priors, winner, refuted = edges.total_prior(node, decay), NONE, False
    while (added < budget or refuted) and not stopped(worker):
        # Step 3. Select an edge by PUCT. List more moves if the next would be chosen.
        first_play, scale = puct.first_play_value(constants, node, value), exploration * sqrt(weight + 1.0) / priors
        forced, next_prior = constants.forced_share * weight / priors, edges.last_prior(node, decay)
        pick, urgency = edges.most_urgent(node, decay, scale, forced, first_play, constants.virtual_weight)
        if is_shared and pick != NONE and work_on(worker, position, key, move_of(node.edges[pick])):
            busy = parallel.with_virtual_losses(worker, node, key)
            pick, urgency = edges.most_urgent(busy, decay, scale, forced, first_play, constants.virtual_weight)
        is_next = forced * next_prior > 1 or first_play + scale * next_prior / constants.virtual_weight > urgency
        if is_next and not node.complete and weight_of(node.edges[node.edge_count - 1]):
            widen(search, node)
            priors = edges.total_prior(node, decay)
            continue
        if pick == NONE:
            break
        edge = node.edges[pick]
        node.move, before = move_of(edge), weight_of(edge)
        more = max(constants.least_budget, min(budget - added, constants.budget_share * before))

        # Step 4. Value the move: by the rules if it ends the game, by the network if it is new, or else by a visit.
        worker.nodes += 1
        marked = max(1, int(more))
        others = add_work(worker, position, key, node.move, marked) if is_shared else 0
        if play(position, node.move, after):
            result = ending_value(node)
        elif before == 0:
            result, more = _leaf(worker, after)
            result = _with_contempt(worker, node, puct.discounted(constants, result, value, weight))
        else:
            tree.fetch(search, key_of(worker, after))
            find_reach(after)
            result = -visit(search, child, more, before + others, -value_of(edge))
            result = _with_contempt(worker, node, result + (result <= -DECIDED) - (result >= DECIDED))
            more = child.added
            if child.contempt:
                node.contempt = side_at(ply)
        added, weight = added + more, weight + more

        # Step 5. Update the edge. Other threads may have worked on the node meanwhile, and need to see this work.
        if is_shared:
            add_work(worker, position, key, node.move, -marked)
            if parallel.merge(search, node, key):
                winner = 0
                break
            edge = node.edges[pick]
            result = value_of(edge) if abs(value_of(edge)) >= DECIDED else result
            node.edges[pick] = updated(edge, result, weight_of(edge) + more)
            weight, priors = edges.total_weight(node), edges.total_prior(node, decay)
            if result < DECIDED and added < budget:
                tree.store(search, node, key, weight)
        else:
            node.edges[pick] = updated(edge, result, before + more)

        # Step 6. A win ends the visit. A loss prolongs it, until some move stands or none is left.
        refuted = result <= -DECIDED
        if result >= DECIDED:
            winner = pick
            break
        if refuted:
            priors = edges.total_prior(node, decay)
            value = puct.backup(constants, node)[0] if before else value

    # Step 7. Back the value up, and remember the best move for the node's siblings.
    value, best = puct.backup(constants, node) if winner == NONE else (value_of(node.edges[winner]), winner)
    position.killer, node.added = move_of(node.edges[best]), added
    if value > -DECIDED and (weight > 2 or winner != NONE):
        _update_histories(worker, node, best, added)

    # Step 8. Store the node. A proven one keeps only its best move.
    if abs(value) >= DECIDED:
        node.edges[0], node.complete, node.contempt = node.edges[best], True, 0
        edges.set_count(node, 1)
    tree.store(search, node, key, weight)
    return value


@kernel
def _follow(search: BestFirst) -> None:
    """Extend the root's line with the best moves that the tree has."""
    worker, node, search.line_ends = search.worker, search.path, False
    while not play(node.position, search.line[search.line_length - 1], node.position + 1):
        node = node + 1
        find_reach(node.position)
        move, margin = best_ending(node.position)
        if margin <= 0:
            if not tree.load(search, node, key_of(worker, node.position), node.position.ply):
                return
            node.error = puct.error_of(node.static, node.confidence)
            move = move_of(node.edges[puct.choice(worker.constants, node)])
        search.line[search.line_length], search.line_length = move, search.line_length + 1
    search.line_ends = True


@kernel
def _list_visits(search: BestFirst) -> None:
    root, count, total = search.path, 0, edges.total_weight(search.path)
    for index in range(root.edge_count):
        share, place = weight_of(root.edges[index]) / total, count
        if share > 0:
            while place and search.shares[place - 1] < share:
                search.visited[place], search.shares[place] = search.visited[place - 1], search.shares[place - 1]
                place -= 1
            search.visited[place], search.shares[place], count = move_of(root.edges[index]), share, count + 1
    search.visited_count = count


@kernel
def nodes_of_iteration(number: int) -> int:
    """How long to `grow` between looks at the result. The first iteration is 1. Python calls this too."""
    return min(_FIRST_ITERATION << min(number - 1, 30), _LONGEST_ITERATION)


@entry
def grow(search: BestFirst, nodes: int) -> int:
    """Search until the worker has so many nodes, or is `stopped`, or has a proof. Gives the root's value, in log-odds.

    The search's `line` then starts with the move to play.
    """
    worker, constants, root, position = search.worker, search.worker.constants, search.path, search.path.position
    prepare_root(position)
    find_reach(position)
    ending, margin = best_ending(position)
    if margin > 0 and is_allowed(worker, position, ending):
        worker.nodes += not stopped(worker)
        search.line[0], search.line_length, search.value, search.visited_count = ending, 1, WIN - 1, 0
        return search.value
    value = 0
    while True:
        value = visit(search, root, max(_LEAST_ROOT_BUDGET, _ROOT_SHARE * worker.nodes), 0.0, value)
        if abs(value) >= DECIDED or worker.nodes >= nodes or stopped(worker):
            break
    if not root.complete and value_of(root.edges[edges.highest(root)]) <= -DECIDED:  # stopped in mid-refutation
        widen(search, root)
        value = puct.backup(constants, root)[0]
    edge = root.edges[puct.choice(constants, root)]
    search.line[0], search.line_length = move_of(edge), 1
    search.value = puct.log_odds_of(constants, value_of(edge) if weight_of(edge) else value)
    _follow(search)
    _list_visits(search)
    return puct.log_odds_of(constants, value)
