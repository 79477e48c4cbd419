"""Game trees: read from text, generated, reordered, or unfolded from a real game."""

from colosseum_survival.games.trees.draft import MAX_DEPTH, MAX_NODES
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.generate import Order, exercises, random_tree, reorder, uncuttable_tree
from colosseum_survival.games.trees.parse import MAX_CHARACTERS, Reading, parse_tree, read_tree, tree_from_lists
from colosseum_survival.games.trees.unfold import TreeGame, game_tree

__all__ = [
    "MAX_CHARACTERS",
    "MAX_DEPTH",
    "MAX_NODES",
    "Order",
    "Reading",
    "TreeError",
    "TreeGame",
    "exercises",
    "game_tree",
    "parse_tree",
    "random_tree",
    "read_tree",
    "reorder",
    "tree_from_lists",
    "uncuttable_tree",
]
