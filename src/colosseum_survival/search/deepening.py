"""The searches as users call them: to a depth or to a deadline, with a result that says what was found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from random import Random
from time import perf_counter
from typing import Any, Generic, TypeAlias

from colosseum_survival.search import searcher, textbook
from colosseum_survival.search.game import Game, M, S, SearchError, legal_moves, with_defaults
from colosseum_survival.search.score import (
    INFINITY,
    MAX_DEPTH,
    MINUS_INFINITY,
    NO_MOVES,
    Line,
    Score,
    just_above,
    just_below,
)
from colosseum_survival.search.search_tree import OutOfTimeError
from colosseum_survival.search.workspace import Switches, Workspace

ALGORITHMS: dict[str, dict[str, Any]] = {
    "minimax": {"pruning": False},
    "alphabeta": {"ordering": False, "table": False, "deepening": False},
    "ordered": {"history": False, "pvs": False, "table": False, "deepening": False},
    "full": {},
}
"""Switches for `search`, each adding to the one before."""

DEFAULT_MEGABYTES, MAX_MEGABYTES = 256, 2**20

_Run: TypeAlias = Callable[[Score, Score], tuple[Score, Line]]
"""One search of the root, within a window, to the depth and over the moves that its tree has been given."""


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
    compiled: bool = False,
    pruning: bool = True,
    ordering: bool = True,
    history: bool = True,
    pvs: bool = True,
    table: bool = True,
    megabytes: float = DEFAULT_MEGABYTES,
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
        compiled: Compile the search together with the game, whose states must be tuples of whole numbers and
            booleans, and whose moves whole numbers. The time to compile is not part of `seconds`.
        pruning: If false, this is plain minimax, and the other switches do nothing.
        ordering: Try the table's move first, then the killer move, then the rest by the game's hints.
        history: With `ordering`, break the hints' ties by how often each move has been best.
        pvs: With `ordering`, test each move after the first with a null window: principal-variation search.
        table: Keep what is known of the states that were searched.
        megabytes: The most that the table may grow to. When it is full, it keeps what cost most to search.
        deepening: Search some smaller depths on the way to `depth`, for the sake of the ordering.
        strict: Cut only when alpha is above beta, and not when they are equal.
        fail_hard: Clamp each returned value to its window.
        moves: The root moves to consider. Of those that are equally good, the first is chosen.
        seed: Shuffles the root moves, so that it picks among those that are equally good.
        on_depth: Called with the result of each depth.

    Returns:
        The best move, its value for MAX, the best line, and the counts.

    Raises:
        SearchError: A limit makes no sense, one of `moves` is illegal, or the game breaks the protocol or can't be
            compiled.
    """
    _check_limits(depth, seconds, megabytes)
    game, ordering, table = with_defaults(game), ordering and pruning, table and pruning
    switches = Switches(pruning, ordering, history and ordering, pvs and ordering, table, strict, fail_hard and pruning)
    tree = Workspace(game, state, switches, megabytes)
    run = _run_for(tree, state, compiled, megabytes)
    # In the textbook's alpha-beta an infinite outcome closes the window, unless a faster win could beat it.
    is_open = game.prefers_fast_wins or ordering or table or compiled
    window = (MINUS_INFINITY, INFINITY) if is_open else ((-1, -inf, 0), (1, inf, 0))
    started = perf_counter()

    preferred = [] if game.outcome(state) is not None else _root_moves(game, state, moves)
    if seed is not None:
        preferred = Random(seed).sample(preferred, len(preferred))
    hint = partial(game.hint, state)
    order = sorted(preferred, key=hint, reverse=True) if ordering else preferred

    def to_depth(limit: int | None) -> Analysis[M]:
        tree.depth, tree.root_moves, tree.estimates = inf if limit is None else limit, order, 0
        score, line = run(*window)
        winner, value, _ = score
        complete = not tree.estimates or (winner != 0 and abs(value) >= game.decisive)
        if line and ordering:
            if moves is not None or seed is not None:
                line = _first_as_good(run, tree, preferred, score, line)
            tree.bring_forward(order, 0, line[0])
        if not line and preferred:
            line = (max(preferred, key=hint),)
        return with_counts(Analysis(line[0] if line else None, value, line, limit, complete))

    def with_counts(found: Analysis[M]) -> Analysis[M]:
        elapsed = perf_counter() - started
        return replace(found, nodes=tree.nodes, leaves=tree.leaves, cuts=tree.cuts, seconds=elapsed)

    if seconds is not None:
        depths: Iterator[int | None] = iter(range(1, (MAX_DEPTH if depth is None else int(depth)) + 1))
    elif deepening and ordering and depth:
        depths = _on_the_way(tree, int(depth))
    elif deepening and ordering and depth is None and game.decisive < inf:
        depths = _to_the_end(tree)
    else:
        return to_depth(depth)

    found = to_depth(0)
    if seconds is not None:
        tree.deadline, tree.next_poll = started + seconds, 0
    for limit in depths:
        if found.complete:
            break
        try:
            found = to_depth(limit)
        except OutOfTimeError:
            break
        if on_depth:
            on_depth(found)
    return with_counts(replace(found, depth=None) if depth is None and seconds is None else found)


def _run_for(tree: Workspace[S, M], root: S, compiled: bool, megabytes: float) -> _Run:
    """It runs the textbook's own functions if nothing is asked for that they lack."""

    def in_python(alpha: Score, beta: Score) -> tuple[Score, Line]:
        return searcher.alphabeta(tree, root, alpha, beta, 0, False), tree.lines[0]

    branches: _Run = in_python
    if compiled:
        from colosseum_survival.search.compiled import CompiledSearch  # which takes Numba

        branches = CompiledSearch(tree, root, megabytes)
    elif not tree.pruning:
        return lambda alpha, beta: textbook.minimax(tree, root)
    elif not (tree.ordering or tree.has_table or tree.strict or tree.fail_hard or tree.has_quiescence):
        return partial(textbook.alphabeta, tree, root)

    def run(alpha: Score, beta: Score) -> tuple[Score, Line]:
        leaf = tree.leaf_value(root, 0, alpha, beta)
        return branches(alpha, beta) if leaf is None else (leaf, NO_MOVES)

    return run


def _on_the_way(tree: Workspace[S, M], last: int) -> Iterator[int]:
    """The smaller depths only order the moves. Every second one will do, or every fourth if the tree grows slowly."""
    depth = step = 2 - last % 2
    while depth <= last:
        before = tree.nodes
        yield depth
        step = 4 if tree.nodes < 3**step * before and (last - depth) % 4 == 0 else 2
        depth += step


def _to_the_end(tree: Workspace[S, M]) -> Iterator[int | None]:
    """Deepening finds a near win without a search of all the rest. Once the tree hardly grows, it is no more use."""
    for depth in range(2, MAX_DEPTH, 2):
        before = tree.nodes
        yield depth
        if tree.nodes < 1.3 * before:
            break
    yield None


def _first_as_good(run: _Run, tree: Workspace[S, M], moves: Sequence[M], best: Score, line: Line) -> Line:
    """Ordering may have found a later move first. An earlier one that was cut may be as good, or only look it."""
    tree.root_moves = moves[: moves.index(line[0])]
    if not tree.root_moves:
        return line
    score, other = run(just_below(best), just_above(best))
    return other if score == best else line


def _check_limits(depth: int | None, seconds: float | None, megabytes: float) -> None:
    if depth is not None and depth not in range(MAX_DEPTH + 1):
        raise SearchError(f"`depth` must be a whole number from 0 to {MAX_DEPTH}, not {depth!r}")
    if seconds is not None and not 0 <= seconds < inf:
        raise SearchError(f"`seconds` must be a finite number, 0 or more, not {seconds!r}")
    if not 0 < megabytes <= MAX_MEGABYTES:
        raise SearchError(f"`megabytes` must be above 0 and at most {MAX_MEGABYTES:,}, not {megabytes!r}")


def _root_moves(game: Game[S, M], state: S, chosen: Sequence[M] | None) -> list[M]:
    legal = legal_moves(game, state)
    if chosen is None:
        return legal
    if not chosen or any(move not in legal for move in chosen):
        raise SearchError("`moves` must be one or more of the state's legal moves")
    return list(chosen)
