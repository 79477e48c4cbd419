"""`colosseum check`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from colosseum_survival import arena
from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import ForceOption, JsonOption, note, print_json, print_report
from colosseum_survival.cli.trials import Conditions, with_conditions
from colosseum_survival.rules import Position
from colosseum_survival.saving import clear_outputs

EXAMPLE = "colosseum check agents/student_agent.py --rules 2023"
_MOVES = 10


@with_conditions
def run(
    agents: Annotated[
        list[str], typer.Argument(help="A course agent's file, folder or zip; several; or a class's download.")
    ],
    sizes: shared.SizesOption = "6-12",
    moves: Annotated[int, typer.Option(help="How many moves of a game to try on each size.")] = _MOVES,
    position: Annotated[str | None, typer.Option(help="Try only this position, as the agent's first move.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes the games and the agent's randomness.")] = 0,
    *,
    conditions: Conditions,
    jobs: shared.JobsOption = None,
    show_output: shared.ShowOutputOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write an agent a row.")] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Test an agent before handing it in: would it survive the course's tournament?"""
    from colosseum_survival.arena.command_lines import sandbox_option
    from colosseum_survival.arena.entrants import path_of
    from colosseum_survival.arena.events.event import private_paths
    from colosseum_survival.arena.events.submissions import field_of, is_a_class
    from colosseum_survival.arena.reports.csv import csv_output, write_rows
    from colosseum_survival.cli import check_output

    rules, given, python, sandbox = conditions
    limits = arena.Limits.of(rules, **given)
    options: dict[str, Any] = {"limits": limits, "sizes": sizes, "moves": moves, "seed": seed, "python": python}
    options |= {"jobs": shared.jobs_to_use(jobs), "show_output": show_output}
    options["position"] = None if position is None else Position.parse(position)
    if csv:
        clear_outputs([csv_output(csv)], map(path_of, agents), force)
    unused: list[str] = []
    with shared.progress_bar("agents" if (many := len(agents) > 1 or is_a_class(agents[0])) else "trials") as show:
        if many:
            sandbox = sandbox is not False
            field, unused = field_of(agents, sandbox=sandbox, private=private_paths(agents, None, sandbox))
            results = arena.check_class(field, sandbox=sandbox, on_progress=show, **options)
        else:
            results = [arena.check_agent(agents[0], sandbox=sandbox, on_progress=show, **options)]
    others = [*[f"--python={python}"] * bool(python), *sandbox_option(sandbox)]
    trials = ["--position", position] if position else [f"--sizes={sizes}", f"--moves={moves}"]
    commands, is_ok = check_output.Commands(trials, moves, seed, others), all(result.ok for result in results)
    if csv:
        write_rows(check_output.csv_rows(results, commands), csv)
        note(f"Wrote {csv}")
    if json:
        rows = [check_output.as_json(result, commands) for result in results]
        print_json({"ok": is_ok, "rules": rules, "agents": rows, "unused": unused} if many else rows[0])
    elif many:
        print_report(check_output.class_report(results, unused, commands))
    else:
        print_report(check_output.agent_report(results[0], commands))
    raise typer.Exit(0 if is_ok else 1)
