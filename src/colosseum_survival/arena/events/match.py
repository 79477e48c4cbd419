"""A match: two agents, in colour-swapped pairs of games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant
from colosseum_survival.arena.events.event import Event, Options
from colosseum_survival.arena.events.schedule import even_games
from colosseum_survival.arena.stats.elo import Estimate, Sprt, estimate_elo, is_clear
from colosseum_survival.arena.stats.tally import Score, Tally

GAMES, SPRT_GAMES = 100, 20_000


@dataclass(frozen=True)
class MatchResult:
    """The figures of a match, all from the side of `first`."""

    first: str
    second: str
    tally: Tally
    sprt: Sprt | None = None

    @property
    def score(self) -> Score:
        """Its `wins`, `ties`, `losses`, `games`, `points` and `share`."""
        return self.tally.pairing(self.first, self.second).score

    @property
    def pairs(self) -> list[int]:
        """How many pairs ended with 0, 0.5, 1, 1.5 and 2 points."""
        return self.tally.pairing(self.first, self.second).pairs

    @property
    def estimate(self) -> Estimate:
        """The lead in Elo, with its interval."""
        return estimate_elo(self._trials)

    @property
    def stronger(self) -> str | None:
        """The name of the better agent, or None if these games can't tell."""
        estimate = self.estimate
        is_sure = (estimate.low or 0) > 0 or (estimate.high or 0) < 0
        return (self.first if estimate.elo > 0 else self.second) if is_sure and is_clear(self._trials) else None

    @property
    def _trials(self) -> list[int]:
        """The pairs; or, of records that mostly have no partner, the single games."""
        score = self.score
        return self.pairs if 4 * sum(self.pairs) >= score.games else [score.losses, 0, score.ties, 0, score.wins]

    def to_json(self) -> dict[str, Any]:
        answer = {"a": self.first, "b": self.second, "games": self.score.games, **self.score.to_json()}
        answer |= {"pairs": self.pairs, **self.estimate._asdict(), "stronger": self.stronger}
        answer |= self.tally.to_json()
        if self.sprt:
            answer["sprt"] = {
                "bounds": [self.sprt.low, self.sprt.high],
                "llr": self.sprt.llr(self.pairs),
                "threshold": self.sprt.threshold,
                "decision": self.sprt.decision(self.pairs),
            }
        agents = [{"name": name} | self.tally.agents[name].to_json() for name in (self.first, self.second)]
        return answer | {"agents": agents}


def run_match(
    first: AgentLike,
    second: AgentLike,
    *,
    games: int | None = None,
    sprt: Sprt | None = None,
    **options: Unpack[Options],
) -> MatchResult:
    """Play a match of colour-swapped pairs of games.

    Args:
        first: Any agent that `entrant` takes. Every figure of the result is from its side.
        second: Its opponent.
        games: An even number of games. With `sprt`, it is the most that are played. By default it is a pair for each
            of `starts`, or else 100, or 20,000 with `sprt`.
        sprt: A sequential test, which stops the match once it has decided.
        sizes: The board sizes, which are taken in turn: a number, several, or a text such as "6-12", the default.
            With `starts`, only those of these sizes are played.
        starts: Positions to play in place of random starts, a pair of games each: a file of one a line, or a list.
        seed: Fixes the starts and all randomness. By default it is that of `out`, or new.
        limits: The clock, the memory and the cost of a fault. By default they are those of 2022.
        out: A file of records. Each game is added as it ends, and those already there are not played again.
        jobs: How many games to play at once, each in a process of its own.
        cluster: The address of a Dask scheduler whose workers play the games.
        sandbox: Whether to keep course agents and UGI programs from the network and from other files. By default only
            an agent inside a class's download is.
        show_output: Whether to pass what course agents print on to standard error.
        save_output: Whether to keep what they print in the records, by move.
        on_progress: Called with a `Progress` before the first game and after each.

    Returns:
        The score, the lead in Elo and the verdict, over all the games, including those that `out` held.

    Raises:
        InputError: An argument is out of range, an agent can't load, or `out` belongs to another run.
    """
    event = Event("match", **options)
    games = even_games((2 * len(event.setup.starts) or (SPRT_GAMES if sprt else GAMES)) if games is None else games)
    private = event.private_paths([first, second])
    both = [entrant(agent, sandbox=event.sandbox, rivals=private) for agent in (first, second)]
    return play_match(event, both, games, sprt)


def play_match(event: Event, both: Sequence[Entrant], games: int, sprt: Sprt | None = None) -> MatchResult:
    """`run_match` once its arguments are read. Here `games` may be odd."""
    with event:
        one, two = both = event.enter(both)
        if event.tally.games and next(iter(event.tally.agents)) != one.name:
            raise event.refusal(f"its match names {two.name} first")
        for player in both:
            player.require_loads(event.setup.limits)
        result = MatchResult(one.name, two.name, event.tally, sprt)
        until = (lambda: sprt.decision(result.pairs) is not None) if sprt else None
        event.play(both, [(one.name, two.name)], games, until=until)
    return result
