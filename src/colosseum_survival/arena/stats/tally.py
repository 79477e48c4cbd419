"""Running totals of games. They grow with the agents and pairings, and by eight bytes a game."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from colosseum_survival.arena.command_lines import debug_fault
from colosseum_survival.arena.record_keys import FaultKind
from colosseum_survival.arena.records import Exclusion, Fault, Game
from colosseum_survival.arena.stats.copies import Copies
from colosseum_survival.arena.stats.search import SearchStats
from colosseum_survival.errors import InputError

MAX_AGENTS = 2000


@dataclass(slots=True)
class Score:
    wins: int = 0
    ties: int = 0
    losses: int = 0

    def add(self, half_points: int) -> None:
        if half_points == 2:
            self.wins += 1
        elif half_points == 1:
            self.ties += 1
        else:
            self.losses += 1

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.ties / 2

    @property
    def share(self) -> float:
        """Of the points at stake."""
        return self.points / self.games if self.games else 0.5

    def reversed(self) -> Score:
        return Score(self.losses, self.ties, self.wins)

    def to_json(self) -> dict[str, int]:
        return {"wins": self.wins, "ties": self.ties, "losses": self.losses}

    def __str__(self) -> str:
        return f"{self.wins}-{self.ties}-{self.losses}"


class Pairing(NamedTuple):
    """Two agents' games, from one's side. `pairs` counts the whole pairs by its points in them, 0 to 2 in halves."""

    score: Score
    pairs: list[int]


class Sighting(NamedTuple):
    """A fault, and the game that it happened in: number `number` of the file, from 1."""

    fault: Fault
    game: Game
    number: int
    file: str | None = None

    @property
    def reproduce(self) -> str | None:
        """The command that shows it again."""
        return debug_fault(self.game, self.fault, self.file, self.number)

    def to_json(self) -> dict[str, Any]:
        fault = {"kind": self.fault.kind, "detail": self.fault.detail}
        return fault | {"game": self.number, "move": self.fault.ply + 1, "reproduce": self.reproduce}

    @property
    def position(self) -> str | None:
        """Where it happened, if the record replays that far."""
        try:
            return str(self.game.positions()[self.fault.ply])
        except (ValueError, IndexError):
            return None


@dataclass(slots=True)
class AgentStats:
    """One agent's results and behaviour over all of its games."""

    score: Score = field(default_factory=Score)
    by_size: defaultdict[int, Score] = field(default_factory=lambda: defaultdict(Score))
    faults: Counter[FaultKind] = field(default_factory=Counter)
    first_faults: dict[FaultKind, Sighting] = field(default_factory=dict)
    moves: int = 0
    """Those whose time is known."""
    seconds: float = 0.0
    longest_move: float | None = None
    peak_memory: float | None = None
    shares_a_process: bool = False
    """Its memory is that of the referee's process, with all else that runs there."""
    versions: set[str] = field(default_factory=set)
    """The fingerprints that it played under. Joined files may hold several."""
    search: SearchStats = field(default_factory=SearchStats)

    @property
    def mean_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.score.games,
            **self.score.to_json(),
            "by_size": {str(size): score.to_json() for size, score in sorted(self.by_size.items())},
            "faults": dict(sorted(self.faults.items())),
            "first_faults": [seen.to_json() for seen in self.first_faults.values()],
            "mean_move": self.mean_move,
            "longest_move": self.longest_move,
            "peak_memory": self.peak_memory,
            **self.search.to_json(),
        }


class Tally:
    def __init__(self, games: Iterable[Game] = (), file: str | None = None) -> None:
        self.games = 0
        """Those that count, which `copies` and `unfinished` ones do not."""
        self.copies, self.unfinished = Copies(), 0
        self.file = file
        """Where the games are recorded, in this order."""
        self.excluded: dict[str, Exclusion] = {}
        self.roster: dict[str, Any] | None = None
        self.agents: defaultdict[str, AgentStats] = defaultdict(AgentStats)
        """In order of appearance, with the A of leg 0 first."""
        self.setup: dict[str, Any] | None = None
        """That of all the games, if they have one and the same."""
        self._pairings: dict[tuple[str, str], Pairing] = {}
        self._halves: dict[tuple[str, str, int, int], list[int]] = {}
        for game in games:
            self.add(game)

    def add(self, game: Game) -> bool:
        """Returns whether the game counts."""
        self.exclude(game.excluded)
        self.roster = game.roster or self.roster
        if game.ending == "unfinished":
            self.unfinished += 1
            return False
        if self.copies.saw(game):
            return False
        self.setup = game.setup if not self.games or game.setup == self.setup else None
        self.games += 1
        a, b = game.a, game.b
        if a == b:  # another program's record of a self-match
            a, b = (a, f"{a}#2") if game.leg == 0 else (f"{a}#2", a)
        half_points = 1 if game.winner is None else 2 * (game.winner == "a")
        sides = [(a, 0, half_points), (b, 1, 2 - half_points)]
        for name, seat, earned in sides[::-1] if game.leg else sides:
            self._add_side(self.agents[name], game, seat, earned)
        if len(self.agents) > MAX_AGENTS:
            raise InputError(f"the games name more agents than the limit of {MAX_AGENTS:,}")
        if a < b:
            self._add_to_pairing((a, b), game, half_points, True)
        else:
            self._add_to_pairing((b, a), game, 2 - half_points, False)
        return True

    def to_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "copies": self.copies.count, "unfinished": self.unfinished}

    def exclude(self, changes: Iterable[Exclusion]) -> None:
        for change in changes:
            if change.reason is None:
                self.excluded.pop(change.name, None)
            else:
                self.excluded[change.name] = change

    def _add_side(self, agent: AgentStats, game: Game, seat: int, half_points: int) -> None:
        agent.score.add(half_points)
        agent.by_size[game.size].add(half_points)
        player = "ab"[seat]
        for fault in game.faults:
            if fault.player == player:
                agent.faults[fault.kind] += 1
                if fault.seconds:  # a move that lost on the spot is not among the game's times
                    agent.longest_move = max(agent.longest_move or 0.0, fault.seconds)
                if fault.kind not in agent.first_faults:
                    number = self.games + self.copies.count + self.unfinished
                    agent.first_faults[fault.kind] = Sighting(fault, game, number, self.file)
        first_ply = 0 if game.start.endswith(player) else 1  # a position's text ends with whose turn it is
        if game.times and (times := game.times[first_ply::2]):
            agent.moves += len(times)
            agent.seconds += sum(times)
            agent.longest_move = max(agent.longest_move or 0.0, *times)
        if game.digests and (digest := game.digests[seat]):
            agent.versions.add(digest)
        if game.info:
            agent.search.add(game, first_ply)
        if game.memory and game.memory[seat]:
            agent.peak_memory = max(agent.peak_memory or 0.0, game.memory[seat])
            agent.shares_a_process = game.setup is not None and not game.had_a_process(seat)

    def _add_to_pairing(self, names: tuple[str, str], game: Game, half_points: int, is_a: bool) -> None:
        if (pairing := self._pairings.get(names)) is None:
            pairing = self._pairings[names] = Pairing(Score(), [0] * 5)
        pairing.score.add(half_points)
        # A game waits for the one with the colours swapped. The start is in the key, as files may have been joined.
        pair = hash((game.pair, game.start))
        if others := self._halves.get(partner := (*names, pair, not is_a)):
            pairing.pairs[others.pop() + half_points] += 1
            if not others:
                del self._halves[partner]
        else:
            self._halves.setdefault((*names, pair, is_a), []).append(half_points)

    @property
    def seed(self) -> Any:
        """That of all the games, or None."""
        return (self.setup or {}).get("seed")

    def pairing(self, one: str, another: str) -> Pairing:
        """From the side of `one`."""
        if one < another:
            return self._pairings.get((one, another)) or Pairing(Score(), [0] * 5)
        score, pairs = self._pairings.get((another, one)) or Pairing(Score(), [0] * 5)
        return Pairing(score.reversed(), pairs[::-1])

    def pairings(self) -> Iterable[tuple[tuple[str, str], Pairing]]:
        """Each couple that has met, once, from the side of its first name."""
        return self._pairings.items()
