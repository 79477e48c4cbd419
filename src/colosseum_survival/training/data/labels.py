"""The kernels of self-play: labelling a position by a search, and stepping on from it."""

from colosseum_survival.engine.board.node import DECIDED, NO_LIMIT, NO_MOVE
from colosseum_survival.engine.board.rules import best_ending, find_reach, play, prepare_root
from colosseum_survival.engine.common.movepick import first_move, next_move
from colosseum_survival.engine.common.worker import SearchNode, Worker
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.mcts import puct
from colosseum_survival.engine.mcts.edges import move_of, value_of, weight_of
from colosseum_survival.engine.mcts.state import BestFirst, TreeNode
from colosseum_survival.engine.mcts.visit import grow
from colosseum_survival.training.data.samples import CERTAIN, MOST_MOVES, Sample, restore, save

BEST = -1  # in place of a move's rank in the policy
_LEAST_EFFORT = 1 / 8  # the share of its nodes that a search takes where the network is sure, and proves right
_HALVING_LOSS = 0.25 * puct.ONE  # a move that is this much worse than the position gets half of its share


@kernel
def _save_shares(root: TreeNode, sample: Sample, value: int) -> None:
    """Of the visits, with less for the moves that turned out badly."""
    shares, total = root.position.ranks, 1
    for index in range(root.edge_count):
        edge = root.edges[index]
        loss = max(0, value - value_of(edge)) / _HALVING_LOSS
        shares[index] = int(min(64 * weight_of(edge), 1e9) / (1 + loss * loss)) if value_of(edge) > -DECIDED else 0
        total += shares[index]
    for slot in range(min(MOST_MOVES, root.edge_count)):
        top = 0
        for index in range(root.edge_count):
            top = index if shares[index] > shares[top] else top
        sample.moves[slot], sample.shares[slot] = move_of(root.edges[top]), CERTAIN * shares[top] // total
        shares[top] = 0


@entry
def label(search: BestFirst, sample: Sample, nodes: int) -> None:
    """Search for up to about so many nodes, and put the position and what was found in an empty sample."""
    worker, root = search.worker, search.path
    worker.nodes, worker.node_limit[0] = 0, NO_LIMIT
    worker.age += 1
    prepare_root(root.position)
    save(root.position, sample)
    effort, value = _LEAST_EFFORT, 0
    while worker.nodes < effort * nodes and abs(sample.value) < DECIDED:
        sample.value = grow(search, worker.nodes + 1 + int(_LEAST_EFFORT * nodes))
        value = puct.squashed(worker.constants, sample.value)
        need = 1.5 * puct.error_of(value, max(1, root.confidence)) + 2 * abs(value - root.static) / puct.ONE
        effort = _LEAST_EFFORT + (1 - _LEAST_EFFORT) * min(1.0, need)
    sample.move = search.line[0]
    if sample.value >= DECIDED:
        sample.moves[0], sample.shares[0] = sample.move, CERTAIN
    elif sample.value > -DECIDED:
        _save_shares(root, sample, value)


@kernel
def _goes_on(root: SearchNode, move: int) -> bool:
    """Play a move, and say whether it leaves a game to search: one that is not over, and has no win at hand."""
    if play(root, move, root + 1):
        return False
    find_reach(root + 1)
    return best_ending(root + 1)[1] <= 0


@entry
def step(worker: Worker, root: SearchNode, sample: Sample, rank: int) -> bool:
    """Put in `root` what follows the sample's best move, or else the policy's move of that rank among those that go on.

    False if there is no game left to search.
    """
    restore(sample, root, 0)
    find_reach(root)
    move, child, root.killer = sample.move, root + 1, NO_MOVE
    if rank != BEST:
        move = first_move(worker, root, NO_MOVE)
        while rank >= 0:
            candidate = next_move(worker, root)
            if candidate == NO_MOVE:
                break
            if _goes_on(root, candidate):
                move, rank = candidate, rank - 1
    if move == NO_MOVE or not _goes_on(root, move):
        return False
    root.east, root.south, root.me, root.foe = child.east, child.south, child.me, child.foe
    return True


@entry
def keep(root: SearchNode, sample: Sample) -> None:
    """Put the position in a sample, unlabelled, to `step` from."""
    prepare_root(root)
    save(root, sample)
