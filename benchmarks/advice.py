"""Measures the claims of docs/how-to-play-well.md on engine games, and draws its pictures. It repeats exactly.

python benchmarks/advice.py [PAIRS] [GAMES] [FOLDER]

Each piece of advice ranks the legal moves. In PAIRS colour-swapped pairs, an engine that may choose only from the
better half plays one that has only the worse half. The other figures are from GAMES games of the free engine.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import fmean

from colosseum_survival import Engine, Move, Position
from colosseum_survival.arena.stats.elo import wilson_interval
from colosseum_survival.arena.stats.search import PHASES, phase_of
from colosseum_survival.draw.board_svg import board_svg
from colosseum_survival.reasons.tactics import is_safe, lead, passed, safe_moves, threat, win_at_once
from colosseum_survival.rules import Side

SIZES = (6, 7, 8, 9)
PAIR_NODES, GAME_NODES = 300, 3000
LAST_PLIES = 16
Rank = Callable[[Position, Move], float]


def central(position: Position, move: Move) -> float:
    middle = (position.size - 1) / 2
    return -((move.row - middle) ** 2 + (move.col - middle) ** 2)


def near(position: Position, move: Move) -> float:
    return -abs(move.row - position.opponent[0]) - abs(move.col - position.opponent[1])


def open_cell(position: Position, move: Move) -> float:
    return -sum(position.board.has_wall(move.cell, side) for side in Side)


def facing(position: Position, move: Move) -> float:
    return near(position, Move(*move.side.beyond(move.cell), move.side)) - near(position, move)


def own_reach(position: Position, move: Move) -> float:
    return position.board.with_wall(move.cell, move.side).reach(move.cell, position.opponent).bit_count()


def their_reach(position: Position, move: Move) -> float:
    return -position.board.with_wall(move.cell, move.side).reach(position.opponent, move.cell).bit_count()


def room(position: Position, move: Move) -> float:
    return lead(position.play_unchecked(move), position.turn)


ADVICE: dict[str, Rank] = {
    "Keep many cells in your reach": own_reach,
    "Stand near the centre": central,
    "Stand on a cell with few walls": open_cell,
    "Stand near your opponent": near,
    "Leave your opponent few cells in reach": their_reach,
    "Build on the side that faces your opponent": facing,
    "Be nearer to more cells than your opponent": room,
}


def halves(position: Position, rank: Rank, rng: Random) -> tuple[list[Move], list[Move]]:
    """The moves that follow the advice most, and those that follow it least. Equals are dealt at random."""
    moves = sorted(position.legal_moves(), key=lambda move: (-rank(position, move), rng.random()))
    return moves[: (len(moves) + 1) // 2], moves[len(moves) // 2 :]


def bound_move(engine: Engine, position: Position, moves: list[Move]) -> Move:
    """The best of `moves`, but a win at once is always taken, and a loss at once is avoided if it can be."""
    if win := win_at_once(position):
        return win
    move = engine.search(position, nodes=PAIR_NODES, moves=moves).move
    return move if is_safe(position, move) else engine.search(position, nodes=PAIR_NODES).move


def half_points(rank: Rank, seed: int, follower: str) -> int:
    position, rng = Position.random(SIZES[seed % len(SIZES)], seed), Random(seed)
    engines = {player: Engine(table_mb=1) for player in "ab"}
    while (outcome := position.outcome()) is None:
        moves = halves(position, rank, rng)[position.turn != follower]
        position = position.play_unchecked(bound_move(engines[position.turn], position, moves))
    return 1 if outcome.winner is None else 2 * (outcome.winner == follower)


def free_games(count: int) -> Iterator[list[Position]]:
    """Two random moves open each, or B would copy A to a tie."""
    for seed in range(10_000, 10_000 + count):
        game, engine, rng = [Position.random(SIZES[seed % len(SIZES)], seed)], Engine(table_mb=2), Random(seed)
        while not (position := game[-1]).is_over():
            move = (
                rng.choice(position.legal_moves()) if len(game) <= 2 else engine.search(position, nodes=GAME_NODES).move
            )
            game.append(position.play_unchecked(move))
        yield game[2:] or game


def print_advice(pairs: int, games: list[list[Position]]) -> None:
    print("\n| Advice | The engine follows it | Following it scores (95% interval) |\n| --- | ---: | ---: |")
    rng, turns = Random(0), [turn for game in games for turn in pairwise(game)]
    for advice, rank in ADVICE.items():
        followed = fmean(after in map(at.play_unchecked, halves(at, rank, rng)[0]) for at, after in turns)
        share = fmean(half_points(rank, seed, side) / 2 for seed in range(pairs) for side in "ab")
        low, high = wilson_interval(share, pairs)  # a pair counts once, as its games share a start
        print(f"| {advice} | {followed:.0%} | {share:.0%} ({low:.0%} to {high:.0%}) |", flush=True)


def print_phases(games: list[list[Position]]) -> None:
    figures: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for game in games:
        outcome = game[-1].outcome()
        assert outcome
        for position in game[:-1]:
            phase, moves = phase_of(position), position.legal_moves()
            figures[phase, "threatened"].append(bool(threat(position)))
            figures[phase, "unsafe"].append(fmean(not is_safe(position, move) for move in moves))
            if outcome.winner and (ahead := lead(position, outcome.winner)):
                figures[phase, "leader"].append(ahead > 0)
    print("| Phase | Turns | Under a threat | Moves that lose at once | The side with more room wins |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for phase, name in PHASES.items():
        shares = " | ".join(f"{fmean(figures[phase, key]):.0%}" for key in ("threatened", "unsafe", "leader"))
        print(f"| {name} | {len(figures[phase, 'unsafe']):,} | {shares} |")


def zugzwang(game: list[Position]) -> Position | None:
    """The last position in which the side to move loses, and would not if it could pass."""
    solver = Engine(table_mb=2)
    for position in reversed(game[-LAST_PLIES:-1]):
        result, after_a_pass = (solver.solve(at, nodes=10_000).proven for at in (position, passed(position)))
        if result == "loss" and after_a_pass in ("tie", "loss"):
            return position
    return None


def print_endings(games: list[list[Position]]) -> None:
    won = [(game, outcome) for game in games if (outcome := game[-1].outcome()) and outcome.winner]
    small = fmean(min(outcome.cells) < game[0].size ** 2 / 4 for game, outcome in won)
    forced = fmean(zugzwang(game) is not None for game, _ in won)
    print(f"\n{len(won)} of {len(games)} games were won. In {small:.0%} the loser kept under a quarter of the board.")
    print(f"In {forced:.0%} the loser came to a turn at which a pass would have saved it.")


def draw(games: list[list[Position]], folder: Path) -> None:
    """The first clear case of each, on the smallest board."""
    games, engine = [game for game in games if game[0].size == SIZES[0]], Engine(table_mb=2)
    opening = next(game[2] for game in games if len(game) > 4 and lead(game[3], game[2].turn) >= 8)
    best = engine.search(opening, nodes=GAME_NODES).move
    cramped = min(safe_moves(opening), key=lambda move: own_reach(opening, move))
    threatened, danger = next(
        (at, move) for game in games for at in game[:-1] if (move := threat(at)) and any(safe_moves(at))
    )
    stuck = next(at for game in games if (at := zugzwang(game)) and at.board.zone(at.a).bit_count() >= 12)
    pictures = {
        "room": board_svg(opening.play(best), last_move=best, territory=True),
        "reach": board_svg(passed(opening.play(best)), reach=True),
        "cramped": board_svg(passed(opening.play(cramped)), reach=True),
        "gap": board_svg(
            threatened, marks={"threat": danger, "better": engine.search(threatened, nodes=GAME_NODES).move}
        ),
        "zugzwang": board_svg(stuck),
    }
    for name, picture in pictures.items():
        (folder / f"advice-{name}.svg").write_text(picture, "utf-8")


def main(pairs: int = 50, games: int = 100, folder: Path | None = None) -> None:
    played = list(free_games(games))
    if folder:
        draw(played, folder)
    print_phases(played)
    print_endings(played)
    print_advice(pairs, played)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), *map(Path, sys.argv[3:]))
