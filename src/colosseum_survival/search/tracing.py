"""Alpha-beta on a written-out tree, with every step kept."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from colosseum_survival.search.explain import Narrator
from colosseum_survival.search.steps import LEAF_LINE, MAX_LINES, MIN_LINES, Bound, Step, pseudocode
from colosseum_survival.search.tree import Tree, json_number


@dataclass(frozen=True, repr=False)
class Trace:
    """What alpha-beta did on a tree. Nodes are given by their numbers in `tree.nodes`."""

    tree: Tree
    steps: list[Step]
    strict: bool = False
    fail_hard: bool = False
    caveat: str = ""
    """The last step in words, if the tree is only a part of a game, so that its move may not be the best."""

    @property
    def value(self) -> float:
        return self.steps[-1].value

    @property
    def best(self) -> int | None:
        """The index of the root's first best child. None if the root is a leaf."""
        child = self.steps[-1].child
        return None if child is None else self.tree.nodes[0].children.index(child)

    @cached_property
    def results(self) -> dict[int, Step]:
        """For each node that was visited, the step in which it returned."""
        return self.latest(len(self.steps))

    @cached_property
    def best_line(self) -> list[int]:
        """The nodes from the root to the leaf that best play reaches."""
        line = [0]
        while (child := self.results[line[-1]].child) is not None:
            line.append(child)
        return line

    @cached_property
    def pruned(self) -> list[int]:
        """The leaves that were never evaluated, numbered from 0, left to right."""
        return [number for leaf, number in self.tree.leaves.items() if leaf not in self.results]

    @property
    def cuts(self) -> list[Step]:
        return [step for step in self.steps if step.kind == "cut"]

    @property
    def pseudocode(self) -> list[str]:
        return pseudocode(strict=self.strict, fail_hard=self.fail_hard)

    def latest(self, steps: int) -> dict[int, Step]:
        """For each node that the first `steps` steps reach, the last of them that is about it."""
        return {step.node: step for step in self.steps[:steps]}

    def sentences(self) -> Iterator[str]:
        """Each step in words."""
        narrator = Narrator(self.tree, self.strict, self.fail_hard)
        yield from map(narrator.tell, self.steps[:-1])
        yield self.caveat or narrator.tell(self.steps[-1])

    def to_json(self) -> dict[str, Any]:
        return {
            "tree": self.tree.to_json(),
            "root": self.tree.root,
            "value": json_number(self.value),
            "best": self.best,
            "caveat": self.caveat or None,
            "pruned": self.pruned,
            "best_line": self.best_line,
            "pseudocode": self.pseudocode,
            "steps": list(map(_step_json, self.steps, self.sentences())),
        }

    def __repr__(self) -> str:
        return f"<Trace: value {self.value}, {len(self.pruned):,} of {len(self.tree.leaves):,} leaves pruned>"

    def _repr_svg_(self) -> str | None:
        from colosseum_survival.draw.tree_svg import notebook_svg

        return notebook_svg(self)


def trace(tree: Tree, *, strict: bool = False, fail_hard: bool = False) -> Trace:
    """Run alpha-beta on a tree from left to right, and keep every step.

    Args:
        tree: The tree to search.
        strict: Cut only when alpha is above beta, and not when they are equal.
        fail_hard: Clamp each returned value to its window.

    Returns:
        The steps, from which follow the value, the best line and the pruned leaves.
    """
    tracer = _Tracer(tree, strict, fail_hard)
    tracer.visit(0, -inf, inf, None, None)
    return Trace(tree, tracer.steps, strict, fail_hard)


class _Found(NamedTuple):
    """What a node returns, and the range in which the leaves read so far leave its true value."""

    value: float
    low: float
    high: float


class _Tracer:
    """`steps.pseudocode`, line for line. MIN's half is MAX's with every comparison turned round."""

    def __init__(self, tree: Tree, strict: bool, fail_hard: bool) -> None:
        self.tree, self.strict, self.fail_hard = tree, strict, fail_hard
        self.steps: list[Step] = []

    def visit(self, node: int, alpha: float, beta: float, alpha_from: int | None, beta_from: int | None) -> _Found:
        record, children = self.steps.append, self.tree.nodes[node].children
        if not children:
            value = self.tree.nodes[node].value
            record(Step("leaf", node, alpha, beta, value, "exact", LEAF_LINE))
            return _Found(value, value, value)

        is_max = self.tree.role(node) == "max"
        better, lines, worst = (max, MAX_LINES, -inf) if is_max else (min, MIN_LINES, inf)
        value = (alpha if is_max else beta) if self.fail_hard else worst
        low, high, best = worst, worst, children[0]
        record(Step("enter", node, alpha, beta, value, "open", lines.enter))
        for tried, child in enumerate(children, start=1):
            found = self.visit(child, alpha, beta, alpha_from, beta_from)
            low, high = better(low, found.low), better(high, found.high)
            improves = found.value > value if is_max else found.value < value
            narrows = found.value > alpha if is_max else found.value < beta
            if improves:
                value, best = found.value, child
            if narrows and is_max:
                alpha, alpha_from = value, node
            elif narrows:
                beta, beta_from = value, node

            # While children remain, the true value may still be anything better for the player.
            so_far = (low, inf) if is_max else (-inf, high)
            bound = _bound(value, *so_far) if tried < len(children) else _bound(value, low, high)
            line = lines.window if narrows else lines.value
            changed: Any = "window" if narrows else "value" if improves else None
            record(Step("update", node, alpha, beta, value, bound, line, child, changed))
            if tried < len(children) and (alpha > beta if self.strict else alpha >= beta):
                cause = beta_from if is_max else alpha_from
                record(Step("cut", node, alpha, beta, value, bound, lines.cut, best, None, cause, children[tried:]))
                low, high = so_far
                break

        if self.fail_hard:
            value = min(value, beta) if is_max else max(value, alpha)
        record(Step("return", node, alpha, beta, value, _bound(value, low, high), lines.leave, best))
        return _Found(value, low, high)


def _bound(value: float, low: float, high: float) -> Bound:
    """What `value` says of a true value that lies between `low` and `high`."""
    if value <= low:
        return "exact" if value == high else "lower"
    return "upper" if value >= high else "open"


def _step_json(step: Step, sentence: str) -> dict[str, Any]:
    fields = {
        "kind": step.kind,
        "node": step.node,
        "alpha": json_number(step.alpha),
        "beta": json_number(step.beta),
        "value": json_number(step.value),
        "bound": step.bound,
        "label": step.label,
        "line": step.line,
        "child": step.child,
        "text": sentence,
    }
    return fields | {"cause": step.cause, "skipped": list(step.skipped)} if step.kind == "cut" else fields
