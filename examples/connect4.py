# connect4.py
def has_four(stones):
    for shift in (1, 6, 7, 8):
        pairs = stones & stones >> shift
        if pairs & pairs >> 2 * shift:
            return True
    return False


class ConnectFour:
    """A state is the mover's stones, all the stones, and the plies played. A column is 7 bits, from the bottom up."""

    decisive = 1000

    def start(self):
        return 0, 0, 0

    def max_to_move(self, state):
        return state[2] % 2 == 0

    def moves(self, state):
        return [column for column in (4, 3, 5, 2, 6, 1, 7) if not state[1] >> 7 * column - 2 & 1]

    def play(self, state, column):
        mine, both, plies = state
        return mine ^ both, both | both + (1 << 7 * column - 7), plies + 1

    def outcome(self, state):
        mine, both, plies = state
        if has_four(mine ^ both):
            return self.decisive if plies % 2 else -self.decisive
        return 0 if plies == 42 else None

    def evaluate(self, state):
        mine, both, plies = state
        centre = 0b0000111_0011111_0000111 << 14
        lead = (mine & centre).bit_count() - ((mine ^ both) & centre).bit_count()
        return -lead if plies % 2 else lead
