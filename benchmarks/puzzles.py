"""Proves every shipped puzzle again, by the solver alone: each solution wins, and no other move does.

python benchmarks/puzzles.py
"""

import sys

from colosseum_survival import Engine, Move, Position
from colosseum_survival.studies.puzzles import shipped_puzzles


def wins(solver: Engine, position: Position, move: Move) -> bool:
    after = position.play(move)
    outcome = after.outcome()
    return outcome.winner == position.turn if outcome else solver.solve(after).proven == "loss"


def main() -> None:
    solver, wrong = Engine(table_mb=8), 0
    for puzzle in shipped_puzzles():
        solver.clear()
        found = {move for move in puzzle.position.legal_moves() if wins(solver, puzzle.position, move)}
        if found != set(puzzle.solutions):
            wrong += 1
            print(f"{puzzle.position} is won by {' '.join(map(str, sorted(found)))}")
    print(f"{len(shipped_puzzles()) - wrong} of {len(shipped_puzzles())} puzzles have just the solutions listed.")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
