"""A report's tables as CSV, with figures as plain numbers."""

import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from colosseum_survival.arena.events.tournament import TournamentResult
from colosseum_survival.arena.files.accounts import Account
from colosseum_survival.arena.record_keys import FAULT_KINDS
from colosseum_survival.arena.reports.text import error_line
from colosseum_survival.saving import Output, save_file
from colosseum_survival.text import one_line

Rows = Iterator[list[Any]]
ACCOUNT_HEADINGS = ("student_number", "played", "lost_to_them", "unused")


def csv_output(path: Path) -> Output:
    """A table with an agent a row."""
    return Output(path, (".csv",), r"\A.*\bfirst_fault,.*\breproduce\b")


def cross_table_output(path: Path) -> Output:
    """The cross table beside `path`. It is known by the first agent's empty cell against itself."""
    return Output(cross_table_path(path), (".csv",), r"\A\ufeff?name,(.+?),.*\n\1,,", named=False)


def write_csv(result: TournamentResult, path: Path) -> list[Path]:
    """Write an agent a row to `path`, and the cross table beside it. Returns both paths."""
    paths = [path, cross_table_path(path)]
    for target, rows in zip(paths, (_agents(result), _cross_table(result)), strict=True):
        write_rows(rows, target)
    return paths


def write_rows(rows: Iterable[list[Any]], path: Path) -> None:
    csv.writer(text := io.StringIO()).writerows([_inert(cell) for cell in row] for row in rows)
    mark = "" if text.getvalue().isascii() else "\ufeff"  # or Excel takes it for its own code page
    save_file(path, mark + text.getvalue())


def account_cells(account: Account | None) -> list[str]:
    number, *files = account or Account()
    return [number, *("; ".join(labels) for labels in files)]


def cross_table_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}-cross{path.suffix}")


def _agents(result: TournamentResult) -> Rows:
    sizes = sorted({size for agent in result.tally.agents.values() for size in agent.by_size})
    headings = [
        *("rank", "name", "points", "elo", "margin", "games", "wins", "ties", "losses"),
        *(f"score_{size}x{size}" for size in sizes),
        *(f"faults_{kind}" for kind in FAULT_KINDS),
        *("mean_move_s", "longest_move_s", "peak_memory_mb", "first_fault", "excluded", "reproduce"),
        *ACCOUNT_HEADINGS,
    ]
    yield headings
    for rank, name, points, elo, margin, agent in result.standings:
        seen = next(iter(agent.first_faults.values()), None)
        yield [
            *(rank, name, points, round(elo, 1), round(margin, 1), agent.score.games, *agent.score.to_json().values()),
            *(round(agent.by_size[size].share, 4) if size in agent.by_size else None for size in sizes),
            *(agent.faults[kind] for kind in FAULT_KINDS),
            *(agent.mean_move and round(agent.mean_move, 4), agent.longest_move, agent.peak_memory),
            *(
                seen and error_line(seen.fault.detail),
                error_line(result.excluded.get(name, "")),
                seen and seen.reproduce,
            ),
            *account_cells(result.accounts.get(name)),
        ]
    for name, reason in result.excluded.items():
        if name not in result.tally.agents:
            cells = {"name": name, "games": 0, "excluded": error_line(reason), "reproduce": result.reproduce(name)}
            cells |= zip(ACCOUNT_HEADINGS, account_cells(result.accounts.get(name)), strict=True)
            yield [cells.get(heading) for heading in headings]


def _cross_table(result: TournamentResult) -> Rows:
    names = [standing.name for standing in result.standings]
    yield ["name", *names]
    for one in names:
        scores = (result.tally.pairing(one, another).score for another in names)
        yield [one, *(score.points if score.games else None for score in scores)]


def _inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks text."""
    if not isinstance(cell, str):
        return cell
    text = one_line(cell)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
