"""The findings as figures, and as a table for each claim."""

from collections import defaultdict
from statistics import mean
from typing import Any, NamedTuple

from colosseum_survival.arena import MatchResult, score_of
from colosseum_survival.studies.experiments.plan import CLAIMS, PRUNING_CLAIM, Duel
from colosseum_survival.studies.experiments.pruning import SEARCHES, Probe, Reading
from colosseum_survival.studies.experiments.running import Findings


class Share(NamedTuple):
    """Of the points, in percent, with its 95% interval."""

    percent: float
    low: float
    high: float


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        lines = [self.headings, ["---"] * len(self.headings), *self.rows]
        return "\n".join(f"| {' | '.join(line)} |".replace("*", "\\*") for line in lines)


def share_of(result: MatchResult) -> Share:
    low, high = result.estimate.low, result.estimate.high
    ends = 0 if low is None else score_of(low), 1 if high is None else score_of(high)
    return Share(100 * result.score.share, 100 * ends[0], 100 * ends[1])


def by_limit(findings: Findings) -> dict[tuple[int, int | None, float | None], dict[str, list[Reading]]]:
    """For each size, depth and time, each search's readings, position by position."""
    groups: dict[tuple[int, int | None, float | None], dict[str, list[Reading]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for probe, reading in findings.readings.items():
        groups[probe.size, probe.depth, probe.time][probe.search].append(reading)
    return groups


def tables(findings: Findings) -> list[Table]:
    found = []
    for claim, words in CLAIMS.items():
        rows = [_match_row(duel, result) for duel, result in findings.matches.items() if duel.claim == claim]
        if rows:
            headings = ["agent", "against", "sizes", "won-tied-lost", "points", "95% interval", "it is"]
            found.append(Table(f"{claim}. {words}", headings, rows))
        if claim == PRUNING_CLAIM and findings.readings:
            found += _pruning_tables(findings, f"{claim}. {words}")
    return found


def to_json(findings: Findings) -> dict[str, Any]:
    def match(duel: Duel, result: MatchResult) -> dict[str, Any]:
        figures = {key: value for key, value in result.to_json().items() if key != "agents"}
        return {"claim": duel.claim, "sizes": duel.sizes} | figures | {"share": share_of(result)._asdict()}

    def search(probe: Probe, reading: Reading) -> dict[str, Any]:
        return probe._asdict() | {"found": reading._asdict()}

    return {
        "matches": [match(*item) for item in findings.matches.items()],
        "searches": [search(*item) for item in findings.readings.items()],
    }


def _match_row(duel: Duel, result: MatchResult) -> list[str]:
    share = share_of(result)
    verdict = {result.first: "stronger", result.second: "weaker", None: "not clear"}[result.stronger]
    figures = [str(result.score), f"{share.percent:.1f}%", f"{share.low:.1f} to {share.high:.1f}"]
    return [duel.agent, duel.opponent, duel.sizes, *figures, verdict]


def _pruning_tables(findings: Findings, title: str) -> list[Table]:
    work, reach = [], []
    for (size, depth, time), readings in by_limit(findings).items():
        if time is None:
            same = len({tuple(reading.value for reading in readings[name]) for name in SEARCHES}) == 1
            work.append([str(size), str(depth), *(_work(readings[name]) for name in SEARCHES), "yes" if same else "NO"])
        else:
            reach.append([str(size), f"{time:g}", *(_depths(readings[name]) for name in SEARCHES)])
    return [
        Table(f"{title}: mean nodes and time", ["size", "depth", *SEARCHES, "same value"], work),
        Table(f"{title}: depth finished in each position", ["size", "seconds", *SEARCHES], reach),
    ]


def _work(readings: list[Reading]) -> str:
    return f"{mean(r.nodes for r in readings):,.0f} in {1000 * mean(r.seconds for r in readings):,.0f} ms"


def _depths(readings: list[Reading]) -> str:
    return " ".join(str(reading.depth) for reading in readings)
