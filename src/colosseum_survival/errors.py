"""The base of every error of ours, the error for bad input, and the check that most arguments need."""

import math
import re
from collections.abc import Mapping
from numbers import Integral


class ColosseumError(ValueError):
    """Something that was given can't be used. The message names the cause, and is fit to show as it is.

    A message names an argument as Python spells it, in backticks, as in "`first_time` must be above 0". A front end
    that has its own names for the arguments, such as the command line's flags, shows `message_with` them instead.
    """

    def message_with(self, names: Mapping[str, str]) -> str:
        """The message, with each argument that is among the keys of `names` called by its value."""
        return re.sub(r"`(\w+)`", lambda found: names.get(found[1], found[0]), str(self))


class InputError(ColosseumError):
    """An argument, an option or a file can't be used. Moves and positions have `rules.RulesError` instead."""


def whole_number(name: str, value: object, low: float = 1, high: float = math.inf) -> int:
    """The argument `name` as Python's own integer, since NumPy's overflow. One out of range raises `InputError`."""
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        bounds = f" from {low:,}" * (low > -math.inf) + f" to {high:,}" * (high < math.inf)
        raise InputError(f"`{name}` must be a whole number{bounds}, not {value!r:.80}")
    return int(value)
