"""`colosseum match`"""

from typing import Annotated

import typer

from colosseum_survival.cli import refereeing as shared
from colosseum_survival.cli.output import JsonOption, print_json
from colosseum_survival.cli.report_output import print_report

EXAMPLE = "colosseum match new/student_agent.py old/student_agent.py --games 200 --out games.jsonl"
_GAMES, _SPRT_GAMES = 100, 20_000


def run(
    a: Annotated[str, typer.Argument(help="A built-in agent, such as engine:time=0.1, or a course agent's path.")],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    games: Annotated[
        int | None, typer.Option(help=f"An even number. Default: {_GAMES}, or up to {_SPRT_GAMES:,} with --sprt.")
    ] = None,
    sizes: shared.SizesOption = "6-12",
    seed: shared.SeedOption = None,
    out: shared.OutOption = None,
    sprt: Annotated[
        str | None, typer.Option(metavar="LOW,HIGH", help="Stop once it is clear whether A leads by LOW or HIGH Elo.")
    ] = None,
    rules: shared.RulesOption = 2022,
    time: shared.TimeOption = None,
    first_time: shared.FirstTimeOption = None,
    memory: shared.MemoryOption = None,
    on_fault: shared.OnFaultOption = "random",
    grace: shared.GraceOption = None,
    load_time: shared.LoadTimeOption = None,
    jobs: shared.JobsOption = None,
    cluster: shared.ClusterOption = None,
    sandbox: shared.SandboxOption = False,
    show_output: shared.ShowOutputOption = False,
    json: JsonOption = False,
) -> None:
    """Find out which of two agents is stronger, in colour-swapped pairs of games."""
    from colosseum_survival.arena import Limits, Sprt, run_match
    from colosseum_survival.arena.reports.text import match_report

    limits = Limits.of(
        rules, time=time, first_time=first_time, memory=memory, on_fault=on_fault, grace=grace, load_time=load_time
    )
    with shared.progress_of_games(out, shared.score_so_far) as on_progress:
        result = run_match(
            a,
            b,
            games=games if games is not None else _GAMES if sprt is None else _SPRT_GAMES,
            sizes=sizes,
            seed=seed,
            limits=limits,
            out=out,
            sprt=None if sprt is None else Sprt.parse(sprt),
            jobs=shared.jobs_to_use(jobs),
            cluster=cluster,
            sandbox=sandbox,
            show_output=show_output,
            on_progress=on_progress,
        )
    if json:
        print_json(result.to_json())
    else:
        print_report(match_report(result))
