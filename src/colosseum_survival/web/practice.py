"""Marks a learner's solution of alpha-beta, by following the true trace up to the first step that differs."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from colosseum_survival.games.trees import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Step, Trace, trace
from colosseum_survival.search.tree import number_text

_SIGNS = {"": "exact", "=": "exact", "≤": "upper", "<=": "upper", "≥": "lower", ">=": "lower"}
_MARK = re.compile(r"(<=|>=|[≤≥=]?)([^≤≥<>=]+)")


class Verdict(NamedTuple):
    """`node` and `step` are where the learner first went wrong."""

    right: bool
    text: str
    node: int | None = None
    step: int = 0


def judge(traced: Trace, values: Mapping[int, str], cuts: Collection[int]) -> Verdict:
    """`values` are as typed, by inner node. `cuts` are the nodes whose branches the learner has cut."""
    grader = _Grader(traced, values, set(cuts))
    for number, sentence in enumerate(traced.sentences()):
        if mistake := grader.mistake_at(number, sentence):
            return Verdict(False, mistake[1], mistake[0], number)
    read, leaves = len(traced.tree.leaves) - len(traced.pruned), len(traced.tree.leaves)
    return Verdict(
        True, f"The root is worth {number_text(traced.value)}, and alpha-beta reads {read} of {leaves} leaves."
    )


@dataclass
class _Grader:
    trace: Trace
    values: Mapping[int, str]
    cuts: set[int]

    def mistake_at(self, number: int, sentence: str) -> tuple[int, str] | None:
        """The node that is marked wrongly as of this step, if any, and why."""
        step = self.trace.steps[number]
        if step.kind in ("enter", "leaf") and step.node in self.cuts and number > 0:
            return step.node, self._why_not_cut(step.node, self.trace.steps[number - 1])
        if missed := [node for node in step.skipped if not self._is_cut(node)]:
            return missed[0], f"A cut is missing: {self._name(missed[0])} is never visited. {sentence}"
        if step.kind == "return" and (why := self._why_not_value(step, sentence)):
            return step.node, why
        return None

    def _is_cut(self, node: int) -> bool:
        """To cross out all that is under a node comes to the same as cutting it."""
        children = self.trace.tree.nodes[node].children
        return node in self.cuts or (bool(children) and all(map(self._is_cut, children)))

    def _why_not_cut(self, node: int, before: Step) -> str:
        """`before` is the parent's step, just before it goes down to this node."""
        alpha, beta, parent = number_text(before.alpha), number_text(before.beta), self._name(before.node)
        needless = f"A needless cut: {self._name(node)} must be visited."
        if before.kind == "enter":
            return f"{needless} It is the first child of {parent}, and a cut comes only after a child has returned."
        test = "α > β" if self.trace.strict else "α ≥ β"
        return f"{needless} At that point {parent} has α = {alpha} and β = {beta}, and a cut needs {test}."

    def _why_not_value(self, step: Step, sentence: str) -> str | None:
        name, typed = self._name(step.node), self.values.get(step.node, "").strip()
        if not typed:
            return f"All is right up to {name}, which is the next to return and has no value yet."
        if not (mark := _read_mark(typed)):
            return f"{name} has {quoted(typed)}, which is not a value. Write a number, or a bound such as <= 2."
        bound, value = mark
        if value != step.value:
            return f"{name} does not return {number_text(value)}. {self._reason(step, value)} {sentence}"
        if bound not in ("exact", step.bound) and not self._is_outside_window(step, bound):
            why = "Its value is exact. " * (step.bound == "exact")
            return f"The number at {name} is right, but not its sign. {why}{sentence}"
        return None

    def _is_outside_window(self, step: Step, bound: str) -> bool:
        """Textbooks write a bound on an exact value too, if it fails low or high against the window it was given."""
        entry = self._entries[step.node]
        is_outside = step.value <= entry.alpha if bound == "upper" else step.value >= entry.beta
        return is_outside and step.bound == "exact" and step.node != 0

    @cached_property
    def _entries(self) -> dict[int, Step]:
        return {step.node: step for step in self.trace.steps if step.kind == "enter"}

    def _reason(self, step: Step, typed: float) -> str:
        tree, entry, is_hard = self.trace.tree, self._entries[step.node], self.trace.fail_hard
        window = f"α = {number_text(entry.alpha)} and β = {number_text(entry.beta)}"
        clamps = f"Fail-hard keeps the result between the {window} that the node was given."
        other_variant = trace(tree, strict=self.trace.strict, fail_hard=not is_hard).results.get(step.node)
        if other_variant and typed == other_variant.value:
            return f"Fail-soft would. {clamps}" if is_hard else "Fail-hard would, but this search is fail-soft."
        if typed == tree.minimax_values()[step.node]:
            return "That is its minimax value, which alpha-beta does not work out here."
        returned = (self.trace.results.get(child) for child in tree.nodes[step.node].children)
        listed = ", ".join(number_text(result.value) for result in returned if result)
        player, takes = ("MAX", "largest") if tree.role(step.node) == "max" else ("MIN", "smallest")
        rule = f"{player} takes the {takes} of what the children that it visits return: {listed}."
        return f"{rule} {clamps}" if is_hard else rule

    def _name(self, node: int) -> str:
        return self.trace.tree.title(node)


def _read_mark(text: str) -> tuple[str, float] | None:
    """A value with the kind of bound that its sign says, as in `3`, `<= 2` or `≥ -∞`."""
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    if not (found := _MARK.fullmatch(plain)):
        return None
    try:
        value = read_number(found[2].replace("−", "-"))
    except TreeError:
        return None
    return None if value is None else (_SIGNS[found[1]], value)
