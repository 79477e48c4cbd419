"""Where a tree's nodes go, and what each shows. The terminal, SVG and Graphviz all draw from this."""

from typing import Literal, NamedTuple, TypeAlias

from colosseum_survival.errors import InputError
from colosseum_survival.search import Trace, Tree
from colosseum_survival.search.tree import number_text

MAX_DRAWN_LEAVES = 5_000
Status: TypeAlias = Literal["waiting", "visited", "pruned"]


class Mark(NamedTuple):
    """How one node stands at some point in a trace."""

    status: Status
    label: str
    """Its value or bound. A leaf shows its value whether or not it was read."""
    window: tuple[str, str] | None = None
    """An inner node's alpha and beta, once it has been entered."""
    is_best: bool = False
    is_current: bool = False
    is_cut: bool = False
    """It is pruned and its parent is not: the cut is on the edge above it."""

    @property
    def window_text(self) -> str:
        return "α={} β={}".format(*self.window) if self.window else ""


def columns(tree: Tree, widths: list[float] | None = None) -> list[float]:
    """The centre of each node, across. Leaves stand side by side, and a parent is midway over its children.

    `widths` is the room that each node needs, 1 by default. No two nodes of a level then overlap.
    """
    nodes, own = tree.nodes, widths or [1.0] * len(tree.nodes)
    spans, offsets, centres = list(own), [0.0] * len(nodes), [width / 2 for width in own]
    for index in reversed(range(len(nodes))):
        if children := nodes[index].children:
            span = 0.0
            for child in children:
                offsets[child], span = span, span + spans[child]
            middle = sum(offsets[child] + centres[child] for child in (children[0], children[-1])) / 2
            margin = max(0.0, own[index] / 2 - middle)
            for child in children:
                offsets[child] += margin
            centres[index] = middle + margin
            spans[index] = max(span + margin, centres[index] + own[index] / 2)
    for index, node in enumerate(nodes):
        if node.parent is not None:
            offsets[index] += offsets[node.parent]
    return [offset + centre for offset, centre in zip(offsets, centres, strict=True)]


def marks(subject: Tree | Trace, steps: int | None = None) -> list[Mark]:
    """A mark for each node: of a bare tree, or after the first `steps` steps of a trace (by default all)."""
    tree = tree_of(subject)
    found = [Mark("waiting", "" if node.children else number_text(node.value)) for node in tree.nodes]
    if isinstance(subject, Tree):
        return found
    taken = subject.steps[:steps]
    is_done = len(taken) == len(subject.steps)
    best = set(subject.best_line) if is_done else set()
    current = taken[-1].node if taken and not is_done else None
    for node, step in subject.latest(len(taken)).items():
        window = (number_text(step.alpha), number_text(step.beta)) if tree.nodes[node].children else None
        found[node] = Mark("visited", step.label, window, node in best, node == current)
    for skipped in (child for step in taken for child in step.skipped):
        for node in tree.subtree(skipped):
            found[node] = Mark("pruned", found[node].label, is_cut=node == skipped)
    return found


def caption(tree: Tree, node: int) -> str:
    """A node's name, and the move that leads to it."""
    name, move = tree.names[node], tree.nodes[node].move
    return f"{name} →{move}".strip() if move else name


def check_drawable(tree: Tree, most: int = MAX_DRAWN_LEAVES) -> None:
    if len(tree.leaves) > most:
        raise InputError(f"the tree has {len(tree.leaves):,} leaves, and a picture can hold {most:,}")


def tree_of(subject: Tree | Trace) -> Tree:
    return subject if isinstance(subject, Tree) else subject.tree
