"""Games that a file holds more than once, as after `cat`, or after the same seed was played twice."""

from array import array
from collections import defaultdict

from colosseum_survival.arena.records import Game

_MAX_GAP = 64


class Copies:
    """A copy has the same players, pair, start, moves and winner as an earlier game, and so is no new evidence."""

    def __init__(self) -> None:
        self.count = 0
        # A run has one game for each pair of two colours, so most games cost eight bytes here, and not a set's seventy.
        self._by_pair: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._others: set[int] = set()

    def saw(self, game: Game) -> bool:
        """Whether this is a copy of a game that was shown before."""
        colours = hash((game.a, game.b, game.a == game.b and game.leg))
        mark = hash((colours, game.pair, game.start, game.winner, *game.moves)) | 1
        marks = self._by_pair[colours]
        if 0 <= (gap := game.pair - len(marks)) < _MAX_GAP:
            marks.extend([0] * (gap + 1))
        first = marks[game.pair] if game.pair < len(marks) else None
        if first == mark or mark in self._others:
            self.count += 1
            return True
        if first == 0:
            marks[game.pair] = mark
        else:
            self._others.add(mark)
        return False
