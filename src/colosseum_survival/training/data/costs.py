"""Lessons for the solver's network. Each looks one move ahead, and takes the network's own word for what follows.

A proof needs the cheapest move that works, and a disproof a refutation of every safe move. So sizes spread back from
the ends of games, as in value iteration, and no large proof has to be made.
"""

from math import log2
from typing import Annotated

from colosseum_survival.engine.board.node import MAX_PLY
from colosseum_survival.engine.board.rules import best_ending, find_reach, prepare_root
from colosseum_survival.engine.common.worker import SearchNode
from colosseum_survival.engine.lowlevel.dice import Dice, below
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Float32s, Int16s, Struct, struct
from colosseum_survival.engine.nn.costs import costs_of
from colosseum_survival.engine.solver.estimates import disfavour, doubts
from colosseum_survival.engine.solver.moves import enter, list_safe_moves, sort_by_policy
from colosseum_survival.engine.solver.numbers import MOST_DOUBLINGS
from colosseum_survival.engine.solver.state import Solver
from colosseum_survival.networks.costs import OPINION, UNDIRECTED

_POSITION_WIDTH = len(UNDIRECTED)
_LAMBDA = 0.7  # the share of a size that comes from the next position's lesson, where it has one, as in TD(λ)
_WHIM = 2.0  # the most doublings by which the move that a line goes on with may be dearer than the cheapest


@struct
class Lesson(Struct):
    position: Annotated[Int16s, _POSITION_WIDTH]
    opinion: Annotated[Int16s, len(OPINION.sizes)]
    sizes: Annotated[Float32s, 2]  # the log2 of a proof's, and of a disproof's
    chance: float  # that the mover can reach the goal


@struct
class _Guesses(Struct):
    """Of the position after each of a frame's moves."""

    proofs: Annotated[Float32s, 384]
    disproofs: Annotated[Float32s, 384]
    doubted: Annotated[Float32s, 384]  # the doubt of each disproof


@struct
class Teacher(Struct):
    guesses: Annotated[_Guesses, MAX_PLY + 1]
    solver: Solver
    dice: Annotated[Dice, 1]
    lessons: Lesson
    count: int


@kernel
def _uniform(teacher: Teacher) -> float:
    return (below(teacher.dice, 1 << 20) + 0.5) / (1 << 20)


@kernel
def _line(teacher: Teacher, node: SearchNode, succeeds: bool) -> int:
    """The index of about the cheapest move if the mover succeeds. Else it is any, and the dearer ones are likelier."""
    frame, guesses, best, least = teacher.solver.frames + node.ply, teacher.guesses + node.ply, 0, 1e9
    for index in range(frame.count):
        cost, luck = guesses.disproofs[index] + guesses.doubted[index] + disfavour(frame, index), _uniform(teacher)
        score = cost + _WHIM * luck if succeeds else log2(-log2(luck)) - guesses.proofs[index] / 2
        best, least = (index, score) if score < least else (best, least)
    return best


@entry
def _teach(teacher: Teacher, node: SearchNode, goal: int, goes_on: int) -> None:
    """Add this position's lesson. If it `goes_on`, add those of a side step, and of a line that a proof might hold."""
    solver, lesson, frame = teacher.solver, teacher.lessons + teacher.count, teacher.solver.frames + node.ply
    teacher.count += 1
    chance = 2 ** -doubts(costs_of(solver.costs, solver.worker, node, goal, lesson.opinion)[0], goal)[0]
    for slot in range(_POSITION_WIDTH):
        lesson.position[slot] = node.features[slot]
    list_safe_moves(solver, node, goal)
    sort_by_policy(solver, node)
    guesses = teacher.guesses + node.ply
    proofs, disproofs, doubted = guesses.proofs, guesses.disproofs, guesses.doubted
    for index in range(frame.count):
        child = enter(node, frame.moves[index])
        value, proofs[index], disproofs[index] = costs_of(solver.costs, solver.worker, child, 1 - goal, solver.opinion)
        doubted[index] = doubts(value, 1 - goal)[1]

    for goes_further in range(2 if goes_on and frame.count else 0):
        index = _line(teacher, node, _uniform(teacher) < chance) if goes_further else below(teacher.dice, frame.count)
        after = teacher.lessons + teacher.count
        _teach(teacher, enter(node, frame.moves[index]), 1 - goal, goes_further)
        proofs[index] += _LAMBDA * (after.sizes[0] - proofs[index])
        disproofs[index] += _LAMBDA * (after.sizes[1] - disproofs[index])

    total, least, size, best_chance = 1.0, 1e9, 0.0, 0.0
    for index in range(frame.count):
        total, best_chance = total + 2 ** proofs[index], max(best_chance, 2 ** -doubted[index])
        number = disproofs[index] + doubted[index] + disfavour(frame, index)
        if number < least:
            least, size = number, log2(1 + 2 ** disproofs[index])
    lesson.sizes[0], lesson.sizes[1] = min(size, MOST_DOUBLINGS), min(log2(total), MOST_DOUBLINGS)
    lesson.chance = (chance + best_chance) / 2 if frame.count else 0.0


@entry
def teach(teacher: Teacher, goal: int, goes_on: int) -> None:
    """From the root. There must be room for two lessons for each ply that a game can last."""
    root = teacher.solver.worker.stack
    prepare_root(root)
    find_reach(root)
    if best_ending(root)[1] < goal:
        _teach(teacher, root, goal, goes_on)
