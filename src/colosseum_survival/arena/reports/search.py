"""The figures of the agents' searches, as tables and as the rows of a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from colosseum_survival.arena.stats.search import PHASES, Figure, SearchStats
from colosseum_survival.arena.stats.tally import Tally
from colosseum_survival.draw.table import Table
from colosseum_survival.errors import InputError
from colosseum_survival.rules.errors import quoted

Searches: TypeAlias = Mapping[str, SearchStats]
TITLES = {
    "depth": "Depth",
    "nodes": "Nodes",
    "branching": "Legal moves",
    "effective_branching": "Effective branching",
    "seconds": "Seconds",
}
CSV_HEADINGS = ["agent", "size", "phase", "name", "moves", "mean", "min", "max"]
MOST_IN_DETAIL = 7
_MOST_COLUMNS = 9
_NOTE = (
    "Means a move, with the least and the greatest depth. Effective branching is nodes ** (1 / depth), "
    "which an unfinished depth raises, unless the agent gives finished_nodes too."
)


def searches_in(tally: Tally, agents: Sequence[str]) -> Searches:
    """Of those that gave any figures."""
    return {agent: search for agent in agents if (search := tally.agents[agent].search)}


def names_in(searches: Searches, wanted: Sequence[str] = ()) -> list[str]:
    """Of all the figures, or of those that are `wanted`, which must be there."""
    found = {name: None for search in searches.values() for name in search.over()}
    if not found:
        raise InputError("no agent gave figures in these games: have it print a line such as info depth 4 nodes 1200")
    for name in wanted:
        if name not in found:
            raise InputError(f"no agent gave a figure called {quoted(name)}: choose from {', '.join(found)}")
    return list(wanted) or [name for name in dict.fromkeys((*TITLES, *found)) if name in found]


def search_tables(searches: Searches, *, in_detail: bool) -> list[Table]:
    """One with a row for each agent; or in detail, and for a few, one each with a row for each size and phase."""
    if not searches:
        return []
    if not in_detail or len(searches) > MOST_IN_DETAIL:
        rows = {agent: search.over() for agent, search in searches.items()}
        return [_table("Search", "Agent", rows, [name for name in names_in(searches) if name in TITLES])]
    tables = []
    for agent, search in searches.items():
        rows = {f"{size}x{size}": search.over(size) for size in search.sizes}
        rows |= {title: figures for phase, title in PHASES.items() if (figures := search.over(phase=phase))}
        tables.append(_table(f"Search of {agent}", "", rows | {"All": search.over()}, names_in({agent: search})))
    return tables


def _table(title: str, corner: str, rows: Mapping[str, Mapping[str, Figure]], names: list[str]) -> Table:
    def cell(name: str, figure: Figure | None) -> str:
        if not figure:
            return "-"
        return f"{figure.mean:.1f} ({figure.min:g}-{figure.max:g})" if name == "depth" else _number(figure.mean)

    shown = names[:_MOST_COLUMNS]
    cells = [
        [heading, f"{figures['branching'].moves:,}", *(cell(name, figures.get(name)) for name in shown)]
        for heading, figures in rows.items()
    ]
    note = _NOTE + " --search writes the further figures too." * (shown != names)
    return Table(title, [corner, "Moves", *(TITLES.get(name, name) for name in shown)], cells, note=note)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.1f}" if abs(value) >= 1 else f"{value:.2g}"


def search_rows(searches: Searches, names: Sequence[str]) -> Iterator[list[Any]]:
    """A row for each agent, size, phase and name, where "all" stands for every phase."""
    yield CSV_HEADINGS
    for agent, search in searches.items():
        for size in search.sizes:
            for phase in (None, *PHASES):
                for name, figure in search.over(size, phase).items():
                    if name in names:
                        numbers = (round(number, 6) for number in (figure.mean, figure.min, figure.max))
                        yield [agent, size, phase or "all", name, figure.moves, *numbers]
