"""Each level against the one below it, as the table in docs/levels.md. Every figure repeats exactly.

python benchmarks/levels.py [GAMES] [SEED]
"""

import sys
from itertools import pairwise

from colosseum_survival.agents.levels import LEVELS
from colosseum_survival.arena import Estimate, Limits, run_match

# Level 8 takes all of its time. Here it is held to a small part of that, which can only understate its lead.
LADDER = {
    "`random`": "random",
    **{str(level): f"engine:level={level},table_mb=4" for level in LEVELS},
    "8, at 30,000 nodes": "engine:level=8,nodes=30000,table_mb=4",
}


def lead(estimate: Estimate) -> str:
    if estimate.high is None:
        return f"at least {estimate.low:+.0f}"
    if estimate.low is None:
        return f"at most {estimate.high:+.0f}"
    return f"{estimate.elo:+.0f} ({estimate.low:+.0f} to {estimate.high:+.0f})"


def main(games: int = 70, seed: int = 1) -> None:
    print("| Level | Against | Won | Tied | Lost | Points | Lead in Elo (95% interval) |")
    print("| --- | --- | ---: | ---: | ---: | ---: | --- |")
    for below, above in pairwise(LADDER):
        match = run_match(LADDER[above], LADDER[below], games=games, seed=seed, limits=Limits.of(time=60))
        score = match.score
        cells = above, below, score.wins, score.ties, score.losses, f"{score.share:.0%}", lead(match.estimate)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
