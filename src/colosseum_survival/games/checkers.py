"""English checkers. Each jump is a move of its own, so a player who can jump again moves twice."""

import re
from collections import deque
from collections.abc import Hashable, Iterator
from functools import cache
from itertools import takewhile

from colosseum_survival.errors import InputError
from colosseum_survival.games.checkers_board import NUMBERED, Board, read_fen
from colosseum_survival.games.openspiel import OpenSpielGame, State
from colosseum_survival.games.transcripts import plain, read_record, side_to_move, words_of
from colosseum_survival.rules.errors import quoted

_MAN, _KING, _PER_STEP = 100, 150, 3
_PIECES = str.maketrans("o8+*", "wWbB")  # kings in capitals
_SIDE = r"[ \t]*:[ \t]*[bw](?:[ \t]*,[ \t]*|[\w-]|[ \t]+(?=k?\d+[ \t]*(?:[,:]|$)))*"
_BARE_FEN = re.compile(rf"""(?im)(?:\bfen\b[: \t]*)?["']?\b([bw](?:{_SIDE})+(?::[hf]\d+)*)\.?["']?""")


class Checkers(OpenSpielGame):
    """White is MAX. A man is worth 100, and a little more for each row that it has advanced; a king 150."""

    players = ("White", "Black")
    default_depth = 5

    def __init__(self) -> None:
        super().__init__("checkers")

    def evaluate(self, state: State) -> float:
        return sum(map(_row_value, str(state).split("\n")[:8]))

    def key(self, state: State) -> Hashable:
        """After a jump, the same piece may have to go on. Too many moves without one draw the game."""
        history = state.history()
        quiet = sum(1 for _ in takewhile(lambda action: action % 2 == 0, reversed(history)))  # jumps are odd
        return str(state), state.current_player(), quiet, None if quiet or not history else history[-1]

    def picture(self, state: State) -> str:
        rows = (f"{line[0]}  {' '.join(line[1:].translate(_PIECES))}" for line in str(state).splitlines())
        return "\n".join(rows)

    def parse(self, text: str) -> State:
        """A FEN, moves as `c3d4` or `11-15`, or a FEN and then moves: bare or as a PDN game."""
        text = plain(text)
        found = _BARE_FEN.search(re.sub(r"\{[^{}]*\}|\[[^][\n]*\]", lambda aside: " " * len(aside[0]), text))
        tags, moves = read_record(text[found.end() :] if found else text)
        if found and ("fen" in tags or _BARE_FEN.search(moves)):
            raise InputError("the text holds more than one position: give one at a time")
        if found:
            earlier_tags, before = read_record(text[: found.start()])
            if re.search(r"\d[-x]\d", before):
                raise InputError("give the FEN first, and then the moves that follow it")
            tags |= earlier_tags | {"fen": found[1]}
        if tags.get("gametype", "21").split(",")[0].strip() != "21":
            raise InputError("only English checkers is played, which is GameType 21")
        written = words_of(re.sub(r"(?i)(?<=\d) *([-x]) *(?=\w)", r"\1", moves))
        if "fen" not in tags:
            return self.replay(self.start(), written)
        board, side = read_fen(tags["fen"]), side_to_move(text)[1]
        if side and not written and side != ("black", "white")[board.current_player()]:
            raise InputError(f"the text says that {side.title()} is to move, and the FEN says otherwise")
        return self.replay(board, written)

    def mover(self, state: State) -> str:
        """A FEN has the books' colours."""
        name = super().mover(state)
        return f"{name} (the FEN's {self.players[self.max_to_move(state)]})" if isinstance(state, Board) else name

    def remark(self, state: State, line: tuple[int, ...], proven: float | None) -> str:
        turns: list[str] = []
        mover = None
        for move, name in zip(line, self.line_names(state, line), strict=True):
            start, end = (NUMBERED.index(square) + 1 for square in _squares(name))
            before = turns.pop() if state.current_player() == mover else start
            turns.append(f"{before}{'x' if move % 2 else '-'}{end}")
            mover, state = state.current_player(), self.play(state, move)
        return f"By square numbers, where the side that moved first is called Black: {' '.join(turns)}"

    def _play_written(self, state: State, words: deque[str]) -> State:
        """A multiple jump may give all of its squares, or only the first and the last."""
        squares = _squares(word := words.popleft())
        ways = list(self._jumps(state, squares[:1]))
        fitting = [after for path, after in ways if path == squares]
        fitting = fitting or [after for path, after in ways if [path[0], path[-1]] == squares]
        if len(set(map(str, fitting))) > 1:
            raise InputError(f"{quoted(word)} fits more than one jump: give every square on the way")
        return fitting[0] if fitting else self.play(state, self.parse_move(state, word))

    def _jumps(self, state: State, path: list[str]) -> Iterator[tuple[list[str], State]]:
        """Every way for the piece at the end of the path to go on jumping, with the state that it leads to."""
        for move in self.moves(state):
            start, end = _squares(self.move_name(state, move))
            if move % 2 and [start] == path[-1:]:
                yield [*path, end], (after := self.play(state, move))
                if after.current_player() == state.current_player():
                    yield from self._jumps(after, [*path, end])

    def _bare_name(self, name: str) -> str:
        return "".join(_squares(name)) or name


def _squares(move: str) -> list[str]:
    """The squares that a written move names, by letter or by number. There are none if it is not a move."""
    bare = "".join(move.lower().split())
    if re.fullmatch(r"(?:[a-h][1-8][-x:]?){2,}", bare):
        return re.findall("[a-h][1-8]", bare)
    numbers = [int(number) for number in re.split("[-x:]", bare)] if re.fullmatch(r"\d\d?(?:[-x:]\d\d?)+", bare) else []
    return [NUMBERED[number - 1] for number in numbers] if all(1 <= number <= 32 for number in numbers) else []


@cache  # a row has four squares in play
def _row_value(line: str) -> int:
    """OpenSpiel writes the row's number, then `o` and `8` for White's men and kings, and `+` and `*` for Black's."""
    row, marks = int(line[0]), line[1:]
    white, black = _MAN + _PER_STEP * (row - 1), _MAN + _PER_STEP * (8 - row)
    return white * marks.count("o") - black * marks.count("+") + _KING * (marks.count("8") - marks.count("*"))
