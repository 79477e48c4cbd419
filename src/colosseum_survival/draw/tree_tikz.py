"""A tree, or a trace of it, for LaTeX. It needs only TikZ, and prints well in black and white."""

import re
import unicodedata
from collections.abc import Iterator

from colosseum_survival.draw.tree_layout import Mark, caption, check_drawable, columns, marks, tree_of
from colosseum_survival.search import Trace, Tree

_LEVEL, _LETTER = 1.9, 0.16  # in centimetres
_MOST_LEAVES = 256
_WIDEST = 500  # TeX's dimensions end at 575 cm
_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{tikz}
\usetikzlibrary{shapes.geometric}
\tikzset{
  leaf/.style={draw, fill=white, minimum size=6mm, inner sep=2pt},
  max/.style={leaf, trapezium, trapezium stretches, trapezium angle=55, minimum width=11mm},
  min/.style={max, shape border rotate=180},
  note/.style={font=\scriptsize, fill=white, inner sep=1pt},
  pruned/.style={dashed, draw=gray, text=gray},
  best/.style={line width=1.6pt}}
\newsavebox{\tree}
\newcommand{\fit}[1]{\sbox{\tree}{#1}%
  \ifdim\wd\tree>\linewidth\sbox{\tree}{\resizebox{\linewidth}{!}{\usebox{\tree}}}\fi
  \ifdim\ht\tree>.8\textheight\sbox{\tree}{\resizebox{!}{.8\textheight}{\usebox{\tree}}}\fi
  \centerline{\usebox{\tree}}}
\setlength{\parindent}{0pt}
\begin{document}
"""
_SYMBOLS = {"α": r"\alpha", "β": r"\beta", "∞": r"\infty", "≤": r"\le", "≥": r"\ge", "→": r"\to", "-": "-"}
_SYMBOLS |= {"<": "<", ">": ">", "|": "|", "\\": r"\backslash", "~": r"\sim", "^": r"\wedge", "…": r"\ldots"}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c\u0327", "`'^~\"vc", strict=True))


def tree_latex(subject: Tree | Trace) -> str:
    """A bare tree, or a finished trace of it, as a LaTeX document.

    Args:
        subject: What to draw.

    Returns:
        The text of a `.tex` file.

    Raises:
        InputError: The tree has more leaves than a picture can hold.
    """
    return document(tree_tikz(subject))


def document(body: str) -> str:
    return f"{_PREAMBLE}{body}\n\\end{{document}}\n"


def tree_tikz(subject: Tree | Trace) -> str:
    """The picture alone, shrunk to fit the page."""
    tree, shown = tree_of(subject), marks(subject)
    check_drawable(tree, _MOST_LEAVES)
    widths = [
        max(1.5 if tree.nodes[node].children else 0.8, 0.2 + _LETTER * max(map(len, texts)))
        for node, mark in enumerate(shown)
        for texts in [(caption(tree, node), mark.window_text, mark.label + "  ")]
    ]
    across = columns(tree, widths)
    scale = min(1, _WIDEST / max(across))
    lines = [r"\fit{\begin{tikzpicture}" + f"[x={scale:.3f}cm, y=-{_LEVEL}cm]"]
    lines += (rf"\node[left] at (0,{level}) {{{tree.role_at(level).upper()}}};" for level in range(tree.depth))
    for node, mark in enumerate(shown):
        style = (tree.role(node) if tree.nodes[node].children else "leaf") + _style(mark)
        lines.append(
            rf"\node[{style}] (n{node}) at ({across[node]:.2f},{tree.nodes[node].depth}) {{{latex(mark.label)}}};"
        )
    for node, mark in enumerate(shown[1:], start=1):
        cross = r" node[pos=.55, text=black, font=\Large] {$\times$}" * mark.is_cut
        lines.append(rf"\draw[thin{_style(mark)}] (n{tree.nodes[node].parent}.south) --{cross} (n{node}.north);")
    return "\n  ".join([*lines, *_notes(tree, shown)]) + "\n\\end{tikzpicture}}"


def latex(text: str) -> str:
    """A text that LaTeX prints as it is. A letter that its standard fonts lack becomes a question mark."""

    def spelled(found: re.Match[str]) -> str:
        letter, *accents = list(unicodedata.normalize("NFD", mark := found[0]))
        if mark in _SYMBOLS:
            return rf"\ensuremath{{{_SYMBOLS[mark]}}}"
        if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
            return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
        return f"\\{mark}" if mark in "#$%&_{}" else "?"

    return re.sub(r"""[^A-Za-z0-9 .,:;!?'"()\[\]=+*/@]""", spelled, text)


def _style(mark: Mark) -> str:
    return ", pruned" * (mark.status == "pruned") + ", best" * mark.is_best


def _notes(tree: Tree, shown: list[Mark]) -> Iterator[str]:
    for node, mark in enumerate(shown):
        below = f"#{tree.leaves[node]}" if node in tree.leaves else mark.window_text
        if name := caption(tree, node):
            yield rf"\node[note, above=1pt] at (n{node}.north) {{{latex(name)}}};"
        if below:
            yield rf"\node[note, below=1pt] at (n{node}.south) {{{latex(below)}}};"
