"""A report as one page that needs nothing else: no script, no link and no font."""

from html import escape

from colosseum_survival.arena.events.match import MatchResult
from colosseum_survival.arena.events.tournament import TournamentResult
from colosseum_survival.arena.reports.plots import plots_of
from colosseum_survival.arena.reports.text import Excerpt, report_of
from colosseum_survival.draw import palette
from colosseum_survival.draw.table import Table
from colosseum_survival.text import one_line, printable

_WIDEST_GRID = 300
_SHADES = 10
_STYLE = f"""
body {{ font: 15px/1.5 system-ui, sans-serif; color: {palette.INK}; max-width: 62rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: anywhere }}
h1 {{ font-size: 1.6rem; line-height: 1.25 }}
h2 {{ font-size: 1.1rem; margin: 2rem 0 .5rem }}
p {{ margin: .25rem 0 }}
figure {{ margin: 1.5rem 0 }}
svg {{ width: 100%; height: auto }}
.scroll {{ overflow: auto; max-height: 85vh }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }}
th, td {{ padding: .2rem .6rem; text-align: right; border-bottom: 1px solid {palette.GRID} }}
thead th {{ position: sticky; top: 0; z-index: 1; background: {palette.PAPER} }}
tbody th {{ position: sticky; left: 0; background: white; font-weight: normal }}
.text {{ text-align: left }}
.note {{ color: {palette.MUTED}; font-size: .9em }}
summary {{ cursor: pointer }}
pre {{ background: {palette.PAPER}; padding: .75rem; white-space: pre-wrap }}
""" + "".join(
    f".s{shade} {{ background: {palette.BLUE if 2 * shade > _SHADES else palette.VERMILION}"
    f"{abs(2 * shade - _SHADES) * 11:02x} }}\n"
    for shade in range(_SHADES + 1)
)


def report_page(result: MatchResult | TournamentResult) -> str:
    report = report_of(result, widest_grid=_WIDEST_GRID)
    faults = ["<h2>What went wrong</h2>", *map(_excerpt, report.excerpts)] if report.excerpts else []
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{_text(report.headline)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{_text(report.headline)}</h1>",
        *(f"<p>{_text(sentence)}</p>" for sentence in report.sentences),
        *(f"<figure>{plot}</figure>" for plot in plots_of(result)),
        *map(_table, report.tables),
        *faults,
        "</body>\n</html>\n",
    ]
    return "\n".join(parts)


def _table(table: Table) -> str:
    def cell(tag: str, column: int, text: str, share: float | None = None) -> str:
        kind = "text" if column in table.text_columns else None if share is None else f"s{round(share * _SHADES)}"
        return f'<{tag} class="{kind}">{_text(text)}</{tag}>' if kind else f"<{tag}>{_text(text)}</{tag}>"

    def row(number: int, texts: list[str]) -> str:
        shares = [None, *table.shares[number]] if table.shares else [None] * len(texts)
        cells = (cell("td" if column else "th", column, text, shares[column]) for column, text in enumerate(texts))
        return f"<tr>{''.join(cells)}</tr>"

    head = "".join(cell("th", column, heading) for column, heading in enumerate(table.headings))
    body = "\n".join(row(number, texts) for number, texts in enumerate(table.rows))
    note = f'\n<p class="note">{_text(table.note)}</p>' if table.note else ""
    return (
        f'<h2>{_text(table.title)}</h2>\n<div class="scroll"><table>\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table></div>{note}"
    )


def _excerpt(excerpt: Excerpt) -> str:
    return f"<details><summary>{_text(excerpt.heading)}</summary><pre>{escape(printable(excerpt.text))}</pre></details>"


def _text(text: str) -> str:
    return escape(one_line(text))
