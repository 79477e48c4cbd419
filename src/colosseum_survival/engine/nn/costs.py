"""The solver's network, which `networks.costs` describes."""

from functools import cache

import numpy as np

from colosseum_survival.engine.board.node import LOG_ODDS
from colosseum_survival.engine.board.rules import move_count
from colosseum_survival.engine.lowlevel.floats import log2
from colosseum_survival.engine.lowlevel.jit import entry, kernel
from colosseum_survival.engine.lowlevel.memory import Int16s, struct
from colosseum_survival.engine.lowlevel.neural import Trunk, first_half, negated_square, second_half
from colosseum_survival.engine.lowlevel.rows import in_bytes, row_sum
from colosseum_survival.engine.lowlevel.vectors import count, load_cells
from colosseum_survival.engine.nn.cache import Evaluator
from colosseum_survival.engine.nn.described import Described
from colosseum_survival.engine.nn.features import describe
from colosseum_survival.engine.nn.network import Head, outputs, undirected_rows, value_of
from colosseum_survival.engine.nn.regions import plane
from colosseum_survival.engine.nn.weights import Loaded
from colosseum_survival.networks import costs, regions
from colosseum_survival.networks.costs import CONFIDENCE, MOBILITY, OPINION, OUTPUT_DOUBLINGS, REACH, STEPS, VALUE
from colosseum_survival.networks.weights import Arrays

_opinion_rows = row_sum(Trunk, OPINION.starts)


@struct
class Costs(Head):
    position_rows: Int16s
    opinion_rows: Int16s


def loaded_costs(arrays: Arrays) -> Loaded:
    return Loaded(Costs, arrays | {name: in_bytes(arrays[name]) for name in ("position_rows", "opinion_rows")})


@cache
def shipped_costs() -> Loaded:
    with np.load(costs.SHIPPED) as arrays:
        return loaded_costs(dict(arrays))


@kernel
def _step_of(value: int, half_way: int) -> int:
    return int(STEPS / 2 * (1 + value / (half_way + abs(value))))


@entry
def costs_of(network: Costs, evaluator: Evaluator, node: Described, goal: int, out: Int16s) -> tuple[int, float, float]:
    """The position's value, and the log2 of the size of a proof that the mover can reach a goal, and that it can't.

    Each size is what it would be if that claim were true. `out` gets the features of `OPINION`. Needs `find_reach`.
    """
    describe(node)
    value, confidence = value_of(evaluator.weights, node, evaluator.row_features)
    out[VALUE] = STEPS * goal + _step_of(value, 3 * LOG_ODDS // 2)
    out[VALUE + 1] = STEPS * goal + _step_of(value, LOG_ODDS // 5)
    out[CONFIDENCE] = STEPS * goal + int(3 * log2(confidence))
    out[MOBILITY] = min(move_count(node, node.reach), STEPS - 1)
    out[MOBILITY + 1] = min(move_count(node, load_cells(plane(node, regions.THEIR, regions.REACH))), STEPS - 1)
    out[REACH] = min(2 * count(node.reach), STEPS - 2) + node.quiet
    trunk = undirected_rows(network.position_rows, node.features) + _opinion_rows(network.opinion_rows, out)
    low, high = negated_square(first_half(trunk)), negated_square(second_half(trunk))
    proof, disproof = outputs(network, low, high, evaluator.row_features)
    return value, max(0, proof) * (OUTPUT_DOUBLINGS / LOG_ODDS), max(0, disproof) * (OUTPUT_DOUBLINGS / LOG_ODDS)
