"""Random trees, written in every notation as people write them. Nothing here knows how they are read."""

import json
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple


class Node(NamedTuple):
    name: str
    children: list
    text: str = ""
    value: float = 0

    def lists(self):
        return [child.lists() for child in self.children] if self.children else self.value

    def all(self):
        return [self, *(node for child in self.children for node in child.all())]

    def inner(self):
        return [node for node in self.all() if node.children]

    def leaves(self):
        return [node for node in self.all() if not node.children]


def _plain(rng):
    return str(value := rng.randint(-20, 99)), value


def _fraction(rng):
    top, bottom = rng.randint(1, 9), rng.randint(2, 9)
    return f"{top}/{bottom}", top / bottom


NUMBERS = {
    "plain": _plain,
    "digit": lambda rng: (str(value := rng.randint(0, 9)), value),
    "hundreds": lambda rng: (str(value := rng.randint(1, 999)), value),
    "signed": lambda rng: (f"{(value := rng.randint(-9, 9)):+}".replace("-", "−"), value),
    "decimal": lambda rng: (str(value := rng.randint(11, 99) / 10), value),
    "decimal comma": lambda rng: (str(value := rng.randint(11, 99) / 10).replace(".", ","), value),
    "thousands": lambda rng: (f"{(value := rng.randint(1, 99) * 100):,}", value),
    "spaced thousands": lambda rng: (f"{(value := rng.randint(1, 99) * 100):,}".replace(",", " "), value),
    "fraction": _fraction,
    "infinite": lambda rng: rng.choice([("inf", float("inf")), ("-∞", float("-inf")), _plain(rng), _plain(rng)]),
}
NAMES = [
    lambda: (first + second for first in ["", "Z", "Y", "W"] for second in ascii_uppercase.replace("E", "")),
    lambda: (f"n{number}" for number in count()),
    lambda: (f"{word}{end}" for end in ["", *ascii_uppercase] for word in ["top", "oak", "elm", "ash", "fir"]),
]


def random_node(rng, style, depth=None, factor=None):
    """With a `depth` every leaf lies there, and with a `factor` every node has that many children."""
    names, height = rng.choice(NAMES)(), depth or rng.randint(1, 3)

    def grow(levels):
        if levels == 0 or (not depth and levels < height and rng.random() < 0.2):
            return Node(next(names), [], *NUMBERS[style](rng))
        return Node(next(names), [grow(levels - 1) for _ in range(factor or rng.randint(2, 4))])

    return grow(height)


def _nested(node, inner, leaf=lambda node: node.text, separator=", "):
    inside = separator.join(_nested(child, inner, leaf, separator) for child in node.children)
    return inner(node, inside) if node.children else leaf(node)


def brackets(rng, root):
    opener, closer = rng.choice(["[]", "()", "{}"])
    text = _nested(root, lambda _, inside: opener + inside + closer, separator=rng.choice([", ", ",", " ", "; "]))
    return text.replace(closer + ", ", closer + ",\n ") if rng.random() < 0.3 else text


def calls(rng, root):
    leaf = rng.choice([lambda n: n.text, lambda n: f"{n.name}={n.text}", lambda n: f"{n.name}({n.text})"])
    return _nested(root, lambda node, inside: f"{node.name}({inside})", leaf)


def labelled_lists(rng, root):
    return _nested(root, lambda n, inside: f"['{n.name}', {inside}]", lambda n: f"('{n.name}', {n.text})")


def records(rng, root):
    extra = rng.choice(["", '"visits": 7, ', '"value": 0, '])
    inner = lambda n, inside: f'{{"name": "{n.name}", {extra}"children": [{inside}]}}'  # noqa: E731
    return _nested(root, inner, lambda node: f'{{"value": {node.text}}}')


def constructors(rng, root):
    return _nested(root, lambda n, inside: f'Node("{n.name}", [{inside}])', lambda n: f'Node("{n.name}", {n.text})')


def forest(rng, root):
    text = _nested(root, lambda node, inside: f"[{node.name} {inside}]", lambda node: f"[{{{node.text}}}]", " ")
    return f"\\begin{{forest}}\n{text}\n\\end{{forest}}"


def edge_list(rng, root):
    noun, sign = rng.choice(["", "", "Node ", "- ", "Position "]), rng.choice([": ", " -> ", " → "])
    separator, is_inline = rng.choice([" ", ", "]), rng.random() < 0.5
    word = lambda node: node.text if is_inline and not node.children else node.name  # noqa: E731
    lines = [noun + node.name + sign + separator.join(map(word, node.children)) for node in root.inner()]
    lines += [f"{noun}{leaf.name} = {leaf.text}" for leaf in root.leaves() if not is_inline]
    return rng.choice(["\n", "\n", "; "]).join(lines)


def edges(rng, root):
    pairs = ", ".join(f"('{node.name}', '{child.name}')" for node in root.inner() for child in node.children)
    return f"edges = [{pairs}]\nvalues = {{{', '.join(f'{leaf.name!r}: {leaf.text}' for leaf in root.leaves())}}}"


def dictionaries(rng, root):
    children = json.dumps({node.name: [child.name for child in node.children] for node in root.inner()})
    values = ", ".join(f'"{leaf.name}": {leaf.text}' for leaf in root.leaves())
    return rng.choice([f"{children[:-1]}, {values}}}", f"tree = {children}\nvalues = {{{values}}}"])


def outline(rng, root):
    step, bullet = rng.choice(["  ", "    ", "\t", "│   "]), rng.choice(["", "- ", "* ", "1. "])
    leaf = rng.choice(["{1}", "{0} = {1}", "{0}: {1}", "{0} ({1})", "Leaf {0}: {1}"])

    def lines(node, depth):
        yield step * depth + bullet + (node.name if node.children else leaf.format(node.name, node.text))
        for child in node.children:
            yield from lines(child, depth + 1)

    return "\n".join(lines(root, 0))


def graphviz(rng, root):
    joins = [f"{node.name} -> {child.name};" for node in root.inner() for child in node.children]
    return "\n".join(["digraph {", *joins, *(f'{leaf.name} [label="{leaf.text}"];' for leaf in root.leaves()), "}"])


def berkeley(rng, root):
    moves = "\n".join(f"{node.name} to{child.name} {child.name}" for node in root.inner() for child in node.children)
    values = "\n".join(f"{leaf.name} {leaf.text}" for leaf in root.leaves())
    return f'start_state: "{root.name}"\nsuccessors: """\n{moves}\n"""\nevaluation: """\n{values}\n"""'


def flat_row(rng, root):
    return rng.choice([" ", ", ", "\t", "\n", "; "]).join(leaf.text for leaf in root.leaves())


def grouped_row(rng, root):
    inside, between = rng.choice([" ", ", "]), rng.choice([" | ", "|", "; ", "\n", ",\n", "\n\n", " / ", "  ", "    "])
    if any(not child.children for child in root.children):
        return None
    label = rng.choice(["", "", "", "{0}: ", "Subtree {1}: ", "Under {0} are ", "{1}) "])
    groups = (
        label.format(c.name, n) + inside.join(leaf.text for leaf in c.children) for n, c in enumerate(root.children)
    )
    return between.join(groups)


ANY_SHAPE = [brackets, calls, labelled_lists, records, constructors, forest, edge_list, edges, dictionaries, outline]
ANY_SHAPE += [berkeley]
