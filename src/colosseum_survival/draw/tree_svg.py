"""A tree, or a trace of it, as an SVG picture. It has no ids or style sheet, so many can share a page."""

from collections.abc import Iterator
from html import escape

from rich.cells import cell_len

from colosseum_survival.draw import palette
from colosseum_survival.draw.tree_layout import MAX_DRAWN_LEAVES, Mark, caption, check_drawable, columns, marks, tree_of
from colosseum_survival.search import Trace, Tree

LEVEL = 92
_LEFT, _TOP, _PADDING = 52, 40, 14
_HALF = 15  # half a node's height
_LETTER, _SMALL_LETTER = 8.6, 6.6  # generous widths of a character
_COLOURS = {"max": palette.BLUE, "min": palette.VERMILION}
_FILLS = {"max": "#dcecf6", "min": "#fbe6d6"}
_FADED = "#8f877b"
_KEY_WIDTH = 430


def tree_svg(subject: Tree | Trace, steps: int | None = None) -> str:
    """A bare tree, or a trace of it, as a picture.

    Args:
        subject: What to draw.
        steps: Draws a trace as it stands after that many steps. By default it is finished.

    Returns:
        The SVG. Each node's group has `data-node`, and the edge above it `data-edge`, with the node's number.

    Raises:
        InputError: The tree has more leaves than a picture can hold.
    """
    tree = tree_of(subject)
    check_drawable(tree)
    shown = marks(subject, steps)
    # The room is that of the finished trace, so that no node moves from one step to the next.
    widths = [_room(tree, node, mark) for node, mark in enumerate(shown if steps is None else marks(subject))]
    across = columns(tree, widths)
    span = max(x + width / 2 for x, width in zip(across, widths, strict=True))
    is_trace = isinstance(subject, Trace)
    width = round(_LEFT + max(span, _KEY_WIDTH * is_trace) + _PADDING)
    height = _TOP + LEVEL * tree.depth + 52 + 26 * is_trace
    left = _LEFT + (width - _LEFT - _PADDING - span) / 2
    places = [(round(left + x), _TOP + LEVEL * node.depth) for x, node in zip(across, tree.nodes, strict=True)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" text-anchor="middle">',
        f"<title>{escape(repr(subject).strip('<>'))}</title>",
        f'<rect width="{width}" height="{height}" rx="6" fill="{palette.PAPER}"/>',
        *_levels(tree, width),
        *(_edge(tree, node, places, shown) for node in range(1, len(shown))),
        *(_node(tree, node, *places[node], mark) for node, mark in enumerate(shown)),
    ]
    return "\n".join([*parts, *([_key(height - 16)] if is_trace else []), "</svg>\n"])


def notebook_svg(subject: Tree | Trace) -> str | None:
    """None for a tree that is too large to draw, which a notebook then shows as text."""
    return tree_svg(subject) if len(tree_of(subject).leaves) <= MAX_DRAWN_LEAVES else None


def _room(tree: Tree, node: int, mark: Mark) -> float:
    small = max(cell_len(caption(tree, node)), len(mark.window_text))
    return max(_box_width(mark.label) + 8, _SMALL_LETTER * small + 12)


def _box_width(label: str) -> int:
    return 2 * round(max(_HALF, _LETTER * len(label) / 2 + 6))


def _levels(tree: Tree, width: int) -> Iterator[str]:
    for depth in range(tree.depth):
        role, y = tree.role_at(depth), _TOP + LEVEL * depth
        yield f'<path d="M{_LEFT} {y}H{width - _PADDING}" stroke="{palette.GRID}" stroke-dasharray="2 5"/>'
        style = f'font-size="12" font-weight="bold" fill="{_COLOURS[role]}"'
        yield f'<text x="28" y="{y + 4}" {style}>{role.upper()}</text>'


def _edge(tree: Tree, node: int, places: list[tuple[int, int]], shown: list[Mark]) -> str:
    """It stops short of the text below its parent and above its node."""
    parent, mark = tree.nodes[node].parent or 0, shown[node]
    (x1, y1), (x2, y2) = places[parent], places[node]
    y1 += _HALF + 18 * bool(shown[parent].window)
    y2 -= _HALF + 17 * bool(caption(tree, node))
    path = f"M{x1} {y1}L{x2} {y2}"
    cross = _cross(round(x1 + (x2 - x1) * 0.7), round(y1 + (y2 - y1) * 0.7)) if mark.is_cut else ""
    return f'<g data-edge="{node}"><path d="{path}" {_stroke(mark)}/>{cross}</g>'


def _stroke(mark: Mark) -> str:
    if mark.is_best:
        return f'stroke="{palette.GREEN}" stroke-width="4" stroke-linecap="round"'
    return f'stroke="{_FADED}" stroke-dasharray="4 4"' if mark.status == "pruned" else f'stroke="{palette.MUTED}"'


def _cross(x: int, y: int) -> str:
    return f'<path d="M{x - 5} {y - 5}l10 10m0-10l-10 10" stroke="{palette.VERMILION}" stroke-width="2.5"/>'


def _node(tree: Tree, node: int, x: int, y: int, mark: Mark) -> str:
    is_pruned, is_inner, role = mark.status == "pruned", bool(tree.nodes[node].children), tree.role(node)
    colour = _FADED if is_pruned else _COLOURS[role] if is_inner else palette.INK
    fill = palette.PAPER if is_pruned else _FILLS[role] if is_inner else "#fff"
    outline = 'stroke-dasharray="3 3"' if is_pruned else f'stroke-width="{3 if mark.is_best else 1.5}"'
    half = _box_width(mark.label) // 2
    parts = [f'<g data-node="{node}" transform="translate({x} {y})">']
    if mark.is_current:
        parts.append(f'<ellipse rx="{half + 9}" ry="{_HALF + 6}" fill="{palette.AMBER}" opacity=".45"/>')
    parts.append(f'<path d="{_shape(role if is_inner else "leaf", half)}" fill="{fill}" stroke="{colour}" {outline}/>')
    parts.append(f'<text y="5" fill="{_FADED if is_pruned else palette.INK}">{mark.label}</text>')
    number = tree.leaves.get(node)
    above, below = caption(tree, node), mark.window_text if number is None else f"#{number}"
    for text, height in ((above, -_HALF - 5), (below, _HALF + 13)):
        if text:
            parts.append(f'<text y="{height}" font-size="11" fill="{palette.MUTED}">{escape(text)}</text>')
    return "".join([*parts, "</g>"])


def _shape(kind: str, half: int) -> str:
    """MAX narrows upward and MIN downward, like the textbook's triangles, but with room for a value."""
    top, bottom = {"max": (half - 4, half + 4), "min": (half + 4, half - 4), "leaf": (half, half)}[kind]
    return f"M{-top} {-_HALF}H{top}L{bottom} {_HALF}H{-bottom}z"


def _key(y: int) -> str:
    best, pruned = _stroke(Mark("visited", "", is_best=True)), _stroke(Mark("pruned", ""))
    return (
        f'<g transform="translate({_LEFT} {y})" font-size="11" text-anchor="start" fill="{palette.MUTED}">'
        f'<path d="M0 0h26" {best}/><text x="34" y="4">best line</text>'
        f'<path d="M104 0h30" {pruned}/>{_cross(119, 0)}<text x="142" y="4">pruned</text>'
        '<text x="204" y="4">≤ ≥ only a bound</text><text x="320" y="4">α β as last set</text></g>'
    )
