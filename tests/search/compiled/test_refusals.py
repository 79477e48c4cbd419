"""A game that can't be compiled gets its line and some advice, and none of Numba's text."""

import runpy

import pytest

from colosseum_survival.search import SearchError, search

GAME = """\
NAMES = {{1: 2}}
BOARD = [0, 0]

def helper(state):
    return {helper}

class Game:
    seen = 0

    def max_to_move(self, state):
        {turn}

    def moves(self, state):
        return {moves}

    def play(self, state, move):
        return {play}

    def outcome(self, state):
        return None if state[0] else 1
"""
PARTS = {"helper": "True", "turn": "return helper(state)", "moves": "range(1, 2)", "play": "state[0] - 1, move"}


@pytest.mark.parametrize(
    ("part", "text", "line", "advice"),
    [
        ("helper", "any(cell for cell in state)", 5, "square brackets"),
        ("helper", "NAMES[state[0]]", 5, "NAMES can't be used"),
        ("helper", "bin(state[0]).count('1')", 5, "bin can't be used"),
        ("helper", "state[0] & 2**64 + 0xFFFF_0000_0000_0000_0000", 5, "more than 64 bits"),
        ("helper", "len(state[: state[0]])", 5, "list(state)"),
        ("turn", "self.seen += 1", 11, "changes an attribute"),
        ("turn", "BOARD[0] = 1", 11, "changes an array"),
        ("turn", "return self.missing", 11, "missing is missing"),
        ("moves", "[(0, 1)]", 13, "8 * row + col"),
        ("play", "state[0] / 2, move", 16, "a tuple of 2 whole numbers"),
        ("play", "state[0] - 1, move, 0", 16, "a tuple of 2 whole numbers"),
    ],
)
def test_the_message_has_the_line_and_what_to_write(tmp_path, part, text, line, advice):
    (path := tmp_path / "game.py").write_text(GAME.format(**PARTS | {part: text}))
    with pytest.raises(SearchError) as raised:
        search(runpy.run_path(str(path))["Game"](), (3, 0), compiled=True)
    sentence, source = str(raised.value).splitlines()
    assert sentence.startswith(f"can't compile line {line} of game.py: "), sentence
    assert advice in sentence
    assert source.strip() == path.read_text().splitlines()[line - 1].strip()


@pytest.mark.parametrize("state", [[3, 0], 3, ((3,), 0), (3.0, 0), (3, None), (), (2**63, 0)])
def test_a_state_of_another_kind_is_refused(state):
    exec(GAME.format(**PARTS), names := {})
    with pytest.raises(SearchError, match="to be compiled, a state"):
        search(names["Game"](), state, compiled=True)
