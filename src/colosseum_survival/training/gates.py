"""The games that judge new weights, in both players that run them."""

from dataclasses import dataclass
from pathlib import Path

from colosseum_survival.arena import Entrant, MatchResult, Sprt, entrant, run_match
from colosseum_survival.training.journal import Lead
from colosseum_survival.training.progress import Progress

ENGINE, SINGLE_FILE = "engine", "portable"
_AT_EQUAL_NODES = {ENGINE: "engine:nodes=1000,table_mb=1", SINGLE_FILE: "portable:nodes=1000"}
_AT_EQUAL_TIME = "engine:time=0.01"
_SINGLE_FILES_SHARE = 1 / 10  # of the games, since each of its own takes ten times as long


def lead_in(match: MatchResult) -> Lead:
    return Lead(elo=match.estimate.elo, margin=match.estimate.margin, games=match.score.games)


def is_lost(match: MatchResult) -> bool:
    """By more than chance explains."""
    return match.stronger == match.second


def _with(spec: str, weights: Path, name: str) -> Entrant:
    return entrant(f"{spec},weights={weights}", name)


@dataclass
class Gates:
    """Each match ends after `games`, or sooner once a sequential test has decided."""

    games: int
    seed: int
    jobs: int
    progress: Progress

    def judge(self, new: Path, best: Path) -> tuple[bool, dict[str, Lead]]:
        """Whether to keep the new weights: the engine must lead, and the single file must not clearly lose."""
        matches = {ENGINE: self._gate(ENGINE, new, best)}
        if matches[ENGINE].estimate.elo > 0:
            matches[SINGLE_FILE] = self._gate(SINGLE_FILE, new, best)
        is_kept = SINGLE_FILE in matches and not is_lost(matches[SINGLE_FILE])
        return is_kept, {player: lead_in(match) for player, match in matches.items()}

    def _gate(self, player: str, new: Path, best: Path) -> MatchResult:
        out, spec = new.with_name(f"gate-{new.stem.removeprefix('weights-')}-{player}.jsonl"), _AT_EQUAL_NODES[player]
        return self._match(player, _with(spec, new, "new"), _with(spec, best, "best"), out)

    def finals(self, weights: Path) -> tuple[bool, dict[str, Lead]]:
        """Whether they deserve to be shipped, and their lead over each rival."""
        ours, single = _with(_AT_EQUAL_TIME, weights, "trained"), _AT_EQUAL_NODES[SINGLE_FILE]
        territory = self._match(ENGINE, ours, entrant(f"{_AT_EQUAL_TIME},evaluation=territory", "territory"))
        shipped = self._match(ENGINE, ours, entrant(_AT_EQUAL_TIME, "shipped"))
        in_one_file = self._match(SINGLE_FILE, _with(single, weights, "trained"), entrant(single, "shipped"))
        matches = {
            "the territory count, at equal time": territory,
            "the shipped weights, at equal time": shipped,
            "the shipped weights in the single file, at equal nodes": in_one_file,
        }
        is_better = territory.stronger == shipped.stronger == ours.name and not is_lost(in_one_file)
        return is_better, {rival: lead_in(match) for rival, match in matches.items()}

    def _match(self, player: str, first: Entrant, second: Entrant, out: Path | None = None) -> MatchResult:
        pairs = self.games / 2 * (_SINGLE_FILES_SHARE if player == SINGLE_FILE else 1)
        words = f"{player}: {first.name} against {second.name}"
        with self.progress("games") as show:
            return run_match(
                first,
                second,
                games=2 * max(1, round(pairs)),
                sprt=Sprt(0, 30),
                seed=self.seed,
                out=out,
                jobs=self.jobs,
                on_progress=lambda now: show(now.done, now.total, words),
            )
