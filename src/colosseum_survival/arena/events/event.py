"""What a match and a tournament share: taking up a file of records where it stopped, and playing what it lacks."""

import contextlib
import functools
import warnings
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, TypedDict, Unpack

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, path_of
from colosseum_survival.arena.events.fairness import require_fair
from colosseum_survival.arena.events.resume.players import Past, code_of, former_names, why_changed
from colosseum_survival.arena.events.schedule import MAX_GAMES, Fixture, Setup, fixtures
from colosseum_survival.arena.events.starts import Sizes, Starts, sizes_and_starts
from colosseum_survival.arena.events.workers import MAX_JOBS, play_locally
from colosseum_survival.arena.files.names import distinct_names
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_file import FilePath, RecordFile, amend_last_game, read_games
from colosseum_survival.arena.records import Exclusion, Game
from colosseum_survival.arena.referee import read_seed
from colosseum_survival.arena.seats import sandbox
from colosseum_survival.arena.seats.ugi import reusing_engines
from colosseum_survival.arena.stats.tally import Tally
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.saving import is_device

_Source = Callable[[Setup, dict[str, Entrant], Iterator[Fixture]], Generator[Game, None, None]]


class Progress(NamedTuple):
    """Sent once before any game is played, when `game` is None, and then after each."""

    done: int
    total: int
    tally: Tally
    game: Game | None


class Options(TypedDict, total=False):
    """What both `run_match` and `run_tournament` take. The former describes each."""

    sizes: Sizes | None
    starts: Starts | None
    seed: int | None
    limits: Limits | None
    out: FilePath | None
    jobs: int
    cluster: str | None
    sandbox: bool | None
    show_output: bool
    save_output: bool
    on_progress: Callable[[Progress], None] | None


class Event:
    """A context manager that holds the file's lock. Nothing is written until the first new game ends."""

    def __init__(self, kind: Literal["match", "tournament"], **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            raise TypeError(f"run_{kind}() got an unexpected keyword argument {min(unknown)!r}")
        out, seed = options.get("out"), options.get("seed")
        if options.get("save_output") and out is None:
            raise InputError("`save_output` keeps the output in the records: give `out` too")
        sizes, starts = sizes_and_starts(options.get("sizes"), options.get("starts"))
        self.setup = Setup(kind, read_seed(seed), sizes, options.get("limits") or Limits(), starts)
        self.tally = Tally(file=None if out is None or is_device(Path(out)) else str(out))
        self._pasts: defaultdict[str, Past] = defaultdict(Past)
        self._named: list[Path] = []
        self._last: Game | None = None
        self._unrecorded: dict[str, Any] = {}
        """What the file does not know yet, by its key. It goes into the next record, or else the last."""
        self._out, self._adopts_seed, self._options = out, seed is None, options
        self.jobs, self._cluster = whole_number("jobs", options.get("jobs", 1), 1, MAX_JOBS), options.get("cluster")
        self.sandbox = options.get("sandbox")
        if self.sandbox is None and kind == "tournament":
            self.sandbox = True
        self._file: RecordFile | None = None
        self._played: defaultdict[tuple[str, str], int] = defaultdict(int)  # by colours, a bit for each pair

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            if self._out is not None:
                self._file = stack.enter_context(RecordFile(self._out))
                for game in self._file.stored():
                    self._take_up(game)
            self._source: _Source = functools.partial(play_locally, jobs=self.jobs)
            if self._cluster is not None:
                from colosseum_survival.arena.events.cluster import connect, play_on_cluster

                self._source = functools.partial(play_on_cluster, stack.enter_context(connect(self._cluster)))
            self._close = stack.pop_all().close
        return self

    def __exit__(self, *exception: object) -> None:
        self._close()
        if self._unrecorded and self._out and (last := self._last) and not exception[0]:
            amend_last_game(Path(self._out), last, self._with_news(last))

    def _take_up(self, game: Game) -> None:
        stored = game.setup
        if stored is None or type(stored.get("seed")) is not int or game.pair > MAX_GAMES:
            raise self.refusal(f"it holds a game that was not played by `colosseum {self.setup.event}`")
        if self._adopts_seed and not self.tally.games:
            self.setup = replace(self.setup, seed=stored["seed"])
        if stored != self.setup.stored:
            self._require_same(stored)
        is_repeated = self._is_played(Fixture(game.a, game.b, game.pair, game.leg))
        if self._count(game) and is_repeated:
            raise self.refusal(f"it holds two different games as pair {game.pair} of {game.a} against {game.b}")
        self._pasts[game.a].add(game, 0)
        self._pasts[game.b].add(game, 1)
        self._last = game

    def _require_same(self, stored: dict[str, Any]) -> None:
        if stored.get("event") != self.setup.event:
            raise self.refusal(f"it holds a {stored.get('event')}, not a {self.setup.event}")
        if stored.get("starts") != self.setup.stored.get("starts"):
            raise self.refusal(f"its games have {'other' if 'starts' in stored else 'no'} `starts`")
        for key, value in self.setup.stored.items():
            if stored.get(key) != value:
                raise self.refusal(f"its games have `{key}` {_typed(stored.get(key))}, not {_typed(value)}")

    def refusal(self, why: str) -> InputError:
        return InputError(f"can't resume {self._out}: {why}. The file is unchanged; name another with `out`")

    def private_paths(self, agents: Sequence[AgentLike]) -> list[Path]:
        self._named = private_paths(agents, self._out, self.sandbox)
        return self._named

    def enter(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """Give the entrants distinct names, those of the file where they have played, and see that none has changed."""
        require_agents(entrants)
        shows, saves = self._options.get("show_output", False), self._options.get("save_output", False)
        entrants = [entrant(e, sandbox=self.sandbox, show_output=shows, save_output=saves) for e in entrants]
        if self._out is not None and any(entrant.sandboxed for entrant in entrants):
            sandbox.require(Path(self._out))
        names = distinct_names([e.claim for e in entrants], {name: past.digest for name, past in self._pasts.items()})
        names = former_names(entrants, names, self._pasts)
        named = {
            name: replace(e, name=name, code=code_of(e) if self._file else None)
            for name, e in zip(names, entrants, strict=True)
        }
        if absent := self._pasts.keys() - named.keys():
            raise self.refusal(f"it has games of {min(absent)}, who is not among these agents")
        for name, past in self._pasts.items():
            assert self._out
            games = functools.partial(read_games, self._out)
            if why := why_changed(named[name], past, games, self.setup.limits, self.tally.agents[name].seconds):
                raise self.refusal(why)
        return list(named.values())

    def announce(self, exclusions: Sequence[Exclusion], roster: dict[str, Any] | None) -> None:
        """Say who is left out of a tournament, and which files of a class play."""
        before, names = self.tally.excluded, {exclusion.name for exclusion in exclusions}
        changes = [exclusion for exclusion in exclusions if before.get(exclusion.name) != exclusion]
        if changes := [*changes, *(Exclusion(name, None) for name in before if name not in names)]:
            self._unrecorded["excluded"] = tuple(changes)
            self.tally.exclude(changes)
        if roster and roster != self.tally.roster:
            self._unrecorded["roster"] = self.tally.roster = roster

    def _with_news(self, game: Game) -> Game:
        news, self._unrecorded = self._unrecorded, {}
        return replace(game, **news | {"excluded": game.excluded + news.get("excluded", ())}) if news else game

    def play(
        self,
        entrants: Sequence[Entrant],
        pairings: Sequence[tuple[str, str]],
        games: int,
        *,
        until: Callable[[], bool] | None = None,
    ) -> None:
        """Play and record each pairing's missing games.

        `until` is asked after each pair. The games are then recorded in order, so that where the run stops does not
        depend on the jobs.
        """
        total = len(pairings) * games
        done = sum(self._played_of(first, second, games) for first, second in pairings)
        tell = self._options.get("on_progress") or (lambda progress: None)
        tell(Progress(done, total, self.tally, None))
        if self._file:
            self._file.mend()
        if done == total or (until and done % 2 == 0 and until()):
            return
        by_name = {entrant.name: entrant for entrant in entrants}
        if (objects := [e.name for e in entrants if e.is_one_object]) and (self.jobs > 1 or self._cluster):
            # Each worker would have a copy of its own, and what the copy remembered would depend on the jobs.
            advice = "give a class or a factory to play several at once"
            warnings.warn(f"{objects[0]} is one object, so games are played one at a time: {advice}", stacklevel=2)
            self._source = functools.partial(play_locally, jobs=1)
        played = self._source(self.setup, by_name, self._missing(pairings, games))
        with reusing_engines(), contextlib.closing(played):
            for game in _in_order(played, self._missing(pairings, games)) if until else played:
                game = self._with_news(game)
                require_fair(game, by_name, self._named)
                if self._file:
                    self._file.append(game)
                self._count(game)
                tell(Progress(done := done + 1, total, self.tally, game))
                if until and game.leg and until():
                    return

    def _missing(self, pairings: Sequence[tuple[str, str]], games: int) -> Iterator[Fixture]:
        return (fixture for fixture in fixtures(pairings, games) if not self._is_played(fixture))

    def _is_played(self, fixture: Fixture) -> bool:
        return bool(self._played.get((fixture.a, fixture.b), 0) >> fixture.pair & 1)

    def _played_of(self, first: str, second: str, games: int) -> int:
        legs = (((first, second), (games + 1) // 2), ((second, first), games // 2))
        return sum((self._played.get(colours, 0) & (1 << pairs) - 1).bit_count() for colours, pairs in legs)

    def _count(self, game: Game) -> bool:
        self._played[game.a, game.b] |= 1 << game.pair
        return self.tally.add(game)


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


def require_agents(entrants: Iterable[Entrant]) -> None:
    if not all(entrant.timed for entrant in entrants):
        raise InputError("a person plays one game at a time, off the clock: use `colosseum play`")


def private_paths(agents: Sequence[AgentLike], out: FilePath | None, sandboxed: bool | None) -> list[Path]:
    """What a sandboxed agent must not see, but for its own. If all are to be sandboxed and can't be, this raises."""
    paths = [Path(path).resolve() for path in (*map(path_of, agents), out) if path]
    if sandboxed and any(path.exists() for path in map(path_of, agents) if path):
        sandbox.require(*paths)
    return paths
