"""Judging a learner's function on positions of a real game, such as the teacher's own."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import groupby, islice
from typing import Any, Literal

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.grading.errors import CUTS_NOT_JUDGED, CannotCallError
from colosseum_survival.games.trees.grading.forms import find_form
from colosseum_survival.games.trees.grading.learner import Learner, Watcher
from colosseum_survival.games.trees.grading.shapes import Given, Shape
from colosseum_survival.games.trees.grading.stand_ins import Values, WatchedGame
from colosseum_survival.games.trees.grading.verdicts import Check, Mistake, Verdict, check_value, judge, untested
from colosseum_survival.games.trees.positions import GameTree, random_positions
from colosseum_survival.games.trees.unfold import kept_moves
from colosseum_survival.search import Role, Tree

_POSITIONS, _MOST_NODES, _PROBES = 100, 600, 16
_DEPTHS: list[int | None] = [1, 2, 3, 4, None]


class _GameLearner(Learner):
    """It gets the game's own states. So the leaves that it reads are known by their states, and not by tripwires."""

    def __init__(self, function: Callable[..., Any], positions: Sequence[GameTree], on_call: Watcher | None) -> None:
        super().__init__(function, on_call)
        self.positions = {position.tree: position for position in positions}
        self.trees = [*self.positions]
        """Those that it is tested on."""
        self.scored: list[Any] = []

    def shapes(self) -> list[Shape]:
        return [Shape("the game and its state", self._make)]

    def describe(self, tree: Tree, limit: int | None = None) -> str:
        return f"{super().describe(tree, limit)} ({self.positions[tree].caption()})"

    def differs(self, tree: Tree, pruned: Sequence[int]) -> tuple[list[int], list[int]]:
        keys, read = self._leaves_and_read(tree)
        due = [key for number, key in enumerate(keys) if number not in pruned]
        missed = [number for number in pruned if keys[number] in read and keys[number] not in due]
        return missed, [number for number, key in enumerate(keys) if number not in pruned and key not in read]

    def direction(self, root: Role) -> Literal["left", "right"] | None:
        runs = [self._leaves_and_read(tree) for tree in self.trees]
        if all(_is_subsequence(read, iter(leaves)) for leaves, read in runs):
            return "left"
        return "right" if all(_is_subsequence(read, reversed(leaves)) for leaves, read in runs) else None

    def _leaves_and_read(self, tree: Tree) -> tuple[list[Any], list[Any]]:
        """The keys of the leaves' states, and of the states that it scores, in turn."""
        self.answer(tree)
        game, states = self.positions[tree].game, self.positions[tree].states
        return [game.key(states[leaf]) for leaf in tree.leaves], [key for key, _ in groupby(self.scored, game.key)]

    def _make(self, tree: Tree, _: Values) -> Given:
        game = WatchedGame(self.positions[tree].game, self.positions[tree].start)
        self.scored = game.scored
        return {"node": deepcopy(game.initial), "game": game}

    def _moves(self, tree: Tree) -> Sequence[Any]:
        return kept_moves(self.positions[tree].game, self.positions[tree].start, None)

    def _limit(self, tree: Tree) -> int:
        return self.positions[tree].depth or super()._limit(tree)


def _is_subsequence(keys: list[Any], leaves: Iterator[Any]) -> bool:
    return all(key in leaves for key in keys)


def grade_on_game(
    function: Callable[..., Any],
    game: TextGame[Any, Any],
    start: Any,
    root: Role,
    strict: bool,
    seed: int,
    on_call: Watcher | None = None,
) -> Verdict:
    """On positions that random play reaches from `start`, in which `root` is to move."""
    found = random_positions(game, start, _DEPTHS, None, seed, _MOST_NODES)
    positions = sorted(islice((p for p in found if p.tree.root == root), _POSITIONS), key=lambda p: len(p.tree.nodes))
    if not positions:
        raise TreeError(f"random play found no position with {root.upper()} to move and a tree of {_MOST_NODES} nodes")
    whole = [p.tree for p in positions if all(game.outcome(p.states[leaf]) is not None for leaf in p.tree.leaves)]
    try:
        learner = _GameLearner(function, positions, on_call)
        find_form(learner, root, lambda *_: (whole or learner.trees)[:_PROBES])
    except CannotCallError as error:
        raise CannotCallError(error.why, for_a_game=True) from None

    reach = ""
    if not learner.signature.has_limit(learner.call):
        learner.trees = whole or learner.trees
        reach = "It takes no depth limit, so it was tried only where the end of the game is near."
    tree = learner.trees[-1]

    def first_failure(check: Check) -> Mistake | None:
        return next(filter(None, map(check, learner.trees)), None)

    learner.answer(learner.trees[0])
    if learner.scored:
        mistake, gap = judge(learner, root, strict, first_failure)
    else:
        mistake = first_failure(partial(check_value, learner, strict))
        gap = f"{CUTS_NOT_JUDGED}: it does not score states with the game that it is given."
    if mistake:
        return Verdict(mistake, learner.describe(mistake.right.tree))
    return Verdict(None, learner.describe(tree), (), untested(learner, tree, reach, gap), len(learner.trees))
