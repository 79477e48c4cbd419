"""As much of a game as the page can draw, and what a search of only that much does not see."""

import contextlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.trees import TreeError, game_tree
from colosseum_survival.search import Trace, Tree, search
from colosseum_survival.search.tree import number_text

# With no depth or width given, a game goes to the first of these depths at which it has no more than so many nodes.
_DEFAULT_DEPTHS = {None: 150, 4: 100, 3: 100, 2: 400}
_RESULTS = {1: "wins", 0: "ties", -1: "loses"}


@dataclass(frozen=True)
class GameTree:
    game: TextGame[Any, Any]
    start: Any
    tree: Tree
    depth: int | None
    width: int | None

    @classmethod
    def unfold(
        cls, game: TextGame[Any, Any], start: Any, depth: int | None, width: int | None, max_nodes: int
    ) -> "GameTree":
        """With neither a depth nor a width, they are chosen to keep the tree readable."""
        if depth is None and width is None:
            for tried, most in _DEFAULT_DEPTHS.items():
                with contextlib.suppress(TreeError):
                    return cls(game, start, game_tree(game, start, tried, max_nodes=most), tried, None)
            depth = width = 3
        return cls(game, start, game_tree(game, start, depth, width=width, max_nodes=max_nodes), depth, width)

    @cached_property
    def states(self) -> list[Any]:
        """One for each node."""
        states = [self.start]
        for node in self.tree.nodes[1:]:
            before = states[node.parent or 0]
            states.append(self.game.play(before, self.game.parse_move(before, node.move)))
        return states

    def extent(self) -> str:
        reach = "to the end of the game" if self.depth is None else f"to depth {self.depth}"
        kept = f", and keeps only {self.width} of the moves at each node" if self.width else ""
        return f"It goes {reach}{kept}."

    def conclusion(self, traced: Trace) -> str | None:
        """The search's last sentence, if it can't know that its move is the best. `traced` may be in any order."""
        if len(traced.best_line) == 1 or not (blind_spots := self._blind_spots(traced.value)):
            return None
        move, player = traced.tree.nodes[traced.best_line[1]].move, self.tree.root.upper()
        choice = f"The root scores {number_text(traced.value)} here, so {player} picks move {move}."
        return f"{choice} {self._truth(move)}This search could not see {' or '.join(blind_spots)}."

    def _blind_spots(self, value: float) -> list[str]:
        nodes = list(zip(self.tree.nodes, self.states, strict=True))
        is_narrowed = self.width and any(0 < len(node.children) < len(self.game.moves(at)) for node, at in nodes)
        is_shallow = any(not node.children and self.game.outcome(at) is None for node, at in nodes)
        past_depth = [f"past depth {self.depth}, where it only estimates"]
        is_win = self._sign * value >= self.game.decisive
        return past_depth * (is_shallow and not is_win) + ["the moves that were left out"] * bool(is_narrowed)

    def _truth(self, name: str) -> str:
        """What comes of the move with best play, in a game that is small enough to search to its end."""
        game = self.game
        if game.default_depth is not None:
            return ""
        best = search(game, self.start)
        value = search(game, self.start, moves=[game.parse_move(self.start, name)]).value
        chosen, possible = (_RESULTS[round(self._sign * each / game.decisive)] for each in (value, best.value))
        other = "none does better" if chosen == possible else f"move {game.move_name(self.start, best.move)} {possible}"
        return f"Searched to the end, that move {chosen}, and {other}. "

    @property
    def _sign(self) -> int:
        return 1 if self.tree.root == "max" else -1
