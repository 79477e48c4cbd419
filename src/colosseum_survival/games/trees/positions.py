"""Trees of a real game's positions: what a search of only that much can't see, and positions to set as exercises."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from colosseum_survival.errors import whole_number
from colosseum_survival.games.base import TextGame
from colosseum_survival.games.trees.draft import MAX_NODES, SAME_PLAYER
from colosseum_survival.games.trees.errors import TooLargeError, TreeError
from colosseum_survival.games.trees.generate import MOST_EXERCISE_LEAVES, MOST_EXERCISES
from colosseum_survival.games.trees.parse import Reading
from colosseum_survival.games.trees.unfold import game_tree, kept_moves
from colosseum_survival.search import Trace, Tree, search, trace
from colosseum_survival.search.game import legal_moves
from colosseum_survival.search.tree import number_text
from colosseum_survival.text import abridged

_RESULTS = {1: "wins", 0: "ties", -1: "loses"}
_QUICK_SECONDS = 0.5
_PLAYOUTS, _LONGEST_PLAYOUT, _STATES_A_PLAYOUT = 200, 300, 6
_HANDY_LEAVES, _CHOICES_AN_EXERCISE, _LONGEST_STATE = 32, 10, 100


@dataclass(frozen=True)
class GameTree:
    game: TextGame[Any, Any]
    start: Any
    tree: Tree
    depth: int | None
    width: int | None
    played: tuple[str, ...] = ()
    """The moves that led to `start`, if it was found by playing."""

    @classmethod
    def unfold(
        cls, game: TextGame[Any, Any], start: Any, depth: int | None, width: int | None, max_nodes: int = MAX_NODES
    ) -> "GameTree":
        return cls(game, start, game_tree(game, start, depth, width=width, max_nodes=max_nodes), depth, width)

    @cached_property
    def states(self) -> list[Any]:
        """One for each node."""
        nodes, states = self.tree.nodes, [self.start] * len(self.tree.nodes)
        for index, node in enumerate(nodes):
            if node.children and nodes[node.children[0]].move == SAME_PLAYER:
                states[node.children[0]] = states[index]
            elif node.children:
                for child, move in zip(node.children, kept_moves(self.game, states[index], self.width), strict=True):
                    states[child] = self.game.play(states[index], move)
        return states

    def reading(self) -> Reading:
        reach = "to the end of the game" if self.depth is None else f"to depth {self.depth}"
        kept = f", and keeps only {self.width} of the moves at each node" if self.width else ""
        return Reading(self.tree, f"since it is {self.game.mover(self.start)}'s turn. It goes {reach}{kept}")

    def caption(self) -> str:
        """The position, for a reader who has only the rules."""
        text = str(self.start)
        if len(text) <= _LONGEST_STATE and text.isprintable() and " object at " not in text:
            return f"Position: {text}"
        return (
            f"After the moves {abridged(self.played, _LONGEST_PLAYOUT, ' ')}" if self.played else "The first position"
        )

    def concluded(self, traced: Trace) -> Trace:
        """The trace, with a caveat if it can't know that its move is the best. Its moves may be in any order."""
        if len(traced.best_line) == 1 or not (blind_spots := self._blind_spots(traced)):
            return traced
        move, player = traced.tree.nodes[traced.best_line[1]].move, self.tree.root.upper()
        choice = f"The root scores {number_text(traced.value)} here, so {player} picks move {move}."
        caveat = f"{choice} {self._truth(move)}This search could not see {' or '.join(blind_spots)}."
        return replace(traced, caveat=caveat)

    def _blind_spots(self, traced: Trace) -> list[str]:
        nodes = list(zip(self.tree.nodes, self.states, strict=True))
        is_narrowed = self.width and any(len(legal_moves(self.game, at)) > self.width for n, at in nodes if n.children)
        estimates = {node.value for node, at in nodes if not node.children and self.game.outcome(at) is None}
        is_win = self._sign * traced.value >= self.game.decisive
        past_depth = [f"past depth {self.depth}, where it only estimates"]
        return past_depth * bool(estimates and not is_win) + ["the moves that were left out"] * bool(is_narrowed)

    def _truth(self, name: str) -> str:
        """What comes of the move with best play, if a quick search reaches the end of the game."""
        game, seconds = self.game, self.game.default_seconds and _QUICK_SECONDS
        if game.depth_for(self.start) is not None or not (best := search(game, self.start, seconds=seconds)).complete:
            return ""
        moves = [move for move in legal_moves(game, self.start) if game.move_name(self.start, move) == name]
        if not (chosen := search(game, self.start, seconds=seconds, moves=moves)).complete:
            return ""
        result, possible = (_RESULTS[self._sign * ((v > 0) - (v < 0))] for v in (chosen.value, best.value))
        better = f"move {game.move_name(self.start, best.move)} {'does better' if result == possible else possible}"
        other = "none does better" if chosen.value == best.value else better
        return f"Searched to the end, that move {result}, and {other}. "

    @property
    def _sign(self) -> int:
        return 1 if self.tree.root == "max" else -1


def random_positions(
    game: TextGame[Any, Any], start: Any, depths: list[int | None], width: int | None, seed: int, max_nodes: int
) -> Iterator[GameTree]:
    """The different trees, each to one of these depths, of positions that random play reaches from `start`."""
    rng, seen = Random(seed), set()
    for _ in range(_PLAYOUTS):
        state, states, played = start, list[Any](), list[str]()
        while game.outcome(state) is None and len(states) < _LONGEST_PLAYOUT:
            states.append(state)
            played.append(game.move_name(state, move := rng.choice(legal_moves(game, state))))
            state = game.play(state, move)
        for ply in rng.sample(range(len(states)), min(len(states), _STATES_A_PLAYOUT)):
            with contextlib.suppress(TooLargeError):
                found = GameTree.unfold(game, states[ply], rng.choice(depths), width, max_nodes)
                if found.tree not in seen:
                    seen.add(found.tree)
                    yield replace(found, played=tuple(played[:ply]))


def game_exercises(
    count: int, game: TextGame[Any, Any], start: Any, depth: int, width: int | None, seed: int
) -> list[GameTree]:
    """Different positions for a worksheet. Those whose trees have a cut, unequal leaves and a handy size come first."""

    def flaws(found: GameTree) -> tuple[bool, ...]:
        values = [found.tree.nodes[leaf].value for leaf in found.tree.leaves]
        return not trace(found.tree).pruned, len(set(values)) == 1, len(values) > _HANDY_LEAVES

    count = whole_number("count", count, high=MOST_EXERCISES)
    positions = random_positions(game, start, [depth], width, seed, MOST_EXERCISE_LEAVES)
    if len(found := sorted(islice(positions, _CHOICES_AN_EXERCISE * count), key=flaws)) < count:
        raise TreeError(
            f"random play found only {len(found)} different trees of up to {MOST_EXERCISE_LEAVES} nodes: "
            "ask for fewer, or change `depth` or `branching`"
        )
    return found[:count]
