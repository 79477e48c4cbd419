"""How one agent tends to lose, over all of its games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from colosseum_survival.arena.records import Game
from colosseum_survival.arena.stats.copies import Copies
from colosseum_survival.arena.stats.search import PHASES, phase_of
from colosseum_survival.arena.stats.symptoms import Symptom, Symptoms
from colosseum_survival.arena.stats.tally import Score
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Player, other
from colosseum_survival.rules.errors import quoted
from colosseum_survival.studies.review.findings import NOTABLE, Mistake, Review
from colosseum_survival.studies.review.game import review_game, start_of
from colosseum_survival.text import abridged

NODES = 5_000
MOST_LOSSES = 100
EXAMPLES = 3

CAUSES = {
    "ended_it": "Ended the game itself, with fewer cells",
    "trap_1": "Fell into a trap one move deep",
    "trap_2": "Fell into a trap two moves deep",
    "outplayed": "Was outplayed in the long run",
    "no_search": "Moved without finishing a ply of its search",
    "fault": "Forfeited, or lost by a fault's random walk",
    "lost_start": "Started from a lost position",
}
FROM_WON = "Had a proven win, and lost"
_TRAPS = {0: "ended_it", 1: "trap_1", 2: "trap_2", None: "outplayed"}
_MOST_NAMES = 12
_WATCHED_GAMES = 200  # for symptoms


class Example(NamedTuple):
    """A position to try an agent on. `game` counts the games from 1."""

    game: int
    mistake: Mistake

    def to_json(self) -> dict[str, Any]:
        return {"game": self.game} | self.mistake.to_json()


class Loss(NamedTuple):
    """One lost game. Its `cause` is a key of `CAUSES`."""

    game: int
    size: int
    cause: str
    decisive: Mistake | None
    """The fall into a trap, or else the turning point. None if a fault or the start decided the game."""
    missed_win: Mistake | None
    """The last of the agent's own moves from a proven win to anything less."""

    @property
    def phase(self) -> str | None:
        return phase_of(self.decisive.position) if self.decisive and self.cause != "no_search" else None


class Habit(NamedTuple):
    """The losses that have something in common: how many, their share of those reviewed, and the plainest cases."""

    losses: int
    share: float
    examples: list[Example]
    games: list[int]
    """A few to look at: those of the examples, or else the first. A loss by a fault has no example."""

    def to_json(self) -> dict[str, Any]:
        return {"losses": self.losses, "share": round(self.share, 3), "examples": [e.to_json() for e in self.examples]}


@dataclass(frozen=True)
class Habits:
    """`scores` counts all of the agent's games by size. `losses` holds those that were reviewed."""

    agent: str
    opponents: tuple[str, ...]
    scores: dict[int, Score]
    losses: tuple[Loss, ...]
    symptoms: tuple[Symptom, ...]
    """What is plainly wrong with the agent, in its wins as in its losses."""
    copies: int
    """The games that were left out, as copies of earlier ones."""

    @property
    def games(self) -> int:
        return sum(score.games for score in self.scores.values())

    @property
    def lost(self) -> int:
        return sum(score.losses for score in self.scores.values())

    @property
    def by_size(self) -> dict[int, Habit]:
        return {n: self._habit((x.game, x.decisive) for x in self.losses if x.size == n) for n in self.scores}

    @property
    def by_phase(self) -> dict[str, Habit]:
        return {key: self._habit((x.game, x.decisive) for x in self.losses if x.phase == key) for key in PHASES}

    @property
    def by_cause(self) -> dict[str, Habit]:
        return {key: self._habit((x.game, x.decisive) for x in self.losses if x.cause == key) for key in CAUSES}

    @property
    def from_won(self) -> Habit:
        return self._habit((loss.game, loss.missed_win) for loss in self.losses if loss.missed_win)

    def _habit(self, losses: Iterable[tuple[int, Mistake | None]]) -> Habit:
        found = list(losses)
        examples = [Example(game, mistake) for game, mistake in found if mistake]
        examples.sort(key=lambda example: (-round(example.mistake.cost, 1), example.mistake.position.size))
        games = [example.game for example in examples] or sorted(game for game, _ in found)
        return Habit(len(found), len(found) / max(1, len(self.losses)), examples[:EXAMPLES], games[:EXAMPLES])

    def to_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent,
            "games": self.games,
            "losses": self.lost,
            "reviewed": len(self.losses),
            "symptoms": [symptom.to_json() for symptom in self.symptoms],
            "copies": self.copies,
            "sizes": {
                str(size): self.scores[size].to_json() | {"examples": habit.to_json()["examples"]}
                for size, habit in self.by_size.items()
            },
            "phases": {key: habit.to_json() for key, habit in self.by_phase.items()},
            "causes": {key: habit.to_json() for key, habit in self.by_cause.items()},
            "from_won": self.from_won.to_json(),
        }


def review_match(
    games: Iterable[Game],
    agent: str | None = None,
    *,
    nodes: int = NODES,
    most: int = MOST_LOSSES,
    on_progress: Callable[[int, int], object] | None = None,
) -> Habits:
    """Review the games that one agent lost.

    Args:
        games: Records, such as `arena.read_games` gives. They are read once.
        agent: The agent's name in the records. By default it is the one named first.
        nodes: The effort for each move, as in `review_game`.
        most: Of more losses than this, a fixed random sample is reviewed.
        on_progress: Called with the number of losses that are done, and the number of all.

    Returns:
        The agent's losses by cause, phase and size, with example positions.

    Raises:
        InputError: There are no games, none has this agent, or a number is out of range.
        RecordError: A game's moves are not legal, or do not lead to its result.
    """
    nodes, sifter = whole_number("nodes", nodes), _Sifter(agent, whole_number("most", most))
    for number, game in enumerate(games, 1):
        sifter.add(number, game)
    agent, opponents = sifter.players()
    lost, losses = sorted(sifter.sample, key=lambda loss: loss[0]), []
    for done, (number, game, player) in enumerate(lost):
        if on_progress:
            on_progress(done, len(lost))
        losses.append(_loss(number, game, player, review_game(start_of(game, number), game.moves, nodes=nodes)))
    scores = dict(sorted(sifter.scores.items()))
    return Habits(agent, opponents, scores, tuple(losses), tuple(sifter.symptoms.found()), sifter.copies.count)


class _Sifter:
    """Finds an agent's scores, its symptoms and a sample of its losses, in one pass over the games."""

    def __init__(self, agent: str | None, most: int) -> None:
        self._agent, self._most, self._rng = agent, most, Random(0)
        self._names: dict[str, None] = {}
        self._games = self._lost = 0
        self.scores: dict[int, Score] = defaultdict(Score)
        self.sample: list[tuple[int, Game, Player]] = []
        self.symptoms, self.copies = Symptoms(), Copies()

    def add(self, number: int, game: Game) -> None:
        self._names |= dict.fromkeys((game.a, game.b))
        self._agent = self._agent or (game.b if game.leg else game.a)
        seats = _seats(game, self._agent)
        if not seats or game.ending == "unfinished" or self.copies.saw(game):
            return
        self._games += 1
        for player in seats:
            if self._games <= _WATCHED_GAMES:
                start_of(game, number)  # an illegal move is reported with its game's number
                self.symptoms.add_game(game, player)
            self.scores[game.size].add(round(2 * game.points(player)))
            if game.winner == other(player):
                self._keep((number, game, player))

    def players(self) -> tuple[str, tuple[str, ...]]:
        """The agent, and the others."""
        if not self._names or self._agent is None:
            raise InputError("there are no games to review")
        if self._agent not in self._names:
            choices = abridged(list(self._names), _MOST_NAMES)
            raise InputError(f"no agent in these games is called {quoted(self._agent)}: choose from {choices}")
        return self._agent, tuple(name for name in self._names if name != self._agent)

    def _keep(self, loss: tuple[int, Game, Player]) -> None:
        """Reservoir sampling."""
        self._lost += 1
        if len(self.sample) < self._most:
            self.sample.append(loss)
        elif (place := self._rng.randrange(self._lost)) < self._most:
            self.sample[place] = loss


def _seats(game: Game, agent: str) -> list[Player]:
    players: tuple[Player, ...] = ("a", "b")
    return [player for player in players if game.name(player) == agent]


def _loss(number: int, game: Game, player: Player, review: Review) -> Loss:
    replaced = {fault.ply for fault in game.faults}
    own = [slip for slip in review.slips if slip.player == player and slip.ply not in replaced]
    missed_win = next((slip for slip in reversed(own) if slip.best.proven == "win"), None)
    losing = review.losing_move
    decisive = losing if losing and losing.trap is not None and losing.cost >= NOTABLE else review.turning_point
    if (not review.positions[-1].is_over() and game.ending != "resigned") or (decisive and decisive.ply in replaced):
        return Loss(number, game.size, "fault", None, missed_win)
    if decisive and game.info_at(decisive.ply).get("depth") == 0:
        return Loss(number, game.size, "no_search", decisive, missed_win)
    return Loss(number, game.size, _TRAPS[decisive.trap] if decisive else "lost_start", decisive, missed_win)
