"""The searches' constants. The engine reads them at run time, so they can be tuned, and the single file gets them too.

`constants.json` has their values, which `colosseum tune` writes. All are above zero.
"""

import json
from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from colosseum_survival.errors import InputError
from colosseum_survival.text import decode

SHIPPED = Path(__file__).with_name("constants.json")
MOST_CHANGE = 10  # a constant stays within this factor of its shipped value, so that no kernel overflows

# These are not tuned.
GAP_STEPS = 6  # an edge keeps its policy gap in so many steps to a ratio of e to 1
USUAL_ERROR = 0.3  # of a leaf whose weight is 1
DISCOUNT_WEIGHT = 8.0  # of a parent whose new leaves get half of `leaf_discount`
FINALISTS = 0.12  # the least weight of the move that is played, as a share of the greatest


class Constants(NamedTuple):
    """The best-first search speaks of values from -1 to 1, and of the `error` that is expected in a node's value."""

    value_scale: float  # of the network's log-odds, before they are squashed
    exploration: float
    exploration_per_error: float
    exploration_per_rise: float  # of a node's value above its static value
    exploration_per_fall: float
    exploration_growth: float  # for each doubling of a node's weight
    root_exploration: float  # a factor
    forced_share: float  # of a node's weight, that is shared out by the priors whatever the values are
    temperature: float  # of the policy
    temperature_growth: float  # for each doubling of a node's weight
    first_play_penalty: float
    first_play_penalty_per_error: float
    virtual_weight: float  # of every edge, in the exploration term
    leaf_error: float  # a leaf's weight is inverse to its error plus this
    leaf_discount: float  # the share that is not believed of a new leaf's lead over its parent
    static_weight: float  # of a node's own static value among its children's
    least_error: float
    backup_caution: float  # in errors: how far below its value a child with one visit is trusted to be
    final_caution: float  # the same, for the choice at the root
    sharpness: float  # a child counts half in the backup if it is 1 / sharpness errors below the best
    least_budget: float  # of weight, that a visit may add
    budget_share: float  # of its edge's weight, that a visit may add
    killer_bonus: float  # in the policy's log-odds
    history_bonus: float
    history_malus: float
    symmetry_contempt: float  # for each position on a line that a half turn leaves unchanged

    # Alpha-beta's reductions, in sixteenths of a ply.
    reduction_per_doubling: float  # of the number of moves tried before
    reduction_per_policy_gap: float  # for a move that the policy finds e times less likely than its favourite
    reduction_per_margin: float  # for a position whose odds are e times beta's
    reduction_per_confidence: float  # for a margin as large as the change that the network expects from a search
    reduction_slack: float  # how far a move's reduction may exceed the depth before it is pruned


NAMES = Constants._fields
DEFAULTS: dict[str, float] = json.loads(SHIPPED.read_bytes())
CONSTANTS = Constants(**DEFAULTS)


def bounds_of(name: str) -> tuple[float, float]:
    return DEFAULTS[name] / MOST_CHANGE, DEFAULTS[name] * MOST_CHANGE


def with_defaults(changes: Mapping[str, float] | str | Path) -> dict[str, float]:
    """Every constant, from some of them, or from a JSON file of some."""
    if not isinstance(changes, Mapping):
        path = Path(changes)
        try:
            changes = json.loads(decode(path.read_bytes()))
        except (OSError, ValueError) as error:
            raise InputError(f"{path} is not a JSON file of constants: {error}") from None
        if not isinstance(changes, Mapping):
            raise InputError(f"{path} must hold one object, with a number for each constant that it sets")
    for name, value in changes.items():
        if name not in NAMES:
            raise InputError(f"there is no constant {name!r:.80}: there are {', '.join(NAMES)}")
        low, high = bounds_of(name)
        if isinstance(value, bool) or not (isinstance(value, Real) and low <= float(value) <= high):
            raise InputError(f"the constant {name} must be a number from {low:g} to {high:g}, not {value!r:.80}")
    return DEFAULTS | dict(changes)
