"""The error for bad input above the rules, which have their own (`rules.RulesError`)."""


class InputError(ValueError):
    """What the user gave can't be used. The message names the cause and is fit to show as it is."""
