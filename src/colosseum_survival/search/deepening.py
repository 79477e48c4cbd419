"""The searches as users call them: to a depth or to a deadline, with a result that says what was found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from random import Random
from time import perf_counter
from typing import Any, Generic

from colosseum_survival.search import textbook
from colosseum_survival.search.game import Game, M, S, SearchError, legal_moves
from colosseum_survival.search.score import MAX_DEPTH, Line, Score, window_around
from colosseum_survival.search.search_tree import SearchTree
from colosseum_survival.search.searcher import Searcher
from colosseum_survival.search.table import Table

ALGORITHMS: dict[str, dict[str, Any]] = {
    "minimax": {"pruning": False},
    "alphabeta": {"ordering": False, "table": False, "deepening": False},
    "ordered": {"table": False, "deepening": False},
    "full": {},
}
"""Switches for `search`, each adding to the one before."""


@dataclass(frozen=True, slots=True)
class Analysis(Generic[M]):
    move: M | None
    """A best move. None only if the game is over."""
    value: float
    """For MAX, exactly as the game's `outcome` or `evaluate` gave it."""
    line: tuple[M, ...]
    """Best play by both sides, as far as the search looked."""
    depth: int | None
    """The depth that was finished, in plies. None if there was no limit."""
    complete: bool
    """Whether the value rests on finished games alone, so that no deeper search could change it."""
    nodes: int = 0
    """States visited, the root and the leaves included, in all iterations."""
    leaves: int = 0
    cuts: int = 0
    """How many times one or more moves were skipped."""
    seconds: float = 0


class _OutOfTime(Exception):
    pass


def minimax(game: Game[S, M], state: S, depth: int | None = None) -> Analysis[M]:
    """Plain minimax, which visits every node.

    Args:
        game: The rules.
        state: Where to search from.
        depth: The plies to look ahead, or None to go to the end of the game.

    Returns:
        The best move, its value for MAX, the best line, and the counts.

    Raises:
        SearchError: The depth makes no sense, or the game breaks the protocol.
    """
    return search(game, state, depth, pruning=False)


def alphabeta(
    game: Game[S, M], state: S, depth: int | None = None, *, strict: bool = False, fail_hard: bool = False
) -> Analysis[M]:
    """Plain alpha-beta, with the moves in the game's own order.

    Args:
        game: The rules.
        state: Where to search from.
        depth: The plies to look ahead, or None to go to the end of the game.
        strict: Cut only when alpha is above beta, and not when they are equal.
        fail_hard: Clamp each returned value to its window.

    Returns:
        The move and the value that `minimax` finds, with the counts of this search.

    Raises:
        SearchError: The depth makes no sense, or the game breaks the protocol.
    """
    return search(game, state, depth, strict=strict, fail_hard=fail_hard, **ALGORITHMS["alphabeta"])


def search(
    game: Game[S, M],
    state: S,
    depth: int | None = None,
    *,
    seconds: float | None = None,
    pruning: bool = True,
    ordering: bool = True,
    table: bool = True,
    deepening: bool = True,
    strict: bool = False,
    fail_hard: bool = False,
    moves: Sequence[M] | None = None,
    seed: int | None = None,
    on_depth: Callable[[Analysis[M]], None] | None = None,
) -> Analysis[M]:
    """Alpha-beta with move ordering, a transposition table and iterative deepening.

    No switch changes the value at a given depth, only the work. With no limit, it goes to the end of the game.

    Args:
        game: The rules.
        state: Where to search from.
        depth: The most plies to look ahead.
        seconds: The time allowed. The search then always deepens, and answers from the last depth that it finished.
        pruning: If false, this is plain minimax, and the other switches do nothing.
        ordering: Try the table's move first, then the killer move, then the rest by the game's hints.
        table: Keep what is known of the states that were searched.
        deepening: Search every second depth on the way to `depth`, for the sake of the ordering.
        strict: Cut only when alpha is above beta, and not when they are equal.
        fail_hard: Clamp each returned value to its window.
        moves: The root moves to consider. Of those that are equally good, the first is chosen.
        seed: Shuffles the root moves, so that it picks among those that are equally good.
        on_depth: Called with the result of each depth.

    Returns:
        The best move, its value for MAX, the best line, and the counts.

    Raises:
        SearchError: A limit makes no sense, one of `moves` is illegal, or the game breaks the protocol.
    """
    _check_limits(depth, seconds)
    started = perf_counter()
    tree = SearchTree(game, state)
    memory = Table() if pruning and table and _has_keys(game, state) else None
    searcher = Searcher(tree, ordering=ordering, table=memory, strict=strict, fail_hard=fail_hard)
    if game.outcome(state) is None:
        tree.root_moves = _root_moves(game, state, moves)
        if seed is not None:
            tree.root_moves = moves = Random(seed).sample(list(tree.root_moves), len(tree.root_moves))

    def to_depth(limit: int | None) -> Analysis[M]:
        tree.depth, tree.estimates = inf if limit is None else limit, 0
        if not pruning:
            score, line = textbook.minimax(tree, state)
        elif ordering or table or strict or fail_hard or tree.quiesce:
            score, line = searcher.alphabeta(state, *tree.full_window())
        else:
            score, line = textbook.alphabeta(tree, state, *tree.full_window())
        if line and moves and pruning and ordering:
            line = _first_as_good(searcher, state, moves, score, line)
        if not line and tree.root_moves:
            line = (max(tree.root_moves, key=partial(game.hint, state)),)
        value, tiebreak = score
        complete = not tree.estimates or (abs(value) >= game.decisive and tiebreak != 0)
        return with_counts(Analysis(line[0] if line else None, value, line, limit, complete))

    def with_counts(found: Analysis[M]) -> Analysis[M]:
        elapsed = perf_counter() - started
        return replace(found, nodes=tree.nodes, leaves=tree.leaves, cuts=tree.cuts, seconds=elapsed)

    if seconds is None and not (depth and deepening and pruning and ordering):
        return to_depth(depth)

    found = to_depth(0)
    if seconds is not None:
        tree.interrupt = partial(_watch_clock, started + seconds)
    for limit in _depths(depth, is_timed=seconds is not None):
        if found.complete:
            break
        try:
            found = to_depth(limit)
        except _OutOfTime:
            break
        if on_depth:
            on_depth(found)
    return with_counts(found)


def _depths(depth: int | None, is_timed: bool) -> range:
    """With no deadline the earlier depths only serve to order the moves, and every second one does as well."""
    last = MAX_DEPTH if depth is None else int(depth)
    return range(1, last + 1) if is_timed else range(2 - last % 2, last + 1, 2)


def _check_limits(depth: int | None, seconds: float | None) -> None:
    if depth is not None and depth not in range(MAX_DEPTH + 1):
        raise SearchError(f"`depth` must be a whole number from 0 to {MAX_DEPTH}, not {depth!r}")
    if seconds is not None and not 0 <= seconds < inf:
        raise SearchError(f"`seconds` must be a finite number, 0 or more, not {seconds!r}")


def _has_keys(game: Game[S, M], state: S) -> bool:
    """States such as lists can't go in a table, and are searched without one."""
    key = game.key(state)
    try:
        hash(key)
    except TypeError:
        return False
    return True


def _root_moves(game: Game[S, M], state: S, chosen: Sequence[M] | None) -> Sequence[M]:
    legal = legal_moves(game, state)
    if chosen is None:
        return legal
    if not chosen or any(move not in legal for move in chosen):
        raise SearchError("`moves` must be one or more of the state's legal moves")
    return chosen


def _watch_clock(deadline: float) -> None:
    if perf_counter() >= deadline:
        raise _OutOfTime


def _first_as_good(searcher: Searcher[S, M], state: S, moves: Sequence[M], best: Score, line: Line) -> Line:
    """Ordering may have found a later move first. An earlier one that was cut may be as good, or only look it."""
    for move in moves[: moves.index(line[0])]:
        score, rest = searcher.alphabeta(searcher.tree.play(state, move), *window_around(best), ply=1)
        if score == best:
            return move, *rest
    return line
