"""A table of text, and its layouts for a terminal and for Markdown."""

from typing import NamedTuple

from colosseum_survival.text import one_line


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...] = (0,)
    """These are aligned left. The others hold figures, and are aligned right."""
    note: str = ""
    shares: list[list[float | None]] | None = None
    """The share of the points for each cell after a row's first, by which a page colours them."""

    def lines(self) -> list[str]:
        """The headings and the rows, padded. Rich's tables would cut figures to fit, and take seconds over a class."""
        from rich.cells import cell_len

        rows = [[one_line(cell) for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

        def padded(cell: str, column: int) -> str:
            padding = " " * (widths[column] - cell_len(cell))
            return cell + padding if column in self.text_columns else padding + cell

        return ["  ".join(map(padded, row, range(len(row)))).rstrip() for row in rows]

    def markdown(self) -> str:
        lines = [self.headings, ["---"] * len(self.headings), *self.rows]
        return "\n".join(f"| {' | '.join(line)} |".replace("*", "\\*") for line in lines)
