"""Chess. A state's text is a FEN, an EPD record, a PGN game or just its moves, and a move's name is its SAN."""

import re
from collections.abc import Hashable
from functools import lru_cache

from colosseum_survival.errors import InputError
from colosseum_survival.games.chess_eval import capture_gain, priority, rank_value
from colosseum_survival.games.fen import checked_fen, split_position, squares
from colosseum_survival.games.openspiel import OpenSpielGame, State, import_pyspiel
from colosseum_survival.games.transcripts import plain, read_record, without_titles, words_of
from colosseum_survival.rules.errors import quoted

_FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, "♙♟")
_BARE_KING = re.compile(r"[^pnbrq ]*+ |[^PNBRQ ]*+ ")
_SPELLED_OUT = re.compile(r"([KQRBN]?)([a-h]?[1-8]?)([a-h][1-8][QRBNqrbn]?)")


class Chess(OpenSpielGame):
    """White is MAX, and values are in hundredths of a pawn."""

    players = ("White", "Black")
    default_depth = 3
    decisive = 100_000
    max_player = 1  # OpenSpiel's White

    def __init__(self) -> None:
        super().__init__("chess")
        self._chess = import_pyspiel().chess
        self._squares: dict[tuple[int, int], tuple[int, int, str]] = {}

    def max_to_move(self, state: State) -> bool:
        player = state.current_player()
        return bool(player == self.max_player) if player >= 0 else " w " in str(state)  # it names none at the end

    def evaluate(self, state: State) -> float:
        """Material and position. Against a bare king, it is material and the distance to mate."""
        if _BARE_KING.match(fen := str(state)):
            from colosseum_survival.games.chess_endings import bare_king_value  # which takes NumPy

            if (value := bare_king_value(_board(fen), " w " in fen)) is not None:
                return value
        return sum(map(rank_value, range(8), _ranks(fen)))

    def quiesce(self, state: State, value: float, alpha: float, beta: float) -> float:
        """The value once the captures are played out."""
        white = state.current_player() == self.max_player
        sign, floor, ceiling = (1, alpha - value, beta - value) if white else (-1, value - beta, value - alpha)
        return value if ceiling <= 0 else value + sign * capture_gain(list(_board(str(state))), white, floor, ceiling)

    def hint(self, state: State, move: int) -> int:
        """Captures and promotions first, by their gain, then quiet moves by theirs, and last what loses a piece."""
        if (known := self._squares.get(key := (state.current_player(), move))) is None:
            known = self._squares[key] = self._squares_of(state, move)
        return priority(_board(str(state)), *known)

    def key(self, state: State) -> Hashable:
        """The FEN. As in most chess programs, it leaves out which positions have been seen before."""
        return str(state)

    def parse(self, text: str) -> State:
        text = re.sub(r"(?<=[18])\(([QRBN])\)", r"\1", plain(text).translate(_FIGURINES))  # e8(Q) is no variation
        fen = None
        if re.search(r"(?:\w+/){3}", re.sub(r'\{[^}]*\}|\[\s*\w+\s+"[^\n]*"\s*\]', "", text)):
            fen, text = split_position(text)
        tags, moves = read_record(re.sub(r"(?i)^\s*(?:position\s+)?startpos(?:\s+moves)?", "", without_titles(text)))
        if (variant := tags.get("variant", "standard")).lower() not in ("standard", "normal", "chess", "from position"):
            raise InputError(f"only standard chess is played, and this game is {quoted(variant)}")
        fen = checked_fen(tags["fen"]) if "fen" in tags else fen
        written = [word for word in words_of(moves) if not word.isdigit()]  # some books number moves without a dot
        return self.replay(self._game.new_initial_state(fen) if fen else self.start(), written)

    def parse_move(self, state: State, text: str) -> int:
        """SAN, or with more of the first square than SAN needs: `Nf3`, `Ngf3`, `Ng1-f3` or `g1f3`."""
        try:
            return super().parse_move(state, text)
        except InputError:
            bare = self._bare_name(text)
            if not (written := _SPELLED_OUT.fullmatch(bare) or _SPELLED_OUT.fullmatch(bare.lower())):
                raise
            fitting = [move for move in self.moves(state) if self._fits(state, move, *written.groups())]
            if len(fitting) != 1:
                raise
            return fitting[0]

    def picture(self, state: State) -> str:
        rows = [f"{8 - row}  {' '.join(squares(rank))}" for row, rank in enumerate(_ranks(str(state)))]
        return "\n".join([*rows, "", "   a b c d e f g h"])

    def _fits(self, state: State, move: int, piece: str, start: str, end: str) -> bool:
        lan = self._chess.action_to_move(move, state.board()).to_lan()
        is_piece = _board(str(state))[_square(lan)].upper() == piece if piece else len(start) == 2
        return is_piece and start in lan[:2] and lan[2:] == end.lower()

    def _squares_of(self, state: State, move: int) -> tuple[int, int, str]:
        """An action's squares, and what a pawn becomes by it. They depend only on the side that moves."""
        lan = self._chess.action_to_move(move, state.board()).to_lan()
        return _square(lan), _square(lan[2:]), lan[4:] or ("q" if lan[3] in "18" else "p")

    def _bare_name(self, name: str) -> str:
        return re.sub(r"[\sx+#!?=-]", "", name).replace("0", "O")


def _square(name: str) -> int:
    return 8 * (8 - int(name[1])) + "abcdefgh".index(name[0])


def _ranks(fen: str) -> list[str]:
    return fen.partition(" ")[0].split("/")


@lru_cache(maxsize=256)
def _board(fen: str) -> str:
    return "".join(map(squares, _ranks(fen)))
