"""What is said of a match or a tournament, as sentences and tables of plain text, for any medium to lay out."""

import re
from typing import Any, NamedTuple

from colosseum_survival.arena.events.match import MatchResult
from colosseum_survival.arena.events.tournament import Standing, TournamentResult
from colosseum_survival.arena.files.accounts import file_tables
from colosseum_survival.arena.record_keys import FAULT_KINDS
from colosseum_survival.arena.reports.search import search_tables, searches_in
from colosseum_survival.arena.stats.tally import AgentStats, Tally
from colosseum_survival.draw.table import Table
from colosseum_survival.text import counted

MAX_GRID = 24


class Excerpt(NamedTuple):
    """An agent's own words, such as a traceback, under a heading."""

    heading: str
    text: str


class Report(NamedTuple):
    headline: str
    sentences: list[str]
    tables: list[Table]
    excerpts: list[Excerpt]


def match_report(result: MatchResult, *, in_detail: bool = False) -> Report:
    first, second, score, tally = result.first, result.second, result.score, result.tally
    sentences = [
        f"{first} won {score.wins:,}, tied {score.ties:,} and lost {score.losses:,} of {counted(score.games, 'game')}:"
        f" {score.share:.1%} of the points.",
        _lead(result),
        *_sequential_test(result),
        *_doubts(tally),
        *_conditions(tally),
    ]
    sizes = sorted(tally.agents[first].by_size.items())
    rows = [[f"{n}x{n}", str(s.wins), str(s.ties), str(s.losses), f"{s.share:.0%}"] for n, s in sizes]
    by_size = Table(f"By size, for {first}", ["Size", "Won", "Tied", "Lost", "Score"], rows)
    names = [first, second]
    tables = [by_size, _agent_stats(tally, names), *search_tables(searches_in(tally, names), in_detail=in_detail)]
    return Report(_verdict(result), sentences, tables, _first_faults(tally, names))


def tournament_report(result: TournamentResult, *, widest_grid: int = MAX_GRID, in_detail: bool = False) -> Report:
    """A cross table is given for up to `widest_grid` agents."""
    tally, standings = result.tally, result.standings
    names = [standing.name for standing in standings]
    leaders = [standing.name for standing in standings if standing.rank == 1]
    lead = f"{leaders[0]} leads" if len(leaders) == 1 else f"{len(leaders)} agents share the lead"
    sentences = [f"{counted(len(names), 'agent')} played {counted(tally.games, 'game')}."]
    sentences += [*_doubts(tally), *_conditions(tally)]
    tables = [_standings(standings), _by_size(tally, names), _agent_stats(tally, names)]
    if len(names) <= widest_grid:
        tables.insert(1, cross_table(result))
    else:
        sentences.append("The cross table is too wide to show here: --csv writes it.")
    if result.excluded:
        sentences[0] += f" {len(result.excluded):,} more could not play."
        rows = [[name, error_line(reason)] for name, reason in result.excluded.items()]
        tables.insert(1, Table("Could not play", ["Agent", "Reason"], rows, text_columns=(0, 1)))
    tables += search_tables(searches_in(tally, names), in_detail=in_detail)
    tables += file_tables(result.accounts, result.unused)
    excluded = [
        Excerpt(f"{name}: left out, as it can't load", with_command(reason, command))
        for name, reason in result.excluded.items()
        if (command := result.reproduce(name)) or "\n" in reason
    ]
    return Report(f"{lead}.", sentences, tables, excluded + _first_faults(tally, names))


def report_of(result: MatchResult | TournamentResult, *, widest_grid: int = MAX_GRID) -> Report:
    if isinstance(result, MatchResult):
        return match_report(result, in_detail=True)
    return tournament_report(result, widest_grid=widest_grid, in_detail=True)


def _standings(standings: list[Standing]) -> Table:
    def row(standing: Standing) -> list[str]:
        score = standing.conduct.score
        rating = [signed(standing.elo), f"{standing.margin:.0f}", _points(score.points), f"{score.share:.1%}"]
        return [str(standing.rank), standing.name, *rating, *map(str, (score.wins, score.ties, score.losses))]

    headings = ["Rank", "Agent", "Elo", "±", "Points", "Score", "Won", "Tied", "Lost"]
    note = "Elo is from the field's average, ± half its 95% interval."
    return Table("Standings", headings, [row(standing) for standing in standings], (1,), note)


def cross_table(result: TournamentResult) -> Table:
    names = [standing.name for standing in result.standings]
    scores = [[result.tally.pairing(one, another).score for another in names] for one in names]
    rows = [
        [f"{number} {name}", *(_points(score.points) if score.games else "-" for score in row)]
        for number, (name, row) in enumerate(zip(names, scores, strict=True), 1)
    ]
    headings = ["Agent", *(str(number + 1) for number in range(len(names)))]
    shares = [[score.share if score.games else None for score in row] for row in scores]
    return Table("Cross table", headings, rows, note="The points of each row against each column.", shares=shares)


def _by_size(tally: Tally, names: list[str]) -> Table:
    sizes = sorted({size for name in names for size in tally.agents[name].by_size})
    scores = [[tally.agents[name].by_size.get(size) for size in sizes] for name in names]
    shares = [[score.share if score else None for score in row] for row in scores]
    rows = [[name, *("-" if s is None else f"{s:.0%}" for s in row)] for name, row in zip(names, shares, strict=True)]
    return Table("Score by size", ["Agent", *(f"{size}x{size}" for size in sizes)], rows, shares=shares)


def _points(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")


def _verdict(result: MatchResult) -> str:
    if stronger := result.stronger:
        return f"{stronger} is stronger than {result.second if stronger == result.first else result.first}."
    return f"These games can't tell which of {result.first} and {result.second} is stronger."


def _lead(result: MatchResult) -> str:
    elo, margin, los, low, high = result.estimate
    if low is None or high is None:
        bound = f"at least {signed(low)}" if low is not None else f"at most {signed(high or 0)}"
        return f"Elo {bound} (95% bound): a clean sweep can't show how large the gap is."
    chance = "over 99.9%" if los > 0.999 else "under 0.1%" if los < 0.001 else f"{los:.1%}"
    interval = f"95% interval {signed(low)} to {signed(high)}"
    return f"Elo {signed(elo)} ± {margin:.0f} ({interval}). Likelihood of superiority: {chance}."


def _sequential_test(result: MatchResult) -> list[str]:
    if not (test := result.sprt):
        return []
    low, high = f"{test.low:+g}", f"{test.high:+g}"
    answer = {
        "H1": f"passed: the lead is {high} Elo or more, rather than {low}",
        "H0": f"failed: the lead is {low} Elo or less, rather than {high}",
        None: f"undecided between {low} and {high} Elo: play more games",
    }[test.decision(result.pairs)]
    return [f"SPRT {answer} (LLR {test.llr(result.pairs):.2f}, bounds ±{test.threshold:.2f})."]


def _doubts(tally: Tally) -> list[str]:
    copies = f"Each game is counted once, which leaves out {counted(tally.copies.count, 'repeated record')}."
    unfinished = f"The records also hold {counted(tally.unfinished, 'unfinished game')}, with no result to count."
    mixed = [
        f"{name} stands for {len(agent.versions)} different versions here, whose games are added together."
        for name, agent in tally.agents.items()
        if len(agent.versions) > 1
    ]
    return [copies] * bool(tally.copies.count) + [unfinished] * bool(tally.unfinished) + mixed


def _conditions(tally: Tally) -> list[str]:
    setup = tally.setup or {}
    try:
        first = "" if setup["first_time"] == setup["time"] else f" ({setup['first_time']:g} s for the first)"
        limits = f"{setup['time']:g} s a move{first}, {setup['memory']:g} MB"
        strict = ", any fault forfeits" * (setup["on_fault"] == "forfeit")
        starts = f", {counted(setup['starts']['count'], 'given start')}" if "starts" in setup else ""
        return [f"Rules of {setup['rules']}, {limits}{strict}{starts}, seed {setup['seed']}.", *_repeats(tally, setup)]
    except (KeyError, TypeError, ValueError, OverflowError):  # another program's records
        return []


def _repeats(tally: Tally, setup: dict[str, Any]) -> list[str]:
    if "starts" not in setup:
        return []
    most = max(pairing.score.games for _, pairing in tally.pairings())
    warning = "Starts were played more than once. If the agents repeat their games, the intervals are too narrow."
    return [warning] * (most > 2 * setup["starts"]["count"])


def _agent_stats(tally: Tally, names: list[str]) -> Table:
    def row(name: str, agent: AgentStats) -> list[str]:
        faults = ", ".join(f"{agent.faults[kind]:,} {kind}" for kind in FAULT_KINDS if agent.faults[kind]) or "none"
        memory = "-" if agent.peak_memory is None else f"{'*' * agent.shares_a_process}{agent.peak_memory:.0f} MB"
        return [name, faults, _seconds(agent.mean_move), _seconds(agent.longest_move), memory]

    is_shared = any(tally.agents[name].shares_a_process for name in names)
    return Table(
        "Faults, time and memory",
        ["Agent", "Faults", "Mean move", "Longest move", "Peak memory"],
        [row(name, tally.agents[name]) for name in names],
        text_columns=(0, 1),
        note="* The whole of the referee's process, which this agent runs in." * is_shared,
    )


def _first_faults(tally: Tally, names: list[str]) -> list[Excerpt]:
    excerpts = []
    for name in names:
        for kind, seen in tally.agents[name].first_faults.items():
            where = f"Position: {position}" if (position := seen.position) else ""
            heading = f"{name}: first {kind} fault, in game {seen.number} at move {seen.fault.ply + 1}"
            excerpts.append(Excerpt(heading, with_command(f"{seen.fault.detail.strip()}\n{where}", seen.reproduce)))
    return excerpts


def with_command(text: str, command: str | None) -> str:
    return text.strip() + (f"\nTo see it again: {command}" if command else "")


def error_line(text: str) -> str:
    """Of a traceback, its exception, which may have several lines. Of any other text, its last line."""
    if found := re.match(r'(?s).*\n +File "[^\n]*(?:\n [^\n]*)*\n(\S.*)', text.strip()):
        return " ".join(found[1].split())
    return text.strip().rpartition("\n")[2]


def signed(elo: float) -> str:
    return f"{round(elo):+d}" if round(elo) else "0"


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.3f} s"
