"""Breakthrough on 6x6. A pawn steps straight or diagonally forward, takes diagonally, and wins on the far row."""

State = tuple[int, int, bool]
SIZE = 6
FIRST_ROW = (1 << SIZE) - 1
LAST_ROW = FIRST_ROW << SIZE * (SIZE - 1)


class Breakthrough:
    """A state is White's pawns, Black's, and whether White is to move. A move is 64 * its first cell + its last."""

    decisive = 1000

    def start(self) -> State:
        two_rows = (1 << 2 * SIZE) - 1
        return two_rows, two_rows << SIZE * (SIZE - 2), True

    def max_to_move(self, state: State) -> bool:
        return state[2]

    def moves(self, state: State) -> list[int]:
        white, black, is_white = state
        mine, theirs, ahead = (white, black, SIZE) if is_white else (black, white, -SIZE)
        found, left = [], mine
        while left:
            cell = left.bit_length() - 1
            left ^= 1 << cell
            to = cell + ahead
            if not (mine | theirs) >> to & 1:
                found.append(64 * cell + to)
            if cell % SIZE > 0 and not mine >> to - 1 & 1:
                found.append(64 * cell + to - 1)
            if cell % SIZE < SIZE - 1 and not mine >> to + 1 & 1:
                found.append(64 * cell + to + 1)
        return found

    def play(self, state: State, move: int) -> State:
        white, black, is_white = state
        start, end = 1 << move // 64, 1 << move % 64
        if is_white:
            return white ^ start | end, black & ~end, False
        return white & ~end, black ^ start | end, True

    def outcome(self, state: State) -> int | None:
        white, black, _ = state
        if white & LAST_ROW or not black:
            return self.decisive
        if black & FIRST_ROW or not white:
            return -self.decisive
        return None

    def evaluate(self, state: State) -> int:
        white, black, _ = state
        lead = 0
        for row in range(SIZE):
            lead += (10 + row * row) * (white >> SIZE * row & FIRST_ROW).bit_count()
            lead -= (10 + row * row) * (black >> SIZE * (SIZE - 1 - row) & FIRST_ROW).bit_count()
        return lead
