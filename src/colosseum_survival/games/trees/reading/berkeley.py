"""Trees in the `.test` files of Berkeley's Pacman project, where Pacman is MAX and each ghost is MIN."""

import re
from itertools import count

from colosseum_survival.games.trees.draft import Draft, check_size, fit
from colosseum_survival.games.trees.errors import TreeError
from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.games.trees.reading.tidy import Sheet
from colosseum_survival.rules.errors import quoted

BERKELEY = re.compile(r'(?im)^ *successors *: *"""')
_FIELD = re.compile(r'(?m)^ *(\w++) *: *(?:"""([^"]*+)"""|"([^"\n]*+)")')


def read_berkeley(sheet: Sheet) -> Draft:
    """The search stops at the file's `depth`, which counts a move of every agent as one."""
    found = {field[1].lower(): field for field in _FIELD.finditer(sheet.text)}
    fields = {key: (field[2] or field[3] or "").strip() for key, field in found.items()}
    if missing := [key for key in ("start_state", "successors", "evaluation") if not fields.get(key)]:
        raise TreeError(f"this test of Berkeley's has no {missing[0]}")
    agents, rounds = fields.get("num_agents", "2"), fields.get("depth", "100")
    if not re.fullmatch("[1-9] [0-9]{1,4}", f"{agents} {rounds}"):
        raise TreeError("num_agents must be a number from 1 to 9, and depth a whole number")
    moves: dict[str, list[list[str]]] = {}
    for state, *move in _rows(fields["successors"], "state action state"):
        moves.setdefault(state, []).append(move)
    rows = _rows(fields["evaluation"], "state value")
    if len(values := {row[0]: row[1] for row in rows}) < len(rows):
        raise TreeError("a state has two evaluations")
    ends, nodes = {*fields.get("win_states", "").split(), *fields.get("lose_states", "").split()}, count(1)
    reached, scored = set(), set()

    def draft(state: str, move: str, ply: int) -> Draft:
        check_size(next(nodes), ply)
        if state in ends or state not in moves or ply == int(agents) * int(rounds):
            scored.add(state)
            return Draft(value=read_number(values.get(state, "")), name=state, move=fit(move))
        reached.add(state)
        children = [draft(child, action, ply + 1) for action, child in moves[state]]
        return Draft(children, None, state, "min" if ply % int(agents) else "max", fit(move))

    root = draft(fields["start_state"], "", 0)
    root.unused = [f"{state} {' '.join(move)}" for state in moves if state not in reached for move in moves[state]]
    root.unused += [f"{state} {value}" for state, value in rows if state not in scored]
    tree = sorted(found[key].span() for key in ("start_state", "successors", "evaluation"))
    sheet.set_aside([piece.span() for piece in sheet.outside(*tree)], "code")
    return root


def _rows(text: str, form: str) -> list[list[str]]:
    rows = [line.split() for line in text.splitlines() if line.strip()]
    if bad := next((row for row in rows if len(row) != len(form.split())), None):
        raise TreeError(f"can't read {quoted(' '.join(bad))}: write it as `{form}`")
    return rows
