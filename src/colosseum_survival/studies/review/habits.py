"""How one agent tends to lose, over all of its games."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from colosseum_survival.arena.records import Game
from colosseum_survival.arena.stats.tally import Score
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import Player, Position, other
from colosseum_survival.rules.errors import quoted
from colosseum_survival.studies.review.findings import NOTABLE, Mistake, Review
from colosseum_survival.studies.review.game import review_game, start_of
from colosseum_survival.text import abridged

NODES = 5_000
MOST_LOSSES = 100
EXAMPLES = 3

PHASES = {"opening": "Opening", "middle": "Middle game", "ending": "Ending"}
CAUSES = {
    "ended_it": "Ended the game itself, with fewer cells",
    "trap_1": "Fell into a trap one move deep",
    "trap_2": "Fell into a trap two moves deep",
    "outplayed": "Was outplayed in the long run",
    "fault": "Forfeited, or lost by a fault's random walk",
    "lost_start": "Started from a lost position",
}
FROM_WON = "Had a proven win, and lost"
_TRAPS = {0: "ended_it", 1: "trap_1", 2: "trap_2", None: "outplayed"}
_MOST_NAMES = 12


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
        return phase_of(self.decisive.position) if self.decisive else None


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
            "sizes": {
                str(size): self.scores[size].to_json() | {"examples": habit.to_json()["examples"]}
                for size, habit in self.by_size.items()
            },
            "phases": {key: habit.to_json() for key, habit in self.by_phase.items()},
            "causes": {key: habit.to_json() for key, habit in self.by_cause.items()},
            "from_won": self.from_won.to_json(),
        }


def phase_of(position: Position) -> str:
    """By the walls for each cell of the board: the middle game runs from a third to two thirds."""
    sides = 4 * position.size * (position.size - 1)
    walls = (sides - sum(cells.bit_count() for cells in position.board.open_sides())) // 2
    return list(PHASES)[min(2, 3 * walls // position.size**2)]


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
    from colosseum_survival.engine import Engine

    nodes, most = whole_number("nodes", nodes), whole_number("most", most)
    agent, opponents, scores, lost = _sift(games, agent, most)
    engine, losses = Engine(table_mb=8), []
    for done, (number, game, player) in enumerate(lost):
        if on_progress:
            on_progress(done, len(lost))
        review = review_game(start_of(game, number), game.moves, nodes=nodes, engine=engine)
        losses.append(_loss(number, game, player, review))
    return Habits(agent, opponents, dict(sorted(scores.items())), tuple(losses))


def _sift(
    games: Iterable[Game], agent: str | None, most: int
) -> tuple[str, tuple[str, ...], dict[int, Score], list[tuple[int, Game, Player]]]:
    """The agent, its opponents, its scores, and a sample of its losses: in one pass, and in bounded memory."""
    names: dict[str, None] = {}
    scores: dict[int, Score] = defaultdict(Score)
    sample: list[tuple[int, Game, Player]] = []
    rng, lost = Random(0), 0
    for number, game in enumerate(games, 1):
        names |= dict.fromkeys((game.a, game.b))
        agent = agent or (game.b if game.leg else game.a)
        for player in _seats(game, agent):
            scores[game.size].add(round(2 * game.points(player)))
            if game.winner == other(player):
                lost += 1
                if len(sample) < most:
                    sample.append((number, game, player))
                elif (place := rng.randrange(lost)) < most:
                    sample[place] = number, game, player
    if not names or agent is None:
        raise InputError("there are no games to review")
    if agent not in names:
        choices = abridged(list(names), _MOST_NAMES)
        raise InputError(f"no agent in these games is called {quoted(agent)}: choose from {choices}")
    return agent, tuple(name for name in names if name != agent), scores, sorted(sample, key=lambda loss: loss[0])


def _seats(game: Game, agent: str) -> list[Player]:
    players: tuple[Player, ...] = ("a", "b")
    return [player for player in players if game.name(player) == agent]


def _loss(number: int, game: Game, player: Player, review: Review) -> Loss:
    replaced = {fault.ply for fault in game.faults}
    own = [slip for slip in review.slips if slip.player == player and slip.ply not in replaced]
    missed_win = next((slip for slip in reversed(own) if slip.best.proven == "win"), None)
    losing = review.losing_move
    decisive = losing if losing and losing.trap is not None and losing.cost >= NOTABLE else review.turning_point
    if not review.positions[-1].is_over() or (decisive and decisive.ply in replaced):
        return Loss(number, game.size, "fault", None, missed_win)
    return Loss(number, game.size, _TRAPS[decisive.trap] if decisive else "lost_start", decisive, missed_win)
