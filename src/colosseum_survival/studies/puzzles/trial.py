"""An agent tries puzzles, which shows how far it really looks."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from multiprocessing.pool import ThreadPool
from statistics import fmean
from typing import Any, NamedTuple

from colosseum_survival.arena.entrants import AgentLike, entrant
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.referee import judged_move, read_seed
from colosseum_survival.arena.seats.seat import Reply
from colosseum_survival.arena.seeds import derive_seed
from colosseum_survival.cores import cores
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.studies.puzzles.puzzle import Puzzle, by_difficulty


class Answer(NamedTuple):
    puzzle: Puzzle
    reply: Reply

    @property
    def is_solved(self) -> bool:
        return self.reply.move in self.puzzle.solutions

    def to_json(self) -> dict[str, Any]:
        move, seconds, fault = self.reply.move, round(self.reply.seconds, 4), self.reply.fault
        answer = {"answer": move and str(move), "solved": self.is_solved, "seconds": seconds, "fault": fault}
        return self.puzzle.to_json() | answer


class Marks(NamedTuple):
    """For the puzzles of one length. `chance` is the share for a random move that does not lose at once."""

    puzzles: int
    solved: int
    share: float
    chance: float
    seconds: float
    faults: int

    @classmethod
    def of(cls, answers: list[Answer]) -> "Marks":
        solved, faults = sum(x.is_solved for x in answers), sum(bool(x.reply.fault) for x in answers)
        chance = fmean(len(x.puzzle.solutions) / x.puzzle.choices for x in answers)
        seconds = fmean(x.reply.seconds for x in answers)
        return cls(len(answers), solved, round(solved / len(answers), 3), round(chance, 3), round(seconds, 4), faults)


@dataclass(frozen=True)
class Trial:
    """An agent's answers, easiest first."""

    agent: str
    limits: Limits
    answers: tuple[Answer, ...]

    @property
    def solved(self) -> int:
        return sum(answer.is_solved for answer in self.answers)

    @property
    def by_length(self) -> dict[int, Marks]:
        return {length: Marks.of(list(group)) for length, group in groupby(self.answers, lambda x: x.puzzle.length)}

    def to_json(self) -> dict[str, Any]:
        return {
            "agent": self.agent,
            "solved": self.solved,
            "lengths": {str(length): marks._asdict() for length, marks in self.by_length.items()},
            "puzzles": [answer.to_json() for answer in self.answers],
        }


def try_agent(
    agent: AgentLike,
    puzzles: Iterable[Puzzle],
    *,
    limits: Limits | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> Trial:
    """Ask an agent for its move in each puzzle, as the first move of a new game. Any of the solutions solves it.

    Args:
        agent: Any agent that `arena.entrant` takes.
        puzzles: Those to try. After a hang, the rest are left out, as each is so long.
        limits: The referee's clock and memory limit. By default they are those of 2022.
        seed: Fixes the agent's randomness. By default it is new.
        jobs: Puzzles at once, for an agent that has a process of its own. By default there is one for each core.
        on_progress: Called with the number of puzzles that are done, and the number of all.

    Raises:
        InputError: The agent is a person, or can't be loaded.
    """
    player, limits, seed, ordered = entrant(agent), limits or Limits(), read_seed(seed), by_difficulty(puzzles)
    if not player.timed:
        raise InputError("a person can't be the agent: leave `agent` out, to try the puzzles yourself")
    jobs = len(cores()) if jobs is None else whole_number("jobs", jobs)
    player.require_loads(limits)

    def answer(puzzle: Puzzle) -> Answer:
        with closing(player.seat(derive_seed(seed, str(puzzle.position)), limits)) as seat:
            loaded = seat.load()
            return Answer(puzzle, loaded if loaded.fault else judged_move(seat, puzzle.position, limits.first_time))

    answers: list[Answer] = []
    with ThreadPool(jobs) as pool:  # its threads are daemons, so Ctrl-C does not wait for a move
        for found in map(answer, ordered) if player.make else pool.imap(answer, ordered):
            answers.append(found)
            if on_progress:
                on_progress(len(answers), len(ordered))
            if found.reply.fault == "hang":
                break
    return Trial(player.name, limits, tuple(answers))
