"""Othello on 6x6. A row is 7 bits, of which the last stays empty, so that no line wraps round."""

State = tuple[int, int, bool]
PASS = 63
BOARD = sum(0b111111 << 7 * row for row in range(6))
CORNERS = 1 | 1 << 5 | 1 << 35 | 1 << 40


def step(cells: int, shift: int) -> int:
    return (cells << shift if shift > 0 else cells >> -shift) & BOARD


def placings(mine: int, theirs: int) -> int:
    found = 0
    for shift in (1, 6, 7, 8, -1, -6, -7, -8):
        run = step(mine, shift) & theirs
        while run:
            run = step(run, shift)
            found |= run
            run &= theirs
    return found & ~(mine | theirs)


class Reversi:
    """A state is the mover's discs, the opponent's, and whether Black is to move."""

    decisive = 1000

    def start(self) -> State:
        return 1 << 17 | 1 << 23, 1 << 16 | 1 << 24, True

    def max_to_move(self, state: State) -> bool:
        return state[2]

    def moves(self, state: State) -> list[int]:
        cells = placings(state[0], state[1])
        return [cell for cell in range(41) if cells >> cell & 1] or [PASS]

    def play(self, state: State, cell: int) -> State:
        mine, theirs, is_black = state
        if cell == PASS:
            return theirs, mine, not is_black
        turned = 0
        for shift in (1, 6, 7, 8, -1, -6, -7, -8):
            run, ahead = 0, step(1 << cell, shift)
            while ahead & theirs:
                run, ahead = run | ahead, step(ahead, shift)
            if ahead & mine:
                turned |= run
        return theirs ^ turned, mine | turned | 1 << cell, not is_black

    def outcome(self, state: State) -> int | None:
        mine, theirs, is_black = state
        if placings(mine, theirs) or placings(theirs, mine):
            return None
        lead = mine.bit_count() - theirs.bit_count()
        return 0 if lead == 0 else self.decisive if (lead > 0) == is_black else -self.decisive

    def evaluate(self, state: State) -> int:
        mine, theirs, is_black = state
        lead = (
            mine.bit_count() - theirs.bit_count() + 10 * ((mine & CORNERS).bit_count() - (theirs & CORNERS).bit_count())
        )
        return lead if is_black else -lead
