"""Chess. A state's text is a FEN, or the moves from the start, and a move's name is its SAN."""

import re
from collections.abc import Hashable
from functools import lru_cache

from colosseum_survival.errors import InputError
from colosseum_survival.games.fen import checked_fen, squares
from colosseum_survival.games.openspiel import MAX_STATE_LENGTH, OpenSpielGame, State, import_pyspiel

_MATERIAL = {"p": 100, "n": 320, "b": 330, "r": 500, "q": 900, "k": 0}
_PER_STEP_INWARD = {"p": 2, "n": 10, "b": 5, "r": 0, "q": 2, "k": -5}
_PER_PAWN_STEP = 6
_TRADE_VALUES = {"EMPTY": 0, "PAWN": 1, "KNIGHT": 3, "BISHOP": 3, "ROOK": 5, "QUEEN": 9, "KING": 9}


class Chess(OpenSpielGame):
    """White is MAX, and values are in hundredths of a pawn."""

    players = ("White", "Black")
    default_depth = 3
    decisive = 100_000
    max_player = 1  # OpenSpiel's White

    def __init__(self) -> None:
        super().__init__("chess")
        self._chess = import_pyspiel().chess
        self._worth = {getattr(self._chess.PieceType, name): value for name, value in _TRADE_VALUES.items()}

    def max_to_move(self, state: State) -> bool:
        return " w " in str(state)  # OpenSpiel names no player once the game is over

    def evaluate(self, state: State) -> float:
        """Material, and a little for pieces near the centre, pawns that have advanced, and a king that hides."""
        return sum(map(_rank_value, range(8), _ranks(state)))

    def hint(self, state: State, move: int) -> int:
        """Captures and promotions first: the greatest gain, made by the least piece."""
        board, worth = state.board(), self._worth
        played = self._chess.action_to_move(move, board)
        if played.is_castling():
            return 0
        gain = worth[board.at(played.to_square).type] + worth[played.promotion_type]
        return gain and 10 * gain - worth[played.piece.type]

    def key(self, state: State) -> Hashable:
        """The FEN. As in most chess programs, it leaves out which positions have been seen before."""
        return str(state)

    def parse(self, text: str) -> State:
        if "/" not in text or len(text) > MAX_STATE_LENGTH:
            return super().parse(text)
        return self._game.new_initial_state(checked_fen(text))

    def parse_move(self, state: State, text: str) -> int:
        """SAN, or the two squares: `Nf3` or `g1f3`."""
        try:
            return super().parse_move(state, text)
        except InputError:
            for move in self.moves(state):
                if self._chess.action_to_move(move, state.board()).to_lan() == self._bare_name(text).lower():
                    return move
            raise

    def picture(self, state: State) -> str:
        rows = [f"{8 - row}  {' '.join(squares(rank))}" for row, rank in enumerate(_ranks(state))]
        return "\n".join([*rows, "", "   a b c d e f g h"])

    def _bare_name(self, name: str) -> str:
        return re.sub(r"[\sx+#!?=-]", "", name).replace("0", "O")


def _ranks(state: State) -> list[str]:
    return str(state).partition(" ")[0].split("/")


@lru_cache(maxsize=50_000)
def _rank_value(row: int, rank: str) -> int:
    total = 0
    for col, mark in enumerate(squares(rank)):
        if (kind := mark.lower()) != ".":
            advance = (6 - row if mark.isupper() else row - 1) if kind == "p" else 0
            inward = min(row, 7 - row) + min(col, 7 - col)
            value = _MATERIAL[kind] + _PER_STEP_INWARD[kind] * inward + _PER_PAWN_STEP * advance
            total += value if mark.isupper() else -value
    return total
