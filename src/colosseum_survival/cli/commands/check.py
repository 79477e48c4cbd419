"""`colosseum check`"""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, print_json, print_report
from colosseum_survival.rules import Position
from colosseum_survival.text import counted

if TYPE_CHECKING:
    from colosseum_survival.arena.check.checker import Finding
    from colosseum_survival.arena.reports.text import Report

EXAMPLE = "colosseum check agents/student_agent.py --rules 2023"
_MOVES = 10


def run(
    agent: Annotated[str, typer.Argument(help="A course agent's file, folder or zip.")],
    sizes: shared.SizesOption = "6-12",
    moves: Annotated[int, typer.Option(help="How many moves of a game to try on each size.")] = _MOVES,
    position: Annotated[str | None, typer.Option(help="Try only this position, as the agent's first move.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the games and the agent's randomness.")] = 0,
    rules: shared.RulesOption = 2022,
    time: shared.TimeOption = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    grace: shared.GraceOption = None,
    load_time: shared.LoadTimeOption = None,
    jobs: shared.JobsOption = None,
    sandbox: shared.SandboxOption = False,
    show_output: shared.ShowOutputOption = False,
    json: JsonOption = False,
) -> None:
    """Test an agent before handing it in: would it survive the course's tournament?"""

    limits = arena.Limits.of(rules, time=time, first_time=first_time, memory=memory, grace=grace, load_time=load_time)
    with shared.progress_bar("trials") as show:
        result = arena.check_agent(
            agent,
            limits=limits,
            sizes=sizes,
            moves=moves,
            position=None if position is None else Position.parse(position),
            seed=seed,
            jobs=shared.jobs_to_use(jobs),
            sandbox=sandbox,
            show_output=show_output,
            on_progress=show,
        )
    command = ["colosseum", "check", agent, *["--sandbox"] * sandbox]
    settings = {"rules": (rules, 2022), "seed": (seed, 0), "memory": (memory, None), "grace": (grace, None)}
    command += [f"--{name}={value}" for name, (value, default) in settings.items() if value != default]
    commands = [_command_to_reproduce(fault, result, command, moves) for fault in result.faults]
    if json:
        answer = result.to_json()
        faults = [fault | {"reproduce": line} for fault, line in zip(answer["faults"], commands, strict=True)]
        print_json(answer | {"faults": faults})
    else:
        print_report(_report(result, commands))
    raise typer.Exit(0 if result.ok else 1)


def _command_to_reproduce(fault: "Finding", result: "arena.CheckResult", command: list[str], moves: int) -> str | None:
    if fault.position is None:
        return None
    if not fault.needs_history:
        return shlex.join([*command, f"--time={fault.seconds:g}", "--position", fault.position])
    limits, size = result.limits, Position.parse(fault.position).size
    clock = [f"--time={limits.time:g}", f"--first-time={limits.first_time:g}"]
    return shlex.join([*command, *clock, f"--sizes={size}", f"--moves={moves}"])


def _report(result: "arena.CheckResult", commands: list[str | None]) -> "Report":
    from colosseum_survival.arena.reports.text import Excerpt, Report

    limits = result.limits
    verdict = "passes" if result.ok else f"fails, with {counted(len(result.faults), 'fault')},"
    figures = (
        f"Tried {counted(result.moves, 'move')}. Longest first move {result.longest_first_move:.3f} s of"
        f" {limits.first_time:g}, longest later move {result.longest_later_move:.3f} s of {limits.time:g},"
        f" peak memory {result.peak_memory:.0f} MB of {limits.memory:g}."
    )
    excerpts = []
    for fault, command in zip(result.faults, commands, strict=True):
        lines = [fault.detail.strip()]
        if command:
            history = " (it needs the earlier moves of that game too)" * fault.needs_history
            lines += [f"Position: {fault.position}{history}", f"To see it again: {command}"]
        excerpts.append(Excerpt(", ".join(filter(None, (fault.kind, fault.situation))), "\n".join(lines)))
    sentences = [figures] * bool(result.moves) + [f"Warning: {warning}." for warning in result.warnings]
    return Report(f"{result.name} {verdict} under the rules of {limits.rules}.", sentences, [], excerpts)
