"""Monte Carlo tree search: UCT, with proven results backed up."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from math import inf, log, sqrt
from random import Random
from time import perf_counter
from typing import Generic

from colosseum_survival.search.game import Game, M, S, SearchError, legal_moves, with_defaults
from colosseum_survival.search.guard import checked_play

DEFAULT_ITERATIONS = 10_000
MAX_PLAYOUT = 1_000
"""A random game that is still going after this many plies counts as a tie."""
_REUSE_PLIES = 4


@dataclass(frozen=True, slots=True)
class Estimate(Generic[M]):
    move: M | None
    """None only if the game is over."""
    value: float
    """For MAX, from -1 (MIN wins) to 1."""
    proven: bool
    """Whether the value is certain."""
    line: tuple[M, ...]
    iterations: int
    """Of this search. `visits` counts those kept from earlier searches too."""
    visits: int
    nodes: int
    """In the tree."""


class _Node(Generic[S, M]):
    __slots__ = ("children", "move", "plies", "proof", "sign", "state", "total", "untried", "visits")

    def __init__(self, game: Game[S, M], state: S, move: M) -> None:
        outcome = game.outcome(state)
        self.state, self.move = state, move
        self.proof = None if outcome is None else _sign(outcome)  # for MAX: 1, 0 or -1
        self.plies = 0  # to the end of a proven game
        self.sign = 1 if outcome is not None or game.max_to_move(state) else -1
        self.visits, self.total = 0, 0.0
        self.untried: list[M] | None = None  # listed late, since most nodes are visited only once
        self.children: list[_Node[S, M]] = []


class MonteCarlo(Generic[S, M]):
    """A searcher for one game. It keeps its tree, and resumes from the part that the next state lies in.

    Args:
        game: The rules.
        rng: The source of randomness. The same seed and number of iterations give the same search.
        exploration: UCT's constant, for results from -1 to 1.
        playout: Estimates a state for MAX, from -1 to 1, or gives an infinity for a win that it has proved.
            By default it plays random moves to the end.
        max_nodes: The size at which the tree stops growing.

    Raises:
        SearchError: `exploration` is negative, or `max_nodes` is below 2.
    """

    def __init__(
        self,
        game: Game[S, M],
        rng: Random,
        *,
        exploration: float = 1.4,
        playout: Callable[[S], float] | None = None,
        max_nodes: int = 100_000,
    ) -> None:
        if not 0 <= exploration < inf or max_nodes < 2:
            raise SearchError("`exploration` must be a number from 0, and `max_nodes` at least 2")
        game = with_defaults(game)
        self._game, self._rng, self._exploration, self._max_nodes = game, rng, exploration, max_nodes
        self._play = game.play
        self._playout = playout or (lambda state: random_playout(game, rng, state, self._play))
        self._root: _Node[S, M] | None = None
        self._nodes = 0

    def search(self, state: S, *, iterations: int | None = None, seconds: float | None = None) -> Estimate[M]:
        """Search until a limit is reached or the result is proven. There is always at least one iteration.

        Args:
            state: Where to search from.
            iterations: The most playouts. With neither limit, it is 10,000.
            seconds: The time allowed.

        Returns:
            The most visited or the proven move, its value for MAX, and the counts.

        Raises:
            SearchError: A limit makes no sense, or the game breaks the protocol.
        """
        if (iterations is not None and iterations < 1) or (seconds is not None and not 0 <= seconds < inf):
            raise SearchError("`iterations` must be 1 or more, and `seconds` 0 or more")
        if iterations is None and seconds is None:
            iterations = DEFAULT_ITERATIONS
        deadline = inf if seconds is None else perf_counter() + seconds
        self._play = checked_play(self._game, state)
        root, done = self._take_root(state), 0
        for done in count(1) if root.proof is None else ():
            self._iterate(root)
            if root.proof is not None or done == iterations or perf_counter() >= deadline:
                break
        line = list(_best_line(root))
        value = root.proof if root.proof is not None else line[0].total / line[0].visits
        moves = tuple(node.move for node in line)
        return Estimate(
            moves[0] if moves else None, value, root.proof is not None, moves, done, root.visits, self._nodes
        )

    def _iterate(self, root: _Node[S, M]) -> None:
        """Select, expand, play out, back up."""
        node, path = root, [root]
        while node.proof is None:
            if node.untried is None and self._nodes < self._max_nodes:
                node.untried = self._moves_to_try(node.state)
            if node.untried and self._nodes < self._max_nodes:
                path.append(node := self._expand(node, node.untried.pop()))
                break
            if (chosen := self._select(node)) is None:
                break
            path.append(node := chosen)

        value = self._playout(node.state) if node.proof is None else node.proof
        if abs(value) == inf:
            value = _sign(value)
            if node is not root:  # the root's proof must come with a move
                node.proof, node.plies = _sign(value), 1
        elif not -1 <= value <= 1:
            raise SearchError(f"`playout` gave {value}, but must give from -1 to 1, so that no estimate outranks a win")
        is_proven = node.proof is not None
        for passed in reversed(path):
            passed.visits += 1
            passed.total += value
            if is_proven and passed is not node:
                is_proven = _prove(passed)

    def _moves_to_try(self, state: S) -> list[M]:
        """Taken from the end: by the game's hints, and otherwise at random."""
        moves = list(legal_moves(self._game, state))
        self._rng.shuffle(moves)
        return sorted(moves, key=lambda move: self._game.hint(state, move))

    def _expand(self, node: _Node[S, M], move: M) -> _Node[S, M]:
        node.children.append(child := _Node(self._game, self._play(node.state, move), move))
        self._nodes += 1
        return child

    def _select(self, node: _Node[S, M]) -> _Node[S, M] | None:
        """UCT: the mover's mean result, plus a bonus for having been tried seldom. Proven losses are left alone."""
        sign, bonus = node.sign, self._exploration * sqrt(log(node.visits or 1))
        best, highest = None, -inf
        for child in node.children:
            if child.proof is None:
                priority = sign * child.total / child.visits + bonus / sqrt(child.visits)
            elif child.proof == 0:
                priority = 0
            else:
                continue
            if priority > highest:
                best, highest = child, priority
        return best

    def _take_root(self, state: S) -> _Node[S, M]:
        """The state's node from the last search, with all that was learnt below it, or else a new one."""
        key, level = self._game.key(state), [self._root] if self._root else []
        for _ in range(_REUSE_PLIES + 1):
            if found := next((node for node in level if node.children and self._game.key(node.state) == key), None):
                break
            level = [child for node in level for child in node.children]
        self._root = found or _Node(self._game, state, None)  # type: ignore[arg-type]  # no move leads to a root
        self._nodes = _size(self._root)
        return self._root


def random_playout(game: Game[S, M], rng: Random, state: S, play: Callable[[S, M], S] | None = None) -> float:
    play = play or game.play
    for _ in range(MAX_PLAYOUT):
        if (outcome := game.outcome(state)) is not None:
            return _sign(outcome)
        state = play(state, rng.choice(legal_moves(game, state)))
    return 0


def _prove(node: _Node[S, M]) -> bool:
    """A node is won if any move wins. Otherwise it is proven only once all of its moves are."""
    best = max(node.children, key=lambda child: _merit(node, child))
    if best.proof != node.sign and (node.untried or any(child.proof is None for child in node.children)):
        return False
    node.proof, node.plies = best.proof, best.plies + 1
    return True


def _merit(node: _Node[S, M], child: _Node[S, M]) -> tuple[int, float, float]:
    """The fastest proven win; or else the most visited move; or else the slowest proven loss."""
    result = node.sign * (child.proof or 0)
    return result, -result * child.plies if result else child.visits, node.sign * child.total


def _best_line(node: _Node[S, M]) -> Iterator[_Node[S, M]]:
    while node.children:
        parent = node
        yield (node := max(parent.children, key=lambda child: _merit(parent, child)))


def _size(root: _Node[S, M]) -> int:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return len(nodes)


def _sign(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0
