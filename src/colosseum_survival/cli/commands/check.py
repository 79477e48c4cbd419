"""`colosseum check`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import ForceOption, JsonOption, note, print_json, print_report
from colosseum_survival.rules import Position
from colosseum_survival.saving import clear_outputs

EXAMPLE = "colosseum check agents/student_agent.py --rules 2023"
_MOVES = 10


def run(
    agents: Annotated[
        list[str], typer.Argument(help="A course agent's file, folder or zip; several; or a class's download.")
    ],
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
    python: shared.PythonOption = None,
    jobs: shared.JobsOption = None,
    sandbox: shared.SandboxOption = False,
    show_output: shared.ShowOutputOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write an agent a row.")] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Test an agent before handing it in: would it survive the course's tournament?"""
    from colosseum_survival.arena.check.whole_class import class_in
    from colosseum_survival.arena.entrants import path_of
    from colosseum_survival.arena.reports.csv import csv_output, write_rows
    from colosseum_survival.cli import check_output

    limits = arena.Limits.of(rules, time=time, first_time=first_time, memory=memory, grace=grace, load_time=load_time)
    options: dict[str, Any] = {"limits": limits, "sizes": sizes, "moves": moves, "seed": seed, "python": python}
    options |= {"jobs": shared.jobs_to_use(jobs), "sandbox": sandbox, "show_output": show_output}
    options["position"] = None if position is None else Position.parse(position)
    if csv:
        clear_outputs([csv_output(csv)], map(path_of, agents), force)
    many = agents if len(agents) > 1 else class_in(agents[0], sandbox=sandbox)
    with shared.progress_bar("agents" if many else "trials") as show:
        options["on_progress"] = show
        results = arena.check_class(many, **options) if many else [arena.check_agent(agents[0], **options)]
    others = [*[f"--python={python}"] * bool(python), *["--sandbox"] * sandbox]
    trials = ["--position", position] if position else [f"--sizes={sizes}", f"--moves={moves}"]
    commands, is_ok = check_output.Commands(trials, moves, seed, others), all(result.ok for result in results)
    if csv:
        write_rows(check_output.csv_rows(results, commands), csv)
        note(f"Wrote {csv}")
    if json:
        rows = [check_output.as_json(result, commands) for result in results]
        print_json({"ok": is_ok, "rules": rules, "agents": rows} if many else rows[0])
    elif many:
        print_report(check_output.class_report(results, commands))
    else:
        print_report(check_output.agent_report(results[0], commands))
    raise typer.Exit(0 if is_ok else 1)
