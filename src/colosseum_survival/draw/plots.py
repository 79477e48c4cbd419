"""The style that all plots share, and their saving. No pyplot, so no window and nothing left behind.

with styled_figure() as figure:
    axes = figure.subplots()
    axes.plot(xs, ys, label=label(name))
    axes.legend()
    save(figure, path)
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cycler import cycler
from matplotlib import style, ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from colosseum_survival.draw import palette
from colosseum_survival.errors import InputError
from colosseum_survival.saving import Output, save_file
from colosseum_survival.text import one_line

FORMATS = ("svg", "png", "pdf")
_STYLE: dict[str, Any] = {
    "text.parse_math": False,  # a name may hold dollar signs
    "svg.fonttype": "none",
    "svg.hashsalt": "colosseum",  # the same plot gives the same bytes
    "savefig.dpi": 150,
    "figure.constrained_layout.use": True,
    "axes.prop_cycle": cycler(color=palette.SERIES),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": palette.MUTED,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "grid.color": "#e8e4dc",
    "legend.frameon": False,
    "lines.linewidth": 2,
}


@contextmanager
def styled_figure(width: float = 7, height: float = 4) -> Iterator[Figure]:
    """An empty figure, in inches. Draw on it and save it inside the block, where the style holds."""
    with style.context(["default", _STYLE]):
        yield Figure(figsize=(width, height))


def label(name: str, limit: int = 40) -> str:
    """A user's text for a plot: shortened, and with its control characters spelled out."""
    text = one_line(name)
    if len(text) > limit:
        text = f"{text[: limit // 2]}…{text[-(limit - limit // 2 - 1) :]}"  # paths differ at their ends
    return " " + text if text.startswith("_") else text  # a legend would skip a leading underscore


def plain_log_ticks(axis: Axis) -> None:
    """Call this after making an axis logarithmic: Matplotlib's own labels there are mathtext, which is off."""
    axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(ticker.NullFormatter())


def save(figure: Figure, path: Path) -> None:
    """Write the figure in the format that the path's suffix names."""
    save_file(path, _render(figure, format_of(path)))


def plot_output(path: Path, *, named: bool = True) -> Output:
    """For `clear_outputs`. A name that says no format is refused here, before the work."""
    return Output(path, (f".{format_of(path)}",), f"(?s)Matplotlib.*{palette.MUTED}", named)


def format_of(path: Path) -> str:
    """One of `FORMATS`."""
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in FORMATS:
        raise InputError(f"can't save a plot as {path.name}: end the name in .{', .'.join(FORMATS)}")
    return suffix


def svg_text(figure: Figure) -> str:
    """The figure as an `<svg>` element, to put in a page."""
    text = _render(figure, "svg").decode()
    return text[text.index("<svg") :]


def _render(figure: Figure, suffix: str) -> bytes:
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(suffix)
    picture = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(picture, format=suffix, metadata=undated)
    return picture.getvalue()
