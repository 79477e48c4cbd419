"""Knowing a tree with chance nodes, which alpha-beta would take for MIN's or MAX's without a word."""

import re
from collections.abc import Iterable, Sequence
from math import isclose

from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Node, Tree

_NAME = re.compile(
    r"(?<![a-z])(?:chance|exp|expect\w*|avg|average|mean|rand|random|dice|nature|stochastic|prob(?:ability)?)(?![a-z])"
)
_PROSE = re.compile(r"(?i)(?<!no )(?<!without )\b(?:expecti[a-z]*max|chance|probabilit\w+|expected (?:value|utility))")
_PROBABILITY = re.compile(r"(?i)[(\[] ?p(?:rob\w*)? ?[=:] ?(?:0?\.\d+|\d+/\d+) ?[)\]]")


def is_chance(name: str) -> bool:
    return bool(_NAME.search(name.lower()))


def refuse_chance_in(prose: Iterable[str]) -> None:
    for line in prose:
        if said := _PROSE.search(line):
            raise ChanceError(f"the text says {quoted(said[0])}")


def refuse_chance_nodes(tree: Tree, text: str) -> None:
    """A chance node is known by its name, or by the probabilities on its branches or beside its children."""
    if said := _PROBABILITY.search(text):
        raise ChanceError(f"the text has the probability {quoted(said[0])}")
    has_shares, paired = bool(re.search(r"[./%]", text)), []
    for index, node in enumerate(tree.nodes):
        if not node.children:
            continue
        children = [tree.nodes[child] for child in node.children]
        if node.name and is_chance(node.name):
            raise ChanceError(f"{quoted(node.name)} is a chance node")
        if len(children) > 1 and all(child.children and child.name in ("E", "EV") for child in children):
            raise ChanceError(f"{quoted(children[0].name)} stands for an expected value")
        if has_shares and (_is_whole([_share(child.move or child.name) for child in children]) or _alternate(children)):
            raise ChanceError(f"the branches of {quoted(tree.names[index])} have probabilities")
        if has_shares and all(len(child.children) == 2 for child in children):
            sides = ([tree.nodes[child.children[side]].value for child in children] for side in (0, 1))
            paired += [index] * any(map(_is_whole, sides))
    # One such pair of pairs may well be an ordinary tree, if it is all in the same brackets.
    if len(paired) > 1 or (paired and "(" in text):
        raise ChanceError(f"the children of {quoted(tree.names[paired[0]])} are paired with probabilities")
    if said := re.search(r"\[\s*\[\s*(\([-+\d.,\s]+\))", text):
        raise TreeError(
            f"{quoted(said[1])} may be a payoff for each player: give MAX's alone, or write square brackets"
        )


def _alternate(children: Sequence[Node]) -> bool:
    """`B: 0.5 D, 0.5 E`."""
    shares, nodes = children[::2], children[1::2]
    is_paired = len(shares) == len(nodes) and all(node.name for node in nodes) and not any(s.name for s in shares)
    return is_paired and _is_whole([share.value for share in shares])


def _share(label: str) -> float:
    """What a label such as `0.5`, `p=1/2` or `50%` ends in."""
    found = re.search(r"([\d./]{1,20}) ?(%?)\W*$", label)
    return (read_number(found[1]) or 0) / (100 if found[2] else 1) if found else 0


def _is_whole(shares: Sequence[float]) -> bool:
    return len(shares) > 1 and all(0 < share < 1 for share in shares) and isclose(sum(shares), 1, abs_tol=0.015)
