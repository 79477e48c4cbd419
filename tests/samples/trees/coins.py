"""A teacher's own game: take one to three coins, and whoever takes the last one wins."""


class Coins:
    def start(self):
        return 15, True

    def max_to_move(self, state):
        return state[1]

    def moves(self, state):
        return [take for take in (1, 2, 3) if take <= state[0]]

    def play(self, state, take):
        return state[0] - take, not state[1]

    def outcome(self, state):
        return None if state[0] else -100 if state[1] else 100

    def evaluate(self, state):
        return state[0] * 7 % 11 - 5
