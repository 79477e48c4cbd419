"""As much of a game as the page can draw."""

import contextlib
from typing import Any

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.trees import TreeError
from colosseum_survival.games.trees.positions import GameTree

# With no depth or width given, a game goes to the first of these depths at which it has no more than so many nodes.
_DEFAULT_DEPTHS = {None: 150, 4: 100, 3: 100, 2: 400}


def readable_tree(game: TextGame[Any, Any], start: Any, depth: int | None, width: int | None, most: int) -> GameTree:
    """With neither a depth nor a width, they are chosen to keep the tree readable."""
    if depth is None and width is None:
        for tried, nodes in _DEFAULT_DEPTHS.items():
            with contextlib.suppress(TreeError):
                return GameTree.unfold(game, start, tried, None, nodes)
        depth = width = 3
    return GameTree.unfold(game, start, depth, width, most)
