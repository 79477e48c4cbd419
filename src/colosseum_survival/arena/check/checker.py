"""The test before handing in: would this agent survive the course's tournament?"""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool
from random import Random
from typing import Any, NamedTuple

from colosseum_survival.arena.check.edge_cases import edge_cases, lasting_move
from colosseum_survival.arena.check.source_rules import read_remarks
from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant
from colosseum_survival.arena.events.event import private_paths, require_agents
from colosseum_survival.arena.events.workers import MAX_JOBS
from colosseum_survival.arena.files.projects import STUDENT_AGENT
from colosseum_survival.arena.limits import COURSE_SIZES, Limits, read_sizes
from colosseum_survival.arena.referee import derive_seed, judged_move, read_seed
from colosseum_survival.arena.seats.course import CourseSeat
from colosseum_survival.arena.seats.seat import Seat
from colosseum_survival.errors import whole_number
from colosseum_survival.rules import GameOverError, Position

_CLOSE_TO_THE_LIMIT = 0.98


class Finding(NamedTuple):
    kind: str
    """A kind of fault in a game, or `import`, `python`, `types` or `background`."""
    detail: str
    position: str | None = None
    """Where it happened. None for what is wrong before any move."""
    situation: str = ""
    needs_history: bool = False
    """It does not happen when the position is the agent's first, only after its earlier moves on that size."""
    seconds: float | None = None
    """The limit of that move."""


@dataclass
class CheckResult:
    """What `check_agent` found. The agent is `ok` if it has no `faults`. Times are in seconds, and memory in MB."""

    name: str
    limits: Limits
    faults: list[Finding] = field(default_factory=list)
    """The first of each sort."""
    warnings: list[str] = field(default_factory=list)
    moves: int = 0
    longest_first_move: float = 0.0
    longest_later_move: float = 0.0
    peak_memory: float = 0.0

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        figures = {key: value for key, value in vars(self).items() if key != "limits"}
        return {"ok": self.ok, "rules": self.limits.rules} | figures | {"faults": [f._asdict() for f in self.faults]}


class _Trial(NamedTuple):
    situation: str
    start: Position
    moves: int


def check_agent(
    agent: AgentLike,
    *,
    limits: Limits | None = None,
    sizes: str | int | Iterable[int] = COURSE_SIZES,
    moves: int = 10,
    position: Position | None = None,
    seed: int = 0,
    jobs: int = 1,
    sandbox: bool = False,
    show_output: bool = False,
    on_progress: Callable[[int, int], None] | None = None,
) -> CheckResult:
    """Read an agent's source, and try it on some edge cases and on the start of a game on each size.

    Args:
        agent: Any agent that `entrant` takes. Only a course agent has source to read.
        limits: The year's rules, the clock and the memory. By default they are those of 2022.
        sizes: The board sizes: a number, several, or a text such as "6-12".
        moves: How many moves of each game to try.
        position: If it is given, only this position is tried.
        seed: Fixes the games and the agent's randomness.
        jobs: How many trials to run at once.
        sandbox: Whether to keep the agent from the network and from other files.
        show_output: Whether to pass what the agent prints on to standard error.
        on_progress: Called with the number of trials that are done, and the number of all.

    Returns:
        The faults and warnings that were found, with the agent's longest moves and peak memory.

    Raises:
        InputError: An argument is out of range, or there is no such agent.
        GameOverError: The pawns of `position` are already separated.
    """
    sizes, limits = read_sizes(sizes), limits or Limits()
    moves, jobs, seed = whole_number("moves", moves), whole_number("jobs", jobs, 1, MAX_JOBS), read_seed(seed)
    if position and position.is_over():
        raise GameOverError
    player = entrant(agent, sandbox=sandbox, show_output=show_output, rivals=private_paths([agent], None, sandbox))
    require_agents([player])
    checker = _Checker(player, limits, seed)
    checker.read_source()
    if checker.loads():
        given = [_Trial("in the position given", position, 1)] if position else None
        checker.try_all(given or list(_trials(sizes, limits.rules, moves, seed)), jobs, on_progress)
    return checker.result


def _trials(sizes: tuple[int, ...], rules: int, moves: int, seed: int) -> Iterator[_Trial]:
    for situation, position in edge_cases(sizes, rules):
        yield _Trial(situation, position, 1)
    for size in dict.fromkeys(sizes):
        start = Position.random(size, derive_seed(seed, size), rules)
        if size % 2:  # the agent moves second
            start = start.play(lasting_move(start, Random(seed)))
        yield _Trial(f"in a game on {size}x{size}", start, moves)


class _Checker:
    """Every trial gives the agent the same seed, so that a fault on its first move comes again from the position."""

    def __init__(self, player: Entrant, limits: Limits, seed: int) -> None:
        self.result = CheckResult(player.name, limits)
        self._player, self._limits, self._seed = player, limits, seed
        self._lock, self._give_up = threading.Lock(), threading.Event()

    def read_source(self) -> None:
        for remark in read_remarks(self._player.bundle, self._limits.rules) if self._player.bundle else ():
            if remark.is_fault:
                self.result.faults.append(Finding(remark.kind, remark.detail))
            else:
                self.result.warnings.append(remark.detail)

    def loads(self) -> bool:
        with self._seat() as seat:
            if (reply := seat.load()).fault:
                self.result.faults.append(Finding(reply.fault, reply.detail))
            elif isinstance(seat, CourseSeat):
                if not seat.remarks.get("autoplay"):
                    self.result.warnings.append("it does not set self.autoplay = True, which --autoplay asks for")
                if not seat.remarks.get("is_student_agent"):
                    self.result.warnings.append(f'it is not registered as "{STUDENT_AGENT}", as the course asks')
        return not reply.fault

    def try_all(self, trials: list[_Trial], jobs: int, on_progress: Callable[[int, int], None] | None) -> None:
        sorts, tell = set(), on_progress or (lambda done, total: None)
        with ThreadPool(jobs) as pool:  # its threads are daemons, so Ctrl-C does not wait for a move
            tell(0, len(trials))
            for done, findings in enumerate(pool.imap(self._try, trials), 1):
                for finding, is_first_move in findings:
                    if _sort_of(finding) not in sorts:
                        sorts.add(_sort_of(finding))
                        self.result.faults.append(finding if is_first_move else self._retried(finding))
                tell(done, len(trials))
        if self.result.ok and self.result.longest_later_move > _CLOSE_TO_THE_LIMIT * self._limits.time:
            self.result.warnings.append("its longest move is within 2% of the limit: a busier machine may make it late")

    def _try(self, trial: _Trial) -> list[tuple[Finding, bool]]:
        """What went wrong, and whether on the first move. After a hang there are no more trials, as each is so long."""
        found: list[tuple[Finding, bool]] = []
        if self._give_up.is_set():
            return found
        position, rng = trial.start, Random(self._seed)
        with self._seat() as seat:
            if (reply := seat.load()).fault:
                return [(Finding(reply.fault, reply.detail), True)]
            for number in range(trial.moves):
                seconds = self._limits.seconds(2 * number)
                reply = judged_move(seat, position, seconds)
                self._measure(seat, reply.seconds, number)
                where = f"{trial.situation}, at its move {number + 1}" if trial.moves > 1 else trial.situation
                for kind, detail in [(reply.fault, reply.detail)] if reply.fault else _habits(seat):
                    found.append((Finding(kind, detail, str(position), where, seconds=seconds), number == 0))
                if reply.fault == "hang":
                    self._give_up.set()
                if reply.move is None or self._give_up.is_set() or (position := position.play(reply.move)).is_over():
                    break
                if (position := position.play(lasting_move(position, rng))).is_over():
                    break
        return found

    def _retried(self, finding: Finding) -> Finding:
        assert finding.position
        assert finding.seconds
        with self._seat() as seat:
            reply = seat.load()
            if not reply.fault:
                reply = judged_move(seat, Position.parse(finding.position), finding.seconds)
            kinds = [reply.fault] if reply.fault else [kind for kind, _ in _habits(seat)]
        return finding._replace(needs_history=finding.kind not in kinds)

    def _measure(self, seat: Seat, seconds: float, number: int) -> None:
        with self._lock:
            result = self.result
            result.moves += 1
            result.peak_memory = max(result.peak_memory, round(seat.memory, 1))
            if number:
                result.longest_later_move = max(result.longest_later_move, round(seconds, 4))
            else:
                result.longest_first_move = max(result.longest_first_move, round(seconds, 4))

    def _seat(self) -> contextlib.closing[Seat]:
        return contextlib.closing(self._player.seat(self._seed, self._limits))


def _habits(seat: Seat) -> Iterator[tuple[str, str]]:
    """What the referee lets pass in a legal move, and the course does not."""
    remarks = seat.remarks if isinstance(seat, CourseSeat) else {}
    if (types := remarks.get("types", ["tuple", "int"])) != ["tuple", "int"]:
        yield "types", f"it returned ({', '.join(map(str, types))}), and the course's tests want (tuple, int)"
    if remarks.get("children") or remarks.get("threads", 1) != 1:
        kind = "process" if remarks.get("children") else "thread"
        yield "background", f"it left a {kind} running after its move, and may not think on its opponent's time"


def _sort_of(finding: Finding) -> tuple[str, str]:
    """Crashes differ by the line that raised."""
    lines = [line for line in finding.detail.splitlines() if line.startswith("  File ")]
    return finding.kind, lines[-1] if lines else ""
