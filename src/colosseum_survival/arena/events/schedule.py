"""Which games a match or a tournament consists of. Each follows from the seed alone, whoever plays it and when."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from colosseum_survival.arena.entrants import Entrant
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import Game
from colosseum_survival.arena.referee import referee_game
from colosseum_survival.arena.seeds import derive_seed, game_seed
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Position

MAX_GAMES = 10_000_000


class Fixture(NamedTuple):
    """A game to be played. Pairs are counted from 0 within each pairing of two agents."""

    a: str
    b: str
    pair: int
    leg: int


@dataclass(frozen=True)
class Setup:
    """All that must stay the same for games to belong in one file."""

    event: Literal["match", "tournament"]
    seed: int
    sizes: tuple[int, ...]
    limits: Limits
    starts: tuple[str, ...] = ()
    """Positions to take in turn, in place of random ones."""
    runners: frozenset[str] = frozenset()
    """Those who run a gauntlet. Each game records its seeds, so these may change within a file."""

    def start(self, pair: int) -> Position:
        if self.starts:
            return Position.parse(self.starts[pair % len(self.starts)])
        size = self.sizes[pair % len(self.sizes)]
        return Position.random(size, derive_seed(self.seed, "start", pair), self.limits.rules)

    def play(self, fixture: Fixture, entrants: Mapping[str, Entrant]) -> Game:
        a, b, pair, leg = fixture
        label = f"{a} v {b}, pair {pair}" if self.event == "tournament" else f"pair {pair}, leg {leg}"
        game = referee_game(entrants[a], entrants[b], self.start(pair), self.limits, self.seed_of(fixture), None, label)
        game.pair, game.leg, game.setup = fixture.pair, fixture.leg, self.stored
        return game

    def seed_of(self, fixture: Fixture) -> int:
        """In a gauntlet only the runner's name counts, so that equal agents play equal games."""
        if not self.runners:
            return game_seed(self.event, self.seed, *fixture)
        return derive_seed(self.seed, *(name * (name in self.runners) for name in (fixture.a, fixture.b)), fixture.pair)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """As the records have it. The time for loading is left out: a slower machine may need more."""
        limits = {name: value for name, value in asdict(self.limits).items() if name != "load_time"}
        digest = hashlib.sha256("\n".join(self.starts).encode()).hexdigest()[:16]
        starts = {"starts": {"count": len(self.starts), "digest": digest}} if self.starts else {}
        return {"event": self.event, "seed": self.seed, "sizes": list(self.sizes)} | limits | starts


def fixtures(pairings: Sequence[tuple[str, str]], games: int) -> Iterator[Fixture]:
    """Every pairing plays one start before any plays the next, so that a run cut short is still fair."""
    for pair in range((games + 1) // 2):
        for first, second in pairings:
            yield Fixture(first, second, pair, 0)
            if 2 * pair + 1 < games:
                yield Fixture(second, first, pair, 1)


def even_games(games: int) -> int:
    if (games := whole_number("games", games, 1, MAX_GAMES)) % 2:
        raise InputError(f"`games` must be even, since each start is played with both colours: try {games + 1}")
    return games
