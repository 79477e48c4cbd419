"""`colosseum tree --test`: the verdict on one function, or the marks of a class."""

import re
from pathlib import Path

import typer

from colosseum_survival.cli import tree_output
from colosseum_survival.cli.output import print_json, print_table
from colosseum_survival.games.loading import split_target
from colosseum_survival.games.trees.grading.process import Task, grade_file
from colosseum_survival.saving import Output, clear_outputs
from colosseum_survival.search import Role
from colosseum_survival.text import printable

_CSV_SIGNATURE = r"^\W?name,result,detail,tree,call,"


def usual_root(target: str) -> Role:
    """MIN for the second of the textbook's pair of functions."""
    return "min" if re.search(r"(?i)[:.]min_?val(?:ue)?\W*$", target) else "max"


def run_test(target: str, task: Task, out: Path | None, *, sandbox: bool, force: bool, json: bool) -> None:
    path, name = split_target(target, "FILE.py:FUNCTION, such as mine.py:alphabeta")
    if path.is_dir() or path.suffix.lower() == ".zip":
        clear_outputs([Output(out, (".csv",), _CSV_SIGNATURE)] if out else [], [path], force)
        _mark_class(path, name, task, out, sandbox, json)
        return
    clear_outputs([tree_output.diagram_output(out)] if out else [], [path], force)
    verdict = grade_file(path, name, task)
    mistake, notes = verdict.mistake, {"call": verdict.call, "caveats": verdict.caveats, "untested": verdict.untested}
    if mistake is None:
        subject = "Its value" if verdict.is_value_only else "It"
        lines = [f"{subject} is right on {verdict.trees} trees.", *verdict.caveats, *verdict.untested]
        lines.append(f"It was given {verdict.call}.")
        print_json({"ok": True, "trees": verdict.trees} | notes) if json else print(printable("\n".join(lines)))
        return
    if out:
        tree_output.save_diagram(mistake.right, out)
    if json:
        print_json({"ok": False, "kind": mistake.kind, "mistake": mistake.message} | notes | mistake.right.to_json())
    else:
        tree_output.print_mistake(mistake, verdict.call)
    raise typer.Exit(1)


def _mark_class(path: Path, name: str, task: Task, out: Path | None, sandbox: bool, json: bool) -> None:
    from colosseum_survival.arena.reports.csv import write_rows
    from colosseum_survival.studies.marking import mark_class

    marks = mark_class(path, name, task, sandbox=sandbox)
    if out:
        write_rows(marks.rows(), out)
    if json:
        print_json(marks.to_json())
        return
    for table in marks.tables():
        print_table(table)
