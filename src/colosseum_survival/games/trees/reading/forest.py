"""Trees in the brackets of LaTeX's `forest`, where every node has a pair of its own: `[A [3] [5]]`."""

import re

from colosseum_survival.games.trees.draft import Draft, all_drafts, check_size, fit, named
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number, split_value
from colosseum_survival.games.trees.players import role_of
from colosseum_survival.games.trees.reading.chance import is_chance
from colosseum_survival.rules.errors import quoted

FOREST = re.compile(r"(?is)\\begin\s*\{forest\}(?:(.*)\\end\s*\{forest\})?")
_BRACED = r"\{(?:[^{}]|" * 5 + r"[^{}]" + r")*+\}" * 5  # five deep at most
_FIELD = rf"(?:\\.|[^\\\[\]{{}},]|{_BRACED})*+"
_FIELDS = rf"{_FIELD}(?:,{_FIELD})*+"
_BRACKET = re.compile(rf"(?s)\s*+(?:\[({_FIELDS})|\])")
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
_OF_LISTS = re.compile(  # several values in an innermost bracket, a comma between brackets, or a value beside one
    r"\[(?!\s*+[^\s\[\](),:]++\s*+(?:\]|,\s*[a-zA-Z]{3}(?<!inf)))[^\[\]]*+\]"
    r"|\]\s*+[^\s\[\]]|,\s*+\[|\[\s*+[^\s\[\],]++\s++[-+\d][^\[\]]*+\["
)


def read_bare_forest(text: str) -> Draft | None:
    """Brackets, square or round, with no commas between them. They might be lists, unless inner nodes have names."""
    text = text.strip() if "[" in text else text.strip().replace("(", "[").replace(")", "]")
    if not (text.startswith("[") and re.search(r"\]\s*\[", text)) or _OF_LISTS.search(re.sub(_BRACED, "x", text)):
        return None
    root = read_forest(text)
    if not any(d.role or (d.name and read_number(d.name) is None) for d in all_drafts(root) if d.children):
        raise TreeError(
            "these brackets may be lists or LaTeX's forest, which give different trees: "
            r"put commas between the children, or \begin{forest} and \end{forest} around them"
        )
    return root


def read_forest(text: str) -> Draft:
    """A preamble may stand before the brackets, and TikZ after them."""
    if re.search(r"(?i)\\end\s*\{forest\}", text):
        raise TreeError("the text holds more than one forest: give one at a time")
    check_size(nodes=text.count("["))
    preamble = re.findall(f"(?s)^{_FIELDS}", text)[0]
    top: list[Draft] = []
    path, at = [top], len(preamble)  # the children so far of each open node
    while len(path) > 1 or not top:
        if not (bracket := _BRACKET.match(text, at)) or (bracket[1] is None and not top):
            raise TreeError(f"the forest's brackets break off at {quoted(text[at:].strip() or 'its end')}")
        at = bracket.end()
        if bracket[1] is None:
            path.pop()
        else:
            check_size(depth=len(path) - 1)
            path[-1].append(draft := _draft(bracket[1], is_inner=not text.startswith("]", at)))
            path.append([])
            draft.children = path[-1]
    if (rest := text[at:].strip()) and not rest.startswith("\\"):
        raise TreeError(f"{quoted(rest)} follows the end of the forest: check its brackets")
    top[0].unused = [*top[0].unused, *f"{preamble}\n{rest}".splitlines()]
    return top[0]


def _draft(written: str, is_inner: bool) -> Draft:
    fields = re.findall(f"(?s),({_FIELD})", f",{written}")
    label, *options = map(_text, fields)
    if is_inner:
        styles = [option for option in options if "=" not in option]
        draft = named(" ".join([label, *filter(is_chance, styles)]).strip())
        draft.role = draft.role or next(filter(None, map(role_of, styles)), None)
    else:
        name, value = split_value(label)
        if value is None or any(read_number(option) is not None for option in options):
            raise TreeError(f"the forest's leaf {quoted(written.strip())} is not one number")
        draft = Draft(value=value, name=name)
    edge = next((re.search(r"(?s)\{([^{}]*)\}\s*\}\s*$", field) for field in fields[1:] if "edge label" in field), None)
    draft.move = fit(_text(edge[1])) if edge else ""
    draft.id, draft.unused = fields[0] * ("\\" in fields[0]), [field.strip() for field in fields[1:]]
    return draft


def _text(latex: str) -> str:
    for macro, meaning in _MACROS.items() if not latex.isalnum() else ():
        latex = re.sub(macro, meaning, latex, flags=re.IGNORECASE)
    return " ".join(latex.split())
