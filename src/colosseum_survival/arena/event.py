"""What a match and a tournament share: taking up a file of records where it stopped, and playing what it lacks."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal, NamedTuple, Self

from colosseum_survival.arena.entrants import Entrant, names_for
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_file import FilePath, RecordFile
from colosseum_survival.arena.records import Game
from colosseum_survival.arena.referee import new_seed
from colosseum_survival.arena.schedule import MAX_GAMES, Fixture, Setup, fixtures
from colosseum_survival.arena.tally import Tally
from colosseum_survival.arena.workers import MAX_JOBS, play_locally
from colosseum_survival.errors import InputError


class Progress(NamedTuple):
    """Sent once before any game is played, when `game` is None, and then after each."""

    done: int
    total: int
    tally: Tally
    game: Game | None


class Event:
    """A context manager that holds the file's lock. Nothing is written until the first new game ends."""

    def __init__(
        self,
        kind: Literal["match", "tournament"],
        out: FilePath | None,
        seed: int | None,
        sizes: tuple[int, ...],
        limits: Limits,
    ) -> None:
        self.setup = Setup(kind, new_seed() if seed is None else int(seed), sizes, limits)
        self.tally = Tally()
        self.digests: dict[str, str | None] = {}
        """Of the agents that the file has games of."""
        self._out, self._adopts_seed = out, seed is None
        self._file: RecordFile | None = None
        self._played: defaultdict[tuple[str, str], int] = defaultdict(int)  # by colours, a bit for each pair

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            if self._out is not None:
                self._file = stack.enter_context(RecordFile(self._out))
                for game in self._file.stored():
                    self._take_up(game)
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()

    def _take_up(self, game: Game) -> None:
        stored = game.setup
        if stored is None or type(stored.get("seed")) is not int or game.pair > MAX_GAMES:
            raise self.refusal(f"it holds a game that was not played by `colosseum {self.setup.event}`")
        if self._adopts_seed and not self.tally.games:
            self.setup = replace(self.setup, seed=stored["seed"])
        if stored != self.setup.stored:
            self._require_same(stored)
        fixture = Fixture(game.a, game.b, game.pair, game.leg)
        if self._is_played(fixture):
            raise self.refusal(f"it holds pair {game.pair} of {game.a} against {game.b} twice")
        self.digests.update(zip((game.a, game.b), game.digests or (None, None), strict=True))
        self._count(game)

    def _require_same(self, stored: dict[str, Any]) -> None:
        if stored.get("event") != self.setup.event:
            raise self.refusal(f"it holds a {stored.get('event')}, not a {self.setup.event}")
        for key, value in self.setup.stored.items():
            if stored.get(key) != value:
                option = f"--{key.replace('_', '-')}"
                raise self.refusal(f"its games have {option} {_typed(stored.get(key))}, not {_typed(value)}")

    def refusal(self, why: str) -> InputError:
        return InputError(f"can't go on with {self._out}: {why}. The file is unchanged; name another with --out")

    def enter(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """Give the entrants distinct names, those of the file where they have played, and see that none has changed."""
        names = distinct_names(entrants, self.digests)
        named = {name: replace(entrant, name=name) for name, entrant in zip(names, entrants, strict=True)}
        for name, digest in self.digests.items():
            if name not in named:
                raise self.refusal(f"it has games of {name}, who is not among these agents")
            if named[name].digest != digest:
                raise self.refusal(f"{named[name].path or name} has been edited since its games were played")
        return list(named.values())

    def play(
        self,
        entrants: Sequence[Entrant],
        pairings: Sequence[tuple[str, str]],
        games: int,
        *,
        jobs: int = 1,
        cluster: str | None = None,
        on_progress: Callable[[Progress], None] | None = None,
        until: Callable[[], bool] | None = None,
    ) -> None:
        """Play and record each pairing's missing games.

        `until` is asked after each pair. The games are then recorded in order, so that where the run stops does not
        depend on the jobs.
        """
        if not 0 < jobs <= MAX_JOBS:
            raise InputError(f"--jobs must be from 1 to {MAX_JOBS}, not {jobs}")
        total = len(pairings) * games
        done = sum(self._played_of(first, second, games) for first, second in pairings)
        tell = on_progress or (lambda progress: None)
        tell(Progress(done, total, self.tally, None))
        if self._file:
            self._file.mend()
        if done == total or (until and done % 2 == 0 and until()):
            return
        with contextlib.closing(self._source(entrants, self._missing(pairings, games), jobs, cluster)) as played:
            for game in _in_order(played, self._missing(pairings, games)) if until else played:
                if self._file:
                    self._file.append(game)
                self._count(game)
                tell(Progress(done := done + 1, total, self.tally, game))
                if until and game.leg and until():
                    return

    def _source(
        self, entrants: Sequence[Entrant], missing: Iterator[Fixture], jobs: int, cluster: str | None
    ) -> Generator[Game, None, None]:
        by_name = {entrant.name: entrant for entrant in entrants}
        return play_locally(self.setup, by_name, missing, jobs)

    def _missing(self, pairings: Sequence[tuple[str, str]], games: int) -> Iterator[Fixture]:
        return (fixture for fixture in fixtures(pairings, games) if not self._is_played(fixture))

    def _is_played(self, fixture: Fixture) -> bool:
        return bool(self._played.get((fixture.a, fixture.b), 0) >> fixture.pair & 1)

    def _played_of(self, first: str, second: str, games: int) -> int:
        legs = (((first, second), (games + 1) // 2), ((second, first), games // 2))
        return sum((self._played.get(colours, 0) & (1 << pairs) - 1).bit_count() for colours, pairs in legs)

    def _count(self, game: Game) -> None:
        self._played[game.a, game.b] |= 1 << game.pair
        self.tally.add(game)


def _in_order(games: Iterator[Game], order: Iterable[Fixture]) -> Iterator[Game]:
    early: dict[Fixture, Game] = {}
    for fixture in order:
        while fixture not in early:
            game = next(games)
            early[Fixture(game.a, game.b, game.pair, game.leg)] = game
        yield early.pop(fixture)


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def distinct_names(entrants: Sequence[Entrant], known: dict[str, str | None]) -> list[str]:
    """For each, the shortest name that no other would take; failing that, its name and a number, as in `random#2`.

    An agent in `known`, which maps names to digests, keeps that name, so that a newcomer can't take it away.
    """
    choices = [_names(entrant) for entrant in entrants]
    wanted = Counter(name for names in choices for name in names)
    given: dict[int, str] = {}
    for index, (entrant, names) in enumerate(zip(entrants, choices, strict=True)):
        numbered = [name for name in known if name.rpartition("#")[0] == names[0]]
        for name in (*reversed(names), *sorted(numbered, key=lambda name: (len(name), name))):
            if name in known and known[name] == entrant.digest and name not in given.values():
                given[index] = name
                break
    for index, names in enumerate(choices):
        if index not in given:
            taken = set(given.values())
            fallbacks = (f"{names[0]}#{number}" if number > 1 else names[0] for number in count(1))
            unique = (name for name in names if wanted[name] == 1 and name not in taken)
            given[index] = next(unique, None) or next(name for name in fallbacks if name not in taken)
    return [given[index] for index in range(len(entrants))]


def _names(entrant: Entrant) -> list[str]:
    names = names_for(entrant.path) if entrant.path else []
    return names if entrant.name in names[:1] else [entrant.name]
