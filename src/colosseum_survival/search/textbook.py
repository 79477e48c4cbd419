"""Minimax and alpha-beta as the textbooks have them. These are what `minimax` and `alphabeta` run.

Each returns a state's value for MAX, and the line of moves that leads to that value. `tree` has the game's rules, and
gives the value of a leaf: a state where the game is over, or the depth limit is reached.
"""

from colosseum_survival.search.game import M, S
from colosseum_survival.search.score import INFINITY, MINUS_INFINITY, NO_MOVES, Line, Score
from colosseum_survival.search.search_tree import SearchTree


def minimax(tree: SearchTree[S, M], state: S, ply: int = 0) -> tuple[Score, Line]:
    """MAX takes the child with the largest value, and MIN the child with the smallest."""
    if (value := tree.leaf_value(state, ply)) is not None:
        return value, NO_MOVES

    if tree.max_to_move(state):
        value, line = MINUS_INFINITY, NO_MOVES
        for move in tree.moves(state, ply):
            child_value, child_line = minimax(tree, tree.play(state, move), ply + 1)
            if child_value > value:
                value, line = child_value, (move, *child_line)
    else:
        value, line = INFINITY, NO_MOVES
        for move in tree.moves(state, ply):
            child_value, child_line = minimax(tree, tree.play(state, move), ply + 1)
            if child_value < value:
                value, line = child_value, (move, *child_line)
    return value, line


def alphabeta(tree: SearchTree[S, M], state: S, alpha: Score, beta: Score, ply: int = 0) -> tuple[Score, Line]:
    """Minimax, without the moves that can't matter once MAX is sure of `alpha` and MIN is sure of `beta`.

    A value between the two is exact. At or below `alpha` it is an upper bound on the true value, and at or above
    `beta` it is a lower bound.
    """
    if (value := tree.leaf_value(state, ply)) is not None:
        return value, NO_MOVES

    moves = tree.moves(state, ply)
    if tree.max_to_move(state):
        value, line = MINUS_INFINITY, NO_MOVES
        for tried, move in enumerate(moves, start=1):
            child_value, child_line = alphabeta(tree, tree.play(state, move), alpha, beta, ply + 1)
            if child_value > value:
                value, line = child_value, (move, *child_line)
                alpha = max(alpha, value)
            if alpha >= beta:  # MIN has something at least as good higher up, and will not come here
                tree.cuts += tried < len(moves)
                break
    else:
        value, line = INFINITY, NO_MOVES
        for tried, move in enumerate(moves, start=1):
            child_value, child_line = alphabeta(tree, tree.play(state, move), alpha, beta, ply + 1)
            if child_value < value:
                value, line = child_value, (move, *child_line)
                beta = min(beta, value)
            if alpha >= beta:  # and here MAX has
                tree.cuts += tried < len(moves)
                break
    return value, line
