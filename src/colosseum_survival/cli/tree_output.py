"""How `colosseum tree` shows a trace."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from colosseum_survival.cli.output import console, print_json
from colosseum_survival.draw.tree_dot import tree_dot
from colosseum_survival.draw.tree_layout import MAX_DRAWN_LEAVES
from colosseum_survival.draw.tree_svg import tree_svg
from colosseum_survival.draw.tree_text import KEY, to_ascii, tree_text
from colosseum_survival.draw.tree_tikz import tree_latex
from colosseum_survival.draw.tree_worksheet import worksheet_latex, worksheet_svg
from colosseum_survival.errors import InputError
from colosseum_survival.saving import Output, save_file
from colosseum_survival.search import Trace
from colosseum_survival.search.tree import number_text
from colosseum_survival.text import abridged, counted, printable

if TYPE_CHECKING:
    from colosseum_survival.games.trees.grading.verdicts import Mistake

MOST_NODES_SHOWN = 500
_MOST_LISTED = 30
_WRITERS = {".svg": tree_svg, ".dot": tree_dot, ".gv": tree_dot, ".tex": tree_latex}
_SHEETS = {".svg": worksheet_svg, ".tex": worksheet_latex}
_SHEET_SIGNATURE = r"(?s)[>{]Alpha-beta pruning(: solutions)?[<}].*(>Exercise 1<|\\textbf\{Exercise 1\}\\par\\medskip)"


class _Screen:
    def __init__(self) -> None:
        self.console = console()
        self.ascii_only = not self.console.encoding.startswith("utf")

    def spell(self, text: str) -> str:
        return to_ascii(text) if self.ascii_only else text

    def say(self, text: str = "", style: str | None = None) -> None:
        if style:
            self.console.print(self.spell(text), style=style, soft_wrap=True)
        else:
            print(self.spell(text))  # far faster, over the steps of a large tree

    def draw(self, found: Trace, steps: int | None = None) -> None:
        drawing = tree_text(found, steps, width=self.console.width, ascii_only=self.ascii_only)
        self.console.print(drawing, soft_wrap=True)


def diagram_output(path: Path) -> Output:
    if path.suffix.lower() not in _WRITERS:
        raise InputError(
            f"can't save a diagram as {path.name}: end the name in .svg, .tex for LaTeX, or .dot for Graphviz"
        )
    return Output(path, (path.suffix.lower(),))


def save_diagram(found: Trace, path: Path) -> None:
    save_file(path, _WRITERS[path.suffix.lower()](found))


def worksheet_outputs(named: Path | None) -> list[Output]:
    """The sheet, and its solutions beside it."""
    path = named or Path("worksheet.svg")
    if (suffix := path.suffix.lower()) not in _SHEETS:
        raise InputError(f"can't save a worksheet as {path.name}: end the name in .svg, or .tex for LaTeX")
    solutions = path.with_stem(f"{path.stem}-solved")
    return [Output(file, (suffix,), _SHEET_SIGNATURE, named=file == named) for file in (path, solutions)]


def save_worksheet(exercises: list[Trace], captions: list[str], path: Path, solutions: Path, *, json: bool) -> None:
    write = _SHEETS[path.suffix.lower()]
    save_file(path, write(exercises, captions=captions))
    save_file(solutions, write(exercises, solved=True, captions=captions))
    if json:
        traces = [found.to_json() for found in exercises]
        print_json({"files": [str(path), str(solutions)], "exercises": traces, "captions": captions})
    else:
        print(printable(f"Wrote {counted(len(exercises), 'exercise')} to {path}, and the solutions to {solutions}."))


def print_trace(found: Trace, read: str, everything: bool = False) -> None:
    screen = _Screen()
    screen.say(printable(read) + "\n", "bold")
    if everything or len(found.tree.nodes) <= MOST_NODES_SHOWN:
        _print_steps(screen, found)
        screen.say()
        if len(found.tree.leaves) <= MAX_DRAWN_LEAVES:
            screen.draw(found)
            screen.say(f"\n{KEY}\n", "dim")
    else:
        screen.say(f"The trace has {len(found.steps):,} steps. --all prints them, and so does --json.")
    for line in _summary(found):
        screen.say(line)


def step_through(found: Trace, read: str) -> None:
    """One screen a step. Enter goes on, b goes back, and q or the end of the input skips to the result."""
    if len(found.tree.nodes) > MOST_NODES_SHOWN:
        raise InputError(
            f"--step is for trees of up to {MOST_NODES_SHOWN} nodes, and this has {len(found.tree.nodes):,}"
        )
    screen, sentences, at = _Screen(), list(found.sentences()), 0
    while at < len(sentences):
        step = found.steps[at]
        screen.console.clear()
        if at == 0:
            screen.say(printable(read) + "\n", "bold")
        screen.draw(found, at + 1)
        screen.say(
            f"\nStep {at + 1} of {len(sentences)}   α = {number_text(step.alpha)}   β = {number_text(step.beta)}"
        )
        screen.say(found.pseudocode[step.line].strip(), "italic")
        screen.say("\n".join(wrap(sentences[at], screen.console.width)), "bold" if step.kind == "cut" else None)
        try:
            answer = input("\nEnter: next   b: back   q: quit  ").strip().lower()
        except EOFError:
            answer = "q"
        at = len(sentences) if answer == "q" else max(0, at - 1) if answer == "b" else at + 1
    screen.say("\n".join(["", *_summary(found)]))


def print_mistake(mistake: "Mistake", call: str) -> None:
    tree, screen = mistake.right.tree, _Screen()
    screen.say(f"The smallest tree found on which it goes wrong, with {tree.root.upper()} at the root: {tree}", "bold")
    screen.say(printable(f"Here {mistake.message}." + f"\nIt was given {call}." * bool(call)))
    screen.say()
    print_trace(mistake.right, "The right trace, which goes from left to right:")


def _print_steps(screen: _Screen, found: Trace) -> None:
    limits = {step.alpha for step in found.steps} | {step.beta for step in found.steps}
    room = max(len(screen.spell(text)) for text in ["α", *map(number_text, limits)])
    digits, nodes = max(4, len(str(len(found.steps)))), found.tree.nodes
    cells = {limit: screen.spell(number_text(limit)).rjust(room) for limit in limits}
    starts = (
        f"{number:>{digits}}  {cells[step.alpha]}  {cells[step.beta]}  {'  ' * min(nodes[step.node].depth, 10)}"
        for number, step in enumerate(found.steps, start=1)
    )
    screen.say(f"{'step':>{digits}}  {screen.spell('α'):>{room}}  {screen.spell('β'):>{room}}", "bold")
    if not screen.console.is_terminal:  # a file or a pipe gets a line a step, and all at once
        screen.say("\n".join(map(str.__add__, starts, found.sentences())))
        return
    width = screen.console.width
    for start, step, sentence in zip(starts, found.steps, found.sentences(), strict=True):
        wrapped = f"\n{' ' * len(start)}".join(wrap(screen.spell(sentence), max(40, width - len(start))))
        screen.say(start + wrapped, "bold yellow" if step.kind == "cut" else None)


def _summary(found: Trace) -> Iterator[str]:
    tree, pruned = found.tree, found.pruned
    yield (
        f"Value: {number_text(found.value)}, with {tree.root.upper()} at the root"
        + ". It is only an estimate" * bool(found.caveat)
    )
    if found.caveat:
        yield found.caveat
    elif found.best is not None:
        names = (
            tree.nodes[node].move or tree.names[node] or f"leaf #{tree.leaves[node]}" for node in found.best_line[1:]
        )
        yield f"Best move: child {found.best} of the root, counting from 0. Best line: {', '.join(names)}"
    listed = abridged([f"#{leaf}" for leaf in pruned], _MOST_LISTED)
    yield f"Leaves read: {len(tree.leaves) - len(pruned):,} of {len(tree.leaves):,}. Pruned: {listed or 'none'}"
