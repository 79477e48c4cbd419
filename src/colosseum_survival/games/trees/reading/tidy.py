"""A text as it was saved or pasted, and the only way to take a part out of it: by setting it aside."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from colosseum_survival.games.trees.reading.scanner import QUOTED

Span: TypeAlias = tuple[int, int]
Kind: TypeAlias = Literal["words", "comment", "code"]

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a", "")
)
_RAISED = re.compile(r"(?<=\d)(?=[²³¹⁰⁴-⁹¼-¾⅐-⅞])")  # 10² must not become 102
_COMMENT = re.compile(  # and not a spreadsheet's error, `leaf #3`, or `3 5 // 2 9`
    rf"{QUOTED}|(?<![^\s,;\[\]()])((?:#(?!DIV/0|N/A|NAME|NUM|REF|VALUE|\d)|(?://|%)(?! ?-?\d+[ ,]+-?\d)).*"
    r"|/\*(?s:(?!/\*).)*?\*/)|(?<=[}\]])(%.*)"
)
_DECORATION = re.compile(r"(?im)^ *+(?:(?:```|~~~)\w*|[-=_*]{3,}|(?:di)?graph +(?:TD|TB|LR))$")
_SPEAKS_OF_MIN = re.compile(r"(?i)\bmin\W*$|\bmin [a-z]|[a-z] min\b")  # unlike `min(a, b)` or `MAX, MIN = 9, -9`
_PIECE = re.compile(r"\S(?:.*\S)?")


class Aside(NamedTuple):
    at: int
    text: str
    kind: Kind


class Sheet:
    """What is set aside is blanked and not removed, so that a message's line and column are the user's."""

    def __init__(self, text: str) -> None:
        plain = unicodedata.normalize("NFKC", _RAISED.sub("^", text)).translate(_PLAIN).replace("\r\r\n", "\n")
        self.text = _DECORATION.sub("", "\n".join(line.rstrip() for line in plain.splitlines()))
        if ">>>" in plain:
            self.text = re.sub(r"(?m)^ *(?:>>>|\.\.\.) ", "", self.text)
        self.asides: list[Aside] = []
        if re.search(r"#|/[/*]|%", plain):
            self.set_aside([found.span() for found in _COMMENT.finditer(self.text) if found.lastindex], "comment")

    def set_aside(self, spans: Iterable[Span], kind: Kind = "words") -> None:
        parts, done = list[str](), 0
        for start, end in sorted(spans):
            self.asides += (Aside(line.start(), line[0], kind) for line in _PIECE.finditer(self.text, start, end))
            parts += self.text[done:start], re.sub(r"\S", " ", self.text[start:end])
            done = end
        self.text = "".join(parts) + self.text[done:]

    def outside(self, *spans: Span) -> list[re.Match[str]]:
        """The lines, and parts of lines, that lie outside these spans, without the spaces at their ends."""
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [piece for start, end in gaps for piece in _PIECE.finditer(self.text, start, end)]

    def around_and_within(self) -> tuple[list[str], list[str]]:
        """What was set aside above or below the tree, or beside its root; and the rest, which may be about any node."""
        start, end = len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())
        first_line = self.text[start:].partition("\n")[0]
        if "\n" not in self.text[start:end] or sum(map(first_line.count, "[({")) < 2:
            start += len(first_line)
        last = max([end, *(aside.at for aside in self.asides if aside.kind == "code")])
        last += len(self.text[last:].partition("\n")[0])
        margin = min((len(self.margin(aside.at)) for aside in self.asides), default=0)
        around, within = list[str](), list[str]()
        for at, text, kind in sorted(self.asides):
            if kind != "code" and not start <= at < (last if kind == "comment" else end):
                around.append(text)
            elif kind != "code" or len(self.margin(at)) == margin:  # and not the body of a function
                (around if kind == "code" and _SPEAKS_OF_MIN.search(text) else within).append(text)
        return around, within

    def margin(self, at: int) -> str:
        """What stands before this place on its line."""
        return self.text[self.text.rfind("\n", 0, at) + 1 : at]

    def line_number(self, at: int) -> int:
        return self.text.count("\n", 0, at) + 1
