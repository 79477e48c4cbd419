"""The base of every error of ours, and the error for bad input."""

import re
from collections.abc import Mapping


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
