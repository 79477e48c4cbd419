"""Requests about game trees: their traces, their diagrams, and a learner's solution of them."""

from dataclasses import replace
from functools import cached_property
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from colosseum_survival.draw.tree_layout import columns
from colosseum_survival.draw.tree_svg import tree_svg
from colosseum_survival.errors import InputError
from colosseum_survival.games.catalog import load_game
from colosseum_survival.games.trees import Order, Reading, TreeError, random_tree, read_tree, reorder, uncuttable_tree
from colosseum_survival.games.trees.parse import BY_DEFAULT
from colosseum_survival.games.trees.positions import GameTree
from colosseum_survival.search import Role, Step, Trace, Tree, trace
from colosseum_survival.search.tree import number_text
from colosseum_survival.web.game_trees import readable_tree
from colosseum_survival.web.pool import Answer
from colosseum_survival.web.practice import judge

MAX_NODES = 5_000
MAX_CHARACTERS = 200_000
_TOO_LARGE = f"the page draws trees of up to {MAX_NODES:,} nodes. The command `colosseum tree` takes larger ones"

_LONGEST_CAPTION = 12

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

    def traced(self) -> Trace:
        return trace(reorder(self.reading.tree, self.order), strict=self.strict, fail_hard=self.fail_hard)

    def ids(self) -> list[int]:
        """For each node of the trace's tree, its number in the tree as given."""
        given = self.reading.tree
        numbered = tuple(node._replace(move=str(index)) for index, node in enumerate(given.nodes))
        return [int(node.move) for node in reorder(replace(given, nodes=numbered), self.order).nodes]

    @cached_property
    def reading(self) -> Reading:
        return self.unfolded.reading() if self.unfolded else self._parsed()

    @cached_property
    def unfolded(self) -> GameTree | None:
        if not self.game:
            return None
        game = load_game(self.game)
        return readable_tree(game, game.parse(self.state), self.depth, self.width, MAX_NODES)

    def _parsed(self) -> Reading:
        """The switch for the root overrules the text."""
        if len(self.tree) > MAX_CHARACTERS:
            raise InputError(_TOO_LARGE)
        try:
            reading = self._read()
        except TreeError as error:
            message = error.message_with({"branching": "Branching"})
            raise TreeError(message.replace("give B", "fill in B").replace("give `root`, or ", "")) from None
        if len(reading.tree.nodes) > MAX_NODES:
            raise InputError(_TOO_LARGE)
        root = self.root or (self.usual_root if reading.why_first == BY_DEFAULT else None)
        if root in (None, reading.tree.root):
            return reading
        return reading._replace(tree=replace(reading.tree, root=root), why_first="as the switch is set")

    def _read(self) -> Reading:
        try:
            return read_tree(self.tree, None, self.branching.strip() or None)
        except TreeError:
            if not self.root:
                raise
            return read_tree(self.tree, self.root, self.branching.strip() or None)  # the title may be unclear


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
    traced, ids, game = asked.traced(), asked.ids(), asked.unfolded
    sentences = (game.concluded(traced) if game else traced).sentences()
    answer = {
        "root": traced.tree.root,
        "read": str(asked.reading),
        "nodes": _nodes(traced.tree, ids),
        "states": [str(game.states[each]) for each in ids] if game else [],
        "steps": list(map(_step, traced.steps, sentences)),
        "pseudocode": traced.pseudocode,
        "best_line": traced.best_line,
        "pruned": len(traced.pruned),
    }
    return JSONResponse(answer)  # made here, so that a large one is not encoded on the event loop


@router.post("/diagram")
def diagram(asked: DiagramRequest) -> Answer:
    traced = asked.traced()
    return {"svg": tree_svg(traced, asked.steps) if asked.steps else tree_svg(traced.tree)}


@router.post("/practice")
def practice(asked: PracticeRequest) -> Answer:
    return judge(asked.traced(), asked.values, asked.cuts)._asdict()


@router.post("/generate")
def generate(asked: GenerateRequest) -> Answer:
    if sum(asked.branching**level for level in range(asked.depth + 1)) > MAX_NODES:
        raise InputError(_TOO_LARGE)
    make = uncuttable_tree if asked.uncuttable else random_tree
    return {"tree": str(make(asked.branching, asked.depth, root=asked.root))}


def _nodes(tree: Tree, ids: list[int]) -> list[Answer]:
    digits = max(2, *(len(number_text(tree.nodes[leaf].value)) for leaf in tree.leaves))
    nodes = [_node(tree, index, digits) for index in range(len(tree.nodes))]
    across = columns(tree, [node["room"] for node in nodes])
    return [node | {"x": x, "id": id_} for node, x, id_ in zip(nodes, across, ids, strict=True)]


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
