"""Judging a learner's function on positions of a real game, such as the teacher's own."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import islice, product
from typing import Any

from colosseum_survival.games.base import TextGame
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.grading.errors import CannotCallError
from colosseum_survival.games.trees.grading.forms import find_form
from colosseum_survival.games.trees.grading.learner import Learner, Watcher
from colosseum_survival.games.trees.grading.shapes import Given, Shape
from colosseum_survival.games.trees.grading.stand_ins import Values, WatchedGame
from colosseum_survival.games.trees.grading.verdicts import (
    Verdict,
    check_cuts,
    check_value,
    of_other_strictness,
    untested,
)
from colosseum_survival.games.trees.positions import GameTree, random_positions
from colosseum_survival.games.trees.unfold import kept_moves
from colosseum_survival.search import Role, Tree, trace

_POSITIONS, _MOST_NODES, _PROBES = 100, 600, 16
_DEPTHS: list[int | None] = [1, 2, 3, 4, None]


class _GameLearner(Learner):
    """It gets the game's own states. So the leaves that it reads are known by their states, and not by tripwires."""

    def __init__(self, function: Callable[..., Any], positions: Sequence[GameTree], on_call: Watcher | None) -> None:
        super().__init__(function, on_call)
        self.positions = {position.tree: position for position in positions}
        self.scored: list[Any] = []

    def shapes(self) -> list[Shape]:
        return [Shape("the game and its state", self._make)]

    def describe(self, tree: Tree, limit: int | None = None) -> str:
        return f"{super().describe(tree, limit)} ({self.positions[tree].caption()})"

    def differs(self, tree: Tree, pruned: Sequence[int]) -> tuple[list[int], list[int]]:
        self.answer(tree)
        position = self.positions[tree]
        keys = [position.game.key(position.states[leaf]) for leaf in tree.leaves]
        read = [position.game.key(state) for state in self.scored]
        due = [key for number, key in enumerate(keys) if number not in pruned]
        missed = [number for number in pruned if keys[number] in read and keys[number] not in due]
        return missed, [number for number, key in enumerate(keys) if number not in pruned and key not in read]

    def _make(self, tree: Tree, _: Values) -> Given:
        game = WatchedGame(self.positions[tree].game, self.positions[tree].start)
        self.scored = game.scored
        return {"node": deepcopy(game.initial), "game": game}

    def _moves(self, tree: Tree) -> Sequence[Any]:
        return kept_moves(self.positions[tree].game, self.positions[tree].start, None)

    def _limit(self, tree: Tree) -> int:
        return self.positions[tree].depth or super()._limit(tree)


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
        find_form(learner, root, lambda *_: (whole or [*learner.positions])[:_PROBES])
    except CannotCallError as error:
        raise CannotCallError(error.why, for_a_game=True) from None

    has_limit = learner.signature.has_limit(learner.call)
    trees = [*learner.positions] if has_limit else whole or [*learner.positions]
    gaps = ["It takes no depth limit, so it was tried only where the end of the game is near."] * (not has_limit)
    learner.answer(trees[0])
    checks = [check_value, check_cuts] if learner.scored else [check_value]
    gaps += ["Its cuts were not tested: it does not score states with the game that it is given."] * (
        not learner.scored
    )
    for check, tree in product(checks, trees):
        if mistake := check(learner, trace(tree, strict=strict)):
            if check is check_cuts and not any(check(learner, trace(each, strict=not strict)) for each in trees):
                mistake = of_other_strictness(mistake)
            return Verdict(mistake, learner.describe(tree))
    return Verdict(None, learner.describe(trees[-1]), (), untested(learner, trees[-1], *gaps), len(trees))
