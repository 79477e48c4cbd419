"""Finding puzzles in games: in records, or in new games between two of the engine's levels."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice, repeat
from random import Random
from threading import Event

from colosseum_survival.agents.levels import LEVELS
from colosseum_survival.arena.limits import read_sizes
from colosseum_survival.arena.records import Game
from colosseum_survival.errors import InputError, whole_number
from colosseum_survival.reasons import Analyst
from colosseum_survival.reasons.analyst import LONGEST_WIN
from colosseum_survival.rules import Position
from colosseum_survival.studies.puzzles.proving import Win, proven_puzzle, quickest_win
from colosseum_survival.studies.puzzles.puzzle import Puzzle

SIZES = (6, 7, 8, 9)
_LENGTHS = range(1, LONGEST_WIN + 1)
_MOST_GAMES = 1_000  # for a puzzle of a length that is wanted, and then for one of any length
_GLANCE_NODES = 1_500
_LAST_PLIES = 20  # before these, few positions are small enough to prove every move of
_SHARE_MADE, _SHARE_FOUND = 0.15, 0.5  # of a puzzle's legal moves, the most that may win
_PLAYERS = LEVELS[3], LEVELS[4]


def puzzles_in(
    games: Iterable[Game], *, sizes: str | int | Iterable[int] | None = None, stop: Event | None = None
) -> Iterator[Puzzle]:
    """The puzzles in played games, as they are found: each win that was missed, and the start of each that was not.

    Args:
        games: Records, such as `arena.read_games` gives.
        sizes: Only games of these sizes, in place of all.
        stop: Another thread can end the search by setting this.

    Raises:
        RecordError: A game's moves are not legal.
    """
    seen, wanted = set[Position](), None if sizes is None else read_sizes(sizes)
    for number, game in enumerate(games, 1):
        if wanted and game.size not in wanted:
            continue
        positions, moves, analyst = game.positions(), game.played(), Analyst(stop=stop, table_mb=4)
        winning = None  # who has found a win, and is carrying it out
        for ply in range(len(moves)):
            if stop and stop.is_set():
                return
            position, win = positions[ply], _short_win(positions[ply], analyst)
            if not win or not (puzzle := proven_puzzle(position, win, analyst, _SHARE_FOUND)):
                continue
            is_missed = moves[ply] not in puzzle.solutions
            if position not in seen and (is_missed or position.turn != winning):
                seen.add(position)
                yield replace(puzzle, game=number, ply=ply, played=moves[ply])
            winning = None if is_missed else position.turn


def make_puzzles(count: int, *, sizes: str | int | Iterable[int] = SIZES, seed: int | None = None) -> Iterator[Puzzle]:
    """New puzzles, each from a game of its own, with equally many of each size, and if it can be, of each length.

    Args:
        count: How many to make.
        sizes: The board sizes.
        seed: The same seed gives the same puzzles, while the engine stays the same.

    Raises:
        InputError: An argument is out of range, or a size yields no more puzzles.
    """
    kinds = [(size, length) for size in read_sizes(sizes) for length in _LENGTHS]
    wanted = Counter(islice(cycle(kinds), whole_number("count", count)))
    rng, seen = Random(seed), set[Position]()
    while wanted := +wanted:
        size, _ = next(iter(wanted))
        lengths = {length for its_size, length in wanted if its_size == size}
        aims = chain(repeat(lengths, _MOST_GAMES), repeat(_LENGTHS, _MOST_GAMES))
        tries = (_puzzle_in(_new_game(size, rng), aim) for aim in aims)
        puzzle = next((found for found in tries if found and found.position not in seen), None)
        if puzzle is None:
            raise InputError(f"{2 * _MOST_GAMES:,} games gave no new puzzle of size {size}: try other `sizes`")
        wanted[size, puzzle.length if puzzle.length in lengths else max(lengths)] -= 1
        seen.add(puzzle.position)
        yield puzzle


def _puzzle_in(positions: Sequence[Position], lengths: Container[int]) -> Puzzle | None:
    """The earliest, since long wins are the rarest."""
    analyst = Analyst(table_mb=2)
    for position in positions[-_LAST_PLIES:]:
        win = _short_win(position, analyst)
        if not win or win.length not in lengths or (win.length > 1 and _is_obvious(position, analyst)):
            continue
        if puzzle := proven_puzzle(position, win, analyst, _SHARE_MADE):
            return puzzle
    return None


def _short_win(position: Position, analyst: Analyst) -> Win | None:
    """A glance rules most positions out."""
    return quickest_win(position, analyst) if analyst.search(position, _GLANCE_NODES).proven == "win" else None


def _is_obvious(position: Position, analyst: Analyst) -> bool:
    """Whether a player who only counts cells, and looks no further than its own move, would win by luck."""
    greedy = analyst.full_width(position, 1).move
    return analyst.search(position.play_unchecked(greedy), _GLANCE_NODES).proven == "loss"


def _new_game(size: int, rng: Random) -> Sequence[Position]:
    """The positions in which a move was made."""
    from colosseum_survival.engine import Engine

    engine, positions = Engine(table_mb=1), [Position.random(size, rng.getrandbits(64))]
    while not (position := positions[-1]).is_over():
        chosen = _PLAYERS[len(positions) % 2].choose(engine, position, None, rng)
        positions.append(position.play_unchecked(chosen.move))
    return positions[:-1]
