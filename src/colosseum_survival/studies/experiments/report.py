"""The findings as files: one page of tables, and a plot for each claim."""

from pathlib import Path
from statistics import mean

from matplotlib.ticker import MaxNLocator, PercentFormatter

from colosseum_survival.arena import MatchResult
from colosseum_survival.draw import palette
from colosseum_survival.draw.plots import plain_log_ticks, plot_output, save, styled_figure
from colosseum_survival.saving import Output, save_file
from colosseum_survival.studies.experiments.plan import PRUNING_CLAIM, Duel
from colosseum_survival.studies.experiments.pruning import SEARCHES
from colosseum_survival.studies.experiments.running import Findings
from colosseum_survival.studies.experiments.tables import by_limit, share_of, tables


def report_outputs(folder: Path) -> list[Output]:
    """The files that `write_report` may write."""
    page = Output(folder / "results.md", (".md",), r"\A# Experiments\n\n## .*\n\n\| ", named=False)
    return [page, *(plot_output(plot, named=False) for plot in folder.glob("claim-[1-7].svg"))]


def write_report(findings: Findings, folder: Path) -> None:
    """`results.md`, and `claim-N.svg` for each claim that was studied."""
    page = "".join(f"## {table.title}\n\n{table.markdown()}\n\n" for table in tables(findings))
    save_file(folder / "results.md", f"# Experiments\n\n{page.rstrip()}\n")
    for claim in {duel.claim for duel in findings.matches}:
        matches = {duel: result for duel, result in findings.matches.items() if duel.claim == claim}
        _plot_shares(matches, folder / f"claim-{claim}.svg")
    if findings.readings:
        _plot_pruning(findings, folder / f"claim-{PRUNING_CLAIM}.svg")


def _plot_shares(matches: dict[Duel, MatchResult], path: Path) -> None:
    """A row for each match: a dot, filled if the difference is clear, on the bar of its interval."""
    agents = list(dict.fromkeys(duel.agent for duel in matches))
    with styled_figure(8, 1.1 + 0.42 * len(matches)) as figure:
        axes = figure.subplots()
        axes.axvline(50, color=palette.MUTED, linewidth=1)
        for row, (duel, result) in enumerate(matches.items()):
            share, colour = share_of(result), palette.SERIES[agents.index(duel.agent) % len(palette.SERIES)]
            axes.plot([share.low, share.high], [row, row], color=colour, clip_on=False)
            axes.plot(share.percent, row, "o", color=colour, mfc=colour if share.is_clear else "white", clip_on=False)
        names = [f"{duel.agent}\nagainst {duel.opponent}, sizes {duel.sizes}" for duel in matches]
        axes.set_yticks(range(len(matches)), names, fontsize=8)
        axes.set(xlim=(0, 100), ylim=(len(matches) - 0.5, -0.5))
        axes.set_xlabel("share of the points, with its 95% interval (hollow: no clear difference)", fontsize=9)
        axes.xaxis.set_major_formatter(PercentFormatter())
        save(figure, path)


def _plot_pruning(findings: Findings, path: Path) -> None:
    groups = by_limit(findings)
    fixed = {f"size {size}\n{depth} plies": found for (size, depth, time), found in groups.items() if time is None}
    timed = {f"size {size}\n{time:g} s": found for (size, _, time), found in groups.items() if time is not None}
    with styled_figure(8, 3.4) as figure:
        (work, reach), width = figure.subplots(1, 2), 0.84 / len(SEARCHES)
        for axes, columns, field in ((work, fixed, "nodes"), (reach, timed, "depth")):
            for place, name in enumerate(SEARCHES):
                heights = [mean(getattr(reading, field) for reading in found[name]) for found in columns.values()]
                offset = width * (place - (len(SEARCHES) - 1) / 2)
                axes.bar([column + offset for column in range(len(columns))], heights, 0.9 * width, label=name)
            axes.set_xticks(range(len(columns)), columns)
            axes.grid(visible=False, axis="x")
        work.set_yscale("log")
        work.set_ylim(bottom=10)
        plain_log_ticks(work.yaxis)
        work.set_title("Mean nodes for the same value")
        reach.set_title("Mean depth finished")
        reach.yaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(*work.get_legend_handles_labels(), loc="outside lower center", ncols=len(SEARCHES))
        save(figure, path)
