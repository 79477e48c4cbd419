"""What a game needs beyond `Game` so that a person can name its states and play it."""

from abc import abstractmethod

from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search.game import Game, M, S
from colosseum_survival.text import abridged

_MOST_LISTED = 40


class TextGame(Game[S, M]):
    players: tuple[str, str]
    """What MAX and MIN are called. MAX moves first."""
    default_depth: int | None
    """How deep to look when no limit is given: a second or so for plain minimax. None is to the end."""

    @abstractmethod
    def start(self, seed: int | None = None) -> S:
        """The first state. Only a game with random starts uses the seed."""

    @abstractmethod
    def parse(self, text: str) -> S:
        """A state from its text, or an `InputError` or `RulesError` that says what is wrong."""

    @abstractmethod
    def picture(self, state: S) -> str:
        """The board, for a terminal."""

    def mover(self, state: S) -> str:
        return self.players[not self.max_to_move(state)]

    def parse_move(self, state: S, text: str) -> M:
        """The legal move with this name. Letter case matters only where it tells two moves apart."""
        names = {self.move_name(state, move): move for move in self.moves(state)}
        for simplify in (self._bare_name, lambda name: self._bare_name(name).lower()):
            matches = [move for name, move in names.items() if simplify(name) == simplify(text)]
            if len(matches) == 1:
                return matches[0]
        listed = abridged(list(names), _MOST_LISTED, " ")
        raise InputError(f"{quoted(text.strip())} is not a legal move here: choose from {listed}")

    def line_names(self, state: S, line: tuple[M, ...]) -> list[str]:
        names = []
        for move in line:
            names.append(self.move_name(state, move))
            state = self.play(state, move)
        return names

    def _bare_name(self, name: str) -> str:
        """A move's name without the marks that people leave out."""
        return "".join(name.split())
