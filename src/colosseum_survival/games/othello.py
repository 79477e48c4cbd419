"""Othello, with the classic weighted grid. A player who can't place a disc has the one move `pass`."""

import re
from collections import deque
from collections.abc import Hashable
from functools import cache
from math import inf

from colosseum_survival.errors import InputError
from colosseum_survival.games.openspiel import WIN, OpenSpielGame, State
from colosseum_survival.games.othello_board import PASS, is_ggf, read_board_and_rest, read_ggf
from colosseum_survival.games.transcripts import read_record, words_of
from colosseum_survival.text import counted

# Corners can never be turned, and the cells beside them give them away.
_QUARTER = ((100, -20, 10, 5), (-20, -50, -2, -2), (10, -2, -1, -1), (5, -2, -1, -1))
WEIGHTS = [_QUARTER[min(row, 7 - row)][min(col, 7 - col)] for row in range(8) for col in range(8)]
_OWNERS = {"x": 1, "o": -1, "-": 0}
_SOLVED_EMPTIES = 10


class Othello(OpenSpielGame):
    """Black, `x`, is MAX. A win is worth 10,000 and its margin in discs. Empty cells count for the winner."""

    players = ("Black (x)", "White (o)")

    def __init__(self) -> None:
        super().__init__("othello")
        self.decisive = inf  # a win may still be bettered

    def outcome(self, state: State) -> float | None:
        if not state.is_terminal():
            return None
        cells = _cells(state)
        lead = cells.count("x") - cells.count("o")
        return lead and (WIN + abs(lead) + cells.count("-")) * (1 if lead > 0 else -1)

    def evaluate(self, state: State) -> float:
        return sum(map(_row_value, str(state).split("\n")[2:10]))

    def hint(self, state: State, move: int) -> int:
        return WEIGHTS[move] if move < len(WEIGHTS) else 0

    def key(self, state: State) -> Hashable:
        return str(state)

    def picture(self, state: State) -> str:
        return _cells(state).rstrip()

    def parse(self, text: str) -> State:
        """A diagram, moves, a diagram and then moves, or a game in GGF. Moves need no spaces or passes: `f5d6c3`."""
        if is_ggf(text):
            return self.replay(*read_ggf(text))
        board, rest = read_board_and_rest(text)
        tags, moves = read_record(rest)
        if "fen" in tags:
            raise InputError("give a position that is set up as its board alone, without the tags")
        moves = re.sub(r"\s\d+-\d+\s*$", "", moves)  # the final score
        written = words_of(re.sub(r"(?i)([a-h][1-8]|pass|pa|ps|--)", r" \1 ", moves))
        return self.replay(board or self.start(), written)

    def depth_for(self, state: State) -> int | None:
        return None if _cells(state).count("-") <= _SOLVED_EMPTIES else self.default_depth

    def remark(self, state: State, line: tuple[int, ...], proven: float | None) -> str:
        return f"{self.players[proven < 0]} wins by {counted(int(abs(proven)) - WIN, 'disc')}." if proven else ""

    def _play_written(self, state: State, words: deque[str]) -> State:
        if self.moves(state) == [PASS] and self._bare_name(words[0]).lower() != "pass":
            state = self.play(state, PASS)
        return super()._play_written(state, words)

    def _bare_name(self, name: str) -> str:
        return "pass" if name.strip().lower() in ("pa", "ps", "--") else super()._bare_name(name)


def _cells(state: State) -> str:
    return str(state).partition("\n")[2]


@cache  # there are at most 8 * 3**8
def _row_value(line: str) -> int:
    number, *marks, _ = line.split()
    return sum(_OWNERS[mark] * WEIGHTS[8 * (int(number) - 1) + col] for col, mark in enumerate(marks))
