"""Games and positions as players write them down: titles, and the tags, comments and variations of PGN and PDN."""

import re
import unicodedata

from colosseum_survival.errors import InputError

MAX_STATE_LENGTH = 100_000
_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("“”", '"') | {"×": "x", "⁄": "/", "\ufeff": "", "\x1a": ""}
)
_TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\\n]|\\.)*)"\s*\]')
_LOOKS_LIKE_PLAY = re.compile(
    r"(?i)\b[a-hnrqkx]{0,4}[a-h][1-8](?!\d)|(?<![\d-])\d\d?[-x]\d\d?(?!\d|-\d)|\b[o0]-[o0]\b|[\[{]|(?:\S+/){3}"
)
_TO_MOVE = re.compile(
    r"(?i)\b(black|white|x|o)(?: \([xo]\))?(?: is)?(?: to (?:move|play)|'s (?:turn|move))\b(?: and \w+)?[.:]?"
    r"|\b(?:to move|to play|turn|side) *[:=] *(black|white|x|o)\b"
)
_ANNOTATION = re.compile(r"\$\d+|[!?]+|(?<![a-z])e\.?p\b\.?|(?<!\S)(?:\.+|[+=/]+|[+/=]+-|-[+/]+|±|∓)(?!\S)")
_RESULT = re.compile(r"(?<!\S)(?:1-0|0-1|2-0|0-2|1-1|1/2-1/2|1/2|\*)(?!\S)")


def plain(text: str) -> str:
    """A state's text in plain characters, without its lines of comment."""
    if len(text) > MAX_STATE_LENGTH:
        raise InputError(f"the state is too long: the limit is {MAX_STATE_LENGTH:,} characters")
    lines = unicodedata.normalize("NFKC", text).translate(_PLAIN).splitlines()
    return "\n".join(line for line in lines if not re.match(r"\s*(?:#|%|//|```)", line))


def without_titles(text: str) -> str:
    """The same, without the lines of words above the first move or row of the board."""
    lines = plain(text).strip().split("\n")
    while len(lines) > 1 and not _LOOKS_LIKE_PLAY.search(lines[0]):
        if lines[0].strip(" =") and not re.search(r"(?i)\b(?![xobw]+\b|pass\b|abcdefgh)[^\W\d_]{3,}", lines[0]):
            break
        del lines[0]
    return "\n".join(lines)


def side_to_move(text: str) -> tuple[str, str | None]:
    """The text without its titles or a phrase such as "White to move", and the side that this names, in lower case."""
    text = plain(text)
    if len(sides := {(found[1] or found[2]).lower() for found in _TO_MOVE.finditer(text)}) > 1:
        raise InputError("the text names more than one side to move")
    return _TO_MOVE.sub("", without_titles(text)), sides.pop() if sides else None


def read_record(text: str) -> tuple[dict[str, str], str]:
    """The tags of one game, by their names in lower case, and its main line without the result."""
    text = without_titles(text)
    tags = [(name.lower(), value) for name, value in _TAG.findall(text)]
    text = _TAG.sub(" ", text)
    # People also put semicolons between moves. With numbered moves, one before a word starts a comment.
    is_numbered = re.search(r"\b\d+\.", text)
    remark = r"|;[^\n]*" if tags else r"|;(?! *[^\s;]*[\d-])[^\n]*" if is_numbered else ""
    text = re.sub(rf"\{{[^}}]*\}}{remark}", " ", text)
    moves, depth = [], 0
    for piece in re.split("([()])", text):
        depth += (piece == "(") - (piece == ")")
        if depth < 0:
            break
        moves += [piece] * (depth == 0 and piece != ")")
    if depth or re.search("[{}]", text):
        raise InputError("a comment or a variation is not closed: check the brackets")
    games = [game for game in _RESULT.split(" ".join(moves)) if game.strip()]
    numbers = [int(number) for number in re.findall(r"\b(\d{1,4})\.", " ".join(games))]
    if len(games) > 1 or len(dict(tags)) < len(tags) or numbers != sorted(numbers):
        raise InputError("the text holds more than one game: give one at a time")
    return dict(tags), _ANNOTATION.sub(" ", "".join(games))


def words_of(text: str) -> list[str]:
    """Move numbers, as in `1. e4`, are passed over."""
    return re.findall(r"""[^\s,;"']+""", re.sub(r"\b\d+\.+", " ", text))
