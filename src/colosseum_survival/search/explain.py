"""The steps of a trace in words."""

from colosseum_survival.search.steps import Step
from colosseum_survival.search.tree import Tree, number_text

_AMOUNTS = {"exact": "", "open": "", "lower": "at least ", "upper": "at most "}
_MOST_LISTED = 4


class Narrator:
    """Tells the steps of one trace. They must come in order, since a sentence may refer to an earlier step."""

    def __init__(self, tree: Tree, strict: bool, fail_hard: bool) -> None:
        self._tree, self._strict, self._fail_hard = tree, strict, fail_hard
        self._names = [tree.title(node) for node in range(len(tree.nodes))]
        self._players = tree.role_at(0).upper(), tree.role_at(1).upper()
        self._returned = ""  # what the last node to finish handed to its parent
        self._sources: dict[int, int | None] = {}  # by node, the child that last moved its alpha or beta
        self._last_value = 0.0
        self._tellers = {
            "enter": self._enter,
            "leaf": self._leaf,
            "update": self._update,
            "cut": self._cut,
            "return": self._return,
        }

    def tell(self, step: Step) -> str:
        sentence = self._tellers[step.kind](step)
        self._last_value = step.value
        return sentence

    def _enter(self, step: Step) -> str:
        move = self._tree.nodes[step.node].move
        window = f"α = {number_text(step.alpha)} and β = {number_text(step.beta)}"
        return f"Enter {self._names[step.node]} ({self._player(step.node)}{move and f', after {move}'}) with {window}."

    def _leaf(self, step: Step) -> str:
        self._returned = number_text(step.value)
        name, move = self._names[step.node], self._tree.nodes[step.node].move
        return f"L{name[1:]}{move and f', after {move},'} is worth {self._returned}."

    def _update(self, step: Step) -> str:
        assert step.child is not None
        is_max = self._player(step.node) == "MAX"
        letter, limit, moves = ("α", step.alpha, "rises") if is_max else ("β", step.beta, "falls")
        news = f"{self._names[step.node]} gets {self._returned} from {self._names[step.child]}"
        if step.changed == "window":
            self._sources[step.node] = step.child
            return f"{news}, the best so far for {self._player(step.node)}: {letter} {moves} to {number_text(limit)}."
        if step.changed == "value":
            return f"{news}: v {moves} to {number_text(step.value)}, but {letter} stays {number_text(limit)}."
        return f"{news}, no better for {self._player(step.node)} than v = {number_text(step.value)}: nothing changes."

    def _cut(self, step: Step) -> str:
        name, skipped = self._names[step.node], self._list(step.skipped)
        test = f"α = {number_text(step.alpha)} {'>' if self._strict else '≥'} β = {number_text(step.beta)}"
        if step.cause is None:
            best = f"{self._player(step.node)} has {number_text(step.value)} here, and nothing can be better"
            return f"Cut at {name}, since {test}. {best}: skip {skipped}."
        is_max = self._player(step.node) == "MAX"
        worth, letter, held = ("at least", "β", step.beta) if is_max else ("at most", "α", step.alpha)
        rival, source = self._player(step.cause), self._sources[step.cause]
        assert source is not None
        return (
            f"Cut at {name}, since {test}. {name} is worth {worth} {number_text(step.value)}, and its ancestor "
            f"{self._names[step.cause]} set {letter}: there {rival} is already sure of {number_text(held)} through "
            f"{self._names[source]}, and gains nothing by coming here. Skip {skipped}."
        )

    def _return(self, step: Step) -> str:
        assert step.child is not None
        name, value = self._names[step.node], number_text(step.value)
        self._returned = step.label
        if step.node == 0:
            choice = self._tree.nodes[step.child].move or f"to {self._names[step.child]}"
            return f"The root {name} is worth {value}, and {self._player(0)}'s best move is {choice}."
        clamped = " (clamped to its window)" if self._fail_hard and step.value != self._last_value else ""
        if step.bound == "exact":
            return f"{name} returns {value}{clamped}."
        return f"{name} returns {value}{clamped}, which is only a bound: it is worth {_AMOUNTS[step.bound]}{value}."

    def _player(self, node: int) -> str:
        return self._players[self._tree.nodes[node].depth % 2]

    def _list(self, nodes: tuple[int, ...]) -> str:
        if len(nodes) > _MOST_LISTED:
            return f"{self._names[nodes[0]]} and the {len(nodes) - 1:,} after it"
        *others, last = (self._names[node] for node in nodes)
        return f"{', '.join(others)} and {last}" if others else last
