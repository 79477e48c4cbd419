"""The findings as figures, and as a table for each claim."""

from collections import defaultdict
from statistics import mean
from typing import Any, NamedTuple

from colosseum_survival.arena import MatchResult, score_of, wilson_interval
from colosseum_survival.draw.table import Table
from colosseum_survival.studies.experiments.plan import CLAIMS, PRUNING_CLAIM, Duel
from colosseum_survival.studies.experiments.pruning import SEARCHES, Probe, Reading
from colosseum_survival.studies.experiments.running import Findings

_Groups = dict[tuple[int, int | None, float | None], dict[str, list[Reading]]]
MATCH_HEADINGS = ["agent", "against", "sizes", "won-tied-lost", "points", "95% interval", "it is"]


class Share(NamedTuple):
    """Of the points, in percent, with its 95% interval."""

    percent: float
    low: float
    high: float
    is_clear: bool
    """The interval leaves out 50%, and the arena's test of the pairs agrees."""


def share_of(result: MatchResult) -> Share:
    """The interval covers both the arena's and Wilson's, since a few pairs can't show their own spread."""
    estimate, score = result.estimate, result.score
    low, high = wilson_interval(score.share, score.games)
    low = min(low, 0 if estimate.low is None else score_of(estimate.low))
    high = max(high, 1 if estimate.high is None else score_of(estimate.high))
    return Share(100 * score.share, 100 * low, 100 * high, bool(result.stronger) and not low <= 0.5 <= high)


def by_limit(findings: Findings) -> _Groups:
    """For each size, depth and time, each search's readings, position by position."""
    groups: _Groups = defaultdict(lambda: defaultdict(list))
    for probe, reading in findings.readings.items():
        groups[probe.size, probe.depth, probe.time][probe.search].append(reading)
    return groups


def tables(findings: Findings) -> list[Table]:
    found = []
    for claim, words in CLAIMS.items():
        rows = [_match_row(duel, result) for duel, result in findings.matches.items() if duel.claim == claim]
        if rows:
            found.append(Table(f"{claim}. {words}", MATCH_HEADINGS, rows))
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
    verdict = "not clear" if not share.is_clear else "stronger" if share.percent > 50 else "weaker"
    figures = [str(result.score), f"{share.percent:.1f}%", f"{share.low:.1f} to {share.high:.1f}"]
    return [duel.agent, duel.opponent, duel.sizes, *figures, verdict]


def _pruning_tables(findings: Findings, title: str) -> list[Table]:
    groups = by_limit(findings)
    fixed = {f"size {size}, {depth} plies": found for (size, depth, time), found in groups.items() if time is None}
    timed = {f"size {size}, {time:g} s": found for (size, _, time), found in groups.items() if time is not None}
    work = [[name, *(_work(found[name]) for found in fixed.values())] for name in SEARCHES]
    work.append(["same value", *("yes" if _agree(found) else "NO" for found in fixed.values())])
    reach = [[name, *(_depths(found[name]) for found in timed.values())] for name in SEARCHES]
    return [
        Table(f"{title}: mean nodes and time", ["search", *fixed], work),
        Table(f"{title}: depth finished in each position", ["search", *timed], reach),
    ]


def _agree(readings: dict[str, list[Reading]]) -> bool:
    return len({tuple(float(reading.value) for reading in each) for each in readings.values()}) == 1


def _work(readings: list[Reading]) -> str:
    return f"{mean(r.nodes for r in readings):,.0f} in {1000 * mean(r.seconds for r in readings):,.0f} ms"


def _depths(readings: list[Reading]) -> str:
    return " ".join(str(reading.depth) for reading in readings)
