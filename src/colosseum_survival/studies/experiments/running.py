"""Playing the studies into a folder. What the folder already holds is not played again."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.agents.registry import options_for
from colosseum_survival.arena import Entrant, Limits, MatchResult, Progress, entrant, run_match
from colosseum_survival.arena.limits import read_numbers
from colosseum_survival.arena.referee import read_seed
from colosseum_survival.arena.seeds import derive_seed
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.saving import save_file
from colosseum_survival.studies.experiments.plan import CLAIMS, CLOCK_CLAIM, PRUNING_CLAIM, Duel, duels
from colosseum_survival.studies.experiments.pruning import Probe, Reading, measure, probes
from colosseum_survival.text import decode

FORMAT = 1
MAX_SCALE = 1000
_NO_CLOCK = Limits.of(time=3600)  # the agents that have a time keep to it themselves


@dataclass(frozen=True)
class Findings:
    """What `run_experiments` found: the result of each match, and the measurements of each search."""

    matches: dict[Duel, MatchResult]
    readings: dict[Probe, Reading]


def run_experiments(
    folder: str | Path,
    *,
    claims: str | Iterable[int] = CLAIMS,
    seed: int = 1,
    quick: bool = False,
    scale: int = 1,
    jobs: int = 1,
    on_progress: Callable[[int, int, str], None] = lambda done, total, words: None,
) -> Findings:
    """Play the games and make the measurements that test the claims.

    Args:
        folder: Where the records are kept, in a folder for each seed. What it holds is not played again.
        claims: Keys of `CLAIMS`, or a text such as "1,4" or "1-7".
        seed: Fixes the starts and all randomness.
        quick: Whether to play few games, on short clocks.
        scale: Plays this many times the games.
        jobs: How many games to play at once. Games on the clock are always played one at a time.
        on_progress: Called with the work done, all the work, and a few words on what is running.

    Returns:
        Each match's result and each search's measurements.

    Raises:
        InputError: An argument is out of range, or a file in the folder is damaged.
    """
    chosen, scale = read_numbers("claims", claims, 1, len(CLAIMS)), whole_number("scale", scale, 1, MAX_SCALE)
    folder, seed = Path(folder), read_seed(seed)
    planned = [duel._replace(games=scale * duel.games) for duel in duels(quick) if duel.claim in chosen]
    wanted = probes(seed, quick) if PRUNING_CLAIM in chosen else []
    total, done = sum(duel.games for duel in planned) + len(wanted), 0
    store = folder / f"{'quick-' * quick}seed-{seed}"
    store.mkdir(parents=True, exist_ok=True)

    def tell(duel: Duel, progress: Progress) -> None:
        on_progress(done + progress.done, total, f"claim {duel.claim}: {duel.agent} on {duel.sizes}")

    matches = {}
    for duel in planned:
        matches[duel] = run_match(
            *(_entrant(spec, duel) for spec in (duel.agent, duel.opponent)),
            games=duel.games,
            sizes=duel.sizes,
            seed=derive_seed(seed, duel.name),
            limits=_NO_CLOCK,
            out=store / f"{duel.name}.jsonl",
            jobs=1 if duel.claim == CLOCK_CLAIM else jobs,
            on_progress=partial(tell, duel),
        )
        done += duel.games
    readings = _load_readings(path := store / "pruning.json")
    for count, probe in enumerate(wanted, start=1):
        if probe not in readings:
            readings[probe] = measure(probe)
            _save_readings(path, readings)
        on_progress(done + count, total, f"claim {PRUNING_CLAIM}: {probe.search} on {probe.size}")
    return Findings(matches, {probe: readings[probe] for probe in wanted})


def _entrant(spec: str, duel: Duel) -> Entrant:
    """Off the clock only the moves matter, so `minimax` is compiled even at two plies."""
    if not spec.startswith("minimax") or duel.claim == CLOCK_CLAIM:
        return entrant(spec)
    return Entrant(spec, partial(MinimaxAgent, compiled=True, **options_for(MinimaxAgent, spec)))


def _load_readings(path: Path) -> dict[Probe, Reading]:
    if not path.exists():
        return {}
    try:
        stored = json.loads(decode(path.read_bytes()))
        if stored["format"] != FORMAT:
            raise InputError(f"{path} has format {stored['format']!r:.20}, which needs a later version of colosseum")
        return {Probe(**row["probe"]): _reading(**row["reading"]) for row in stored["readings"]}
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f"{path} is damaged: delete it, and its measurements will be made again") from None


def _reading(value: str, depth: int, nodes: int, seconds: float) -> Reading:
    float(value)  # or it is damaged
    return Reading(str(value), int(depth), int(nodes), float(seconds))


def _save_readings(path: Path, readings: dict[Probe, Reading]) -> None:
    rows = [{"probe": probe._asdict(), "reading": reading._asdict()} for probe, reading in readings.items()]
    save_file(path, json.dumps({"format": FORMAT, "readings": rows}))
