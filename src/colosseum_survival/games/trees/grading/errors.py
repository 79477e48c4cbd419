"""What comes of calling a learner's function, other than an answer."""

from colosseum_survival.errors import InputError

CUTS_NOT_JUDGED = "Its cuts were not judged"
_FORM = """def alphabeta(node, depth, alpha, beta, maximizing):
      # A node is a list of children, or a number at a leaf. Return its value for MAX."""
_FORM_FOR_A_GAME = """def alphabeta(game, state, depth, alpha, beta):
      # Use game.max_to_move, moves, play, outcome and evaluate. Return the state's value for MAX."""


class LearnerError(Exception):
    """The function raised, never finished, or returned something that is not a number."""


class MisfitError(LearnerError):
    """The function asked a node or a game of ours for something that it lacks, which is no fault of the function."""


class CannotCallError(InputError):
    """No form was found in which the function gives a right value, so nothing is known of it."""

    def __init__(self, why: str, for_a_game: bool = False) -> None:
        self.why = why
        forms = [_FORM_FOR_A_GAME] if for_a_game else [_FORM, _FORM_FOR_A_GAME]
        lead = f"I could not call it, so it is not judged: {why}\nWhat can be tested looks like this:"
        super().__init__("\n  ".join([lead, *forms]))
