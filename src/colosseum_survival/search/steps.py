"""One step of a traced alpha-beta, and the pseudocode that the steps run."""

from typing import Literal, NamedTuple, TypeAlias

from colosseum_survival.search.tree import number_text

Kind: TypeAlias = Literal["enter", "leaf", "update", "cut", "return"]
Bound: TypeAlias = Literal["exact", "lower", "upper", "open"]
"""What a value says of the node's true one: that it is this, at least this, at most this, or nothing yet."""

_SIGNS = {"exact": "", "lower": "≥ ", "upper": "≤ "}


class Step(NamedTuple):
    """`alpha`, `beta`, `value` and `bound` are the node's once the step is done."""

    kind: Kind
    node: int
    alpha: float
    beta: float
    value: float
    bound: Bound
    line: int
    """The line of `pseudocode` that is running, from 0."""
    child: int | None = None
    """In an update, the child that just returned; in a cut or a return, the best child so far."""
    changed: Literal["value", "window"] | None = None
    """In an update: whether the child improved the node's value, or its alpha or beta as well."""
    cause: int | None = None
    """In a cut, the ancestor whose bound closed the window. None if an infinite value closed it alone."""
    skipped: tuple[int, ...] = ()
    """In a cut, the children that are never searched."""

    @property
    def label(self) -> str:
        """The value as a diagram shows it: `3`, `≤ 2`, or nothing while nothing is known."""
        return "" if self.bound == "open" else _SIGNS[self.bound] + number_text(self.value)


class Lines(NamedTuple):
    """Where one player's half of the pseudocode does each thing."""

    enter: int
    value: int
    window: int
    cut: int
    leave: int


LEAF_LINE = 1
MAX_LINES = Lines(enter=3, value=5, window=6, cut=7, leave=8)
MIN_LINES = Lines(enter=10, value=12, window=13, cut=14, leave=15)


def pseudocode(*, strict: bool = False, fail_hard: bool = False) -> list[str]:
    """The algorithm that a trace follows. Every variant has the same lines in the same places.

    Args:
        strict: Cut only when alpha is above beta.
        fail_hard: Clamp each returned value to its window.

    Returns:
        The lines, which `Step.line` counts from 0.
    """
    closed = "α > β" if strict else "α ≥ β"
    return [
        "function alphabeta(node, α, β):",
        "  if node is a leaf: return its value",
        "  if node is MAX's:",
        f"    v = {'α' if fail_hard else '-∞'}",
        "    for each child of node:",
        "      v = max(v, alphabeta(child, α, β))",
        "      α = max(α, v)",
        f"      if {closed}: break",
        f"    return {'min(v, β)' if fail_hard else 'v'}",
        "  else:",
        f"    v = {'β' if fail_hard else '+∞'}",
        "    for each child of node:",
        "      v = min(v, alphabeta(child, α, β))",
        "      β = min(β, v)",
        f"      if {closed}: break",
        f"    return {'max(v, α)' if fail_hard else 'v'}",
    ]
