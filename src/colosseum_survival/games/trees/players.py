"""What a text says about the players: whose a node is, and who moves first."""

import re
from collections.abc import Sequence
from itertools import islice

from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

ROLES: dict[str, Role] = {"max": "max", "min": "min"}
OPPONENT: dict[Role, Role] = {"max": "min", "min": "max"}
_TRIANGLES = str.maketrans(dict.fromkeys("△▲", " max ") | dict.fromkeys("▽▼∇", " min "))
_MOST_SENTENCES = 1_000
_CALL_FOR_MIN = re.compile(r"(?i)(?:mini?_?max|alpha_?beta)\w*\(.{0,200}\bfalse\b")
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
    rf"|^\W*{_PLAYER} (?:moves|plays)(?: now| next| here)?\W*$|\b(?:(?:level|depth) 0{_IS}|alternate\w*:? ){_PLAYER}"
    rf"|\b(?:(?:player|turn|to move|to play|levels|layers|players) ?[:=] ?|(?:solve|move) for (?:the )?){_PLAYER}"
)
_ABOUT_THE_ROOT = re.compile(r"\b(?:root|first|top|start|begin|turn\b|(?:you|we|i) (?:are|am|play)|min nodes? ?[:=])")


def role_of(name: str) -> Role | None:
    """The player that a node's name gives it: `MIN`, `Minimizer`, `B min`, `▽`."""
    said = set(re.findall(_PLAYER, _plain(name))) if _MENTION.search(name) else set()
    return ROLES[said.pop()] if len(said) == 1 else None


def root_in(around: Sequence[str], within: Sequence[str], name: str, marked: Role | None) -> Role | None:
    """The player that the titles and comments put at the root. They are `around` the tree, or `within` it.

    They may call the root by its `name`. If it is `marked` with a player, only a sentence that plainly says
    otherwise is an error.
    """
    named = re.compile(rf"\b{re.escape(name)}(?= is\b)|(?<=[:={{'] ){re.escape(name)}\b" if name else "$^")
    outer, inner = (
        [_plain(named.sub("root", line)) for line in islice(filter(_MENTION.search, lines), _MOST_SENTENCES)]
        for lines in (around, within)
    )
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
    if call := next(filter(_CALL_FOR_MIN.search, around), None):
        raise _unclear(call.strip())
    return None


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
