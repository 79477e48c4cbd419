"""The two players, and the names that texts give them."""

import re

from colosseum_survival.search import Role

ROLES: dict[str, Role] = {"max": "max", "min": "min"}
OPPONENT: dict[Role, Role] = {"max": "min", "min": "max"}
PLAYER = r"\b(max|min)(?:imi[sz](?:er|ing|es))?(?: ?(?:player|node|agent|level|layer))?(?![a-z])"
MENTION = re.compile("(?i)max|min|[△▲▽▼∇]")
_TRIANGLES = str.maketrans(dict.fromkeys("△▲", " max ") | dict.fromkeys("▽▼∇", " min "))
_TAG = re.compile(r"(?i)[(\[] ?(max|min) ?[)\]]")
_ALGORITHM = re.compile(r"\b(?:mini?[ /-]?max|max[ /-]?min)\b")


def role_of(name: str) -> Role | None:
    """The player that a node's name gives it: `MIN`, `Minimizer`, `B min`, `MinNode`, `▽`."""
    said = set(re.findall(PLAYER, plain_words(name))) if MENTION.search(name) else set()
    return ROLES[said.pop()] if len(said) == 1 else None


def untagged(line: str) -> tuple[str, Role | None]:
    """`B (min): 3 5` without its tag, and the player that the tag names."""
    return (_TAG.sub(" ", line), ROLES[tag[1].lower()]) if (tag := _TAG.search(line)) else (line, None)


def plain_words(text: str) -> str:
    """In lower case, without quotes or emphasis, and without the word minimax, which names no player."""
    spaced = re.sub(r'[_"*`]|\B\'|\'\B|(?<=[a-z])(?=[A-Z][a-z])', " ", text.translate(_TRIANGLES))
    return _ALGORITHM.sub("", " ".join(spaced.lower().split()))
