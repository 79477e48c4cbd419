"""How long proofs take: the solved positions of the tests, then random 5x5 starts.

python benchmarks/solver.py [FIRST_SEED] [STARTS]
"""

import json
import sys
from pathlib import Path

from colosseum_survival import Engine, Position, Result

SOLVED = Path(__file__).parent.parent / "tests" / "cases" / "solved.jsonl"


def solve(position: Position) -> Result:
    return Engine(table_mb=128).solve(position, seconds=30)


def main(first_seed: int = 0, starts: int = 10) -> None:
    cases = [json.loads(line) for line in SOLVED.read_text().splitlines()]
    results = [solve(Position.parse(case["position"])) for case in cases]
    right = sum(result.proven == case["result"] for result, case in zip(results, cases, strict=True))
    print(f"{right} of {len(cases)} solved positions right; the slowest took {max(r.seconds for r in results):.2f} s")
    for seed in range(first_seed, first_seed + starts):
        result = solve(Position.random(5, seed))
        print(f"5x5, seed {seed}: {result.proven or 'not proven'}, {result.nodes:,} nodes, {result.seconds:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
