"""What a text says about the players: whose a node is, who moves first, and whether there is chance."""

import re
from collections.abc import Iterable, Sequence
from math import isclose

from colosseum_survival.games.trees.errors import ChanceError, TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

ROLES: dict[str, Role] = {"max": "max", "min": "min"}
OPPONENT: dict[Role, Role] = {"max": "min", "min": "max"}
_TRIANGLES = str.maketrans(dict.fromkeys("△▲", " max ") | dict.fromkeys("▽▼∇", " min "))
_MENTION = re.compile("(?i)max|min|[△▲▽▼∇]")
_BOTH = re.compile(r"\b(?:mini?[ /-]?max|max[ /-]?min)\b")  # the name of the algorithm
_PLAYER = r"\b(max|min)(?:imi[sz](?:er|ing|es))?(?: ?(?:player|node|agent|level|layer))?(?![a-z])"
_IS = r"(?: is| will be| belongs to| goes to)?[ :=(>-]+(?:an? |the )?"
_FIRST = re.compile(
    rf"{_PLAYER}(?: is| will| always)?(?: to)?(?: (?:mov|play|go|act)\w*)? (?:first|(second))\b"
    rf"|{_PLAYER} (?:starts|begins|opens|to start|(?:has|makes|is) the (?:first|top)"
    r"|(?:is )?(?:at |on |as )?(?:the )?root|(?:is )?(?:at|on) (?:the )?top)\b"
    rf"|\b(?:root|top(?:most)?)(?: node| player| level| layer| type)?(?: \w| of th\w+ tree)?{_IS}{_PLAYER}"
    rf"|\b(?:first|start\w*|initial)(?: player| mover?| turn| to move| to play|(?= ?[:=])){_IS}{_PLAYER}"
    rf"|\b(?:start|begin)\w* (?:with|as) (?:an? |the )?{_PLAYER}"
    rf"|^\W*(?:is )?{_PLAYER} ?[:=] ?(?:true|(false))\b"
)
# These may as well describe any other node, so they count only above or below the tree.
_TO_MOVE = re.compile(
    rf"^\W*{_PLAYER}(?: tree)?\W*$|{_PLAYER}(?: is)?(?: to (?:move|play)|'s (?:turn|move))\b|\({_PLAYER}\)\W*$"
    rf"|\b(?:(?:player|turn|to move|to play|levels|layers|players) ?[:=] ?|(?:solve|move) for (?:the )?){_PLAYER}"
)
_ABOUT_THE_ROOT = re.compile(r"\b(?:root|first|top|start|begin|turn\b|(?:you|we|i) (?:are|am|play))")
_CHANCE_NAME = re.compile(
    r"(?<![a-z])(?:chance|exp|expect\w*|avg|average|mean|rand|random|dice|nature|stochastic|prob(?:ability)?)(?![a-z])"
)
_CHANCE_PROSE = re.compile(r"(?<!no )(?<!without )(?:expecti|\bchance[ _](?:node|level|layer|player))")


def role_of(name: str) -> Role | None:
    """The player that a node's name gives it: `MIN`, `Minimizer`, `B min`, `▽`."""
    said = set(re.findall(_PLAYER, _plain(name))) if _MENTION.search(name) else set()
    return ROLES[said.pop()] if len(said) == 1 else None


def root_in(around: Iterable[str], within: Iterable[str], marked: Role | None) -> Role | None:
    """The player that the titles and comments put at the root. They are `around` the tree, or `within` it.

    If the root itself is `marked` with a player, only a sentence that plainly says otherwise is an error.
    """
    outer, inner = ([_plain(line) for line in lines if _MENTION.search(line)] for lines in (around, within))
    for pattern, lines in ((_FIRST, outer + inner), (_TO_MOVE, outer)):
        said = {_meant(found): line for line in lines for found in pattern.finditer(line)}
        if marked:
            if said.keys() == {OPPONENT[marked]}:
                raise TreeError(f"the root is marked {marked.upper()}, but the text says {quoted(said.popitem()[1])}")
            return marked
        if len(said) == 1 and None not in said:
            return next(iter(said))
        if said:
            raise _unclear(next(iter(said.values())))
    for line in outer:
        if "min" in re.findall(_PLAYER, line) and _ABOUT_THE_ROOT.search(line):
            raise _unclear(line)
    return None


def refuse_chance_in(prose: Iterable[str]) -> None:
    for line in prose:
        if _CHANCE_PROSE.search(line.lower()):
            raise ChanceError(f"the text says {quoted(line.strip())}")


def is_chance(name: str) -> bool:
    return bool(_CHANCE_NAME.search(name.lower()))


def are_probabilities(labels: Sequence[str]) -> bool:
    """Whether the labels of a node's branches end in shares of a whole: `0.5`, `p=1/2`, `50%`."""
    total = 0.0
    for label in labels:
        found = re.search(r"([\d./]{1,20}) ?(%?)\W*$", label[-40:])
        share = (read_number(found[1]) or 0) / (100 if found[2] else 1) if found else 0
        if not 0 < share < 1:
            return False
        total += share
    return isclose(total, 1, abs_tol=0.015)


def _plain(text: str) -> str:
    return _BOTH.sub("", " ".join(re.sub(r'[_"*`]|\B\'|\'\B', " ", text[:1000].lower().translate(_TRIANGLES)).split()))


def _meant(found: re.Match[str]) -> Role | None:
    """None where the clause has a "not", which may turn its sense round."""
    if re.search(r"(?:\bnot|n't)\b[^,.;]*$", found.string[: found.end()]):
        return None
    player, *reversed_by = filter(None, found.groups())
    return OPPONENT[ROLES[player]] if reversed_by else ROLES[player]


def _unclear(line: str) -> TreeError:
    return TreeError(f"can't tell from {quoted(line, 60)} who moves first: give `root`, or write MIN moves first")
