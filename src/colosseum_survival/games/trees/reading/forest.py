"""Trees in the brackets of LaTeX's `forest`, where every node has a pair of its own: `[A [3] [5]]`."""

import re

from colosseum_survival.games.trees.draft import Draft, check_size, fit, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number, split_value
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.rules.errors import quoted

FOREST = re.compile(r"(?is)\\begin\s*\{forest\}(?:(.*)\\end\s*\{forest\})?")
_TOKEN = re.compile(r"(?s)\\.|[\[\]{},]|[^\\\[\]{},]+")
_MACROS = {
    r"\\(?:big)?triangledown|\\nabla": "▽",
    r"\\(?:big|var)?triangle(?:up)?": "△",
    r"\\infty": "∞",
    r"\\[dt]?frac\s*\{(-?\d+)\}\s*\{(\d+)\}": r"\1/\2",
    r"\\(max|min)\b": r"\1",
    r"\\(?:text)?color\s*\{\w+\}": "",
    r"\\\\|\\[ ,;]|~": " ",
    r"\\[a-z]+|[${}\\]": "",
    r"(?<![\w-])--? ?(?=[\d∞])": "-",
}
_MOST_BRACES = 4  # one inside another, in a label or an option
_LEAF = r"\s*+[^\s\[\](),:]++\s*+"


def is_bare_forest(text: str) -> bool:
    """Brackets, square or round, that have no commas between them and hold one value each where they are innermost."""
    bare = _square(text.strip())
    if not bare.startswith("[") or not re.search(r"\]\s*\[", bare):
        return False
    for _ in range(_MOST_BRACES):
        bare = re.sub(r"\{[^{}]*\}", "x", bare)
    has_several = re.search(rf"\[(?!{_LEAF}(?:\]|,\s*[a-zA-Z]{{3}}(?<!inf)))[^\[\]]*+\]", bare)
    return not has_several and not re.search(r"\]\s*+[^\s\[\]]|,\s*+\[|\[\s*+[^\s\[\],]++\s++[-+\d][^\[\]]*+\[", bare)


def read_forest(text: str, *, is_bare: bool = False) -> Draft:
    """Without `\\begin{forest}` the brackets might be lists, unless the inner nodes have names."""
    if re.search(r"(?i)\\end\s*\{forest\}", text):
        raise TreeError("the text holds more than one forest: give one at a time")
    nodes, beside = _nodes(_square(text) if is_bare else text)
    drafts = [_draft(fields, bool(children)) for fields, children in nodes]
    for draft, (_, children) in zip(drafts, nodes, strict=True):
        draft.children = [drafts[child] for child in children]
    if is_bare and not any(d.role or (d.name and read_number(d.name) is None) for d in drafts if d.children):
        raise TreeError(
            "these brackets may be lists or LaTeX's forest, which give different trees: "
            r"put commas between the children, or \begin{forest} and \end{forest} around them"
        )
    drafts[0].unused = [*drafts[0].unused, *beside.split("\n")]
    return drafts[0]


def _square(text: str) -> str:
    return text if "[" in text else text.replace("(", "[").replace(")", "]")


def _nodes(text: str) -> tuple[list[tuple[list[str], list[int]]], str]:
    """For each node, its label and options, and the numbers of its children. Then the preamble and the TikZ after."""
    nodes: list[tuple[list[str], list[int]]] = []
    path: list[int] = []
    braces, beside = 0, ""
    for token, at in ((match[0], match.start()) for match in _TOKEN.finditer(text)):
        braces += (token == "{") - (token == "}")
        if nodes and not path:
            if token == "\\" + token[-1]:
                return nodes, f"{beside}\n{text[at:]}"
            if token.strip():
                raise TreeError(f"{quoted(token.strip())} follows the end of the forest: check its brackets")
        elif token == "[" and not braces:
            if path:
                nodes[path[-1]][1].append(len(nodes))
            path.append(len(nodes))
            nodes.append(([""], []))
            check_size(len(nodes), len(path) - 1)
        elif not path:
            beside += token
        elif token == "]" and not braces:
            path.pop()
        elif token == "," and not braces:
            nodes[path[-1]][0].append("")
        elif not nodes[path[-1]][1]:
            nodes[path[-1]][0][-1] += token
    if path or not nodes:
        raise TreeError("unbalanced bracket: a [ of the forest is never closed" if path else "the forest is empty")
    return nodes, beside


def _draft(fields: list[str], is_inner: bool) -> Draft:
    label, *options = map(_text, fields)
    if not is_inner:
        name, value = split_value(label)
        if value is None or any(read_number(option) is not None for option in options):
            raise TreeError(f"the forest's leaf {quoted(','.join(fields).strip())} is not one number")
        draft = Draft(value=read_number(value), name=name)
    else:
        styles = [option for option in options if "=" not in option]
        draft = named(" ".join([label, *filter(is_chance, styles)]).strip())
        draft.role = draft.role or next(filter(None, map(role_of, styles)), None)
    edge = next((re.search(r"(?s)\{([^{}]*)\}\s*\}\s*$", field) for field in fields[1:] if "edge label" in field), None)
    draft.move = fit(_text(edge[1])) if edge else ""
    draft.id, draft.unused = fields[0] * ("\\" in fields[0]), [field.strip() for field in fields[1:]]
    return draft


def _text(latex: str) -> str:
    for macro, meaning in _MACROS.items() if not latex.isalnum() else ():
        latex = re.sub(macro, meaning, latex, flags=re.IGNORECASE)
    return " ".join(latex.split())
