"""The tree of nodes that refer to each other by name, as in an edge list, in dictionaries and in Graphviz."""

from collections.abc import Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from colosseum_survival.games.trees.draft import Draft, check_size, fit, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted


class Links:
    """Takes nodes and edges in any order. A child is the name of a node, or else a value."""

    def __init__(self) -> None:
        self._nodes: dict[str, Draft] = {}
        self.edges: dict[str, list[tuple[str, str]]] = {}
        """For each parent, its moves and its children."""

    def node(self, name: str) -> Draft:
        if name not in self._nodes:
            check_size(nodes=len(self._nodes))
            self._nodes[name] = named(name if read_number(name) is None else f"node {name}")
            self._nodes[name].id = name
        return self._nodes[name]

    def join(self, parent: str, edges: Iterable[tuple[str, str]]) -> None:
        self.node(parent)
        self.edges.setdefault(parent, []).extend(edges)

    def set_value(self, name: str, value: float | None) -> None:
        if self.node(name).value not in (None, value):
            raise TreeError(f"{quoted(name)} is given two values")
        self.node(name).value = value

    def tree(self, *, may_mix_numbers: bool = False) -> Draft:
        """A node with several parents appears under each."""
        words = {child for edges in self.edges.values() for _, child in edges}
        spellings = {name.lower(): name for name in self._nodes}
        names = {w: w if w in self._nodes else spellings[w.lower()] for w in words if w.lower() in spellings}
        strays = words - names.keys()
        if strays and not may_mix_numbers and any(read_number(name) is not None for name in self._nodes):
            raise TreeError(
                f"can't tell the numbered nodes from the values: {quoted(min(strays))} has no entry of its own. "
                "Give every node one, such as `3 = 60` or `3: 60`, or start the names with a letter"
            )
        for parent in self._from_the_bottom(names):
            if (edges := self.edges[parent]) and self._nodes[parent].value is not None:
                raise TreeError(f"{quoted(parent)} is given both a value and children")
            children = ((move, self._nodes[names[word]] if word in names else _unlisted(word)) for move, word in edges)
            self._nodes[parent].children = [
                replace(child, move=fit(move)) if move else child for move, child in children
            ]
        reached = set(names.values())
        if not (roots := [name for name in self._nodes if name not in reached]):
            raise TreeError("the input holds no tree")
        if len(roots) > 1:
            raise TreeError(f"{quoted(roots[0])} and {quoted(roots[1])} have no parent: give them one root")
        return self._nodes[roots[0]]

    def _from_the_bottom(self, names: dict[str, str]) -> list[str]:
        inner = {
            parent: {names[w] for _, w in edges if names.get(w) in self.edges} for parent, edges in self.edges.items()
        }
        try:
            return list(TopologicalSorter(inner).static_order())
        except CycleError as error:
            raise TreeError(f"cycle: {quoted(error.args[1][0])} is its own descendant") from None


def _unlisted(word: str) -> Draft:
    return Draft(name=word) if (value := read_number(word)) is None else Draft(value=value)
