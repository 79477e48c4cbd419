"""A report's plots, as SVG for its page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from colosseum_survival.arena.events.match import MatchResult
from colosseum_survival.arena.events.tournament import TournamentResult
from colosseum_survival.arena.reports.search import MOST_IN_DETAIL, TITLES, Searches, names_in, searches_in
from colosseum_survival.arena.stats.search import PHASES
from colosseum_survival.draw import palette
from colosseum_survival.draw.plots import label, plain_log_ticks, save, styled_figure, svg_text

_WIDTH = 9.0
_MOST_NAMED, _USUAL_ROWS = 40, 4


def plots_of(result: MatchResult | TournamentResult) -> Iterator[str]:
    yield _results(result)
    if 0 < len(searches := searches_in(result.tally, list(result.tally.agents))) <= MOST_IN_DETAIL:
        with styled_figure() as figure:
            _searches(figure, searches, ())
            yield svg_text(figure)


def save_searches(searches: Searches, names: Sequence[str], path: Path) -> None:
    with styled_figure() as figure:
        _searches(figure, searches, names)
        save(figure, path)


def _searches(figure: Figure, searches: Searches, names: Sequence[str]) -> None:
    """A row for each figure and a column for each phase, with each agent's mean against the size of the board."""
    given = names_in(searches, names)
    names = given if names else [name for name in given if name != "seconds"][:_USUAL_ROWS]
    phases: dict[str | None, str] = dict([(None, "Whole game"), *PHASES.items()])
    sizes = sorted({size for search in searches.values() for size in search.sizes})
    figure.set_size_inches(_WIDTH, 1.1 + 1.7 * len(names))
    grid = figure.subplots(len(names), len(phases), sharex=True, sharey="row", squeeze=False)
    for top, bottom, title in zip(grid[0], grid[-1], phases.values(), strict=True):
        top.set_title(title)
        bottom.set(xlabel="Board size", xticks=sizes, xlim=(sizes[0] - 0.4, sizes[-1] + 0.4))
    for row, name in zip(grid, names, strict=True):
        shown: list[float] = []
        for axes, phase in zip(row, phases, strict=True):
            for (agent, search), marker in zip(searches.items(), "os^DvPX", strict=False):
                means = {n: found.mean for n in search.sizes if (found := search.over(n, phase).get(name))}
                axes.plot(list(means), list(means.values()), marker=marker, markersize=4, label=label(agent))
                shown += means.values()
        row[0].set_ylabel(label(TITLES.get(name, name), 22))
        if min(shown, default=0) > 0 and max(shown) > 100 * min(shown):
            row[0].set_yscale("log")
            plain_log_ticks(row[0].yaxis)
        else:
            row[0].set_ylim(bottom=0 if min(shown, default=0) >= 0 else None, top=max([0, *shown]) * 1.1 or None)
            row[0].yaxis.set(major_locator=MaxNLocator(5, steps=[1, 2, 5, 10]), major_formatter="{x:,.10g}")
    figure.align_ylabels()
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)


def _results(result: MatchResult | TournamentResult) -> str:
    if isinstance(result, MatchResult):
        with styled_figure(_WIDTH, 3.2) as figure:
            by_size, pairs = figure.subplots(1, 2, width_ratios=(3, 2))
            _results_by_size(by_size, result)
            _pairs(pairs, result)
            return svg_text(figure)
    with styled_figure(_WIDTH, 1.3 + 0.24 * min(len(result.standings), _MOST_NAMED)) as figure:
        ratings, times = figure.subplots(1, 2, sharey=True, width_ratios=(2, 1))
        _ratings(ratings, result)
        _longest_moves(times, result)
        return svg_text(figure)


def _results_by_size(axes: Axes, result: MatchResult) -> None:
    sizes = sorted(result.tally.agents[result.first].by_size.items())
    names, bottoms = [f"{size}x{size}" for size, _ in sizes], [0.0] * len(sizes)
    parts = (
        ("wins", f"{label(result.first, 24)} won", palette.BLUE),
        ("ties", "tied", palette.GRID),
        ("losses", f"{label(result.second, 24)} won", palette.VERMILION),
    )
    for field, legend, colour in parts:
        shares = [getattr(score, field) / score.games for _, score in sizes]
        axes.bar(names, shares, bottom=bottoms, color=colour, label=legend)
        bottoms = [bottom + share for bottom, share in zip(bottoms, shares, strict=True)]
    axes.axhline(0.5, color=palette.INK, linewidth=1, linestyle=":")
    axes.set(title="Games by size", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(False)
    axes.legend(ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.1))


def _pairs(axes: Axes, result: MatchResult) -> None:
    colours = [palette.VERMILION] * 2 + [palette.GRID] + [palette.BLUE] * 2
    axes.bar_label(axes.bar(["0", "½", "1", "1½", "2"], result.pairs, color=colours))
    axes.set(title="Pairs", xlabel=f"points for {label(result.first, 24)}", yticks=[])
    axes.margins(y=0.12)
    axes.grid(False)
    axes.spines["left"].set_visible(False)


def _ratings(axes: Axes, result: TournamentResult) -> None:
    standings = result.standings
    places, is_named = range(1, len(standings) + 1), len(standings) <= _MOST_NAMED
    elos, margins = [s.elo for s in standings], [s.margin for s in standings]
    axes.errorbar(elos, places, xerr=margins, fmt="o", markersize=5 if is_named else 2, ecolor=palette.SKY)
    axes.set(title="Ratings, with 95% intervals", xlabel="Elo", ylim=(len(standings) + 0.6, 0.4))
    if is_named:
        axes.set_yticks(places, [label(standing.name, 28) for standing in standings])
    else:
        axes.set_ylabel("rank")


def _longest_moves(axes: Axes, result: TournamentResult) -> None:
    agents = [standing.conduct for standing in result.standings]
    colours = [palette.VERMILION if agent.faults["late"] or agent.faults["hang"] else palette.BLUE for agent in agents]
    axes.barh(range(1, len(agents) + 1), [agent.longest_move or 0 for agent in agents], color=colours)
    axes.set(title="Longest move", xlabel="seconds (orange: over the limit)")
    axes.set_xlim(left=0)
    axes.locator_params(axis="x", nbins=4)
    axes.tick_params(axis="y", length=0)
