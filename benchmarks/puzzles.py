"""Proves every shipped puzzle again, by new engines: each solution wins, no other move does, and the length is right.

python benchmarks/puzzles.py
"""

import sys

from colosseum_survival import Engine, Move, Position
from colosseum_survival.engine import WON
from colosseum_survival.studies.puzzles import shipped_puzzles


def wins(solver: Engine, position: Position, move: Move) -> bool:
    after = position.play(move)
    outcome = after.outcome()
    return outcome.winner == position.turn if outcome else solver.solve(after).proven == "loss"


def wins_within(position: Position, moves: int) -> bool:
    full_width = Engine("territory", table_mb=8, reductions=False)
    return moves > 0 and full_width.search(position, depth=2 * moves - 1).score >= WON - (2 * moves - 1)


def main() -> None:
    solver, wrong = Engine(table_mb=8), 0
    for puzzle in shipped_puzzles():
        solver.clear()
        found = {move for move in puzzle.position.legal_moves() if wins(solver, puzzle.position, move)}
        if found != set(puzzle.solutions):
            wrong += 1
            print(f"{puzzle.position} is won by {' '.join(map(str, sorted(found)))}")
        elif wins_within(puzzle.position, puzzle.length - 1) or not wins_within(puzzle.position, puzzle.length):
            wrong += 1
            print(f"{puzzle.position} is no win in just {puzzle.length}")
    print(f"{len(shipped_puzzles()) - wrong} of {len(shipped_puzzles())} puzzles are right.")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
