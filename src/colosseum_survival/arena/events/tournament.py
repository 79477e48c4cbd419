"""A tournament: a round robin or a gauntlet, in which every pairing plays the same starts."""

import itertools
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, Unpack

from colosseum_survival.arena.command_lines import command_line, sandbox_option
from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant, path_of
from colosseum_survival.arena.events.event import Event, Options
from colosseum_survival.arena.events.schedule import even_games
from colosseum_survival.arena.events.submissions import field_of
from colosseum_survival.arena.files.accounts import Account
from colosseum_survival.arena.files.constants import split_constants
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.record_reader import MAX_LINE
from colosseum_survival.arena.records import Exclusion
from colosseum_survival.arena.seats.ugi_program import is_ugi
from colosseum_survival.arena.stats.tally import MAX_AGENTS, AgentStats, Tally
from colosseum_survival.errors import InputError

_FILE_LISTS = ("played", "lost", "unused")


class Standing(NamedTuple):
    """An agent's row in the standings. `conduct` has its score by size, its faults, its times and its memory."""

    rank: int
    """Agents rated alike share one."""
    name: str
    points: float
    elo: float
    margin: float
    """Half the 95% interval."""
    conduct: AgentStats


@dataclass(frozen=True)
class TournamentResult:
    """The figures of a tournament. `standings` ranks the agents, and `tally` has each pairing's score."""

    tally: Tally
    excluded: dict[str, str] = field(default_factory=dict)
    """The entrants that could not load, and why."""

    @cached_property
    def standings(self) -> list[Standing]:
        """Best first, by rating. In a finished round robin that is by points."""
        from colosseum_survival.arena.stats.ratings import rate  # NumPy is slow to import

        ratings, agents = rate(self.tally), self.tally.agents
        level = {name: round(rating.elo, 3) for name, rating in ratings.items()}
        standings: list[Standing] = []
        for place, name in enumerate(sorted(ratings, key=lambda name: (-level[name], name)), 1):
            rank = standings[-1].rank if standings and level[standings[-1].name] == level[name] else place
            standings.append(Standing(rank, name, agents[name].score.points, *ratings[name], agents[name]))
        return standings

    @cached_property
    def accounts(self) -> dict[str, Account]:
        """Of each student of a class, by name: their number, the files that played, and those that did not."""
        return {
            row["name"]: Account(row["number"], *(tuple(row[key]) for key in _FILE_LISTS))
            for row in (self.tally.roster or {}).get("accounts", ())
        }

    @property
    def unused(self) -> list[str]:
        """The files of a class that are nobody's."""
        return list((self.tally.roster or {}).get("unused", ()))

    def reproduce(self, name: str) -> str | None:
        """The command that shows why an excluded entrant can't load. None if it has no agent to try."""
        why = self.tally.excluded.get(name)
        return command_line("debug", why.agent, *sandbox_option(why.sandboxed)) if why and why.agent else None

    def to_json(self) -> dict[str, Any]:
        standings: list[dict[str, Any]] = [
            {"rank": s.rank, "name": s.name, "points": s.points, "elo": s.elo, "margin": s.margin} | s.conduct.to_json()
            for s in self.standings
        ]
        excluded: list[dict[str, Any]] = [
            {"name": name, "kind": "load", "reason": reason, "reproduce": self.reproduce(name)}
            for name, reason in self.excluded.items()
        ]
        for row in (*standings, *excluded):
            if account := self.accounts.get(row["name"]):
                row.update({"number": account.number} | {key: list(getattr(account, key)) for key in _FILE_LISTS})
        answer = {"standings": standings, "games": self.tally.games} | self.tally.to_json()
        return answer | {"excluded": excluded, "unused": self.unused}


def run_tournament(
    agents: Sequence[AgentLike] | Mapping[str, AgentLike],
    *,
    gauntlet: Sequence[AgentLike] = (),
    games: int | None = None,
    on_excluded: Callable[[str, str], None] | None = None,
    **options: Unpack[Options],
) -> TournamentResult:
    """Play a round robin or a gauntlet. The arguments that are not listed here are those of `run_match`.

    Args:
        agents: Agents that `entrant` takes, or a mapping from their names. A path may be a folder of submissions.
        gauntlet: If any agents are given, only their pairings are played, and all their opponents get the same
            seeds. They need not be among `agents`.
        games: An even number of games for each pairing. By default it is a pair on each size, or each start.
        sandbox: By default every course agent and UGI program is sandboxed. False runs them with your own rights.
        on_excluded: Called before any game, with the name of each agent that can't load and the reason.

    Returns:
        The standings, and the agents that were left out.

    Raises:
        InputError: An argument is out of range, fewer than two agents load, or `out` belongs to another run.
    """
    event = Event("tournament", **options)
    games = even_games(2 * len(event.setup.starts or event.setup.sizes) if games is None else games)
    agents = [agents] if isinstance(agents, str | os.PathLike) else agents  # one path, not a list of letters
    gauntlet = [gauntlet] if isinstance(gauntlet, str | os.PathLike) else gauntlet
    with event:
        everyone, places, unused = _entrants(agents, gauntlet, event)
        everyone = event.enter(everyone)
        runners = frozenset(everyone[place].name for place in places)
        event.setup = replace(event.setup, runners=runners)
        excluded = _unloadable(everyone, event.setup.limits, event.jobs)
        left_out = [
            Exclusion(e.name, excluded[e.name], None if e.problem else e.spec, bool(e.sandboxed))
            for e in everyone
            if e.name in excluded
        ]
        event.announce(left_out, _roster(everyone, unused))
        if on_excluded:
            for name, reason in excluded.items():
                on_excluded(name, reason)
        ready = [player for player in everyone if player.name not in excluded]
        pairings = _pairings(ready, runners)
        if not pairings:
            loaded = ", ".join(player.name for player in ready[:5]) or "none"
            raise InputError(f"no two agents are left to play each other (those that load: {loaded})")
        event.play(ready, pairings, games)
    return TournamentResult(event.tally, excluded)


def _entrants(
    agents: Sequence[AgentLike] | Mapping[str, AgentLike], gauntlet: Sequence[AgentLike], event: Event
) -> tuple[list[Entrant], set[int], list[str]]:
    """The whole field, the places in it of those who run the gauntlet, and the files that are nobody's."""
    listed = list(agents.values() if isinstance(agents, Mapping) else agents)
    sandbox, private = bool(event.sandbox), event.private_paths([*listed, *gauntlet])
    if isinstance(agents, Mapping):
        everyone = [entrant(agent, name, sandbox=sandbox, rivals=private) for name, agent in agents.items()]
        unused: list[str] = []
    else:
        everyone, unused = field_of(listed, sandbox=sandbox, private=private)
    runners = set()
    for runner in gauntlet:
        places = [place for place, player in enumerate(everyone) if _is_meant(player, runner)]
        runners.add(places[0] if places else len(everyone))
        if not places:
            everyone.append(entrant(runner, sandbox=sandbox, rivals=private))
    if len(everyone) > MAX_AGENTS:
        raise InputError(f"there are {len(everyone):,} agents, and the limit is {MAX_AGENTS:,}")
    return everyone, runners, unused


def _roster(everyone: Sequence[Entrant], unused: Sequence[str], most: int = 10_000) -> dict[str, Any] | None:
    """As the records keep it, on one line. So of a class with very many files, each list has only its first `most`."""

    def listed(files: Sequence[str]) -> list[str]:
        return [*files[:most], *[f"and {len(files) - most:,} more"] * (len(files) > most)]

    accounts = [
        {"name": e.name, "number": e.account.number} | {key: listed(getattr(e.account, key)) for key in _FILE_LISTS}
        for e in everyone
        if e.account
    ]
    roster = {"accounts": accounts, "unused": listed(unused)}
    if most and len(json.dumps(roster)) > MAX_LINE // 2:
        return _roster(everyone, unused, most // 4)
    return roster if accounts or unused else None


def _is_meant(player: Entrant, runner: AgentLike) -> bool:
    if player.program and isinstance(runner, str) and is_ugi(runner):
        return entrant(runner).claim == player.claim
    path = path_of(runner)
    if runner == player.name or not (path and player.path and path.resolve() == player.path.resolve()):
        return runner == player.name
    has_constants = any(isinstance(spec, str) and split_constants(spec)[1] for spec in (runner, player.spec))
    return not has_constants or entrant(runner, sandbox=player.sandboxed).digest == player.digest


def _unloadable(everyone: Sequence[Entrant], limits: Limits, jobs: int) -> dict[str, str]:
    with ThreadPool(jobs) as pool:  # its threads are daemons, so Ctrl-C does not wait for a slow import
        reasons = pool.map(lambda player: player.why_it_cannot_load(limits), everyone, chunksize=1)
    return {player.name: reason for player, reason in zip(everyone, reasons, strict=True) if reason}


def _pairings(ready: Sequence[Entrant], runners: frozenset[str]) -> list[tuple[str, str]]:
    """In the order of the names, so that the order of the arguments changes no game."""
    couples = itertools.combinations(sorted(player.name for player in ready), 2)
    return [couple for couple in couples if not runners or runners.intersection(couple)]
