"""The searches that `colosseum search` can run, each with its limits, and a match between two of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from colosseum_survival.agents.base import require_positive
from colosseum_survival.agents.registry import options_for
from colosseum_survival.errors import InputError
from colosseum_survival.games import TextGame
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import ALGORITHMS, Analysis, MonteCarlo, search
from colosseum_survival.search.game import legal_moves
from colosseum_survival.search.guard import checked_play

Player: TypeAlias = Callable[[Any], Analysis[Any]]
MAX_PLIES = 1_000
"""A game of a match that is still going then counts as a tie."""
ADDITIONS = ("table", "deepening", "history", "pvs")
"""The switches that `full` has and `ordered` lacks."""
_NAMES = (*ALGORITHMS, "mcts", "random")


@dataclass(frozen=True, kw_only=True)
class SearchLimits:
    depth: int | None = None
    time: float | None = None
    iterations: int | None = None


_MCTS_LIMITS = SearchLimits(time=2.0, iterations=5_000)


@dataclass(frozen=True)
class Setting:
    """An algorithm and its limits. Where it has none, the game's defaults apply."""

    algorithm: str
    limits: SearchLimits
    options: dict[str, Any] = field(default_factory=dict)
    """Further arguments for `search`."""

    def __post_init__(self) -> None:
        require_positive(time=self.limits.time, iterations=self.limits.iterations)
        if self.limits.iterations is not None and self.algorithm != "mcts":
            raise InputError(f"`iterations` is a limit of mcts, and {self.algorithm} takes `depth` or `time`")
        if self.limits.depth is not None and self.algorithm == "mcts":
            raise InputError("mcts has no `depth`: limit it with `iterations` or `time`")

    @classmethod
    def parse(cls, spec: str) -> "Setting":
        """`mcts:iterations=500`, written as an agent is."""
        if (name := spec.partition(":")[0].strip().lower()) not in _NAMES:
            raise InputError(f"no search is called {quoted(name)}: choose from {', '.join(_NAMES)}")
        try:
            return cls(name, SearchLimits(**options_for(SearchLimits, spec)))
        except InputError as error:
            raise InputError(f"`against` {name}: {str(error).replace('`', '')}") from None

    def timed(self, seconds: float) -> "Setting":
        """The same, with this much time if it has no limit."""
        return replace(self, limits=SearchLimits(time=seconds)) if self.limits == SearchLimits() else self

    def without(self, switch: str) -> "Setting":
        return replace(self, algorithm="full", options=self.options | {switch: False})

    def player(self, game: TextGame[Any, Any], seed: int | None) -> Player:
        """For one game. Without a seed, alpha-beta takes the first of the best moves that it finds."""
        rng, limits = Random(seed or 0), self.limits
        tree, unlimited = MonteCarlo(game, rng), limits == SearchLimits()

        def at_random(state: Any) -> Analysis[Any]:
            return Analysis(move := rng.choice(legal_moves(game, state)), 0, (move,), 0, False)

        def by_playouts(state: Any) -> Analysis[Any]:
            started, given = perf_counter(), _MCTS_LIMITS if unlimited else limits
            found = tree.search(state, iterations=given.iterations, seconds=given.time)
            counts = found.nodes, found.iterations, 0, perf_counter() - started
            return Analysis(found.move, found.value, found.line, len(found.line), found.proven, *counts)

        def by_minimax(state: Any) -> Analysis[Any]:
            depth, seconds = (game.depth_for(state), game.default_seconds) if unlimited else (limits.depth, limits.time)
            ties = None if seed is None else rng.getrandbits(32)
            return search(game, state, depth, seconds=seconds, seed=ties, **ALGORITHMS[self.algorithm] | self.options)

        return {"random": at_random, "mcts": by_playouts}.get(self.algorithm, by_minimax)

    def __str__(self) -> str:
        given = ",".join(f"{name}={value:g}" for name, value in vars(self.limits).items() if value is not None)
        return f"{self.algorithm}:{given}" if given and self.algorithm != "random" else self.algorithm


class Played(NamedTuple):
    first_is_max: bool
    line: tuple[Any, ...]
    outcome: float | None
    """None if the game was stopped."""

    @property
    def points(self) -> float:
        """The first setting's."""
        return 0.5 if not self.outcome else float((self.outcome > 0) == self.first_is_max)


def play_match(
    game: TextGame[Any, Any], start: Any, settings: tuple[Setting, Setting], pairs: int, opening: int, seed: int
) -> Iterator[Played]:
    """Each pair of games begins with the same `opening` random plies, and the settings swap sides."""
    rng, play = Random(seed), checked_play(game, start)
    for _ in range(pairs):
        opening_seed = rng.getrandbits(32)
        for first_is_max in (True, False):
            opener = Setting("random", SearchLimits()).player(game, opening_seed)
            first, second = (setting.player(game, rng.getrandbits(32)) for setting in settings)
            state, line = start, list[Any]()
            while game.outcome(state) is None and len(line) < MAX_PLIES:
                mover = first if game.max_to_move(state) == first_is_max else second
                line.append((opener if len(line) < opening else mover)(state).move)
                state = play(state, line[-1])
            yield Played(first_is_max, tuple(line), game.outcome(state))
