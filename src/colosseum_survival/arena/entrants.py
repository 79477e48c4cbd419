"""Who plays: built-in agents, course agents and Python's own, all made ready for the referee in one way."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeAlias

from colosseum_survival.agents import BUILT_IN, Agent, is_built_in, make_agent
from colosseum_survival.agents.callables import factory_for
from colosseum_survival.agents.registry import options_of
from colosseum_survival.arena.command_lines import as_argument
from colosseum_survival.arena.files.accounts import Account
from colosseum_survival.arena.files.bundle import Bundle
from colosseum_survival.arena.files.classes import in_a_download, submission_at
from colosseum_survival.arena.files.constants import read_constants, split_constants, with_constants
from colosseum_survival.arena.files.fingerprints import digest_of, file_digest
from colosseum_survival.arena.files.names import Claim, names_for
from colosseum_survival.arena.limits import Limits
from colosseum_survival.arena.records import LOCAL
from colosseum_survival.arena.seats.course import CourseSeat, Hosting
from colosseum_survival.arena.seats.sandbox import require as require_sandbox
from colosseum_survival.arena.seats.seat import LocalSeat, Seat
from colosseum_survival.arena.seats.ugi import UgiSeat
from colosseum_survival.arena.seats.ugi_program import UgiProgram, is_ugi
from colosseum_survival.errors import InputError
from colosseum_survival.text import printable


@dataclass(frozen=True)
class Entrant:
    """An agent under a name. It has `make`, which takes a seed, a course agent's `bundle`, or a UGI `program`."""

    name: str
    make: Callable[[int], Agent] | None = None
    bundle: Bundle | None = None
    path: Path | None = None
    timed: bool = True
    sandboxed: bool | None = None
    """False if the sandbox was declined, and None if nobody chose or the agent has no process to put in one."""
    show_output: bool = False
    problem: str | None = None
    """Why a submission could not even be read. It then has none of the three."""
    is_one_object: bool = False
    """`make` gives the same agent for every game, so its games are played in order, in this process."""
    program: UgiProgram | None = None
    spec: str | None = None
    """What names it on the command line. None for an agent of Python's."""
    save_output: bool = False
    local_digest: str | None = None
    """Of a built-in agent's options and their files, if its name does not tell them."""
    code: str | None = None
    """The fingerprint of the code that plays, which an event takes if it keeps records."""
    reads: tuple[tuple[Path, str | None], ...] = ()
    """The files that it may read afresh for any game, with the digests that they had at the start."""
    account: Account | None = None
    """Of a student in a class: which of their files play."""

    @property
    def digest(self) -> str | None:
        """Its fingerprint, as the records have it."""
        source = self.bundle or self.program
        return source.digest if source else self.local_digest

    @property
    def kind(self) -> str | None:
        """Which built-in agent it is, if it is one."""
        return self.spec.partition(":")[0].strip().lower() if self.make and self.spec else None

    @property
    def claim(self) -> Claim:
        return Claim(self.name, self.path, self.digest)

    def seat(
        self, seed: int, limits: Limits, on_output: Callable[[str], None] | None = None, hosting: Hosting | None = None
    ) -> Seat:
        """A fresh place for one game. `on_output` takes each line that the agent prints, in place of `show_output`."""
        on_output = on_output or (self.print if self.show_output else None)
        if self.program:
            return UgiSeat(self.program, limits, on_output)
        if self.bundle:
            sandboxed = bool(self.sandboxed)
            return CourseSeat(self.bundle, seed, limits, sandboxed=sandboxed, on_output=on_output, hosting=hosting)
        assert self.make
        make = functools.partial(self.make, seed)
        return LocalSeat(make, limits.time, timed=self.timed, prints=self.timed and not self.kind)

    def why_it_cannot_load(self, limits: Limits) -> str | None:
        """Load it once, to see. This also compiles the engine, so that workers find it cached."""
        if self.problem or not self.timed:
            return self.problem
        seat = self.seat(0, limits)
        try:
            reply = seat.load()
        finally:
            seat.close()
        if reply.fault != "load":
            return None
        if self.kind:
            raise InputError(f"can't load {self.name}: {reply.detail.strip()}")
        if self.program and self.sandboxed:  # what it lacks may well be what the sandbox hides
            raise InputError(
                f"can't load {self.name} in the sandbox: {reply.detail.strip()}\nThere it has only Python and the "
                "files that it names. To run all agents with your own rights, give --no-sandbox (sandbox=False)"
            )
        return reply.detail.strip()

    def require_loads(self, limits: Limits) -> None:
        if reason := self.why_it_cannot_load(limits):
            raise InputError(f"can't load {self.path or self.name}: {reason}")

    def require_unchanged(self) -> None:
        for path, digest in self.reads:
            if file_digest(path) != digest:
                raise InputError(
                    f"{path} has changed during the run, and {self.name} reads it. "
                    "The games so far are all from before that: to resume, put it back"
                )

    def print(self, line: str, where: str = "") -> None:
        sys.stderr.write(printable(f"[{self.name}{where}] {line}") + "\n")


AgentLike: TypeAlias = "str | os.PathLike[str] | Entrant | Agent | Callable[..., Any]"


def entrant(
    agent: AgentLike,
    name: str | None = None,
    *,
    timed: bool | None = None,
    sandbox: bool | None = None,
    show_output: bool = False,
    save_output: bool = False,
    rivals: Collection[Path] = (),
) -> Entrant:
    """Make an agent ready for the referee. Every function that takes an agent calls this.

    Args:
        agent: One of these:

            - a built-in agent's name with its options, or the path of a course agent's file, folder or zip;
            - such a path with values for the module's constants, as in `mine.py:DEPTH=3,WEIGHT=0.5`;
            - `ugi:cmd=COMMAND` with its options, for a program that speaks UGI;
            - a function from a position, and the seconds if it takes them, to a move or its text;
            - a class or factory that gives an `Agent`. It is called for each game, with the seed if it takes one;
            - an `Agent` already made. That one object plays every game, one game at a time whatever the jobs.
        name: What records and reports call it. By default it is named after the file, function or class.
        timed: Whether it is on the clock. By default only a person is not.
        sandbox: Whether to keep a course agent or a UGI program from the network and from other files. By default
            only an agent inside a class's download is. Built-in and Python agents run in this process, in any case.
        show_output: Whether to pass what a course agent prints on to standard error.
        save_output: Whether to keep what it prints in the records, by move.
        rivals: Paths from which a sandboxed agent gets no file.

    Returns:
        The agent under its name. A course agent's files have been copied, so later edits change nothing.

    Raises:
        InputError: There is no such agent, an option is wrong, its files can't be read, or the sandbox can't run.
    """
    if isinstance(agent, Entrant):
        made = agent
    elif isinstance(agent, str) and is_ugi(agent):
        made = replace(_ugi_agent(agent), spec=agent)
    elif isinstance(agent, str) and is_built_in(agent) and not _is_path(agent):
        made = replace(_built_in_agent(agent, is_renamed=bool(name)), spec=agent)
    elif isinstance(agent, str | os.PathLike):
        made = _course_agent(agent, sandbox, rivals)
    else:
        made = _python_agent(agent)
    if (made.bundle or (made.program and not made.program.is_ours)) and not made.sandboxed and sandbox is not None:
        made = _confined(made, rivals) if sandbox else replace(made, sandboxed=False)
    return replace(
        made,
        name=name or made.name,
        timed=made.timed if timed is None else timed,
        show_output=made.show_output or show_output,
        save_output=made.save_output or save_output,
    )


def _confined(made: Entrant, rivals: Collection[Path]) -> Entrant:
    """A course agent that was read as the user's own gives up the files that are not its own."""
    require_sandbox()
    if made.program:
        return replace(made, program=made.program.confined(rivals), sandboxed=True)
    assert made.bundle
    if rivals and made.path and made.path.exists():
        own = _course_agent(made.path, True, rivals).bundle
        files = {name: data for name, data in made.bundle.files.items() if not own or name in own.files}
        made = replace(made, bundle=replace(made.bundle, files=files))
    return replace(made, sandboxed=True)


def path_of(agent: AgentLike) -> Path | None:
    """Where a course agent lies; None for any other kind."""
    if isinstance(agent, Entrant):
        return agent.path
    if isinstance(agent, str) and is_ugi(agent):
        return None
    if isinstance(agent, os.PathLike) or (isinstance(agent, str) and (_is_path(agent) or not is_built_in(agent))):
        return Path(os.path.expanduser(split_constants(agent)[0]))  # noqa: PTH111 (pathlib raises on an unknown user)
    return None


def _is_path(text: str) -> bool:
    """For what may be either. A bare `engine` is ours even beside a folder of that name: write `./engine`."""
    return text.strip().lower() not in BUILT_IN and os.path.exists(text)  # noqa: PTH110


def _built_in_agent(spec: str, is_renamed: bool) -> Entrant:
    """Only the name is tidied: an option may be a path, whose spaces and capitals count."""
    name = "".join(spec.split()).lower()
    kind, make = name.partition(":")[0], functools.partial(make_agent, spec)
    if kind == "human":
        return Entrant(name, make, timed=False)
    make(0)  # a wrong option is the user's error, not a fault of the agent
    options = options_of(spec)
    reads = {value: file_digest(value) for value in options.values() if isinstance(value, Path)}
    facts = kind, sorted((key, reads.get(value, value)) for key, value in options.items())
    digest = LOCAL + digest_of(facts) if reads or is_renamed else None
    return Entrant(name, make, local_digest=digest, reads=tuple(reads.items()))


def _ugi_agent(spec: str) -> Entrant:
    try:
        program = UgiProgram.parse(spec)
    except InputError as error:
        raise InputError(f"agent ugi: {error}") from None
    return Entrant(
        program.name, program=program, reads=tuple((path, file_digest(path)) for path in program.watched_files)
    )


def _course_agent(agent: str | os.PathLike[str], sandbox: bool | None, rivals: Collection[Path]) -> Entrant:
    path = path_of(agent)
    assert path
    if not os.fspath(agent).strip():
        raise InputError("an agent's name or path is empty")
    is_there, constants = os.path.exists(path), split_constants(agent)[1]  # noqa: PTH110
    is_bare = len(path.parts) == 1 and path.suffix.lower() not in (".py", ".zip")
    if not is_there and is_bare and isinstance(agent, str) and "/" not in agent:
        try:
            make_agent(agent)
        except InputError as error:
            raise InputError(f"{error}; nor is there a file or folder of that name") from None
    confined = in_a_download(path) if sandbox is None else sandbox
    try:
        values = read_constants(constants) if constants else {}
        found = submission_at(path, confined=confined, rivals=rivals)
        if not (bundle := found.bundle):
            raise InputError(str(found.problem))
        made = entrant_at(path, with_constants(bundle, values) if values else bundle, account=found.account)
    except (InputError, OSError) as error:
        raise InputError(f"can't load {path}: {getattr(error, 'strerror', None) or error}") from None
    if confined:
        require_sandbox(path)
    settings = ":" * bool(values) + ",".join(f"{name}={value}" for name, value in values.items())
    return replace(made, name=made.name + settings, spec=f"{made.spec}{settings}", sandboxed=confined or sandbox)


def entrant_at(
    path: Path, bundle: Bundle | None = None, *, problem: str | None = None, account: Account | None = None
) -> Entrant:
    """A course agent whose files have been read, or could not be."""
    spec = f"./{path}" if is_built_in(str(path)) else as_argument(path)
    return Entrant(names_for(path)[0], bundle=bundle, path=path, problem=problem, spec=spec, account=account)


def _python_agent(agent: Any) -> Entrant:
    name = getattr(getattr(agent, "func", agent), "__name__", type(agent).__name__).strip("<>")
    if hasattr(agent, "choose") and not isinstance(agent, type):
        return Entrant(name, lambda seed: agent, is_one_object=True)
    if not callable(agent):
        raise InputError(f"{agent!r:.80} is not an agent: give a name, a path, a function or an object with choose()")
    return Entrant(name, factory_for(agent))
