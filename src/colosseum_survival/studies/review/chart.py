"""The prospects of a game, as characters for a terminal."""

from collections.abc import Iterator
from math import ceil

from rich.text import Text

from colosseum_survival.draw.board_text import ASCII, PLAYER_STYLES, glyphs_for
from colosseum_survival.studies.review.findings import Review

_ROWS = 4  # for each player
_MARGIN = 8
_TICK = 10  # columns


def chart_text(review: Review, width: int = 80, encoding: str = "utf-8") -> Text:
    """Bars that rise where A is ahead and fall where B is. The review must be complete."""
    leads = [2 * (points or 0) - 1 for points in review.prospects()]
    room = max(_TICK, width - _MARGIN - 1)
    stride, repeat = ceil(len(leads) / room), min(2, max(1, room // len(leads)))
    columns = [max(leads[ply : ply + stride], key=abs) for ply in range(0, len(leads), stride) for _ in range(repeat)]
    full, lower, upper, rule = "#.'-" if glyphs_for(encoding) is ASCII else "█▄▀─"
    above = _bars(columns, lower, full, "A", PLAYER_STYLES["a"])
    below = _bars([-lead for lead in columns], upper, full, "B", PLAYER_STYLES["b"])
    ticks = "".join(str(column * stride // repeat).ljust(_TICK) for column in range(0, len(columns) - 2, _TICK))
    axis, moves = _labelled("even", rule * len(columns), "dim"), _labelled("move", ticks, "dim")
    return Text("\n").join([*reversed(list(above)), axis, *below, moves])


def _bars(leads: list[float], half: str, full: str, name: str, style: str) -> Iterator[Text]:
    """The rows of one player's side, from the axis outwards."""
    heights = [round(2 * _ROWS * lead) for lead in leads]
    for row in range(_ROWS):
        cells = "".join((" ", half, full)[min(2, max(0, height - 2 * row))] for height in heights)
        yield _labelled(f"{name} wins" if row == _ROWS - 1 else "", cells, style)


def _labelled(label: str, cells: str, style: str) -> Text:
    line = Text.assemble((label.rjust(_MARGIN - 2) + "  ", "dim"), (cells, style))
    line.rstrip()
    return line
