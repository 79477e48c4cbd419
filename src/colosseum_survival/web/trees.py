"""Requests about game trees: their traces, their diagrams, and a learner's solution of them."""

import contextlib
from dataclasses import replace
from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from colosseum_survival.draw.tree_layout import columns
from colosseum_survival.draw.tree_svg import tree_svg
from colosseum_survival.errors import InputError
from colosseum_survival.games.catalog import load_game
from colosseum_survival.games.trees import (
    Order,
    TreeError,
    game_tree,
    parse_tree,
    random_tree,
    reorder,
    uncuttable_tree,
)
from colosseum_survival.search import Game, Role, Step, Trace, Tree, trace
from colosseum_survival.search.tree import number_text
from colosseum_survival.web.pool import Answer
from colosseum_survival.web.practice import judge

MAX_NODES = 5_000
MAX_CHARACTERS = 200_000
_TOO_LARGE = f"the page draws trees of up to {MAX_NODES:,} nodes. The command `colosseum tree` takes larger ones"

# With no depth or width given, a game goes to the first of these depths at which it has no more than so many nodes.
_DEFAULT_DEPTHS = {None: 150, 4: 100, 3: 100, 2: 400}
_LONGEST_CAPTION = 12
_FIELDS = {"branching": "Branching", "root": "a clearer title"}

router = APIRouter()


class TreeRequest(BaseModel):
    """Which tree to search, and how. The page's address holds the same fields."""

    tree: str = ""
    branching: str = Field("", max_length=100)
    game: Literal["tictactoe", "colosseum"] | None = None
    state: str = Field("", max_length=4_000)
    depth: int | None = None
    width: int | None = None
    root: Role | None = None
    usual_root: Role | None = None
    """For a text that names neither player."""
    order: Order = "given"
    strict: bool = False
    fail_hard: bool = False

    def traced(self) -> tuple[Trace, str, list[str]]:
        """The trace. For a game, also a sentence on how much of it the tree holds, and the state at each node."""
        if not self.game:
            return self._trace(self._parsed()), "", []
        game = load_game(self.game)
        states = [game.parse(self.state)]
        tree, extent = self._unfolded(game, states[0])
        traced = self._trace(tree)
        for node in traced.tree.nodes[1:]:
            before = states[node.parent or 0]
            states.append(game.play(before, game.parse_move(before, node.move)))
        return traced, extent, list(map(str, states))

    def _trace(self, tree: Tree) -> Trace:
        return trace(reorder(tree, self.order), strict=self.strict, fail_hard=self.fail_hard)

    def _parsed(self) -> Tree:
        if len(self.tree) > MAX_CHARACTERS:
            raise InputError(_TOO_LARGE)
        default_root = self.root or self.usual_root or "max"
        try:
            tree = parse_tree(self.tree, None, self.branching.strip() or None, default_root=default_root)
        except TreeError as error:
            raise TreeError(error.message_with(_FIELDS).replace("give B", "fill in B")) from None
        if len(tree.nodes) > MAX_NODES:
            raise InputError(_TOO_LARGE)
        return replace(tree, root=self.root or tree.root)

    def _unfolded(self, game: Game[Any, Any], state: Any) -> tuple[Tree, str]:
        def unfold(depth: int | None, width: int | None, max_nodes: int) -> tuple[Tree, str]:
            return game_tree(game, state, depth, width=width, max_nodes=max_nodes), _extent(depth, width)

        if (self.depth, self.width) != (None, None):
            return unfold(self.depth, self.width, MAX_NODES)
        for depth, max_nodes in _DEFAULT_DEPTHS.items():
            with contextlib.suppress(TreeError):
                return unfold(depth, None, max_nodes)
        return unfold(3, 3, MAX_NODES)


class DiagramRequest(TreeRequest):
    steps: int = Field(ge=0)


class PracticeRequest(TreeRequest):
    values: dict[int, str]
    cuts: list[int]


class GenerateRequest(BaseModel):
    branching: int = Field(ge=1, le=MAX_NODES)
    depth: int = Field(ge=1, le=100)
    uncuttable: bool = False
    root: Role = "max"


@router.post("/trace")
def trace_of(asked: TreeRequest) -> JSONResponse:
    """`Trace` in static/js/types.js."""
    traced, extent, states = asked.traced()
    answer = {
        "root": traced.tree.root,
        "extent": extent,
        "nodes": _nodes(traced.tree),
        "states": states,
        "steps": list(map(_step, traced.steps, traced.sentences())),
        "pseudocode": traced.pseudocode,
        "best_line": traced.best_line,
        "pruned": len(traced.pruned),
    }
    return JSONResponse(answer)  # made here, so that a large one is not encoded on the event loop


@router.post("/diagram")
def diagram(asked: DiagramRequest) -> Answer:
    traced = asked.traced()[0]
    return {"svg": tree_svg(traced, asked.steps) if asked.steps else tree_svg(traced.tree)}


@router.post("/practice")
def practice(asked: PracticeRequest) -> Answer:
    return judge(asked.traced()[0], asked.values, asked.cuts)._asdict()


@router.post("/generate")
def generate(asked: GenerateRequest) -> Answer:
    if sum(asked.branching**level for level in range(asked.depth + 1)) > MAX_NODES:
        raise InputError(_TOO_LARGE)
    make = uncuttable_tree if asked.uncuttable else random_tree
    return {"tree": str(make(asked.branching, asked.depth, root=asked.root))}


def _extent(depth: int | None, width: int | None) -> str:
    reach = "to the end of the game" if depth is None else f"to depth {depth}"
    return f"It goes {reach}" + (f", and keeps only {width} of the moves at each node." if width else ".")


def _nodes(tree: Tree) -> list[Answer]:
    digits = max(2, *(len(number_text(tree.nodes[leaf].value)) for leaf in tree.leaves))
    nodes = [_node(tree, index, digits) for index in range(len(tree.nodes))]
    across = columns(tree, [node["room"] for node in nodes])
    return [node | {"x": x} for node, x in zip(nodes, across, strict=True)]


def _node(tree: Tree, index: int, digits: int) -> Answer:
    """`width` is that of its shape, and `room` takes in its labels too. Both are for the page's type sizes."""
    node, title = tree.nodes[index], tree.title(index)
    name = title.removeprefix("leaf ")
    caption = name if len(name) <= _LONGEST_CAPTION else name[: _LONGEST_CAPTION - 1] + "…"
    label_width = 7.5 * max(len(caption), len(node.move))
    if node.children:
        value, width = None, 46 + 11 * digits
        room = max(50 + 18 * digits, 2 * label_width + 32)
    else:
        value = number_text(node.value)
        width = 14 + 10 * max(2, len(value))
        room = max(width + 12, label_width + 8)
    place = {"parent": node.parent, "last": tree.subtree(index)[-1], "depth": node.depth, "width": width, "room": room}
    return place | {"role": tree.role(index), "title": title, "caption": caption, "move": node.move, "value": value}


def _step(step: Step, sentence: str) -> Answer:
    fields = {key: getattr(step, key) for key in ("kind", "node", "label", "line", "child", "cause", "skipped")}
    return fields | {"alpha": number_text(step.alpha), "beta": number_text(step.beta), "text": sentence}
