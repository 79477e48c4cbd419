"""Who moves first, by the words that were set aside. A title that mentions MIN either says so, or is refused."""

import re
from collections.abc import Sequence

from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.players import MENTION, OPPONENT, PLAYER, ROLES, plain_words
from colosseum_survival.rules.errors import quoted
from colosseum_survival.search import Role

_IS = r"(?: is| will be| belongs to| goes to)?[ :=(>-]+(?:an? |the )?"
_PLAINLY = re.compile(rf"^\W*{PLAYER} moves first\W*$")
_FIRST = re.compile(
    rf"{PLAYER}(?: is| will| always)?(?: to)?(?: (?:mov|play|go|act)\w*)? (?:first|(second))\b(?! child)"
    rf"|{PLAYER} (?:starts|begins|opens|to start|(?:has|makes|is) the (?:first|top)"
    r"|(?:is )?(?:at |on |as )?(?:the )?root|(?:is )?(?:at|on) (?:the )?top)\b(?!'s)"
    rf"|\b(?:root|top(?:most)?)(?: node| player| level| layer| type)?(?: \w| of th\w+ tree)?{_IS}{PLAYER}"
    rf"|\b(?:first|start\w*|initial)(?: player| mover?| turn| to move| to play|(?= ?[:=])){_IS}{PLAYER}"
    rf"|\b(?:start|begin)\w* (?:with|as) (?:an? |the )?{PLAYER}"
    rf"|(?:^\W*|[(,] ?)(?:is )?{PLAYER} ?[:=] ?(?:true|(false))\b"
)
# These may as well describe any other node, so they count only above or below the tree.
_TO_MOVE = re.compile(
    rf"^\W*{PLAYER}(?: tree| moves| plays)?\W*$|{PLAYER}(?:(?: is)? to (?:move|play)|'s turn| has the move)\b"
    rf"|\b(?:(?:level|depth) 0{_IS}|(?:player|turn|to move|levels) ?[:=] ?|solve for (?:the )?){PLAYER}"
)
_TWIST = re.compile(  # words before a statement that may turn its sense round
    r"(?:n't|\b(?:not|never|below|under|beneath|after|then|next|child\w*|opponent|against|other|would|what if"
    r"|second \w+|(?:level|depth|ply) [1-9]))\b[^,.;]*$"
)
_MIN = r"(?<![a-z])(?<!\d )min(?:im(?!\w+ number)\w+|nie|s)?(?![a-z])"  # and not `10 min`
_OTHER_WORDS = "opponent|adversary|second player|player (?:2|two)|(?:lower|smaller) is better"
_CALL = r"\(.*\bfalse\b"  # alphabeta(tree, False)
_DOUBT_AROUND = re.compile(
    rf"{_MIN}|{_OTHER_WORDS}|{_CALL}|{PLAYER}(?: \w+){{0,2}}(?:n't| (?:not|last|after|repl|respon))"
    rf"|(?:\bnot|(?<!you )(?<!we )\bare|\b\w\d* is|\broot is) (?:\w+ )?{PLAYER}"
)
_DOUBT_WITHIN = re.compile(rf"^(?=.*{_MIN}).*\b(?:root|first|top|start|begin)|^(?!def ).*{_CALL}")
_WORTH_READING = re.compile(f"{MENTION.pattern}|{_OTHER_WORDS}|false")
_LONGEST_SENTENCE = 1_000


def first_player(
    around: Sequence[str], within: Sequence[str], name: str, marked: Role | None
) -> tuple[Role, str] | None:
    """The player that these sentences put at the root, and the one that says so. None if none does.

    They stand `around` the tree or `within` it, and may call the root by its `name`. If it is `marked` with a player,
    only a sentence that plainly says otherwise is an error.
    """
    named = re.compile(rf"\b{re.escape(name)}(?= is\b)|(?<=[:={{'] ){re.escape(name)}\b" if name else "$^")
    outer, inner = (
        {plain_words(named.sub("root", line)): line for line in set(lines) if _WORTH_READING.search(line)}
        for lines in (around, within)
    )
    for pattern, lines in ((_PLAINLY, outer), (_FIRST, outer | inner), (_TO_MOVE, outer)):
        said = {
            _meant(found): lines[plain]
            for plain in sorted(lines)
            for found in pattern.finditer(plain[:_LONGEST_SENTENCE])
        }
        if marked and said.keys() == {OPPONENT[marked]}:
            raise TreeError(f"the root is marked {marked.upper()}, but the text says {quoted(said.popitem()[1], 60)}")
        if said and not marked:
            role, line = said.popitem()
            if said or role is None:
                raise _unclear(line)
            return role, line
        if said or (marked and pattern is _FIRST):
            return None
    for pattern, lines in ((_DOUBT_AROUND, outer), (_DOUBT_WITHIN, inner)):
        if doubt := next(filter(pattern.search, sorted(lines)), None):
            raise _unclear(lines[doubt])
    return None


def _meant(found: re.Match[str]) -> Role | None:
    if _TWIST.search(found.string[: found.end()]):
        return None
    player, *reversed_by = filter(None, found.groups())
    return OPPONENT[ROLES[player]] if reversed_by else ROLES[player]


def _unclear(line: str) -> TreeError:
    return TreeError(
        f"can't tell from {quoted(line, 60)} who moves first: give `root`, "
        "or add the line MAX moves first or MIN moves first"
    )
