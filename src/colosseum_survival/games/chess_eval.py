"""What a chess position is worth, in hundredths of a pawn: as it stands, and once the captures are played out.

A board is 64 letters and dots, from a8 to h1. OpenSpiel's moves are too slow for the captures, so they are made here.
"""

from functools import lru_cache

from colosseum_survival.games.fen import LEAPS, RAYS, squares

MATERIAL = {"p": 100, "n": 320, "b": 330, "r": 500, "q": 900, "k": 0}
_PER_STEP_INWARD = {"p": 2, "n": 10, "b": 5, "r": 0, "q": 2, "k": -5}
_PER_PAWN_STEP = 6
_KING_TAKEN = 20_000  # which shows that the capture before was illegal
_MOST_PLIES = 4
"""After so many captures, only the exchange on the square of the last one is played out."""


def _piece_value(mark: str, square: int) -> int:
    """Material, and a little for pieces near the centre, pawns that have advanced, and a king that hides."""
    (row, col), kind = divmod(square, 8), mark.lower()
    advance = (6 - row if mark.isupper() else row - 1) if kind == "p" else 0
    inward = min(row, 7 - row) + min(col, 7 - col)
    return MATERIAL[kind] + _PER_STEP_INWARD[kind] * inward + _PER_PAWN_STEP * advance


def lines_from(mark: str, square: int) -> list[list[int]]:
    """The lines along which a piece captures."""
    (row, col), kind = divmod(square, 8), mark.lower()
    forward = -1 if mark.isupper() else 1
    steps = {
        "p": [(forward, -1), (forward, 1)],
        "n": LEAPS,
        "b": [step for step in RAYS if all(step)],
        "r": [step for step in RAYS if not all(step)],
    }.get(kind, RAYS)
    reach = range(1, 8 if kind in "brq" else 2)
    lines = ([(row + n * down, col + n * right) for n in reach] for down, right in steps)
    return [ray for line in lines if (ray := [8 * r + c for r, c in line if 0 <= r < 8 and 0 <= c < 8])]


_VALUES = {mark: [_piece_value(mark, square) for square in range(64)] for mark in "PNBRQKpnbrqk"} | {".": [0] * 64}
_LINES = {mark: [lines_from(mark, square) for square in range(64)] for mark in "PNBRQKpnbrqk"}
_WORTH = {mark: MATERIAL[mark.lower()] or _KING_TAKEN for mark in _LINES}
_ATTACKS_ON = [
    [
        [
            [(origin, "".join(m for m in side if any(square in ray for ray in _LINES[m][origin]))) for origin in line]
            for line in _LINES["Q"][square] + _LINES["N"][square]
        ]
        for square in range(64)
    ]
    for side in ("pnbrqk", "PNBRQK")
]
"""For Black and for White, the lines that lead out from each square, and which pieces attack it from each step."""


@lru_cache(maxsize=50_000)
def rank_value(row: int, rank: str) -> int:
    """One rank of a FEN, for White."""
    marks = enumerate(squares(rank), start=8 * row)
    return sum(_VALUES[mark][square] * (1 if mark.isupper() else -1) for square, mark in marks)


def priority(board: str, start: int, end: int, promoted: str) -> int:
    """How promising a move looks. `promoted` is what a pawn is after it."""
    mover, victim = board[start], board[end]
    lands = promoted if mover == "p" else promoted.upper() if mover == "P" else mover
    gain = _VALUES[victim][end] + _VALUES[lands][end] - _VALUES[mover][start]
    if gain <= 0 or _VALUES[lands][end] <= gain:
        return gain
    after = list(board)
    after[start], after[end] = ".", lands
    return gain - _exchange(after, end, mover.islower())


def capture_gain(board: list[str], white: bool, alpha: float, beta: float, ply: int = 1) -> int:
    """Quiescence search: what the side to move gains by captures and promotions. Either side may stop at any time.

    This is fail-soft negamax, with values counted from the board as it stands. A capture that loses its exchange is
    not searched.
    """
    best = 0
    if best >= beta:
        return best
    for _, start, end in sorted(_captures(board, white), reverse=True):
        if (victim := board[end]) in "kK":
            return _KING_TAKEN
        lands = mover = board[start]
        if mover in "Pp" and not 8 <= end < 56:
            lands = "Q" if white else "q"
        gain = _VALUES[victim][end] + _VALUES[lands][end] - _VALUES[mover][start]
        if gain <= (floor := max(alpha, best)):  # the reply can only lessen it
            best = max(best, gain)
            continue
        board[start], board[end] = ".", lands
        if ply == _MOST_PLIES:
            best = max(best, gain - _exchange(board, end, not white))
        elif _VALUES[lands][end] <= gain or _exchange(board, end, not white) < gain:
            best = max(best, gain - capture_gain(board, not white, gain - beta, gain - floor, ply + 1))
        board[start], board[end] = mover, victim
        if best >= beta:
            break
    return best


def _captures(board: list[str], white: bool) -> list[tuple[int, int, int]]:
    """Captures and promotions, each after its priority: the greatest victim first, taken by the least piece."""
    own, pawn, forward = ("PNBRQK", "P", -8) if white else ("pnbrqk", "p", 8)
    found = []
    for start, mark in enumerate(board):
        if mark in own:
            for line in _LINES[mark][start]:
                for end in line:
                    if (victim := board[end]) != ".":
                        if victim not in own:
                            found.append((8 * _WORTH[victim] - MATERIAL[mark.lower()], start, end))
                        break
            if mark == pawn and not 8 <= (end := start + forward) < 56 and board[end] == ".":
                found.append((8 * _WORTH["q"], start, end))
    return found


def _exchange(board: list[str], square: int, white: bool) -> int:
    """Static exchange evaluation: the material gained by taking on one square, always with the least piece."""
    victim, start, least = board[square], -1, 2 * _KING_TAKEN
    for line in _ATTACKS_ON[white][square]:
        for origin, attackers in line:
            if (mark := board[origin]) != ".":
                if mark in attackers and _WORTH[mark] < least:
                    start, least = origin, _WORTH[mark]
                break
    if start < 0:
        return 0
    board[square], board[start] = board[start], "."
    reply = 0 if victim in "kK" else _exchange(board, square, not white)
    board[square], board[start] = victim, board[square]
    return max(0, _WORTH[victim] - reply)
