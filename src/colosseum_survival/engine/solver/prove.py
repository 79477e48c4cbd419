"""Large proofs: depth-first proof-number search (df-pn), which starts each position from learned numbers.

The best move to play is seldom the cheapest to prove. So the search takes the move whose proof looks smallest, and
leaves it once it has grown to look dearer than another. Walls only accumulate, so no position repeats.

Threads share the numbers through the table. Where every move must be refuted they take different ones, and where one
move will do they work on it together.
"""

from colosseum_survival.engine.board.node import NO_MOVE
from colosseum_survival.engine.board.rules import best_ending, final_value, find_reach, play, prepare_root
from colosseum_survival.engine.common.marks import add_work, work_on
from colosseum_survival.engine.common.worker import SearchNode, stopped
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.solver.depth_first import depth_first
from colosseum_survival.engine.solver.estimates import disfavour, estimate
from colosseum_survival.engine.solver.moves import enter, list_safe_moves, sort_by_policy
from colosseum_survival.engine.solver.numbers import (
    ENDLESS,
    UNKNOWN,
    disproof_of,
    is_disproven,
    is_proven,
    is_solved,
    key_for,
    latest,
    look_up,
    plies_of,
    proof_of,
    remember,
    solved,
    unsolved,
)
from colosseum_survival.engine.solver.state import Frame, Solver

_SMALL, _SMALL_NODES = 130.0, 260  # a position with so small a number first gets a depth-first search of so many nodes
_PATIENCE = 2.0  # a move is left once it looks this many times as dear as the next
_LEAST_GROWTH = 1.05  # of a move's number before it is left, so that every visit does some work
_UNSHARED = 0.4  # the part of a move's refutation that transpositions do not share with the dearest one
_SHUNNED = 2.0**16  # how many times as dear a move looks, for each thread that is refuting it


@kernel
def _expand(solver: Solver, node: SearchNode, goal: int) -> None:
    """Fill the node's frame with its safe moves and their numbers, up to one that is known to reach the goal."""
    frame = solver.frames + node.ply
    list_safe_moves(solver, node, goal)
    if frame.count:
        sort_by_policy(solver, node)
    for index in range(frame.count):
        child = enter(node, frame.moves[index])
        frame.keys[index] = key = key_for(solver, child, 1 - goal)
        numbers = look_up(solver, child, key)
        if numbers == UNKNOWN:
            numbers = remember(solver, key, NO_MOVE, estimate(solver, child, 1 - goal, disfavour(frame, index)), 0)
        frame.numbers[index] = numbers
        if is_disproven(numbers):
            frame.count = index + 1
            break


@kernel
def _back_up(solver: Solver, frame: Frame) -> tuple[int, int]:
    """A position's numbers, from those after its moves. If it is solved, also the move behind that."""
    proof, total, dearest, longest, plies = ENDLESS, 0.0, 0.0, NO_MOVE, 2
    for index in range(frame.count):
        frame.numbers[index] = after = latest(solver, frame.keys[index], frame.numbers[index])
        if is_disproven(after):
            return solved(True, plies_of(after) + 1), frame.moves[index]
        if is_proven(after) and plies_of(after) >= plies:
            longest, plies = frame.moves[index], plies_of(after) + 1
        proof, total, dearest = min(proof, disproof_of(after)), total + proof_of(after), max(dearest, proof_of(after))
    return unsolved(proof, dearest + _UNSHARED * (total - dearest)) if total else solved(False, plies), longest


@kernel
def _select(solver: Solver, node: SearchNode, numbers: int) -> tuple[int, float]:
    """The move that looks cheapest to prove, as its index, and the number of the next."""
    worker, frame = solver.worker, solver.frames + node.ply
    divides = worker.shares and disproof_of(numbers) < proof_of(numbers)
    best, least, second = -1, ENDLESS, ENDLESS
    for index in range(frame.count):
        cost = disproof_of(frame.numbers[index])
        if divides and cost < ENDLESS:
            cost = min(cost * (1 + _SHUNNED * work_on(worker, node, frame.key, frame.moves[index])), ENDLESS / 2)
        best, least, second = index if cost < least else best, min(least, cost), min(second, max(least, cost))
    return best, second


@kernel
def _is_needless(solver: Solver, node: SearchNode) -> bool:
    """Whether another thread has solved a position on the way to this one."""
    needless = False
    for ply in range(node.ply if solver.worker.shares else 0):
        needless |= is_solved(latest(solver, (solver.frames + ply).key, UNKNOWN))
    return needless


@entry
def _search(solver: Solver, node: SearchNode, goal: int, most_proof: float, most_disproof: float) -> int:
    """Search until the position is solved, or one of its numbers has grown to its most. Needs `find_reach`."""
    # Step 1. A position may be solved already. One that looks small is tried depth-first.
    worker, frame, start = solver.worker, solver.frames + node.ply, solver.worker.nodes
    frame.key = key_for(solver, node, goal)
    numbers = look_up(solver, node, frame.key)
    if numbers > 0 and min(proof_of(numbers), disproof_of(numbers)) < _SMALL:
        numbers = depth_first(solver, node, goal, int(proof_of(numbers) < disproof_of(numbers)), start + _SMALL_NODES)
    if is_solved(numbers):
        return numbers

    # Step 2. Give each safe move its numbers.
    _expand(solver, node, goal)
    numbers, move = _back_up(solver, frame)
    while 0 < proof_of(numbers) < most_proof and 0 < disproof_of(numbers) < most_disproof:
        if stopped(worker) or _is_needless(solver, node):
            break

        # Step 3. Search the cheapest, until the next would be cheaper or this position should be left.
        index, second = _select(solver, node, numbers)
        move, after = frame.moves[index], frame.numbers[index]
        its_proof = _LEAST_GROWTH * (most_disproof - disproof_of(numbers) + proof_of(after))
        its_disproof = max(min(most_proof, _PATIENCE * second), _LEAST_GROWTH * disproof_of(after))
        if worker.shares:
            add_work(worker, node, frame.key, move, 1)
        frame.numbers[index] = _search(solver, enter(node, move), 1 - goal, its_proof, its_disproof)
        if worker.shares:
            add_work(worker, node, frame.key, move, -1)
        numbers, move = _back_up(solver, frame)

    # Step 4. Remember the numbers, but not over another thread's solution.
    known = look_up(solver, node, frame.key) if worker.shares else UNKNOWN
    return known if is_solved(known) else remember(solver, frame.key, move, numbers, worker.nodes - start)


@kernel
def _solve(solver: Solver, node: SearchNode, goal: int) -> int:
    find_reach(node)
    solver.move, margin = best_ending(node)
    return solved(True, 1) if margin >= goal else _search(solver, node, goal, ENDLESS, ENDLESS)


@entry
def prove(solver: Solver, move: int, goal: int) -> int:
    """Whether the side to move at the root can reach the goal by this move, or by any if it is `NO_MOVE`.

    If so, the game ends within as many plies as this gives, and if not, within minus as many. It gives 0 if the worker
    is `stopped` first. `solver.move` gets the move that reaches the goal, or holds out longest, or else `NO_MOVE`.
    """
    root = solver.worker.stack
    prepare_root(root)
    solver.frames.key = -1  # in case the search starts after the root, which then makes nothing needless
    if move != NO_MOVE and play(root, move, root + 1):
        solver.move = move
        return 1 if final_value(root, root + 1) >= goal else -1
    after = int(move != NO_MOVE)
    numbers = _solve(solver, root + after, goal ^ after)
    solver.move = move or solver.move
    return (plies_of(numbers) + after) * (1 if is_proven(numbers) != after else -1) if is_solved(numbers) else 0
