"""Trees in Graphviz's language, which pydot parses."""

import html
import re
from collections.abc import Mapping
from threading import Lock
from typing import Any, TypeAlias

from colosseum_survival.games.trees.draft import Draft
from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number, split_value
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.links import Links
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

MAX_GRAPHVIZ = 100_000
"""Characters. pydot reads about 20,000 a second, and takes twice as long inside each further pair of braces."""
GRAPH = re.compile(r"""(?ism)^[ \t]*(?:strict\s+)?(?:di)?graph\b\s*+(?:\w++|"[^"\n]*")?\s*+\{(?:.*\})?""")
_SHAPES: dict[str, Role] = {
    f"{turned}{shape}": "min" if turned else "max"
    for turned in ("", "inv")
    for shape in ("triangle", "trapezium", "house")
}
_PARSING = Lock()  # pydot's parser can't be shared between threads
_Attributes: TypeAlias = dict[str, str]


def read_graphviz(text: str) -> Draft:
    """The children are in the order of their edges."""
    graph = _Graph(_parsed(text))
    edges, roles = graph.links.edges, graph.roles()
    reached = {child for each in edges.values() for _, child in each}
    for node, attributes in graph.nodes.items():
        label = attributes.get("label", node).replace("\\N", node)
        rows = [row.strip() for row in label.split("\n") if row.strip()] or [""]
        if node in edges:
            draft = graph.links.node(node)
            draft.name = re.sub(r"(?i)^(?:max|min)\b *| *→.*", "", rows[0])  # as `tree_dot` writes it: MAX B →e4
            draft.role = role_of(rows[0]) or roles.get(node)
            draft.unused = [row for row in rows if row != draft.name and re.search(r"\d", row)]
        elif node in reached or read_number(rows[-1]) is not None:
            draft, (name, value) = graph.links.node(node), split_value(" ".join(rows))
            if value is None or ("label" not in attributes and any(read_number(n) is not None for n in edges)):
                raise TreeError(f'the leaf {quoted(node)} has no value: give it one, as in [label="3"]')
            draft.value, draft.name, draft.unused = value, re.sub(" *→.*", "", name), re.findall("→.*", name)
        else:
            graph.captions.append(" ".join(rows))
    root = graph.links.tree()
    root.unused = [*root.unused, *graph.captions]
    return root


def _parsed(text: str) -> Mapping[str, Any]:
    from pydot.dot_parser import GraphParser
    from pyparsing import ParseBaseException

    work, depth = 0, 0
    for piece in re.split("([{}])", text.strip()[: 2 * MAX_GRAPHVIZ]):
        depth += (piece == "{") - (piece == "}")
        if (work := work + (len(piece) + 20 * (piece == "{")) * 2 ** max(0, depth - 1)) > MAX_GRAPHVIZ:
            raise TreeError(f"the graph is too large: the limit is {MAX_GRAPHVIZ:,} characters, and fewer in subgraphs")
    try:
        with _PARSING:
            graphs = GraphParser.parser.parse_string(text, parse_all=True)
    except ParseBaseException as error:
        raise TreeError(f"Graphviz's language is broken at line {error.lineno}, column {error.column}") from None
    if len(graphs) > 1:
        raise TreeError(f"the text holds {len(graphs)} graphs: give one at a time")
    found: Mapping[str, Any] = graphs[0].obj_dict
    return found


class _Graph:
    def __init__(self, graph: Mapping[str, Any]) -> None:
        self.nodes: dict[str, _Attributes] = {}
        self.captions: list[str] = []
        self.links = Links()
        self._walk(graph, {"node": {}, "edge": {}, "graph": {}})

    def roles(self) -> dict[str, Role]:
        """A triangle points up for MAX, and down for MIN. One shape for every node says nothing."""
        shapes = {node: self.nodes[node].get("shape", "").lower() for node in self.links.edges}
        roles = {node: _SHAPES[shape] for node, shape in shapes.items() if shape in _SHAPES}
        if roles and (round_one := next((n for n, shape in shapes.items() if shape in ("circle", "diamond")), None)):
            raise ChanceError(f"among triangles, the {shapes[round_one]} {quoted(round_one)} stands for a chance node")
        return roles if len(set(shapes.values())) > 1 or len(shapes) == 1 else {}

    def _walk(self, graph: Mapping[str, Any], defaults: dict[str, _Attributes]) -> list[str]:
        """Take in the statements in their order, and give the nodes that they name."""
        defaults, named = dict(defaults), []
        self.captions += [_text(graph["attributes"].get("label") or ""), *_with_numbers(graph["attributes"])]
        self.captions += re.findall(r".*\d.*", graph["name"])
        statements = [s for kind in ("nodes", "edges", "subgraphs") for same in graph[kind].values() for s in same]
        for statement in sorted(statements, key=lambda statement: statement["sequence"]):
            given = {key.lower(): _text(value or "") for key, value in statement["attributes"].items()}
            self.captions += _with_numbers(statement["attributes"])
            if statement["type"] == "edge":
                parents, children = (self._ends(end, defaults) for end in statement["points"])
                named += parents + children
                edge = defaults["edge"] | given
                for parent in () if "invis" in edge.get("style", "").lower() else parents:
                    self.links.join(parent, [(edge.get("label", "").strip(" ✗"), child) for child in children])
            elif statement["type"] == "subgraph":
                named += self._walk(statement, defaults)
            elif (kind := statement["name"].lower()) in defaults:
                defaults[kind] = defaults[kind] | given
                self.captions += [given.get("label", "")] * (kind == "graph")
            else:
                named += self._ends(statement["name"], defaults)
                self.nodes[named[-1]].update(given)
        return list(dict.fromkeys(named))

    def _ends(self, end: str | Mapping[str, Any], defaults: dict[str, _Attributes]) -> list[str]:
        """The end of an edge is a node, perhaps with a port, or several nodes in braces."""
        if not isinstance(end, str):
            return self._walk(end, defaults)
        node = _text(re.sub(r':[\w:]+$|(?<=["\w]):"[^"]*"$', "", end))
        self.nodes.setdefault(node, dict(defaults["node"]))
        return [node]


def _with_numbers(attributes: Mapping[str, str | None]) -> list[str]:
    """The styles whose numbers are no values, and the tags in a label of HTML."""
    styles = [f"{key}={value}" for key, value in attributes.items() if key.lower() != "label"]
    styles += re.findall("<[^<>]*>", (attributes.get("label") or "")[1:-1])
    return [style for style in styles if re.search(r"\d", style)]


def _text(written: str) -> str:
    """A quoted or an HTML string as it would be drawn."""
    if written.startswith("<"):
        return html.unescape(re.sub("<[^<>]*>", "", re.sub(r"(?i)<br[^<>]*>", "\n", written[1:-1])))
    inner = written[1:-1] if written.startswith('"') else written
    return html.unescape(re.sub(r'\\([nlr"\\])', lambda found: "\n" if found[1] in "nlr" else found[1], inner))
