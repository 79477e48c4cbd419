"""A tree, or a trace of it, for the terminal. Every mark has a shape of its own, so nothing is lost without colour."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from colosseum_survival.draw.board_text import PLAYER_STYLES
from colosseum_survival.draw.tree_layout import Mark, caption, columns, marks, tree_of
from colosseum_survival.search import Trace, Tree

KEY = "* best line   ✗ cut   ( ) never read   ≤ ≥ only a bound"
_ROLE_STYLES = {"max": PLAYER_STYLES["a"], "min": PLAYER_STYLES["b"]}
_MARGIN = 5
_ASCII = str.maketrans(
    {"α": "alpha", "β": "beta", "∞": "inf", "≤": "<=", "≥": ">=", "✗": "X", "→": "->", "─": "-", "│": "|", "…": "..."}
    | dict.fromkeys("┌┐┬┴┼├┤└", "+")
)


def to_ascii(text: str) -> str:
    """For a terminal that has neither Greek nor box characters."""
    return text.translate(_ASCII).encode("ascii", "replace").decode()


def tree_text(subject: Tree | Trace, steps: int | None = None, *, width: int = 80, ascii_only: bool = False) -> Text:
    """A bare tree, or a trace of it, for the terminal.

    Args:
        subject: What to draw.
        steps: Draws a trace as it stands after that many steps. By default it is finished.
        width: The columns that there are. A tree that does not fit from the top down becomes an outline.
        ascii_only: Spells out the Greek letters and the box characters.

    Returns:
        Coloured text for Rich, which `print` shows plain.
    """
    tree, shown = tree_of(subject), marks(subject, steps)
    spell = to_ascii if ascii_only else str
    captions = [spell(caption(tree, node)) for node in range(len(shown))]
    labels = [spell(_label(tree, node, mark)) for node, mark in enumerate(shown)]
    finished = (spell(_label(tree, node, mark)) for node, mark in enumerate(marks(subject)))
    widths = [
        float((max(cell_len(name), len(label)) + 3) // 2 * 2) for name, label in zip(captions, finished, strict=True)
    ]
    across = [_MARGIN + int(x) for x in columns(tree, widths)]
    if max(x + room / 2 for x, room in zip(across, widths, strict=True)) <= width:
        lines = _top_down(tree, shown, across, captions, labels)
    else:
        lines = _outline(tree, shown, captions, labels)
    text = Text("\n").join(lines)
    text.plain = spell(text.plain)  # only the connectors are left to change, and they keep their length
    return text


def _label(tree: Tree, node: int, mark: Mark) -> str:
    if mark.status == "pruned":
        return f"({mark.label or ' '})"
    label = f"[{mark.label or ' '}]" if tree.nodes[node].children else mark.label
    return f">{label}<" if mark.is_current else label + "*" * mark.is_best


def _style(tree: Tree, node: int, mark: Mark) -> str:
    if mark.status == "pruned":
        return "dim"
    if mark.is_best or mark.is_current:
        return "bold green" if mark.is_best else "bold reverse"
    return _ROLE_STYLES[tree.role(node)] if tree.nodes[node].children else ""


def _top_down(
    tree: Tree, shown: list[Mark], across: list[int], captions: list[str], labels: list[str]
) -> Iterator[Text]:
    for depth in range(tree.depth + 1):
        level = [node for node, here in enumerate(tree.nodes) if here.depth == depth]
        inner = [node for node in level if tree.nodes[node].children]
        role = tree.role_at(depth)
        rows = [
            _row([(across[node], "✗", "bold red") for node in level if shown[node].is_cut]),
            _row([(across[node], captions[node], "dim") for node in level if captions[node]]),
            _row(
                [(1, role.upper(), _ROLE_STYLES[role])] * bool(inner)
                + [(across[node], labels[node], _style(tree, node, shown[node])) for node in level]
            ),
            _row([_branches(across[node], [across[child] for child in tree.nodes[node].children]) for node in inner]),
        ]
        yield from filter(None, rows)


def _row(pieces: list[tuple[int, str, str]]) -> Text:
    """Each piece is centred on its column."""
    row = Text()
    for centre, text, style in pieces:
        row.append(" " * max(bool(row), centre - (cell_len(text) - 1) // 2 - row.cell_len)).append(text, style)
    return row


def _branches(parent: int, children: list[int]) -> tuple[int, str, str]:
    first, last = children[0], children[-1]
    line = dict.fromkeys(range(first, last), "─") | dict.fromkeys(children, "┬") | {first: "┌", last: "┐"}
    line[parent] = "│" if first == last else "┼" if parent in children else "┴"
    return (first + last) // 2, "".join(line[column] for column in sorted(line)), "dim"


def _outline(tree: Tree, shown: list[Mark], captions: list[str], labels: list[str]) -> Iterator[Text]:
    """A line for each node, but only one for all that a cut skips."""

    def lines(node: int, own: str, below: str) -> Iterator[Text]:
        mark, children = shown[node], tree.nodes[node].children
        words = [tree.role(node).upper() if children else f"#{tree.leaves[node]}", captions[node], "=", labels[node]]
        line = Text.assemble((own, "dim"), ("✗ " * mark.is_cut, "bold red"))
        line.append(" ".join(filter(None, words)), _style(tree, node, mark))
        if mark.is_cut and children:
            skipped = [tree.leaves[below] for below in tree.subtree(node) if below in tree.leaves]
            yield line.append(f" #{skipped[0]}" + f" to #{skipped[-1]}" * (len(skipped) > 1), "dim")
            return
        yield line
        for child in children:
            is_last = child == children[-1]
            yield from lines(child, below + ("└─ " if is_last else "├─ "), below + ("   " if is_last else "│  "))

    return lines(0, "", "")
