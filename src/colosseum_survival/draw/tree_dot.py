"""A tree, or a trace of it, in Graphviz's language."""

from colosseum_survival.draw import palette
from colosseum_survival.draw.tree_layout import Mark, caption, check_drawable, marks, tree_of
from colosseum_survival.search import Trace, Tree

_SHAPES = {
    "max": f'shape=trapezium, color="{palette.BLUE}"',
    "min": f'shape=invtrapezium, color="{palette.VERMILION}"',
}


def tree_dot(subject: Tree | Trace) -> str:
    """A bare tree, or a finished trace of it, for Graphviz.

    Args:
        subject: What to draw.

    Returns:
        The text of a `.dot` file.

    Raises:
        InputError: The tree has more leaves than a picture can hold.
    """
    tree, shown = tree_of(subject), marks(subject)
    check_drawable(tree)
    lines = ["digraph tree {", "ordering=out", 'node [fontname="sans-serif"]', "edge [arrowhead=none]"]
    lines += (f"n{node} [{_node_style(tree, node, mark)}]" for node, mark in enumerate(shown))
    lines += (f"n{tree.nodes[node].parent} -> n{node} [{_edge_style(shown[node])}]" for node in range(1, len(shown)))
    return "\n  ".join(lines) + "\n}\n"


def _node_style(tree: Tree, node: int, mark: Mark) -> str:
    is_inner = bool(tree.nodes[node].children)
    title = f"{tree.role(node).upper() if is_inner else ''} {caption(tree, node)}".strip()
    label = "\\n".join(_escaped(row) for row in (title, mark.label, mark.window_text) if row)
    faded = f', style=dashed, fontcolor="{palette.MUTED}"' * (mark.status == "pruned")
    shape = _SHAPES[tree.role(node)] if is_inner else "shape=box"
    return f'label="{label}", {shape}{faded}{", penwidth=3" * mark.is_best}'


def _edge_style(mark: Mark) -> str:
    if mark.is_best:
        return f'color="{palette.GREEN}", penwidth=4'
    cross = f', label="✗", fontcolor="{palette.VERMILION}"' * mark.is_cut
    return f'color="{palette.MUTED}"{", style=dashed" * (mark.status == "pruned")}{cross}'


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
