"""From a game to its tree, and from a tree to a game."""

from collections.abc import Sequence
from math import inf

from colosseum_survival.games.trees.draft import MAX_NODES, Draft, assemble, check_size
from colosseum_survival.games.trees.errors import TooLargeError, TreeError
from colosseum_survival.search import Game, Role, Tree
from colosseum_survival.search.game import M, S, legal_moves, quiescence_of, with_defaults
from colosseum_survival.search.guard import checked_play


def game_tree(
    game: Game[S, M], state: S, depth: int | None = None, *, width: int | None = None, max_nodes: int = MAX_NODES
) -> Tree:
    """A game written out as a tree, so that it can be traced and drawn.

    Args:
        game: The rules.
        state: The root.
        depth: The plies to write out, or None to go to the end of the game.
        width: Keeps only that many moves at each node: those that the game's hints favour, best first.
        max_nodes: The size at which to give up.

    Returns:
        A tree in which every value is MAX's, and every move is named.

    Raises:
        TreeError: A limit makes no sense, or the tree has more than `max_nodes`, or an estimate in it outranks a win.
    """
    if (depth is not None and depth < 0) or (width is not None and width < 1):
        raise TreeError("`depth` must be 0 or more, and `width` 1 or more")
    game = with_defaults(game)
    count, play, quiesce = 1, checked_play(game, state), quiescence_of(game)
    outcomes, estimates = set[float](), set[float]()

    def unfold(here: S, ply: int, name: str) -> Draft:
        nonlocal count
        if (outcome := game.outcome(here)) is not None:
            outcomes.add(outcome)
            return Draft(value=outcome, move=name)
        role: Role = "max" if game.max_to_move(here) else "min"
        if ply == depth:
            value = game.evaluate(here)
            estimates.add(value)
            return Draft(value=quiesce(here, value, -inf, inf) if quiesce else value, role=role, move=name)
        moves = kept_moves(game, here, width)
        check_size(depth=ply + 1)
        if (count := count + len(moves)) > max_nodes:
            raise TooLargeError(f"the game's tree has more than {max_nodes:,} nodes: give a smaller depth or width")
        children = [unfold(play(here, move), ply + 1, game.move_name(here, move)) for move in moves]
        return Draft(children, role=role, move=name)

    tree = assemble(unfold(state, 0, ""))
    for outcome in filter(None, outcomes if estimates else ()):
        if (estimate := (max if outcome > 0 else min)(estimates)) / outcome >= 1:
            raise TreeError(
                f"evaluate() gives {estimate:g} where a finished game is worth only {outcome:g}, so the tree would "
                "pass over a win: make wins worth more than any evaluate()"
            )
    return tree


def kept_moves(game: Game[S, M], state: S, width: int | None) -> list[M]:
    moves = legal_moves(game, state)
    return moves if width is None else sorted(moves, key=lambda move: game.hint(state, move), reverse=True)[:width]


class TreeGame(Game[int, int]):
    """A tree as a game for `search`. A state is a node's number, from 0 at the root, and a move is a child's index."""

    prefers_fast_wins = False  # a leaf is worth what it says, however deep it lies

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def max_to_move(self, state: int) -> bool:
        return self.tree.role(state) == "max"

    def moves(self, state: int) -> Sequence[int]:
        return range(len(self.tree.nodes[state].children))

    def play(self, state: int, move: int) -> int:
        return self.tree.nodes[state].children[move]

    def outcome(self, state: int) -> float | None:
        node = self.tree.nodes[state]
        return None if node.children else node.value
