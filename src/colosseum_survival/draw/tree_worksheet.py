"""A sheet of exercises in alpha-beta, bare or with their solutions, as SVG or as LaTeX."""

import re
from collections.abc import Sequence
from html import escape
from textwrap import wrap

from colosseum_survival.draw import palette
from colosseum_survival.draw.tree_svg import tree_svg
from colosseum_survival.draw.tree_tikz import document, latex, tree_tikz
from colosseum_survival.search import Trace
from colosseum_survival.search.tree import number_text
from colosseum_survival.text import abridged

_MARGIN, _LINE, _NARROWEST = 24, 22, 760
_LETTER = 8.2  # a generous width of a character
_MOST_LISTED = 40
_KEY = "The thick line is the best one. A cross marks a cut, and what lies below it is never read."


def worksheet_svg(exercises: Sequence[Trace], *, solved: bool = False, captions: Sequence[str] = ()) -> str:
    """The exercises one below the other, in one picture.

    Args:
        exercises: The trace of each tree. They should all be of one variant of alpha-beta.
        solved: Show the values, the cuts and the answers.
        captions: A line for each exercise, such as the position of a game.

    Returns:
        The text of an `.svg` file.

    Raises:
        InputError: A tree has more leaves than a picture can hold.
    """
    pictures = [tree_svg(found if solved else found.tree) for found in exercises]
    sizes = [[int(size) for size in re.findall(r'(?:width|height)="(\d+)"', picture)[:2]] for picture in pictures]
    width = max(_NARROWEST, *(across for across, _ in sizes)) + 2 * _MARGIN
    parts, y = [], _MARGIN

    def write(text: str, style: str = "") -> None:
        nonlocal y
        for line in wrap(text, int((width - 2 * _MARGIN) / _LETTER)):
            parts.append(f'<text x="{_MARGIN}" y="{(y := y + _LINE)}" {style}>{escape(line)}</text>')

    write(_title(solved), 'font-size="22" font-weight="bold"')
    y += _LINE // 2
    write(_task(exercises[0]))
    for number, (found, picture, (across, down)) in enumerate(zip(exercises, pictures, sizes, strict=True), start=1):
        y += _LINE
        write(f"Exercise {number}", 'font-weight="bold"')
        write(captions[number - 1] if captions else "")
        parts.append(f'<g transform="translate({(width - across) // 2} {y + 8})">{picture}</g>')
        y += down + 16
        write("; ".join(f"{label}: {answer if solved else '_' * 14}" for label, answer in _answers(found).items()))
    size = f'width="{width}" height="{y + _MARGIN}" viewBox="0 0 {width} {y + _MARGIN}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="15" fill="{palette.INK}">'
    )
    return "\n".join([head, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])


def worksheet_latex(exercises: Sequence[Trace], *, solved: bool = False, captions: Sequence[str] = ()) -> str:
    """The same as a LaTeX document, with no exercise split between pages. The arguments are `worksheet_svg`'s."""
    parts = [rf"\section*{{{_title(solved)}}}", latex(_task(exercises[0])) + f" {_KEY}" * solved]
    for number, found in enumerate(exercises, start=1):
        blank = r"\rule{2.5cm}{.4pt}"
        answers = (f"{label}: {latex(answer) if solved else blank}" for label, answer in _answers(found).items())
        parts += [
            "",
            r"\bigskip\bigskip\begin{minipage}{\linewidth}",
            rf"\textbf{{Exercise {number}}}\par\medskip",
            *(latex(caption) + r"\par\medskip" for caption in captions[number - 1 : number]),
            tree_tikz(found if solved else found.tree),
            r"\bigskip " + r"\qquad ".join(answers),
            r"\end{minipage}",
        ]
    return document("\n".join(parts))


def _title(solved: bool) -> str:
    return "Alpha-beta pruning" + ": solutions" * solved


def _task(found: Trace) -> str:
    variant = (
        "Clamp each returned value to its window." if found.fail_hard else "Each node returns the best value seen."
    )
    return (
        f"Search each tree from left to right, and cut when α {'>' if found.strict else '≥'} β. {variant} "
        "Write that value in the node, and cross out the branches that are never searched."
    )


def _answers(found: Trace) -> dict[str, str]:
    pruned = abridged([f"#{leaf}" for leaf in found.pruned], _MOST_LISTED)
    first = found.best_line[1:2]
    move = "".join(found.tree.nodes[node].move or found.tree.title(node) for node in first) or "none"
    label = "Move chosen" if found.tree.nodes[-1].move else "Best move"  # a part of a game may hide a better one
    return {"Value": number_text(found.value), label: move, "Pruned leaves": pruned or "none"}
