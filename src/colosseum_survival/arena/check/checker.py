"""The test before handing in: would this agent survive the course's tournament?"""

import contextlib
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from random import Random
from typing import Any, NamedTuple

from colosseum_survival.arena.check.edge_cases import edge_cases, lasting_move
from colosseum_survival.arena.check.source_rules import read_remarks
from colosseum_survival.arena.entrants import AgentLike, Entrant, entrant
from colosseum_survival.arena.events.event import private_paths, require_agents
from colosseum_survival.arena.events.workers import MAX_JOBS
from colosseum_survival.arena.files.accounts import Account
from colosseum_survival.arena.limits import COURSE_SIZES, Limits, read_sizes
from colosseum_survival.arena.referee import judged_move, read_seed
from colosseum_survival.arena.seats.course import CourseSeat, Hosting
from colosseum_survival.arena.seats.interpreter import Interpreter, find_interpreter
from colosseum_survival.arena.seats.seat import Reply, Seat
from colosseum_survival.arena.seeds import derive_seed
from colosseum_survival.arena.stats.symptoms import Symptom, Symptoms
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.rules import GameOverError, Position

_CLOSE_TO_THE_LIMIT = 0.98


class Finding(NamedTuple):
    kind: str
    """A kind of fault in a game, or `course`, `import`, `python`, `types` or `background`."""
    detail: str
    position: str | None = None
    """Where it happened. None for what is wrong before any move."""
    situation: str = ""
    needs_history: bool = False
    """It does not happen when the position is the agent's first, only after its earlier moves on that size."""
    seconds: float | None = None
    """The limit of that move."""
    start: str | None = None
    """The agent's first position in that game. None in a second game, where the fault may be due to the first."""
    moves: tuple[str, ...] = ()
    """Both sides' moves from `start` to `position`."""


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
    not_checked: list[str] = field(default_factory=list)
    """What the course may still trip over, since this check could not try it."""
    agent: str | None = None
    """What names the agent on the command line."""
    symptoms: list[Symptom] = field(default_factory=list)
    """What is plainly wrong with its play, though it breaks no rule."""
    account: Account | None = None
    """Of a student in a class: their number, and which of their files play."""

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        figures = {key: value for key, value in vars(self).items() if key not in ("limits", "account")}
        figures["symptoms"] = [symptom.to_json() for symptom in self.symptoms]
        figures |= self.account._asdict() if self.account else {}
        return {"ok": self.ok, "rules": self.limits.rules} | figures | {"faults": [f._asdict() for f in self.faults]}


class _Trial(NamedTuple):
    situation: str
    start: Position
    moves: int
    earlier_game: Position | None = None


def check_agent(
    agent: AgentLike,
    *,
    limits: Limits | None = None,
    sizes: str | int | Iterable[int] = COURSE_SIZES,
    moves: int = 10,
    position: Position | None = None,
    seed: int = 0,
    jobs: int = 1,
    sandbox: bool | None = None,
    show_output: bool = False,
    python: str | os.PathLike[str] | None = None,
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
        sandbox: Whether to keep the agent from the network and from other files. By default only an agent
            inside a class's download is.
        show_output: Whether to pass what the agent prints on to standard error.
        python: An interpreter to run a course agent on, with its own NumPy and no shims.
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
    if python is not None and not player.path:
        raise InputError(f"`python` is for a course agent, and {player.name} is not one")
    checker = _Checker(player, limits, seed, find_interpreter(python))
    checker.read_source()
    if player.problem:
        checker.result.faults.append(Finding("load", player.problem))
    elif checker.loads():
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
    earlier, start = (Position.random(size, derive_seed(seed, size, 2), rules) for size in (min(sizes), max(sizes)))
    yield _Trial("in a second game in one process, as --autoplay plays it", start, 1, earlier)


class _Checker:
    """Every trial gives the agent the same seed, so that a fault on its first move comes again from the position."""

    def __init__(self, player: Entrant, limits: Limits, seed: int, interpreter: Interpreter) -> None:
        self.result = CheckResult(player.name, limits, agent=player.spec, account=player.account)
        self._player, self._limits, self._seed, self._interpreter = player, limits, seed, interpreter
        self._hosting, self._symptoms = Hosting(interpreter), Symptoms()
        self._lock, self._give_up = threading.Lock(), threading.Event()

    def read_source(self) -> None:
        """On the course's own versions, running the agent decides whether it is too new for them."""
        if not self._player.bundle:
            return
        self.result.not_checked = self._interpreter.not_checked(self._limits.rules)
        for remark in read_remarks(self._player.bundle, self._limits.rules):
            if remark.is_fault and not (remark.kind == "python" and self._interpreter.is_the_courses):
                self.result.faults.append(Finding(remark.kind, remark.detail))
            else:
                self.result.warnings.append(remark.detail)

    def loads(self) -> bool:
        """An agent that only our own, more lenient loader takes is at fault, and its moves are tried all the same."""
        graded = self._load_as_graded()
        if graded and not graded.fault:
            return True
        with self._seat() as seat:
            if (reply := seat.load()).fault:
                self.result.faults.append(Finding(reply.fault, reply.detail))
            elif graded:
                self.result.faults.append(Finding("course", graded.detail, situation="under the grading command"))
        return not reply.fault

    def _load_as_graded(self) -> Reply | None:
        if not (bundle := self._player.bundle):
            return None
        as_saved = replace(self._player, bundle=replace(bundle, files=bundle.files | bundle.originals))
        hosting = self._hosting._replace(graded=True)
        with contextlib.closing(as_saved.seat(self._seed, self._limits, hosting=hosting)) as seat:
            if not (reply := seat.load()).fault:
                self._hosting = hosting
        return reply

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
        self.result.symptoms = self._symptoms.found()
        if self.result.ok and self.result.longest_later_move > _CLOSE_TO_THE_LIMIT * self._limits.time:
            self.result.warnings.append("its longest move is within 2% of the limit: a busier machine may make it late")

    def _try(self, trial: _Trial) -> list[tuple[Finding, bool]]:
        """What went wrong, and whether on the first move. After a hang there are no more trials, as each is so long."""
        found: list[tuple[Finding, bool]] = []
        if self._give_up.is_set():
            return found
        position, rng, moves = trial.start, Random(self._seed), list[str]()
        with self._seat() as seat:
            if (reply := seat.load()).fault:
                return [(Finding(reply.fault, reply.detail), True)]
            if earlier := trial.earlier_game:
                if not isinstance(seat, CourseSeat) or judged_move(seat, earlier, self._limits.first_time).fault:
                    return found
                if (reply := seat.new_game()).fault:
                    return [(Finding("course", reply.detail, situation=trial.situation), True)]
            start = None if trial.earlier_game else str(trial.start)
            for number in range(trial.moves):
                seconds = self._limits.seconds(2 * number)
                reply = judged_move(seat, position, seconds)
                self._measure(seat, position, reply, number)
                where = f"{trial.situation}, at its move {number + 1}" if trial.moves > 1 else trial.situation
                for kind, detail in [(reply.fault, reply.detail)] if reply.fault else _habits(seat):
                    finding = Finding(kind, detail, str(position), where, False, seconds, start, tuple(moves))
                    found.append((finding, start is not None and not moves))
                if reply.fault == "hang":
                    self._give_up.set()
                if reply.move is None or self._give_up.is_set() or (position := position.play(reply.move)).is_over():
                    break
                moves += [str(reply.move), str(answer := lasting_move(position, rng))]
                if (position := position.play(answer)).is_over():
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

    def _measure(self, seat: Seat, position: Position, reply: Reply, number: int) -> None:
        with self._lock:
            result, seconds = self.result, reply.seconds
            if reply.move and not reply.fault:
                self._symptoms.add(position, reply.move, seconds / self._limits.time if number else None, reply.info)
            result.moves += 1
            result.peak_memory = max(result.peak_memory, round(seat.memory, 1))
            if number:
                result.longest_later_move = max(result.longest_later_move, round(seconds, 4))
            else:
                result.longest_first_move = max(result.longest_first_move, round(seconds, 4))

    def _seat(self) -> contextlib.closing[Seat]:
        return contextlib.closing(self._player.seat(self._seed, self._limits, hosting=self._hosting))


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
    lines = [line for line in finding.detail.splitlines() if line.startswith("  File ") and finding.kind != "hang"]
    return finding.kind, lines[-1] if lines else ""
