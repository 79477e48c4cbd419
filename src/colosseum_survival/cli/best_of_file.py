"""`colosseum best` on a file of positions."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from colosseum_survival.arena.events.starts import sizes_and_starts
from colosseum_survival.arena.reports.csv import write_rows
from colosseum_survival.cli import analysis
from colosseum_survival.cli.output import note, print_json
from colosseum_survival.cli.refereeing import progress_bar
from colosseum_survival.rules import Position
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import counted

if TYPE_CHECKING:
    from colosseum_survival.engine import Engine, Result

_COLUMNS = ["position", "rank", "move", "points", "proven", "score", "depth", "nodes", "line"]
_SIGNATURE = r'\A(position,rank,move,|\{"position": ")'
_NODES_AT_A_TIME = 2_000_000  # so that Ctrl-C costs a few seconds of work at most


def best_of_file(
    path: Path,
    new_engine: "Callable[[bool], Engine]",
    limits: analysis.Limits,
    top: int,
    out: Path | None,
    force: bool,
    as_one_object: bool,
) -> None:
    """The results come in the file's order. Whatever ends the run, those that are finished are written."""
    if out:
        is_csv = out.suffix.lower() == ".csv"
        # Another .jsonl file may hold game records, so naming it is not enough.
        clear_outputs([Output(out, (".csv",) if is_csv else (".jsonl",), _SIGNATURE, named=is_csv)], [path], force)
    positions, kept = sizes_and_starts(None, path)[1], []
    try:
        with progress_bar("positions") as show:
            show(0, len(positions))
            for position, results in zip(positions, _search(new_engine, positions, limits, top, show), strict=True):
                row = {"position": position} | (analysis.as_json(results) if top > 1 else results[0].to_json())
                if out or as_one_object:
                    kept.append(row)
                else:
                    sys.stdout.write(json.dumps(row) + "\n")
    finally:
        if out and kept:
            _write(kept, out)
        if as_one_object and kept:
            print_json({"results": kept})


def _search(
    new_engine: "Callable[[bool], Engine]",
    positions: Sequence[str],
    limits: analysis.Limits,
    top: int,
    show: Callable[[int, int], None],
) -> "Iterator[list[Result]]":
    """Threads take a position each, unless the clock or several lines call for one search at a time."""
    engine = new_engine(one_at_a_time := limits.seconds is not None or top > 1 or not any(limits))
    if one_at_a_time:
        for done, position in enumerate(positions, 1):
            engine.clear()
            yield engine.analyse(Position.parse(position), top, **limits._asdict())
            show(done, len(positions))
        return
    length = max(4 * engine.threads, min(_NODES_AT_A_TIME // (limits.nodes or _NODES_AT_A_TIME // 100), 10_000))
    for first in range(0, len(positions), length):

        def on_progress(done: int, _total: int, first: int = first) -> None:
            show(first + done, len(positions))

        piece = positions[first : first + length]
        for result in engine.search_many(piece, nodes=limits.nodes, depth=limits.depth, on_progress=on_progress):
            yield [result]


def _write(rows: list[dict[str, Any]], out: Path) -> None:
    if out.suffix.lower() == ".csv":
        lines = (
            line | {"position": row["position"], "rank": rank, "line": " ".join(line["line"])}
            for row in rows
            for rank, line in enumerate(row.get("lines", [row]), 1)
        )
        write_rows([_COLUMNS, *([line[column] for column in _COLUMNS] for line in lines)], out)
    else:
        save_file(out, "".join(json.dumps(row) + "\n" for row in rows))
    note(f"Wrote {counted(len(rows), 'position')} to {out}")
