"""What a game needs beyond `Game` so that a person can name its states and play it."""

from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from itertools import islice

from colosseum_survival.errors import InputError
from colosseum_survival.games.transcripts import words_of
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search.game import Game, M, S
from colosseum_survival.text import abridged

_MOST_LISTED = 40
_MOST_WORDS = 8


class TextGame(Game[S, M]):
    players: tuple[str, str]
    """What MAX and MIN are called. MAX moves first."""
    default_depth: int | None
    """How deep to look when no limit is given: a second or so for plain minimax. None is to the end."""
    default_seconds: float | None = None
    """How long to look instead, in a game whose end may be out of reach."""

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

    def replay(self, state: S, written: Sequence[str]) -> S:
        """The state after the moves that these words name."""
        words = deque(written)
        while words:
            number = len(written) - len(words) + 1
            if self.outcome(state) is not None:
                raise InputError(f"the game is over before move {number}, {quoted(words[0])}")
            try:
                state = self._play_written(state, words)
            except InputError as error:
                raise InputError(f"a state is the moves played so far, and at move {number}, {error}") from None
        return state

    def depth_for(self, state: S) -> int | None:
        """`default_depth`, unless the game knows that this state can be searched to its end."""
        return self.default_depth

    def remark(self, state: S, line: tuple[M, ...], proven: float | None) -> str:
        """What else the game's players would want to hear of a best line, and of its value for MAX if that is sure."""
        return ""

    def _play_written(self, state: S, words: deque[str]) -> S:
        """Play the next move that the words name, and take it off them. A name may have several words: `x(0,1)`."""
        ahead = [word.lower() for word in islice(words, _MOST_WORDS)]
        named = {tuple(words_of(self.move_name(state, move).lower())): move for move in self.moves(state)}
        size = next((size for size in range(len(ahead), 1, -1) if tuple(ahead[:size]) in named), 1)
        taken = [words.popleft() for _ in range(size)]
        return self.play(state, named[tuple(ahead[:size])] if size > 1 else self.parse_move(state, taken[0]))

    def _bare_name(self, name: str) -> str:
        """A move's name without the marks that people leave out."""
        return "".join(name.split())
