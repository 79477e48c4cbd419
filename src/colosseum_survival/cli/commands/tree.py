"""`colosseum tree`"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from colosseum_survival.cli.output import ForceOption, JsonOption, print_json
from colosseum_survival.cli.sources import read_source, state_text
from colosseum_survival.errors import InputError
from colosseum_survival.saving import clear_outputs

if TYPE_CHECKING:
    from colosseum_survival.games import TextGame

EXAMPLE = 'colosseum tree "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]"'
_MAKE, _SEARCH, _SHOW = "Other trees", "The search", "Output"
_BRANCHING, _DEPTH = 3, 3
_GAME_DEPTH = 2


def _option(help: str, panel: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **more)


def run(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[FILE_OR_TEXT]", help="The tree; - reads standard input. With --game, the state."),
    ] = None,
    root: Annotated[
        Literal["max", "min"] | None, typer.Option(case_sensitive=False, help="Who moves first. Default: max.")
    ] = None,
    branching: Annotated[
        str | None,
        typer.Option(metavar="B[,B...]", help="Moves a node, in a flat row of leaves, a generated tree or a game's."),
    ] = None,
    seed: Annotated[int | None, _option("Generate a tree from this seed.", _MAKE)] = None,
    depth: Annotated[
        int | None, _option(f"Of a generated tree (default {_DEPTH}) or a game's ({_GAME_DEPTH}).", _MAKE)
    ] = None,
    no_cuts: Annotated[bool, _option("Generate a tree in which nothing can be cut.", _MAKE, "--no-cuts")] = False,
    game: Annotated[str | None, _option("Trace a game, named as for `search`.", _MAKE)] = None,
    count: Annotated[
        int | None, _option("Write N exercises, and their solutions, to --out.", _MAKE, "--worksheet", metavar="N")
    ] = None,
    strict: Annotated[
        bool, _option("Cut only when alpha > beta, not when they are equal.", _SEARCH, "--strict")
    ] = False,
    fail_hard: Annotated[bool, _option("Clamp each returned value to its window.", _SEARCH, "--fail-hard")] = False,
    order: Annotated[
        Literal["given", "best", "worst"],
        _option("Which move comes first at each node.", _SEARCH, case_sensitive=False),
    ] = "given",
    test: Annotated[
        str | None,
        _option("Check an alpha-beta, or a class's: give its folder or zip as FILE.", _SEARCH, metavar="FILE:FUNCTION"),
    ] = None,
    no_sandbox: Annotated[bool, _option("Run a class's code with your own rights.", _SEARCH, "--no-sandbox")] = False,
    step: Annotated[bool, _option("Draw each step, and wait for Enter.", _SHOW, "--step")] = False,
    everything: Annotated[bool, _option("Print every step, however large the tree.", _SHOW, "--all")] = False,
    out: Annotated[
        Path | None, _option("Save the diagram (.svg, .tex, .dot) or marks (.csv).", _SHOW, metavar="FILE")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Walk through alpha-beta on a tree, with every cut explained."""
    from colosseum_survival.cli import tree_output
    from colosseum_survival.games.trees import (
        MAX_CHARACTERS,
        Reading,
        exercises,
        random_tree,
        read_tree,
        reorder,
        uncuttable_tree,
    )
    from colosseum_survival.games.trees.branching import factors_of
    from colosseum_survival.games.trees.positions import GameTree, game_exercises
    from colosseum_survival.search import trace

    if test is not None:
        from colosseum_survival.cli.tree_grading import run_test, usual_root
        from colosseum_survival.games.trees.grading.process import Task

        _refuse_with("--test", branching=branching, depth=depth, no_cuts=no_cuts, worksheet=count)
        if game is None:
            _refuse_with("--test", FILE_OR_TEXT=source)
            state = None
        else:
            with _playing(game, state := state_text(source), seed):  # a fault of the game's is no student's
                pass
        task = Task(root or usual_root(test), strict, seed or 0, game, state)
        run_test(test, task, out, sandbox=not no_sandbox, force=force, json=json)
        return
    if count is not None:
        outputs = tree_output.worksheet_outputs(out)
    else:
        outputs = [tree_output.diagram_output(out)] if out else []
    clear_outputs(outputs, [Path("/dev/stdin" if source == "-" else source)] if source else [], force)
    factors = None if branching is None else factors_of(branching)
    shape = factors or _BRANCHING, _DEPTH if depth is None else depth, seed or 0, root or "max"
    traced = partial(trace, strict=strict, fail_hard=fail_hard)
    if game is not None:
        _refuse_with("--game", root=root, no_cuts=no_cuts)
        if factors and len(factors) > 1:
            raise InputError("with --game, --branching is one number: the most moves to keep at a node")
    extent = _GAME_DEPTH if depth is None else depth, factors[0] if factors else None
    if count is not None:
        _refuse_with("--worksheet", no_cuts=no_cuts, step=step, all=everything)
        if game is None:
            _refuse_with("--worksheet", FILE_OR_TEXT=source)
            trees, captions = exercises(count, *shape), []
        else:
            with _playing(game, state_text(source), seed) as start:
                positions = game_exercises(count, *start, *extent, seed or 0)
                trees, captions = [each.tree for each in positions], [each.caption() for each in positions]
        traces = [traced(reorder(tree, order, keep_names=False)) for tree in trees]
        tree_output.save_worksheet(traces, captions, outputs[0].path, outputs[1].path, json=json)
        return
    if game is not None:
        with _playing(game, state_text(source), seed) as start:
            unfolded = GameTree.unfold(*start, *extent)
            reading, found = unfolded.reading(), unfolded.concluded(traced(reorder(unfolded.tree, order)))
    else:
        if source is not None:
            _refuse_with("a tree that is given", seed=seed, depth=depth, no_cuts=no_cuts)
            reading = read_tree(read_source(source, MAX_CHARACTERS), root, factors)
        elif no_cuts or (seed, depth, branching) != (None, None, None):
            tree = (uncuttable_tree if no_cuts else random_tree)(*shape)
            reading = Reading(tree, "as you asked" if root else "by default")
        else:
            raise InputError(f"give a tree, a file, - for standard input, or --seed N to generate one. Try: {EXAMPLE}")
        found = traced(reorder(reading.tree, order))

    if out:
        tree_output.save_diagram(found, out)
    if json:
        print_json({"read": reading.to_json()} | found.to_json())
    elif step:
        tree_output.step_through(found, str(reading))
    else:
        tree_output.print_trace(found, str(reading), everything)


def _refuse_with(choice: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise InputError(f"{name if name.isupper() else '--' + name.replace('_', '-')} does not go with {choice}")


@contextmanager
def _playing(name: str, text: str | None, seed: int | None) -> Iterator[tuple["TextGame[Any, Any]", Any]]:
    """The game and its state. A user's game may print, or raise."""
    from colosseum_survival.games import load_game
    from colosseum_survival.games.own_game import failures_of

    with failures_of(name), redirect_stdout(sys.stderr):
        game = load_game(name)
        yield game, game.start(seed or 0) if text is None else game.parse(text)
